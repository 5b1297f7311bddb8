#pragma once

#include "engine/geometry/shapes.hpp"

namespace footfall::engine {

// Orders points by x, then y.
inline bool precedes(Point a, Point b) { return a.x < b.x || (a.x == b.x && a.y < b.y); }

// Touching counts.
inline bool overlap(const Box& a, const Box& b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

}  // namespace footfall::engine
