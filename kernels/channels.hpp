// Paths through a mesh of triangles. Plans may lie far from the origin, so these are in doubles.
#pragma once

#include <cstdint>

#include "kernels/point.hpp"

namespace footfall::kernels {

// A body fits where it lacks no more room than this, so that rounding never shuts an exact fit.
inline constexpr double kGive = 1e-7;

// Square cells over a box.
struct BucketGrid {
  Point origin;
  double per_unit;  // cells
  std::int32_t across;
  std::int32_t down;

  [[nodiscard]] FOOTFALL_INLINE int column_of(double x) const { return cell(x - origin.x, across); }
  [[nodiscard]] FOOTFALL_INLINE int row_of(double y) const { return cell(y - origin.y, down); }
  [[nodiscard]] FOOTFALL_INLINE int cell(double offset, int count) const {
    const double at = offset * per_unit;
    return at < 1 ? 0 : at < count ? static_cast<int>(at) : count - 1;
  }
};

struct MeshView {
  const double* coordinates;        // x and y of each vertex
  const std::int32_t* origins;      // by edge
  const std::int32_t* first_edges;  // by vertex, the wall that leaves it
  const std::int32_t* befores;      // by vertex, its other neighbour along the wall
  BucketGrid grid;
  const std::uint32_t* first_corners;  // by cell, into corners
  const std::int32_t* corners;

  [[nodiscard]] FOOTFALL_INLINE Point spot(int vertex) const {
    return {coordinates[2 * std::int64_t{vertex}], coordinates[2 * std::int64_t{vertex} + 1]};
  }
  [[nodiscard]] FOOTFALL_INLINE int head(int edge) const {
    return origins[static_cast<unsigned>(edge) % 3 == 2 ? edge - 2 : edge + 1];
  }
};

// A corner that a path goes round, and the side of the path that it is on.
using Bend = std::int32_t;
FOOTFALL_INLINE Bend bend_at(int vertex, bool is_left) { return 2 * vertex + (is_left ? 1 : 0); }
FOOTFALL_INLINE int vertex_of(Bend bend) { return bend >> 1; }
FOOTFALL_INLINE double hand_of(Bend bend) { return (bend & 1) != 0 ? 1 : -1; }

struct ChannelJob {
  Point start;
  Point goal;
  std::int32_t first_edge;
  std::int32_t edge_count;
  std::int32_t first_bend;
  std::int32_t room;  // for bends and scratch; at least least_room(edge_count)
};

FOOTFALL_INLINE int least_room(int edge_count) { return 3 * edge_count + 16; }

// A point, or a disc that lies to the left of a path, or with a negative radius to its right.
struct Pivot {
  Point centre;
  double radius;
};

struct Tangent {
  Point from;
  Point direction;
  double length;
};

// The pivots' centres must differ.
FOOTFALL_INLINE Tangent tangent_between(const Pivot& a, const Pivot& b) {
  const Point line = b.centre - a.centre;
  const double shift = b.radius - a.radius;
  const double spare = dot(line, line) - shift * shift;
  const double span = spare > 0 ? ::sqrt(spare) : 0;
  const Point along = line * span + Point{line.y, -line.x} * shift;
  const Point direction = along * (1 / ::sqrt(dot(along, along)));
  return {a.centre + Point{direction.y, -direction.x} * a.radius, direction, span};
}

}  // namespace footfall::kernels
