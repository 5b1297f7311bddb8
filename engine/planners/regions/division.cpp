// Cuts the ground along drawn regions, partitions the pieces, and places the gateways.
#include "engine/planners/regions/division.hpp"

#include <map>
#include <numeric>

#include "engine/base/disjoint_sets.hpp"
#include "engine/geometry/area.hpp"
#include "engine/geometry/edge_index.hpp"
#include "engine/planners/mesh/containers.hpp"
#include "engine/planners/mesh/exact.hpp"
#include "engine/planners/mesh/triangulation.hpp"

namespace footfall::engine::regions {
namespace {

// Ground in pieces. Their borders are walls, as are the gaps that are too narrow for a body.
struct Pieces {
  mesh::HalfEdges triangles;
  std::vector<std::int32_t> across;  // by edge, its twin beyond a border; else kNone
};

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

// Cuts the ground along the outlines of some areas, and gives each piece a constrained Delaunay
// triangulation of its own. With no areas, the triangles are the mesh's.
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
  const EdgeIndex blockers(std::move(gap_blockers));
  std::map<std::pair<int, int>, int> unmatched;
  for (int edge = 0; edge < triangles.edge_count(); ++edge) {
    if (triangles.twins[edge] != kNone) continue;
    const int tail = triangles.origins[edge];
    const int head = triangles.origins[mesh::next(edge)];
    const auto [entry, is_first] = unmatched.emplace(std::minmax(tail, head), edge);
    if (is_first ||
        blockers.nearest((triangles.points[tail] + triangles.points[head]) * 0.5, 2 * kSnap)) {
      continue;
    }
    pieces.across[edge] = entry->second;
    pieces.across[entry->second] = edge;
  }
  return pieces;
}

// For each triangle, the areas that hold it, from the largest to the smallest.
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

constexpr int kTrianglesPerLeaf = 32;
constexpr int kRegionsPerRegion = 6;

// An estimate errs by a share of each gateway's width, and a leaf's statistics cost the square of
// their number. So a leaf is about this many gateways across, and has about three times as many.
constexpr double kFinestGateways = 14;
constexpr double kCoarsestGateways = 4;
constexpr double kLeavesAtFinest = 400;

class TreeBuilder {
 public:
  TreeBuilder(const mesh::HalfEdges& triangles, std::span<const Area> drawn)
      : leaf_of(triangles.edge_count() / 3),
        twins_(triangles.twins),
        holders_(areas_round(triangles, drawn)),
        ranks_(leaf_of.size(), kNone) {
    std::vector<std::int32_t> all(leaf_of.size());
    std::iota(all.begin(), all.end(), 0);
    add(kNone, kNone, 0, all);
  }

  std::vector<Region> regions;
  std::vector<std::int32_t> leaf_of;

 private:
  using TriangleList = std::span<const std::int32_t>;
  using Groups = std::map<int, std::vector<std::int32_t>>;

  static Groups group(TriangleList own, std::span<const std::int32_t> labels) {
    Groups groups;
    for (std::size_t rank = 0; rank < own.size(); ++rank) groups[labels[rank]].push_back(own[rank]);
    return groups;
  }

  // `depth` drawn areas hold it.
  void add(int parent, int drawn, std::size_t depth, TriangleList own) {
    const auto number = static_cast<int>(regions.size());
    regions.push_back({parent, 0, drawn, {}, {}});
    std::vector<std::int32_t> next_areas(own.size(), kNone);
    for (std::size_t rank = 0; rank < own.size(); ++rank) {
      if (const auto areas = holders_[own[rank]]; depth < areas.size()) {
        next_areas[rank] = areas[depth];
      }
    }
    if (std::ranges::count(next_areas, kNone) < std::ssize(own)) {
      for (const auto& [area, part] : group(own, next_areas)) add(number, area, depth + 1, part);
    } else if (const Groups parts = parts_of(own); parts.size() > 1) {
      for (const auto& [label, part] : parts) add(number, kNone, depth, part);
    } else {
      for (const int triangle : own) leaf_of[triangle] = number;
    }
    regions[number].end = static_cast<int>(regions.size());
  }

  Groups parts_of(TriangleList own) {
    const auto count = static_cast<int>(own.size());
    for (int rank = 0; rank < count; ++rank) ranks_[own[rank]] = rank;
    std::vector<mesh::Lists::Entry> links;
    DisjointSets pieces(count);
    for (int rank = 0; rank < count; ++rank) {
      for (int edge = 3 * own[rank]; edge < 3 * own[rank] + 3; ++edge) {
        const int other = twins_[edge] == kNone ? kNone : ranks_[mesh::triangle_of(twins_[edge])];
        if (other == kNone) continue;
        links.emplace_back(rank, other);
        pieces.join(rank, other);
      }
    }
    for (const int triangle : own) ranks_[triangle] = kNone;
    if (Groups apart = group(own, std::move(pieces).names()); apart.size() > 1) return apart;
    int size = kTrianglesPerLeaf;
    while (2 * count >= 3 * size * kRegionsPerRegion) size *= kRegionsPerRegion;
    return group(own, mesh::partition(mesh::Lists(count, links), (count + size / 2) / size));
  }

