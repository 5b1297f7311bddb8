#pragma once

#include "engine/navigation/fields/crowded_tiles.hpp"
#include "engine/scene/scene.hpp"

namespace footfall::engine {

inline bool needs_velocity_field(const Settings& settings) {
  return settings.model == SteeringModel::kContinuum || settings.parameters.direction_weight > 0;
}

// How the crowd flows, node by node, and the directional costs of going each way through it: for
// Continuum Crowds and for direction maps.
class VelocityMap {
 public:
  VelocityMap(kernels::Backend& backend, int tile_count)
      : backend_(&backend), tiles_(backend, tile_count), sums_(backend), nodes_(backend) {}

  // For a plan that has gained tiles.
  void grow_to(int tile_count) { tiles_.grow_to(tile_count); }

  // `occupied` is from a MarkTileDemand of the same people; `splat` lacks only its mean velocities.
  // Returns whether there is any directional cost to speak of now, or was at the last update.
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
