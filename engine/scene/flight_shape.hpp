// The shapes that a flight may have, for the scene's reader and for the importer.
#pragma once

#include "engine/geometry/shapes.hpp"

namespace footfall::engine {

inline constexpr double kShortestFlight = 0.4;  // m, on the plan
inline constexpr double kSteepestFlight = 3;    // rise over run

// How far the middle of each edge lies to the right of the other edge, or zero unless all of it
// does. The inner side of a winding flight may so be as short as it likes.
inline double depth_between(const Segment& one, const Segment& other) {
  const auto depth = [](const Segment& edge, const Segment& beyond) {
    const double a = cross(beyond.a - edge.a, unit_along(edge));
    const double b = cross(beyond.b - edge.a, unit_along(edge));
    return std::min(a, b) > 0.01 ? (a + b) / 2 : 0;
  };
  return std::min(depth(one, other), depth(other, one));
}

}  // namespace footfall::engine
