// The navigation mesh, and its dead ends.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/geometry/shapes.hpp"
#include "engine/planners/mesh/containers.hpp"
#include "engine/planners/mesh/half_edges.hpp"
#include "kernels/channels.hpp"

namespace footfall::kernels {
class Arena;
}  // namespace footfall::kernels

namespace footfall::engine::mesh {

// The trees of triangles that go round no obstacle. A shortest path enters one only to end there.
class DeadEnds {
 public:
  DeadEnds() = default;
  explicit DeadEnds(std::span<const std::int32_t> twins);

  // The edge that leads out of a triangle of a dead end; kNone for any other.
  [[nodiscard]] int way_out(int triangle) const { return ways_out_[triangle]; }

  // Triangles are numbered so that those of one dead end have consecutive places.
  [[nodiscard]] std::uint32_t place_of(int triangle) const { return places_[triangle]; }
  // False if whoever passes the edge must come back through it to get to that place.
  [[nodiscard]] bool leads_to(int edge, std::uint32_t place) const {
    return place - runs_[edge].first < runs_[edge].count;
  }

 private:
  // It may wrap round.
  struct PlaceRun {
    std::uint32_t first = 0;
    std::uint32_t count = UINT32_MAX;
  };

  std::vector<std::int32_t> peel(std::span<const std::int32_t> twins);

  std::vector<std::int32_t> ways_out_;
  std::vector<std::uint32_t> places_;
  std::vector<PlaceRun> runs_;  // by edge
};

// The edges through which a path leaves one triangle after another.
using Channel = std::vector<std::int32_t>;

// Walkable ground as triangles, for bodies of every size. Every vertex lies on a wall, and every
// bottleneck is an edge, so a disc passes a channel exactly if it fits each edge. Where walls touch
// at a point, each side has a vertex of its own, and nobody passes.
class Mesh {
 public:
  explicit Mesh(const Area& area);
  // From a constrained Delaunay triangulation of the ground alone.
  explicit Mesh(HalfEdges triangles);

  // With no edges added for the bottlenecks, so it serves only points.
  static Mesh as_given(HalfEdges triangles);
  // The same triangles and edges, with walls in place of the edges that have no twin here.
  [[nodiscard]] Mesh with_twins(std::vector<std::int32_t> twins) const;

  [[nodiscard]] int triangle_count() const { return edge_count() / 3; }
  [[nodiscard]] int edge_count() const { return static_cast<int>(origins_.size()); }
  [[nodiscard]] int vertex_count() const { return static_cast<int>(points_.size()); }
  [[nodiscard]] const Box& extent() const { return extent_; }

  [[nodiscard]] Point point(int vertex) const { return points_[vertex]; }
  // Whoever leaves a triangle through an edge has its tail on their right, and its head on their
  // left.
  [[nodiscard]] int tail(int edge) const { return origins_[edge]; }
  [[nodiscard]] int head(int edge) const { return origins_[next(edge)]; }
  [[nodiscard]] Segment segment(int edge) const { return {point(tail(edge)), point(head(edge))}; }
  [[nodiscard]] Point middle(int edge) const { return middle_of(segment(edge)); }
  [[nodiscard]] Point centre(int triangle) const;

  // The same edge from its other side; kNone for a wall.
  [[nodiscard]] int twin(int edge) const { return twins_[edge]; }
  // The same, but kNone too if a body does not fit through.
  [[nodiscard]] int beyond(int edge, double radius) const {
    return radius <= 0 || fits(radius, widths_[edge]) ? twins_[edge] : kNone;
  }
  [[nodiscard]] double width(int edge) const { return widths_[edge]; }
  static bool fits(double radius, double width) { return width >= 2 * (radius - kernels::kGive); }

  // The wall that leaves a vertex. `turn` leads from there through its other edges, anticlockwise,
  // and then to kNone.
  [[nodiscard]] int first_edge(int vertex) const { return first_edges_[vertex]; }
  [[nodiscard]] int turn(int edge) const { return twins_[previous(edge)]; }
  // The neighbours of a vertex along its wall, which runs with the ground on its left.
  [[nodiscard]] int after(int vertex) const { return head(first_edges_[vertex]); }
  [[nodiscard]] int before(int vertex) const { return befores_[vertex]; }
  // Whether it juts into the ground, so that paths may bend round it.
  [[nodiscard]] bool is_corner(int vertex) const { return is_corner_[vertex] != 0; }

  // A direction from a vertex into its walls, midway between them.
  [[nodiscard]] Point inward(int vertex) const;

  // The triangle that holds a point; kNone if none does, or a wall is nearer than the radius.
  [[nodiscard]] int locate(Point spot, double radius = 0) const;
  // The distance from a point in a triangle to the nearest wall, or `most` if that is less.
  [[nodiscard]] double clearance(Point spot, int triangle, double most) const;

  // Follows a straight line from a point in a triangle. Returns the triangle in which it ends, or
  // kNone if it meets a wall or an edge too narrow for the radius. It adds the edges to `crossed`.
  int walk(Point from, int triangle, Point to, double radius, Channel* crossed = nullptr) const;
  // Whether a disc can slide from a place where it fits, in that triangle, to another.
  [[nodiscard]] bool is_clear(Point from, int triangle, Point to, double radius) const;
  [[nodiscard]] bool clears_corners(const kernels::Tangent& line, double radius) const;

  // By triangle, the least triangle that a body can get to from there.
  [[nodiscard]] std::vector<std::int32_t> islands(double radius) const;

  [[nodiscard]] kernels::MeshView view() const;
  // In a back end's memory.
  [[nodiscard]] kernels::MeshView view(kernels::Arena& arena) const;
  [[nodiscard]] const Buckets& corners() const { return corners_; }
  [[nodiscard]] const DeadEnds& dead_ends() const { return dead_ends_; }

 private:
  Mesh() = default;
  // Vertices from `drawn` on lie along a wall.
  void adopt(HalfEdges triangles, int drawn);
  int turn_towards(int spoke, Point to, double radius, Channel* crossed) const;
  [[nodiscard]] bool holds(int triangle, Point spot) const;
  [[nodiscard]] double clearance_past(int edge, Point spot, double most) const;

  std::vector<Point> points_;
  std::vector<std::int32_t> first_edges_;
  std::vector<std::int32_t> befores_;
  std::vector<std::uint8_t> is_corner_;

  std::vector<std::int32_t> origins_;
  std::vector<std::int32_t> twins_;
  std::vector<double> widths_;

  Box extent_;
  Buckets triangles_;
  Buckets corners_;
  DeadEnds dead_ends_;
};

}  // namespace footfall::engine::mesh
