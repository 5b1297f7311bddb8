#pragma once

#include "engine/geometry/shapes.hpp"

namespace footfall::engine {

// Orders points by x, then y.
inline bool precedes(Point a, Point b) { return a.x < b.x || (a.x == b.x && a.y < b.y); }

// Touching counts.
inline bool overlap(const Box& a, const Box& b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

// Touching does not count.
inline bool cut_each_other(const Segment& a, const Segment& b) {
  const auto parts = [](const Segment& line, const Segment& ends) {
    const Point along = line.b - line.a;
    return cross(along, ends.a - line.a) * cross(along, ends.b - line.a) < -1e-18;
  };
  return parts(a, b) && parts(b, a);
}

}  // namespace footfall::engine
