#include "engine/planners/regions/drawn_regions.hpp"

#include <map>

#include "engine/base/disjoint_sets.hpp"
#include "engine/geometry/area.hpp"
#include "engine/geometry/edge_index.hpp"
#include "engine/planners/mesh/exact.hpp"
#include "engine/planners/mesh/triangulation.hpp"

namespace footfall::engine::regions {
namespace {

// An outline that is drawn along a wall misses it by rounding, which would leave slivers.
constexpr double kSnap = 1e-5;

Box box_near(const Segment& line) {
  Box box;
  box.add(line.a);
  box.add(line.b);
  return box.grown(kSnap);
}

// Lines, each with the points at which others meet it.
class Noding {
 public:
  // Those before `first_drawn` meet only at their ends.
  Noding(std::vector<Segment> lines, std::size_t first_drawn)
      : index_(std::move(lines)), stops_(index_.edges().size()) {
    for (std::size_t line = first_drawn; line < stops_.size(); ++line) {
      index_.for_each_near(box_near(index_.edges()[line]), [&](std::size_t other) {
        if (other < line) meet(line, other);
      });
    }
  }

  // From its start, without its end.
  void add_points(std::size_t line, Ring& ring) {
    const Segment& own = index_.edges()[line];
    std::ranges::sort(stops_[line], {}, [&](Point it) { return dot(it - own.a, own.b - own.a); });
    ring.push_back(own.a);
    for (const Point stop : stops_[line]) {
      if (stop != ring.back()) ring.push_back(stop);
    }
  }

 private:
  bool touch(Point end, std::size_t line) {
    const Segment& own = index_.edges()[line];
    if (distance(own, end) > kSnap) return false;
    if (std::min(length(end - own.a), length(end - own.b)) > kSnap) stops_[line].push_back(end);
    return true;
  }

  void meet(std::size_t first, std::size_t second) {
    const auto [a, b] = index_.edges()[first];
    const auto [c, d] = index_.edges()[second];
    const std::array touches{touch(a, second), touch(b, second), touch(c, first), touch(d, first)};
    if (std::ranges::count(touches, true) > 0 || mesh::side_of(a, b, c) == mesh::side_of(a, b, d) ||
        mesh::side_of(c, d, a) == mesh::side_of(c, d, b)) {
      return;
    }
    const Point crossing = c + (d - c) * (cross(b - a, a - c) / cross(b - a, d - c));
    stops_[first].push_back(crossing);
    stops_[second].push_back(crossing);
  }

