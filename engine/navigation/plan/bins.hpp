#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/navigation/plan/barriers.hpp"
#include "engine/navigation/plan/plan.hpp"

namespace footfall::engine {

template <typename Item>
struct OnSurface {
  int surface = 0;
  Item item;
};

struct FoundOpenings {
  std::vector<Opening> openings;
  std::vector<OnSurface<kernels::OpeningEdge>> edges;
  std::vector<OnSurface<kernels::BendCorner>> bends;
};

// Ascending indices, for each tile.
using TileLists = std::vector<std::vector<std::int32_t>>;

// The obstructions that someone in each tile may touch or have in sight.
TileLists list_by_tile(const TileGrid& grid, std::span<const Obstruction> obstructions,
                       const Reach& reach);

// Fills in the plan's barriers, exit zones, measuring lines and openings, and the bins that list
// them.
void add_bins(Plan& plan, const Scene& scene, std::span<const Obstruction> obstructions,
              const TileLists& nearby, FoundOpenings found, const Reach& reach);

}  // namespace footfall::engine
