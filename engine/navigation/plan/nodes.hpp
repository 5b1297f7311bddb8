#pragma once

#include <cstdint>
#include <span>

#include "engine/navigation/plan/bins.hpp"
#include "engine/navigation/plan/plan.hpp"

namespace footfall::engine {

// The ground of one surface that some body classes may walk on, in local coordinates.
struct Domain {
  int surface = 0;
  std::uint64_t bodies = 0;
  Area area;
  bool hides = false;  // it is the whole surface, whose walls hide people from each other
};

// Fills in each body class's nodes, with links tested exactly against its barriers, and regions.
void add_nodes(Plan& plan, const Scene& scene, const Bodies& bodies,
               std::span<const Domain> domains, std::span<const Obstruction> obstructions,
               const TileLists& nearby, const Plan* earlier);

}  // namespace footfall::engine
