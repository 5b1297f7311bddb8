// Builds the navigation mesh, and answers point, clearance and straight-line queries on it.
#include "engine/planners/mesh/mesh.hpp"

#include <array>
#include <utility>

#include "engine/base/disjoint_sets.hpp"
#include "engine/geometry/area.hpp"
#include "engine/planners/mesh/exact.hpp"
#include "engine/planners/mesh/mesh_planner.hpp"
#include "engine/planners/mesh/triangulation.hpp"
#include "kernels/buffer.hpp"
#include "kernels/paths/funnel.hpp"

namespace footfall::engine::mesh {
namespace {

void give_each_fan_a_vertex(HalfEdges& ground) {
  std::vector<std::pair<int, int>> fans;
  for (int edge = 0; edge < ground.edge_count(); ++edge) {
    if (ground.twins[edge] == kNone) fans.emplace_back(ground.origins[edge], edge);
  }
  std::ranges::sort(fans);
  std::vector<Point> points;
  points.reserve(fans.size());
  for (const auto& [vertex, wall] : fans) {
    for (int edge = wall; edge != kNone; edge = ground.twins[previous(edge)]) {
      ground.origins[edge] = static_cast<int>(points.size());
    }
    points.push_back(ground.points[vertex]);
  }
  ground.points = std::move(points);
}

// Row by row, since the box of a long thin triangle holds far more cells than it meets.
void list_cells(const Mesh& mesh, int triangle, const kernels::BucketGrid& grid,
                std::vector<Lists::Entry>& entries) {
  Box box;
  for (int i = 0; i < 3; ++i) box.add(mesh.point(mesh.tail(3 * triangle + i)));
  const double side = 1 / grid.per_unit;
  const double margin = 1e-4 * side;
  for (int row = grid.row_of(box.low.y); row <= grid.row_of(box.high.y); ++row) {
    const double low = grid.origin.y + row * side - margin;
    const double high = low + side + 2 * margin;
    Box within;
    for (int i = 0; i < 3; ++i) {
      const auto [a, b] = mesh.segment(3 * triangle + i);
      if (a.y >= low && a.y <= high) within.add(a);
      for (const double y : {low, high}) {
        if ((a.y < y) != (b.y < y)) within.add(a + (b - a) * ((y - a.y) / (b.y - a.y)));
      }
    }
    const int last = grid.column_of(within.high.x + margin);
    for (int column = grid.column_of(within.low.x - margin); column <= last; ++column) {
      entries.emplace_back(row * grid.across + column, triangle);
    }
  }
}

}  // namespace

DeadEnds::DeadEnds(std::span<const std::int32_t> twins)
    : ways_out_(twins.size() / 3, kNone), places_(twins.size() / 3), runs_(twins.size()) {
  const std::vector<std::int32_t> peeled = peel(twins);
  const auto parent_of = [&](int triangle) { return triangle_of(twins[ways_out_[triangle]]); };
  std::vector<std::uint32_t> sizes(places_.size(), 1);
  for (const int triangle : peeled) sizes[parent_of(triangle)] += sizes[triangle];
  std::uint32_t free = 0;
  for (std::size_t triangle = 0; triangle < places_.size(); ++triangle) {
    if (ways_out_[triangle] == kNone)
      places_[triangle] = std::exchange(free, free + sizes[triangle]);
  }
  // Each tree takes the last places that are left in its parent's run.
  for (std::size_t index = peeled.size(); index-- > 0;) {
    const int triangle = peeled[index];
    const std::uint32_t size = sizes[triangle];
    places_[triangle] = places_[parent_of(triangle)] + (sizes[parent_of(triangle)] -= size);
    runs_[twins[ways_out_[triangle]]] = {places_[triangle], size};
    runs_[ways_out_[triangle]] = {places_[triangle] + size, 0 - size};
  }
}

// Returns their triangles, each before the one that it leads out to.
std::vector<std::int32_t> DeadEnds::peel(std::span<const std::int32_t> twins) {
  const auto is_left = [&](int edge) {
    return twins[edge] != kNone && ways_out_[triangle_of(twins[edge])] == kNone;
  };
  std::vector<int> degrees(places_.size());
  for (int edge = 0; edge < std::ssize(twins); ++edge) {
    if (is_left(edge)) ++degrees[triangle_of(edge)];
  }
  std::vector<std::int32_t> peeled;
  for (int leaf = 0; leaf < std::ssize(degrees); ++leaf) {
    for (int triangle = leaf; degrees[triangle] == 1;) {
      int edge = 3 * triangle;
      while (!is_left(edge)) ++edge;
      ways_out_[triangle] = edge;
      degrees[triangle] = 0;
      peeled.push_back(triangle);
      triangle = triangle_of(twins[edge]);
      --degrees[triangle];
    }
  }
  return peeled;
}

Mesh::Mesh(const Area& area) : Mesh(Triangulation(area, bounds(area)).ground()) {}

Mesh::Mesh(HalfEdges triangles) {
  give_each_fan_a_vertex(triangles);
  const auto drawn = static_cast<int>(triangles.points.size());
  make_bottlenecks_edges(triangles);
  adopt(std::move(triangles), drawn);
}

Mesh Mesh::with_twins(std::vector<std::int32_t> twins) const {
  return as_given({points_, origins_, std::move(twins)});
}

Mesh Mesh::as_given(HalfEdges triangles) {
  give_each_fan_a_vertex(triangles);
  const auto drawn = static_cast<int>(triangles.points.size());
  Mesh closed;
  closed.adopt(std::move(triangles), drawn);
  return closed;
}

void Mesh::adopt(HalfEdges triangles, int drawn) {
  points_ = std::move(triangles.points);
  origins_ = std::move(triangles.origins);
  twins_ = std::move(triangles.twins);
  dead_ends_ = DeadEnds(twins_);
  first_edges_.resize(points_.size());
  befores_.resize(points_.size());
  widths_.resize(origins_.size());
  for (int edge = 0; edge < edge_count(); ++edge) {
    widths_[edge] = length(point(head(edge)) - point(tail(edge)));
    if (twins_[edge] != kNone) continue;
    first_edges_[tail(edge)] = edge;
    befores_[head(edge)] = tail(edge);
  }
  for (const Point vertex : points_) extent_.add(vertex);
  if (points_.empty()) extent_ = {{0, 0}, {1, 1}};

  std::vector<Lists::Entry> entries;
  corners_.lay(extent_, vertex_count() / 2);
  is_corner_.resize(points_.size());
  for (int vertex = 0; vertex < drawn; ++vertex) {
    // Walls that fold right back are a corner too.
    const Point at = point(vertex);
    const int side = side_of(point(before(vertex)), at, point(after(vertex)));
    if (side > 0 || (side == 0 && dot(point(before(vertex)) - at, point(after(vertex)) - at) < 0)) {
      continue;
    }
    is_corner_[vertex] = 1;
    entries.emplace_back(corners_.cell_of(at), vertex);
  }
  corners_.fill(entries);

  entries.clear();
  triangles_.lay(extent_, triangle_count());
  for (int triangle = 0; triangle < triangle_count(); ++triangle) {
    list_cells(*this, triangle, triangles_.grid, entries);
  }
  triangles_.fill(entries);
}

Point Mesh::centre(int triangle) const {
  const int edge = 3 * triangle;
  return (point(tail(edge)) + point(tail(edge + 1)) + point(tail(edge + 2))) * (1.0 / 3);
}

Point Mesh::inward(int vertex) const {
  const auto towards = [&](int end) {
    const Point wall = point(end) - point(vertex);
    return wall * (1 / length(wall));
  };
  const Point a = towards(after(vertex));
  const Point b = towards(before(vertex));
  // The walls' own sum vanishes where they are in line, and that of their normals at a spike.
  return Point{a.y - b.y, b.x - a.x} + (a + b) * (is_corner(vertex) ? 1 : -1);
}

bool Mesh::holds(int triangle, Point spot) const {
  const int edge = 3 * triangle;
  const std::array at{point(tail(edge)), point(tail(edge + 1)), point(tail(edge + 2))};
  return side_of(at[0], at[1], spot) >= 0 && side_of(at[1], at[2], spot) >= 0 &&
         side_of(at[2], at[0], spot) >= 0;
}

int Mesh::locate(Point spot, double radius) const {
  if (!(spot.x >= extent_.low.x && spot.x <= extent_.high.x && spot.y >= extent_.low.y &&
        spot.y <= extent_.high.y)) {
    return kNone;
  }
  for (const int triangle : triangles_.lists[triangles_.cell_of(spot)]) {
    if (!holds(triangle, spot)) continue;
    return radius <= 0 || clearance(spot, triangle, radius) >= radius - kernels::kGive ? triangle
                                                                                       : kNone;
  }
  return kNone;
}

double Mesh::clearance(Point spot, int triangle, double most) const {
  for (int i = 0; i < 3; ++i) most = std::min(most, length(point(tail(3 * triangle + i)) - spot));
  for (int i = 0; i < 3; ++i) most = clearance_past(3 * triangle + i, spot, most);
  return most;
}

double Mesh::clearance_past(int edge, Point spot, double most) const {
  const Segment line = segment(edge);
  const double gap = distance(line, spot);
  if (gap >= most) return most;
  const int entry = twins_[edge];
  if (entry == kNone) return gap;
  most = std::min({most, length(line.a - spot), length(line.b - spot)});
  for (const int onward : {next(entry), previous(entry)}) {
    // Only ever away from the point, so that it never goes round an obstacle.
    const auto [a, b] = segment(onward);
    if (side_of(a, b, spot) > 0) most = clearance_past(onward, spot, most);
  }
  return most;
}

// From a vertex on the line, to the triangle round it into which the line leads.
int Mesh::turn_towards(int spoke, Point to, double radius, Channel* crossed) const {
  const Point at = point(tail(spoke));
  const auto leads_into = [&](int edge) {
    return side_of(at, point(head(edge)), to) >= 0 &&
           side_of(at, point(tail(previous(edge))), to) <= 0;
  };
  for (const bool is_anticlockwise : {true, false}) {
    const auto exit_of = [&](int edge) { return is_anticlockwise ? previous(edge) : edge; };
    const auto onward = [&](int edge) {
      const int entry = beyond(exit_of(edge), radius);
      return is_anticlockwise || entry == kNone ? entry : next(entry);
    };
    int found = spoke;
    while (found != kNone && !leads_into(found)) found = onward(found);
    if (found == kNone) continue;
    for (int edge = spoke; crossed != nullptr && edge != found; edge = onward(edge)) {
      cross_edge(*this, exit_of(edge), *crossed);
    }
    return triangle_of(found);
  }
  return kNone;
}

int Mesh::walk(Point from, int triangle, Point to, double radius, Channel* crossed) const {
  if (from == to) return triangle;
  const auto side = [&](int edge) { return side_of(from, to, point(tail(edge))); };
  const auto ahead = [&](int edge) { return dot(point(tail(edge)) - from, to - from); };
  while (triangle != kNone) {
    // The line leaves through an edge, or else through the vertex on it that is furthest ahead.
    int exit = kNone;
    int spoke = kNone;
    const std::array sides{side(3 * triangle), side(3 * triangle + 1), side(3 * triangle + 2)};
    for (int i = 0; i < 3; ++i) {
      const int edge = 3 * triangle + i;
      if (sides[i] < 0 && sides[(i + 1) % 3] > 0) exit = edge;
      if (sides[i] == 0 && (spoke == kNone || ahead(edge) > ahead(spoke))) spoke = edge;
    }
    while (exit != kNone) {
      if (side_of(point(tail(exit)), point(head(exit)), to) >= 0) return triangle_of(exit);
      const int entry = beyond(exit, radius);
      if (entry == kNone) return kNone;
      if (crossed != nullptr) cross_edge(*this, exit, *crossed);
      spoke = previous(entry);
      const int apex_side = side(spoke);
      exit = apex_side == 0 ? kNone : apex_side > 0 ? next(entry) : spoke;
    }
    if (spoke == kNone) return kNone;
    if (dot(to - point(tail(spoke)), to - from) <= 0) return triangle_of(spoke);
    triangle = turn_towards(spoke, to, radius, crossed);
  }
  return kNone;
}

bool Mesh::is_clear(Point from, int triangle, Point to, double radius) const {
  const int last = walk(from, triangle, to, radius);
  if (last == kNone || radius <= 0 || from == to) return last != kNone;
  return clearance(to, last, radius) >= radius - kernels::kGive &&
         clears_corners(kernels::tangent_between({{from.x, from.y}, 0}, {{to.x, to.y}, 0}), radius);
}

bool Mesh::clears_corners(const kernels::Tangent& line, double radius) const {
  return kernels::for_each_intruder(view(), line, radius, [](int, double) { return false; });
}

std::vector<std::int32_t> Mesh::islands(double radius) const {
  DisjointSets sets(triangle_count());
  for (int edge = 0; edge < edge_count(); ++edge) {
    const int twin = beyond(edge, radius);
    if (twin > edge) sets.join(triangle_of(edge), triangle_of(twin));
  }
  return std::move(sets).names();
}

kernels::MeshView Mesh::view() const {
  return {reinterpret_cast<const double*>(points_.data()),
          origins_.data(),
          first_edges_.data(),
          befores_.data(),
          corners_.grid,
          corners_.lists.firsts.data(),
          corners_.lists.items.data()};
}

kernels::MeshView Mesh::view(kernels::Arena& arena) const {
  return {reinterpret_cast<const double*>(arena.share(points_)),
          arena.share(origins_),
          arena.share(first_edges_),
          arena.share(befores_),
          corners_.grid,
          arena.share(corners_.lists.firsts),
          arena.share(corners_.lists.items)};
}

void sketch_triangles(const Mesh& mesh, Sketch& sketch) {
  for (int edge = 0; edge < mesh.edge_count(); ++edge) {
    if (mesh.twin(edge) > edge) sketch.fine.push_back(mesh.segment(edge));
  }
}

}  // namespace footfall::engine::mesh
