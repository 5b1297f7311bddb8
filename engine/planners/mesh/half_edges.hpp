// Triangles as half-edges that can still be flipped and split.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/geometry/shapes.hpp"
#include "kernels/ground.hpp"

namespace footfall::engine::mesh {

using kernels::kNone;

// Triangle t has the edges 3t to 3t + 2, anticlockwise.
inline int triangle_of(int edge) { return static_cast<int>(static_cast<unsigned>(edge) / 3); }
inline int next(int edge) { return static_cast<unsigned>(edge) % 3 == 2 ? edge - 2 : edge + 1; }
inline int previous(int edge) { return static_cast<unsigned>(edge) % 3 == 0 ? edge + 2 : edge - 1; }

struct HalfEdges {
  std::vector<Point> points;
  std::vector<std::int32_t> origins;  // by edge
  std::vector<std::int32_t> twins;    // by edge; kNone where there is nothing beyond

  [[nodiscard]] int edge_count() const { return static_cast<int>(origins.size()); }
  [[nodiscard]] Point tail_point(int edge) const { return points[origins[edge]]; }
  [[nodiscard]] Point head_point(int edge) const { return tail_point(next(edge)); }
  [[nodiscard]] Point apex_point(int edge) const { return tail_point(previous(edge)); }

  // Returns its first edge.
  int add_triangle(int a, int b, int c);
  void link(int edge, int twin);

  // Turns an edge into the other diagonal of its two triangles. It and its twin keep their numbers,
  // and the four edges round them swap theirs.
  void flip(int edge);
  [[nodiscard]] bool can_flip(int edge) const;
  // Whether Delaunay's rule asks for that. Ties go by the points alone, so one ground has one mesh.
  [[nodiscard]] bool should_flip(int edge) const;
};

// Where a corner faces a wall across a gap, adds a vertex on the wall, so that the gap is an edge
// (Lens and Boigelot, 2016). A triangle's own width would miss the corners of its neighbours. Each
// vertex must have one fan of triangles.
void make_bottlenecks_edges(HalfEdges& ground);

}  // namespace footfall::engine::mesh
