#include "engine/planners/regions/division.hpp"

#include <map>
#include <numeric>

#include "engine/base/disjoint_sets.hpp"
#include "engine/planners/mesh/partition.hpp"
#include "engine/planners/regions/drawn_regions.hpp"

namespace footfall::engine::regions {
namespace {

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
  using Triangles = std::span<const std::int32_t>;
  using Groups = std::map<int, std::vector<std::int32_t>>;

  static Groups group(Triangles own, std::span<const std::int32_t> labels) {
    Groups groups;
    for (std::size_t rank = 0; rank < own.size(); ++rank) groups[labels[rank]].push_back(own[rank]);
    return groups;
  }

  // `depth` drawn areas hold it.
  void add(int parent, int drawn, std::size_t depth, Triangles own) {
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

  Groups parts_of(Triangles own) {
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
