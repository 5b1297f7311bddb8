// The pool of flow-field tiles, and the schedule on which kernels solve them.
#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <unordered_map>
#include <vector>

#include "engine/navigation/navigation.hpp"
#include "kernels/buffer.hpp"

namespace footfall::engine {

class Archive;

// The schedule depends only on results, so it is the same on every back end.
class Refiner {
 public:
  Refiner(const SharedNavigation& navigation, kernels::Backend& backend);

  // Moves on to a navigation that was made from the present one, keeping the tiles that still hold.
  void follow(const SharedNavigation& later);

  // The tile is refined by the next `solve`, and kept until `time` is older than a `forget`.
  void want(int field, int tile, std::int32_t time);

  // Wants every tile that the network's ways cover. The navigation must come from `for_ways`.
  void want_all_ways();

  // Drops the tiles last wanted before `time`, and has the next `solve` start the rest afresh.
  void forget(std::int32_t time);

  // `work` gives the costs of steps: its velocity field, haze and parameters.
  void solve(kernels::TileWork work);

  // Valid until the next `solve`.
  [[nodiscard]] kernels::Fields fields() const;

  // kNone where the tile is not refined, or is itself kNone.
  [[nodiscard]] int slot_of(int field, int tile) const;
  [[nodiscard]] kernels::Backend& backend() const { return *backend_; }

  [[nodiscard]] int tiles() const { return static_cast<int>(slots_.size() - free_slots_.size()); }
  [[nodiscard]] int most_tiles() const { return static_cast<int>(slots_.size()); }

  void archive(const Archive& archive);

 private:
  struct Slot {
    kernels::TileJob job;  // its field is kNone while the slot is free
    std::int32_t wanted = 0;
    float priority = kernels::kFar;  // its place in the queue, if it is in it
    bool is_blank = false;
    bool has_changed = false;
    bool is_in_round = false;
  };

  [[nodiscard]] std::int32_t& entry(int field, int tile);
  static kernels::TileJob job_for(const SharedNavigation& navigation, int field, int tile);
  template <typename Test>
  [[nodiscard]] bool any_beside(int slot, Test test) const;
  void make_blank(int slot);
  [[nodiscard]] int neighbour(int slot, int direction) const;
  void enqueue(int slot, float priority);
  void make_room();
  void clear_blank_tiles(const kernels::TileWork& work);
  void choose_round();
  void relax_round(const kernels::TileWork& work);
  kernels::TileWork with_jobs(kernels::TileWork work, const std::vector<int>& slots);

  SharedNavigation navigation_;
  kernels::Backend* backend_;

  std::vector<std::int32_t> table_;  // [field][tile]
  std::vector<Slot> slots_;
  std::vector<int> free_slots_;
  std::vector<int> blank_;
  std::vector<int> changed_;
  std::vector<int> round_;
  std::set<std::pair<float, int>> queue_;
  std::vector<kernels::TileJob> jobs_;
  std::vector<kernels::TileReport> reports_;
  std::size_t filled_slots_ = 0;
  bool table_changed_ = true;

  kernels::Buffer<std::int32_t> device_table_{*backend_};
  kernels::Buffer<kernels::Flow> flows_{*backend_};
  kernels::Buffer<kernels::TileJob> device_jobs_{*backend_};
  kernels::Buffer<kernels::TileReport> device_reports_{*backend_};
};

// Refined tiles as the host sees them, until the refiner next changes.
class FlowReader {
 public:
  explicit FlowReader(const Refiner& refiner) : refiner_(refiner) {}

  // Null where the tile is not refined.
  const kernels::Flow* operator()(int field, int tile) {
    const int slot = refiner_.slot_of(field, tile);
    if (slot == kNone) return nullptr;
    const kernels::Flow* flows = flows_in_slot(refiner_.fields(), slot);
    if (refiner_.backend().reads_host_memory()) return flows;
    std::vector<kernels::Flow>& copy = copies_[slot];
    if (copy.empty()) copy = kernels::download(refiner_.backend(), flows, kTileNodes);
    return copy.data();
  }

 private:
  const Refiner& refiner_;
  std::unordered_map<int, std::vector<kernels::Flow>> copies_;
};

// Among the refined tiles of a field, those whose costs may be too low in the `later` navigation:
// where nodes or seeds have changed, and wherever the field leads through such a tile. Costs that
// are only too high need no search, as solving these tiles again lowers them.
std::vector<int> stale_tiles(const Navigation& earlier, const Navigation& later, int field,
                             std::span<const int> refined, FlowReader& flows);

}  // namespace footfall::engine