  const std::vector<std::int32_t>& twins_;
  mesh::Lists holders_;
  std::vector<std::int32_t> ranks_;  // by triangle, among those being parted
};

// Less each end by which a body would stand in a wall.
Segment passable_part(const mesh::Mesh& whole, const Segment& edge, double radius) {
  if (radius <= 0) return edge;
  const Point inset = (edge.b - edge.a) * std::min(radius / length(edge.b - edge.a), 0.5);
  return {whole.locate(edge.a, radius) == kNone ? edge.a + inset : edge.a,
          whole.locate(edge.b, radius) == kNone ? edge.b - inset : edge.b};
}

void add_gateways(const mesh::Mesh& whole, std::span<const std::int32_t> across,
                  Division& division) {
  const mesh::Mesh& cut = division.mesh;
  const auto leaf_at = [&](int edge) { return division.leaf_of[mesh::triangle_of(edge)]; };
  const auto is_border = [&](int edge) {
    return across[edge] != kNone && leaf_at(edge) != leaf_at(across[edge]);
  };
  std::vector<double> areas(division.regions.size());
  std::vector<double> borders(division.regions.size());
  for (int edge = 0; edge < cut.edge_count(); ++edge) {
    const auto [a, b] = cut.segment(edge);
    areas[leaf_at(edge)] += cross(b - a, cut.point(cut.head(mesh::next(edge))) - a) / 6;
    if (is_border(edge)) borders[leaf_at(edge)] += cut.width(edge);
  }
  const double leaves = std::max(1.0, 1.0 * cut.triangle_count() / kTrianglesPerLeaf);
  const double fineness = std::clamp(kFinestGateways * std::sqrt(kLeavesAtFinest / leaves),
                                     kCoarsestGateways, kFinestGateways);

  for (int edge = 0; edge < cut.edge_count(); ++edge) {
    if (across[edge] < edge || !is_border(edge)) continue;
    const int near = leaf_at(edge);
    const int far = leaf_at(across[edge]);
    const double widest = std::max({std::sqrt(std::max(std::min(areas[near], areas[far]), 0.0)),
                                    borders[near] / 3, borders[far] / 3}) /
                          fineness;
    const auto [a, b] = passable_part(whole, cut.segment(edge), division.radius);
    const int count = std::max(
        1,
        static_cast<int>(std::ceil(length(b - a) / std::max(widest, 2 * division.radius) - 1e-6)));
    for (int piece = 0; piece < count; ++piece) {
      Gateway gateway{{a + (b - a) * (1.0 * piece / count), a + (b - a) * ((piece + 1.0) / count)},
                      {near, far},
                      {mesh::triangle_of(edge), mesh::triangle_of(across[edge])}};
      gateway.has_room = whole.locate(gateway.middle(), division.radius) != kNone;
      division.gateways.push_back(gateway);
    }
  }
}

}  // namespace

Division divide(const mesh::Mesh& mesh, double radius, std::span<const Area> drawn) {
  auto [triangles, across] = cut_along(mesh, radius, drawn);
  TreeBuilder tree(triangles, drawn);
  for (int edge = 0; edge < triangles.edge_count(); ++edge) {
    const int twin = triangles.twins[edge];
    if (twin != kNone &&
        tree.leaf_of[mesh::triangle_of(edge)] != tree.leaf_of[mesh::triangle_of(twin)]) {
      across[edge] = std::exchange(triangles.twins[edge], kNone);
    }
  }
  Division division{mesh::Mesh::as_given(std::move(triangles)),
                    radius,
                    std::move(tree.regions),
                    std::move(tree.leaf_of),
                    {}};
  add_gateways(mesh, across, division);
  for (int gateway = 0; gateway < std::ssize(division.gateways); ++gateway) {
    const auto leaves = division.gateways[gateway].leaves;
    for (const int side : {0, 1}) {
      for (int region = leaves[side]; !division.holds(region, leaves[1 - side]);
           region = division.regions[region].parent) {
        division.regions[region].gateways.push_back(gateway);
      }
    }
  }
  for (int vertex = 0; vertex < division.mesh.vertex_count(); ++vertex) {
    if (!division.mesh.is_corner(vertex)) continue;
    const int leaf = division.leaf_of[mesh::triangle_of(division.mesh.first_edge(vertex))];
    division.regions[leaf].corners.push_back(vertex);
  }
  return division;
}

Place Division::place_on(int gateway, int leaf, double share) const {
  const Gateway& own = gateways[gateway];
  return just_within(own.line.a + (own.line.b - own.line.a) * share,
                     own.triangles[own.side_in(leaf)]);
}

Place Division::just_within(Point point, int triangle) const {
  constexpr double kShare = 1e-5;
  return {point + (mesh.centre(triangle) - point) * kShare, triangle};
}

}  // namespace footfall::engine::regions
