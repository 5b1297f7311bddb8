#pragma once

#include <span>
#include <vector>

#include "engine/navigation/openings/necks.hpp"
#include "engine/navigation/plan/nodes.hpp"

namespace footfall::engine {

// Where a flight meets a floor, in local coordinates.
struct FlightMouth {
  int flight = 0;  // its surface
  Segment edge;    // with the floor on its left
  Segment far_edge;
};

// Adds the corners that a crowd has room to go round in several lanes. The necks are the outline's.
void add_bends(const Domain& domain, const Outline& outline, std::span<const Neck> necks,
               std::span<const FlightMouth> mouths,
               std::vector<OnSurface<kernels::BendCorner>>& bends);

}  // namespace footfall::engine
