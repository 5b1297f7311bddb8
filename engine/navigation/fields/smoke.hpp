// Where and when smoke spreads, and its extinction during a run.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "engine/navigation/plan/plan.hpp"
#include "kernels/buffer.hpp"

namespace footfall::engine {

class Archive;

// Where each hazard reaches, and when.
struct HazardMap {
  struct Patch {
    int hazard = 0;
    // By node, s: how much later smoke arrives than in the hazard's area; kFar if it never does.
    std::array<float, kTileNodes> delays{};
  };
  struct Tile {
    std::int32_t tile = 0;
    std::vector<Patch> patches;
  };

  std::vector<std::vector<TimedValue>> extinctions;  // by hazard: 1/m over time
  std::vector<Tile> tiles;
};

// Smoke goes wherever anyone could walk on its surface. Throws InputError if memory is too short.
std::shared_ptr<const HazardMap> map_hazards(const Scene& scene, const Plan& plan);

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

  [[nodiscard]] kernels::Haze haze() const {
    return {device_slots_.data(), device_extinction_.data()};
  }
  [[nodiscard]] kernels::Haze host_haze() const {
    return {slots_.empty() ? nullptr : slots_.data(), extinction_.data()};
  }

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
