// Where and when the smoke of drawn hazards arrives.
#pragma once

#include <memory>
#include <vector>

#include "engine/navigation/plan/tile_grid.hpp"
#include "kernels/air.hpp"

namespace footfall::engine {

// What has stood in the way of smoke so far in a run.
struct SmokeBarriers {
  // By floor: all that has ever been walkable, as a block holds no smoke back.
  std::shared_ptr<const std::vector<Area>> ground;
  std::vector<std::vector<double>> switches;  // by door: when it was shut, opened, shut and so on

  // The walls round each piece of ground that an event has added, as they were before.
  struct FormerWalls {
    int floor = 0;
    std::vector<Segment> walls;
    std::vector<double> switches;  // as of a door that was shut from the start
  };
  std::vector<FormerWalls> former_walls;

  // Goes on to the scene as its last event has left it. Returns whether that matters to a hazard.
  bool follow(const Scene& scene);
};

// The arrays behind the hazards of a kernels::Air.
struct HazardSpread {
  std::vector<std::int32_t> first_patch;
  std::vector<kernels::SmokePatch> patches;
  std::vector<kernels::SmokeLag> lags;
  std::vector<kernels::Vec2> courses;
  std::vector<kernels::Mixture> mixtures;
};

// Smoke takes any gap and any flight, open or closed, and waits at shut doors. What it has done by
// any time follows from the switches before then alone. Throws InputError if memory is too short.
HazardSpread spread_hazards(const Scene& scene, const TileGrid& grid,
                            const SmokeBarriers& barriers);

}  // namespace footfall::engine
