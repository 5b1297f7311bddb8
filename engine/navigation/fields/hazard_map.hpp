#pragma once

#include <array>
#include <memory>
#include <vector>

#include "engine/navigation/plan/plan.hpp"

namespace footfall::engine {

// Where each hazard reaches, and when.
struct HazardMap {
  struct Patch {
    int hazard = 0;
    // The seconds by which each node runs behind the hazard's own area; kFar if it is never
    // reached.
    std::array<float, kTileNodes> delays{};
  };
  struct Tile {
    std::int32_t tile = 0;
    std::vector<Patch> patches;
  };

  std::vector<std::vector<TimedValue>> followers;  // by hazard
  std::vector<Tile> tiles;
};

// Smoke goes wherever anyone could walk on its surface. Throws InputError if memory is too short.
std::shared_ptr<const HazardMap> map_hazards(const Scene& scene, const Plan& plan);

}  // namespace footfall::engine
