#pragma once

#include <optional>
#include <vector>

#include "engine/geometry/shapes.hpp"

namespace footfall::engine {

// An edge of an outline, from `at` to `after`, and the vertex before it.
struct Corner {
  Point before;
  Point at;
  Point after;

  [[nodiscard]] bool juts_out() const { return cross(at - before, after - at) < 0; }

  // Whether `at` is the nearest point of the two edges to anything in this direction.
  [[nodiscard]] bool faces(Point direction) const {
    const double slack = 1e-3 * length(direction);
    return dot(direction, at - before) >= -slack * length(at - before) &&
           dot(direction, after - at) <= slack * length(after - at);
  }
};

// In the order of `for_each_edge`.
inline std::vector<Corner> corners_of(const Area& area) {
  std::vector<Corner> corners;
  for (const Polygon& polygon : area) {
    for (const Ring& ring : polygon) {
      for (std::size_t i = 0; i < ring.size(); ++i) {
        corners.push_back(
            {ring[(i + ring.size() - 1) % ring.size()], ring[i], ring[(i + 1) % ring.size()]});
      }
    }
  }
  return corners;
}

// The line from a point to a corner's edge, if it is short enough and no nearby one is shorter.
inline std::optional<Segment> gap_to(const Corner& other, Point from, double width) {
  const Point along = other.after - other.at;
  const double part = dot(from - other.at, along);
  if (part >= dot(along, along)) return std::nullopt;  // that end starts the next edge
  const Point facing = nearest_point({other.at, other.after}, from);
  const Point across = facing - from;
  const double squared = dot(across, across);
  if (squared > width * width || squared < 1e-12) return std::nullopt;
  const bool mutual = part > 0 ? cross(along, across) < 0 : other.faces(across * -1);
  return mutual ? std::optional(Segment{from, facing}) : std::nullopt;
}

}  // namespace footfall::engine