  EdgeIndex index_;
  std::vector<std::vector<Point>> stops_;
};

Point snapped(const EdgeIndex& walls, Point point) {
  Point found = point;
  walls.for_each_near(box_near({point, point}), [&](std::size_t wall) {
    if (length(walls.edges()[wall].a - point) <= kSnap) found = walls.edges()[wall].a;
  });
  return found;
}

// The walls' rings, and each other line as a ring there and back, which parts the ground on its two
// sides and takes none away.
Area walls_and_cuts(const mesh::Mesh& mesh, std::span<const Segment> gap_blockers,
                    std::span<const Area> drawn) {
  std::vector<Segment> lines;
  lines.reserve(mesh.vertex_count());
  for (int vertex = 0; vertex < mesh.vertex_count(); ++vertex) {
    lines.push_back(mesh.segment(mesh.first_edge(vertex)));
  }
  const EdgeIndex walls(lines);
  lines.insert(lines.end(), gap_blockers.begin(), gap_blockers.end());
  const std::size_t first_drawn = lines.size();
  for (const Area& area : drawn) {
    for_each_edge(clip(area, mesh.extent().grown(1)), [&](const Segment& edge) {
      const Segment line{snapped(walls, edge.a), snapped(walls, edge.b)};
      if (line.a != line.b) lines.push_back(line);
    });
  }
  Noding noding(lines, first_drawn);

  Polygon rings;
  std::vector<bool> is_done(mesh.vertex_count());
  for (int first = 0; first < mesh.vertex_count(); ++first) {
    if (!is_done[first]) rings.emplace_back();
    for (int vertex = first; !is_done[vertex]; vertex = mesh.after(vertex)) {
      is_done[vertex] = true;
      noding.add_points(vertex, rings.back());
    }
  }
  for (std::size_t line = mesh.vertex_count(); line < lines.size(); ++line) {
    Ring points;
    noding.add_points(line, points);
    points.push_back(lines[line].b);
    for (std::size_t end = 1; end < points.size(); ++end) {
      rings.push_back({points[end - 1], points[end]});
    }
  }
  return {rings};
}

Pieces pieces_as_they_are(const mesh::Mesh& mesh, double radius) {
  Pieces pieces{{}, std::vector<std::int32_t>(mesh.edge_count(), kNone)};
  mesh::HalfEdges& copy = pieces.triangles;
  copy.points.resize(mesh.vertex_count());
  copy.origins.resize(mesh.edge_count());
  copy.twins.resize(mesh.edge_count());
  for (int edge = 0; edge < mesh.edge_count(); ++edge) {
    copy.points[mesh.tail(edge)] = mesh.point(mesh.tail(edge));
    copy.origins[edge] = mesh.tail(edge);
    copy.twins[edge] = mesh.beyond(edge, radius);
  }
  return pieces;
}

}  // namespace

Pieces cut_along(const mesh::Mesh& mesh, double radius, std::span<const Area> drawn) {
  if (drawn.empty() || mesh.triangle_count() == 0) return pieces_as_they_are(mesh, radius);
  std::vector<Segment> gap_blockers;
  for (int edge = 0; edge < mesh.edge_count(); ++edge) {
    if (mesh.twin(edge) > edge && mesh.beyond(edge, radius) == kNone) {
      gap_blockers.push_back(mesh.segment(edge));
    }
  }
  Pieces pieces{
      mesh::Triangulation(walls_and_cuts(mesh, gap_blockers, drawn), mesh.extent().grown(1))
          .ground(),
      {}};
  const mesh::HalfEdges& triangles = pieces.triangles;
  pieces.across.assign(triangles.edge_count(), kNone);
  const EdgeIndex sealed(std::move(gap_blockers));
  std::map<std::pair<int, int>, int> unmatched;
  for (int edge = 0; edge < triangles.edge_count(); ++edge) {
    if (triangles.twins[edge] != kNone) continue;
    const int tail = triangles.origins[edge];
    const int head = triangles.origins[mesh::next(edge)];
    const auto [entry, is_first] = unmatched.emplace(std::minmax(tail, head), edge);
    if (is_first ||
        sealed.nearest((triangles.points[tail] + triangles.points[head]) * 0.5, 2 * kSnap)) {
      continue;
    }
    pieces.across[edge] = entry->second;
    pieces.across[entry->second] = edge;
  }
  return pieces;
}

mesh::Lists areas_round(const mesh::HalfEdges& triangles, std::span<const Area> drawn) {
  const int count = triangles.edge_count() / 3;
  if (drawn.empty()) return {static_cast<std::size_t>(count), {}};
  DisjointSets sets(count);
  for (int edge = 0; edge < triangles.edge_count(); ++edge) {
    const int twin = triangles.twins[edge];
    if (twin > edge) sets.join(mesh::triangle_of(edge), mesh::triangle_of(twin));
  }
  const std::vector<std::int32_t> piece_of = std::move(sets).names();
  // The middle of a piece's largest triangle is well clear of every outline.
  std::map<int, std::pair<double, Point>> probes;
  for (int edge = 0; edge < triangles.edge_count(); edge += 3) {
    const Point corner = triangles.tail_point(edge);
    const Point along = triangles.head_point(edge) - corner;
    const Point aside = triangles.apex_point(edge) - corner;
    auto& [size, probe] = probes[piece_of[edge / 3]];
    if (cross(along, aside) < size) continue;
    size = cross(along, aside);
    probe = corner + (along + aside) * (1.0 / 3);
  }

  std::vector<std::pair<double, int>> by_size(drawn.size());
  for (int area = 0; area < std::ssize(drawn); ++area) {
    by_size[area] = {-square_metres(drawn[area]), area};
  }
  std::ranges::sort(by_size);
  std::map<int, std::vector<int>> holders;
  for (const auto& [size, area] : by_size) {
    const EdgeIndex outline(drawn[area]);
    for (const auto& [piece, probe] : probes) {
      if (outline.encloses(probe.second)) holders[piece].push_back(area);
    }
  }
  std::vector<mesh::Lists::Entry> entries;
  for (int triangle = 0; triangle < count; ++triangle) {
    for (const int area : holders[piece_of[triangle]]) entries.emplace_back(triangle, area);
  }
  return {static_cast<std::size_t>(count), entries};
}

}  // namespace footfall::engine::regions
