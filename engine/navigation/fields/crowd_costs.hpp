// What the crowd adds to the cost of walking: congestion delays and directional costs.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/scene/scene.hpp"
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

// Gives crowded tiles a slot in a pool of per-node costs, and keeps each tile's total cost.
class CrowdedTiles {
 public:
  CrowdedTiles(kernels::Backend& backend, int tile_count);

  // For a plan that has gained tiles.
  void grow_to(int tile_count);

  // Gives each tile in `marked` a slot, and makes a job of every tile that has one. A tile keeps
  // its slot until its cost has faded.
  void assign_slots(std::span<const std::uint32_t> marked);

  // Call once a stage has filled the totals of the jobs.
  void fetch_totals() { totals_ = {*backend_, device_totals_.data(), jobs_.size()}; }
  // Takes up those totals. Returns whether any cost is noticeable now, or was at the last call.
  bool read_totals(float weight);

  // In the back end's memory, until slots are next assigned.
  [[nodiscard]] const std::int32_t* slots() const { return device_table_.data(); }
  [[nodiscard]] const kernels::CrowdedTile* jobs() const { return device_jobs_.data(); }
  [[nodiscard]] kernels::TileDelay* totals() const { return device_totals_.data(); }

  [[nodiscard]] std::int32_t job_count() const { return static_cast<std::int32_t>(jobs_.size()); }
  [[nodiscard]] std::size_t pool_nodes() const { return slot_count_ * kernels::kTileNodes; }

  // By tile: the factor on abstract costs.
  [[nodiscard]] std::span<const float> slowness() const { return slowness_; }

  void archive(const Archive& archive);

 private:
  kernels::Backend* backend_;
  std::vector<std::int32_t> table_;  // by tile
  std::vector<float> slowness_;
  std::vector<kernels::CrowdedTile> jobs_;
  kernels::Fetched<kernels::TileDelay> totals_;
  std::vector<std::int32_t> free_slots_;
  std::size_t slot_count_ = 0;
  bool has_cost_ = false;

  kernels::Buffer<std::int32_t> device_table_;
  kernels::Buffer<kernels::CrowdedTile> device_jobs_;
  kernels::Buffer<kernels::TileDelay> device_totals_;
};

// The delay that the crowd causes, node by node, remembered over time so that routes do not dither.
class Congestion {
 public:
  Congestion(kernels::Backend& backend, int tile_count)
      : backend_(&backend), tiles_(backend, tile_count), sums_(backend), delays_(backend) {}

  // For a plan that has gained tiles.
  void grow_to(int tile_count) { tiles_.grow_to(tile_count); }

  // `crowded` is from a MarkTileDemand of the same people; `splat` lacks only its crowding. It
  // adds no wait, so the slowness is that of the update before.
  void update(std::span<const std::uint32_t> crowded, kernels::Splat splat, float blend,
              float weight);

  [[nodiscard]] bool has_delay() const { return tiles_.job_count() > 0; }

  // Valid until the next update.
  [[nodiscard]] kernels::Crowding crowding() const {
    return {tiles_.slots(), sums_.data(), delays_.data()};
  }

  // By tile: the factor on abstract costs.
  [[nodiscard]] std::span<const float> slowness() const { return tiles_.slowness(); }

  void archive(const Archive& archive);

 private:
  kernels::Backend* backend_;
  CrowdedTiles tiles_;
  kernels::Buffer<std::uint32_t> sums_;
  kernels::Buffer<float> delays_;
};

inline bool needs_velocity_field(const Settings& settings) {
  return settings.model == SteeringModel::kContinuum || settings.parameters.direction_weight > 0;
}

// The crowd's mean velocity field and the directional costs that follow from it, for Continuum
// Crowds and for direction maps.
class VelocityMap {
 public:
  VelocityMap(kernels::Backend& backend, int tile_count)
      : backend_(&backend), tiles_(backend, tile_count), sums_(backend), nodes_(backend) {}

  // For a plan that has gained tiles.
  void grow_to(int tile_count) { tiles_.grow_to(tile_count); }

  // `occupied` is from a MarkTileDemand of the same people; `splat` lacks only its velocity field.
  // Returns whether any directional cost was noticeable at the last two updates. It adds no wait,
  // so that and the slowness lag by one.
  bool update(std::span<const std::uint32_t> occupied, kernels::SplatVelocities splat,
              const Settings& settings, double elapsed);

  // Valid until the next update.
  [[nodiscard]] kernels::VelocityField velocity_field() const {
    return {tiles_.slots(), sums_.data(), nodes_.data()};
  }

  // By tile: the factor on abstract costs, which have no direction.
  [[nodiscard]] std::span<const float> slowness() const { return tiles_.slowness(); }

  void archive(const Archive& archive);

 private:
  kernels::Backend* backend_;
  CrowdedTiles tiles_;
  kernels::Buffer<kernels::VelocitySums> sums_;
  kernels::Buffer<kernels::MeanFlow> nodes_;
};

}  // namespace footfall::engine
