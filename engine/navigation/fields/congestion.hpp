#pragma once

#include "engine/navigation/fields/crowded_tiles.hpp"

namespace footfall::engine {

// The delay that the crowd causes, node by node, remembered over time so that routes do not dither.
class Congestion {
 public:
  Congestion(kernels::Backend& backend, int tile_count)
      : backend_(&backend), tiles_(backend, tile_count), sums_(backend), delays_(backend) {}

  // For a plan that has gained tiles.
  void grow_to(int tile_count) { tiles_.grow_to(tile_count); }

  // `crowded` is from a MarkTileDemand of the same people; `splat` lacks only its crowding.
  void update(std::span<const std::uint32_t> crowded, kernels::Splat splat, float blend,
              float weight);

  [[nodiscard]] bool has_delay() const { return tiles_.has_cost(); }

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

}  // namespace footfall::engine
