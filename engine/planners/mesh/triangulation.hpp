// The triangulation from which a mesh is made.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "engine/planners/mesh/half_edges.hpp"

namespace footfall::engine::mesh {

// A constrained Delaunay triangulation of a frame round some ground, obstacles included, so that
// they can come and go.
class Triangulation {
 public:
  // The ground must stay within the box.
  Triangulation(const Area& area, const Box& box);

  // Triangulates again only where walls have come or gone. The result is that of a fresh start.
  void change_to(const Area& area);

  // The triangles of the ground, in an order that depends on nothing else and keeps neighbours
  // near.
  [[nodiscard]] HalfEdges ground() const;

  // A measure of the work so far.
  [[nodiscard]] std::int64_t flips() const { return flips_; }

 private:
  using Ends = std::pair<int, int>;
  struct PointHash {
    std::size_t operator()(Point point) const;
  };

  void add_walls(std::span<const Segment> walls);
  void add_vertex(Point point);
  void remove_vertex(int vertex);
  [[nodiscard]] int triangle_round(Point point) const;
  int make_triangle(int a, int b, int c);
  void drop_triangle(int edge);

  void add_wall(int from, int to, int depth);
  int list_crossings(int from, int to, std::vector<Ends>& crossings) const;
  void clear_way(int from, int to, std::vector<Ends> crossings);
  void bend_crossing_walls(Ends wall, Ends other, int depth);

  void flip(int edge);
  void restore_delaunay();
  [[nodiscard]] int turn(int edge) const { return all_.twins[previous(edge)]; }
  [[nodiscard]] int edge_between(int from, int to) const;
  [[nodiscard]] int walls_along(int edge) const;
  // 0 for none, 1 for an odd number of them, and 2 for an even one.
  [[nodiscard]] std::vector<std::uint8_t> walls_by_edge() const;
  [[nodiscard]] std::vector<bool> mark_ground(std::span<const std::uint8_t> walls) const;

  Box box_;
  HalfEdges all_;
  std::vector<std::int32_t> spokes_;  // by vertex, an edge that leaves it
  std::unordered_map<Point, std::int32_t, PointHash> vertices_;
  std::unordered_map<std::uint64_t, int> walls_;  // how many join two vertices
  std::vector<std::int32_t> spare_triangles_;
  std::vector<std::int32_t> spare_vertices_;
  std::vector<std::int32_t> suspects_;  // edges that may break Delaunay's rule
  int last_vertex_ = 0;
  std::int64_t flips_ = 0;
};

}  // namespace footfall::engine::mesh
