// Points, segments, boxes and areas in the plane, with their basic predicates.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "kernels/point.hpp"

namespace footfall::engine {

struct Segment {
  Point a;
  Point b;
};

inline double length(const Segment& segment) { return length(segment.b - segment.a); }
inline Point middle_of(const Segment& segment) { return (segment.a + segment.b) * 0.5; }
inline Segment reversed(const Segment& segment) { return {segment.b, segment.a}; }
inline Point unit_along(const Segment& segment) {
  return (segment.b - segment.a) * (1 / length(segment));
}

inline Point nearest_point(const Segment& segment, Point point) {
  const Point along = segment.b - segment.a;
  const double squared = dot(along, along);
  if (squared == 0) return segment.a;
  return segment.a + along * std::clamp(dot(point - segment.a, along) / squared, 0.0, 1.0);
}

inline double distance(const Segment& segment, Point point) {
  return length(point - nearest_point(segment, point));
}

// Empty until a point is added.
struct Box {
  Point low{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
  Point high{-std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};

  void add(Point point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  [[nodiscard]] Box grown(double margin) const {
    return {low - Point{margin, margin}, high + Point{margin, margin}};
  }
};

using Polyline = std::vector<Point>;

// Closed implicitly: the first point is not repeated. The inside lies to the left of each edge.
using Ring = std::vector<Point>;

// The outline first, then the holes.
using Polygon = std::vector<Ring>;

// Valid polygons that do not overlap, in a canonical form: the same ground gives the same points in
// the same order however it was drawn.
using Area = std::vector<Polygon>;

template <typename Visit>
void for_each_edge(const Area& area, Visit visit) {
  for (const Polygon& polygon : area) {
    for (const Ring& ring : polygon) {
      for (std::size_t i = 0; i < ring.size(); ++i) {
        visit(Segment{ring[i], ring[i + 1 == ring.size() ? 0 : i + 1]});
      }
    }
  }
}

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
