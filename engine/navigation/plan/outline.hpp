// The walls round walkable ground: their corners, narrow gaps and places along them.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/geometry/edge_index.hpp"

namespace footfall::engine {

inline Box segment_box(const Segment& segment) {
  Box box;
  box.add(segment.a);
  box.add(segment.b);
  return box;
}

inline std::vector<Segment> polyline_edges(const Polyline& line) {
  std::vector<Segment> edges;
  for (std::size_t end = 1; end < line.size(); ++end) edges.push_back({line[end - 1], line[end]});
  return edges;
}

// An interval of an edge, in metres from its start.
struct EdgePart {
  double from;
  double to;
};
using EdgeParts = std::vector<EdgePart>;

// Sorts the parts, and unites those that overlap or are at most `slack` metres apart.
EdgeParts join_parts(EdgeParts parts, double slack);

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

// A gap as wide as the body, give or take rounding, is shut.
inline constexpr double kWidthRounding = 1e-6;

// The narrowest place of each gap in the area that is at most `width` wide.
//
// A body can pass between two places exactly when a point can without crossing a wall or a line
// across a gap narrower than the body. So gap blockers on those lines turn a body's route into a
// point's.
std::vector<Segment> find_narrow_gaps(const Area& area, double width);

// The walls round some ground. Where a flight starts, the outline is no wall.
class Outline {
 public:
  Outline(const Area& ground, std::vector<Segment> flight_edges);

  // Both are by edge.
  [[nodiscard]] const std::vector<Corner>& corners() const { return corners_; }
  [[nodiscard]] const EdgeIndex& index() const { return index_; }
  [[nodiscard]] std::span<const Segment> flight_edges() const { return flights_.edges(); }

  // The ends of a flight's edge are not part of it.
  [[nodiscard]] bool is_at_flight(Point point) const;

  // A point of the outline.
  struct Place {
    Point point;
    int edge = 0;
  };
  [[nodiscard]] std::optional<Place> place_at(Point point) const;

  // The shorter way from one to the other along the walls; infinite between two rings.
  [[nodiscard]] double distance_along(const Place& from, const Place& to) const;

  // The length of the ring that has this edge.
  [[nodiscard]] double perimeter(int edge) const { return perimeters_[rings_[edge]]; }

 private:
  std::vector<Corner> corners_;
  EdgeIndex index_;
  EdgeIndex flights_;
  std::vector<int> rings_;      // by edge
  std::vector<double> starts_;  // by edge, in metres along its ring
  std::vector<double> perimeters_;
};

}  // namespace footfall::engine
