// The ground as a tree of regions, joined by gateways.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/planners/mesh/mesh.hpp"

namespace footfall::engine::regions {

using kernels::kNone;

// A point, with the triangle of the division's mesh that holds it.
struct Place {
  Point point;
  int triangle = kNone;
};

// A straight stretch of the border between two leaves. Obstacles split a border into gateways, and
// wide ones are split further, since the place at which someone passes one is left to chance.
struct Gateway {
  Segment line;  // where a body's centre may pass
  std::array<std::int32_t, 2> leaves;
  std::array<std::int32_t, 2> triangles;
  bool has_room = true;  // for a body at its middle; a border may run along a wall

  [[nodiscard]] Point middle() const { return middle_of(line); }
  [[nodiscard]] int side_in(int leaf) const { return leaves[0] == leaf ? 0 : 1; }
};

// Regions are numbered depth first, from the whole plan. A leaf is all in one piece.
struct Region {
  std::int32_t parent = kNone;
  std::int32_t end = 0;                // the number after those of the regions within it
  std::int32_t drawn = kNone;          // the area that it stands for
  std::vector<std::int32_t> gateways;  // that lead out of it, ascending
  std::vector<std::int32_t> corners;   // of a leaf: the vertices that paths bend round, ascending

  [[nodiscard]] int rank_of(int gateway) const {
    return static_cast<int>(std::ranges::lower_bound(gateways, gateway) - gateways.begin());
  }
};

// The ground that bodies of one radius can use, in regions within regions.
struct Division {
  [[nodiscard]] bool is_leaf(int region) const { return regions[region].end == region + 1; }
  [[nodiscard]] bool holds(int region, int inner) const {
    return region <= inner && inner < regions[region].end;
  }
  // It has no triangle if it is off the ground.
  [[nodiscard]] Place locate(Point point) const { return {point, mesh.locate(point)}; }
  // A share of the way along a gateway, and just within one of its leaves.
  [[nodiscard]] Place place_on(int gateway, int leaf, double share) const;
  // The same point, but sure to lie within the triangle if it was on its outline.
  [[nodiscard]] Place just_within(Point point, int triangle) const;

  // Borders are walls here, and so are gaps that are too narrow. Each leaf is an island with its
  // own triangles, on which a point goes where a body can.
  mesh::Mesh mesh;
  double radius = 0;  // m
  std::vector<Region> regions;
  std::vector<std::int32_t> leaf_of;  // by triangle
  std::vector<Gateway> gateways;
};

// A drawn area lies within the larger ones that it overlaps. Each of them, and the ground that is
// left, is partitioned until its parts have few triangles.
Division divide(const mesh::Mesh& mesh, double radius, std::span<const Area> drawn);

}  // namespace footfall::engine::regions
