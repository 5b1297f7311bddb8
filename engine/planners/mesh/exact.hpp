// Exact orientation and in-circle tests, whose signs rounding never gets wrong.
#pragma once

#include <cmath>

#include "engine/geometry/shapes.hpp"

namespace footfall::engine::mesh {

int exact_side(Point from, Point to, Point point);

// 1 if the point lies to the left of the line, -1 to its right, and 0 on it.
inline int side_of(Point from, Point to, Point point) {
  const double first = (to.x - from.x) * (point.y - from.y);
  const double second = (to.y - from.y) * (point.x - from.x);
  const double difference = first - second;
  if (std::abs(difference) > 4e-16 * (std::abs(first) + std::abs(second))) {
    return difference > 0 ? 1 : -1;
  }
  return first == 0 && second == 0 ? 0 : exact_side(from, to, point);
}

// 1 if the point lies inside the circle through an anticlockwise triangle, -1 outside, and 0 on it.
int side_of_circle(Point a, Point b, Point c, Point point);

}  // namespace footfall::engine::mesh
