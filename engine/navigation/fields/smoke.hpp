#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/navigation/fields/hazard_map.hpp"
#include "kernels/buffer.hpp"

namespace footfall::engine {

class Archive;

// The hazards' extinction at one moment of a run, node by node.
class Smoke {
 public:
  Smoke(std::shared_ptr<const HazardMap> map, kernels::Backend& backend, int tile_count);

  // For a plan that has gained tiles.
  void grow_to(int tile_count);

  void update(double time);

  // Whether it differs enough from when `settle` was last called for routes to notice.
  [[nodiscard]] bool has_changed() const;
  void settle() { settled_ = extinction_; }

  // Adds to the factor on each tile's abstract costs.
  void add_slowness(const Parameters& parameters, std::span<float> slowness) const;

  [[nodiscard]] kernels::Haze haze() const;
  [[nodiscard]] kernels::Haze host_haze() const;

  // `time` is that of the last update.
  void archive(const Archive& archive, double time);

 private:
  std::shared_ptr<const HazardMap> map_;
  std::vector<std::int32_t> slots_;  // by tile
  std::vector<float> extinction_;    // [slot][node]
  std::vector<float> settled_;
  kernels::Buffer<std::int32_t> device_slots_;
  kernels::Buffer<float> device_extinction_;
};

}  // namespace footfall::engine
