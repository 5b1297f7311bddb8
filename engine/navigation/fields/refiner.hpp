// The pool of flow-field tiles.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "engine/navigation/navigation.hpp"
#include "kernels/buffer.hpp"

namespace footfall::engine {

class Archive;

// The host decides which tiles there are. Stages solve them, with no wait for the back end.
class Refiner {
 public:
  Refiner(const SharedNavigation& navigation, kernels::Backend& backend);

  // Moves on to a navigation that was made from the present one, keeping the tiles that still hold.
  void follow(const SharedNavigation& later);

  // The tile is refined by the next `solve`, and kept until `time` is older than a `forget`.
  void want(int field, int tile, std::int32_t time);

  // Wants every tile that the network's ways cover. The navigation must come from `for_ways`.
  void want_all_ways();
  // The same for a refiner with no tiles yet, which takes them as the network has them solved.
  void copy_all_ways();

  // Where the costs of steps have changed: everywhere, or for those who heed the smoke in some
  // tiles.
  struct Changes {
    bool is_everywhere = false;
    std::span<const std::int32_t> smoky_tiles;
    bool have_ways = false;  // so the smoke is no matter to a field whose people choose among those
  };
  // Of the fields that those concern, it drops the tiles last wanted before `time`, and has the
  // next `solve` start the rest afresh.
  void forget(std::int32_t time, const Changes& changes);

  // `work` gives the costs of steps: its velocity field, haze and parameters.
  void solve(kernels::TileWork work);
  // How many tiles all solves have started afresh.
  [[nodiscard]] std::int64_t solved_tiles() const { return solved_tiles_; }

  // Valid until the next `solve`.
  [[nodiscard]] kernels::Fields fields() const;

  // kNone where the tile is not refined, or is itself kNone.
  [[nodiscard]] int slot_of(int field, int tile) const;
  [[nodiscard]] kernels::Backend& backend() const { return *backend_; }

  [[nodiscard]] int tiles() const { return static_cast<int>(jobs_.size() - free_slots_.size()); }
  [[nodiscard]] int most_tiles() const { return static_cast<int>(jobs_.size()); }

  // The memory behind `fields`, for a caller who needs nothing else of this any more.
  [[nodiscard]] kernels::Buffer<kernels::Flow> take_flows() && { return std::move(flows_); }

  void archive(const Archive& archive);

 private:
  [[nodiscard]] std::int32_t& entry(int field, int tile);
  static kernels::TileJob job_for(const SharedNavigation& navigation, int field, int tile);
  void free_slot(int slot);
  void make_room();
  [[nodiscard]] std::vector<std::int32_t> list_linked_slots();

  SharedNavigation navigation_;
  kernels::Backend* backend_;

  std::vector<std::int32_t> table_;     // [field][tile]
  std::vector<kernels::TileJob> jobs_;  // by slot, as is the next
  std::vector<std::int32_t> wanted_;
  std::vector<int> free_slots_;
  bool has_blanks_ = false;
  std::size_t filled_slots_ = 0;
  bool table_changed_ = true;
  std::int64_t solved_tiles_ = 0;

  kernels::Buffer<std::int32_t> device_table_{*backend_};
  kernels::Buffer<kernels::Flow> flows_{*backend_};
  kernels::Buffer<kernels::TileJob> device_jobs_{*backend_};
  kernels::Buffer<std::int32_t> device_linked_{*backend_};
  kernels::Buffer<kernels::TileCounts> queue_counts_{*backend_};
  kernels::Buffer<std::uint32_t> queue_lists_{*backend_};
};

// Refined tiles as the host sees them, until the refiner next changes.
class FlowReader {
 public:
  explicit FlowReader(const Refiner& refiner) : refiner_(refiner) {}

  // Tiles that are all fetched before any is read cost one wait. Null where it is not refined.
  const kernels::HostView<kernels::Flow>* fetch(int field, int tile) {
    const int slot = refiner_.slot_of(field, tile);
    if (slot == kNone) return nullptr;
    const kernels::Flow* flows = flows_in_slot(refiner_.fields(), slot);
    return &views_.try_emplace(slot, refiner_.backend(), flows, kTileNodes).first->second;
  }

  const kernels::Flow* operator()(int field, int tile) {
    const kernels::HostView<kernels::Flow>* view = fetch(field, tile);
    return view != nullptr ? view->data() : nullptr;
  }

 private:
  const Refiner& refiner_;
  std::unordered_map<int, kernels::HostView<kernels::Flow>> views_;
};

// By field: the tiles of the jobs whose nodes, links or seeds differ in the `later` navigation.
std::vector<std::vector<int>> changed_tiles(const SharedNavigation& earlier,
                                            const SharedNavigation& later,
                                            std::span<const kernels::TileJob> jobs);

// The changed tiles of a field, and those whose costs may now be too low, as they came by a step
// that is gone or dearer. Costs that are only too high need no search, as solving the changed tiles
// again lowers them.
std::vector<int> stale_tiles(const SharedNavigation& earlier, const SharedNavigation& later,
                             int field, std::span<const int> changed, FlowReader& flows);

}  // namespace footfall::engine
