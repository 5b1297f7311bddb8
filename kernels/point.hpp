// A point in the user's coordinates, which may lie far from the origin. Steps use Vec2.
#pragma once

#include "kernels/scalar.hpp"

// In the namespace of the geometry that uses it most, so that lookup by argument finds that.
namespace footfall::engine {

struct Point {
  double x = 0;  // m
  double y = 0;
};

FOOTFALL_INLINE bool operator==(Point a, Point b) { return a.x == b.x && a.y == b.y; }
FOOTFALL_INLINE Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
FOOTFALL_INLINE Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
FOOTFALL_INLINE Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
FOOTFALL_INLINE double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
FOOTFALL_INLINE double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
FOOTFALL_INLINE double length(Point a) { return ::sqrt(dot(a, a)); }

}  // namespace footfall::engine

namespace footfall::kernels {
using engine::Point;
}
