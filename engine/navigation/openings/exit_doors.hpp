#pragma once

#include <vector>

#include "engine/navigation/plan/outline.hpp"

namespace footfall::engine {

// A stretch of an exit's edge by which people enter it, from wall to wall.
struct ExitDoor {
  Polyline edge;
  std::vector<double> widths;  // several where it covers a row of doorways
};

inline Segment ends_of(const Polyline& edge) { return {edge.front(), edge.back()}; }

double width_of(const ExitDoor& door);

// None for an exit that stands free.
std::vector<ExitDoor> find_exit_doors(const Area& exit, const Outline& outline, double body_width);

}  // namespace footfall::engine
