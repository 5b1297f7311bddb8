#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/buffer.hpp"

namespace footfall::engine {

class Archive;

// Calls visit(index) for each set bit.
template <typename Visit>
void for_each_bit(std::span<const std::uint32_t> words, Visit visit) {
  for (std::size_t word = 0; word < words.size(); ++word) {
    for (std::uint32_t bits = words[word]; bits != 0; bits &= bits - 1) {
      visit(static_cast<int>(word * 32) + std::countr_zero(bits));
    }
  }
}

// The tiles that hold a slot in a pool of what the crowd costs, and that cost's total in each.
class CrowdedTiles {
 public:
  CrowdedTiles(kernels::Backend& backend, int tile_count);

  // For a plan that has gained tiles.
  void grow_to(int tile_count);

  // Gives each tile in `marked` a slot, and makes a job of every tile that has one. A tile keeps
  // its slot until its cost has faded.
  void assign_slots(std::span<const std::uint32_t> marked);

  // Once a stage has filled the totals, if there are jobs. Returns whether there is any cost to
  // speak of now, or was the last time.
  bool read_totals(float weight);

  // In the back end's memory, until slots are next assigned.
  [[nodiscard]] const std::int32_t* slots() const { return device_table_.data(); }
  [[nodiscard]] const kernels::CrowdedTile* jobs() const { return device_jobs_.data(); }
  [[nodiscard]] kernels::TileDelay* totals() const { return device_totals_.data(); }

  [[nodiscard]] std::int32_t job_count() const { return static_cast<std::int32_t>(jobs_.size()); }
  [[nodiscard]] std::size_t pool_nodes() const { return slot_count_ * kernels::kTileNodes; }

  // By tile: the factor on abstract costs.
  [[nodiscard]] bool has_cost() const { return has_cost_; }
  [[nodiscard]] std::span<const float> slowness() const { return slowness_; }

  void archive(const Archive& archive);

 private:
  std::vector<std::int32_t> table_;  // by tile
  std::vector<float> slowness_;
  std::vector<kernels::CrowdedTile> jobs_;
  std::vector<kernels::TileDelay> totals_;
  std::vector<std::int32_t> free_slots_;
  std::size_t slot_count_ = 0;
  bool has_cost_ = false;

  kernels::Buffer<std::int32_t> device_table_;
  kernels::Buffer<kernels::CrowdedTile> device_jobs_;
  kernels::Buffer<kernels::TileDelay> device_totals_;
};

}  // namespace footfall::engine
