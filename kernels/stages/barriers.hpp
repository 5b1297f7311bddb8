// Exact tests of one body against the barriers near it.
#pragma once

#include <cstddef>

#include "kernels/ground.hpp"

namespace footfall::kernels {

FOOTFALL_INLINE bool stops(const Barrier& barrier, int body) {
  return ((barrier.bodies >> body) & 1) != 0;
}

// Where a body stands in the grid: the nearest node on its own side of every barrier.
struct Footing {
  Cell cell;
  int tile;    // kNone if there is no such node
  int region;  // among all the regions of the body class
};

// The tables for one lane. cpu/tables.inl has the same for a vector.
using Line = Edge;
using Bins = Bin;

FOOTFALL_INLINE Bins bins_at(const Ground& ground, Whole bin) { return ground.bins[bin]; }

FOOTFALL_INLINE Mask has_body(std::uint64_t bodies, Whole body) {
  return ((bodies >> body) & 1) != 0;
}
FOOTFALL_INLINE Mask has_body(Whole low, Whole high, Whole body) {
  return (((body < 32 ? low : high) >> (body & 31)) & 1) != 0;
}

// Each lane's own run of Ground::bin_items, an item of each at a time.
struct Items {
  FOOTFALL_INLINE Items(const Ground& ground, std::uint32_t first, std::uint32_t last, Mask asked)
      : items(ground.bin_items), at(first), end(asked ? last : first) {}

  FOOTFALL_INLINE bool next() {
    if (at == end) return false;
    item.only = items[at++];
    return true;
  }

  const std::int32_t* items;
  std::uint32_t at;
  std::uint32_t end;
  Lanes<std::int32_t> item{};
  static constexpr Mask lanes = true;  // NOLINT(readability-identifier-naming): those that have one
};

#include "kernels/stages/views.inl"
// Needs the above.
#include "kernels/stages/barriers.inl"

// Both points must be near the bin.
FOOTFALL_INLINE bool is_barred(const Ground& ground, const Bin& bin, int body, Vec2 from, Vec2 to) {
  for (std::uint32_t item = bin.barriers; item < bin.walls; ++item) {
    const Barrier& barrier = ground.barriers[ground.bin_items[item]];
    if (stops(barrier, body) && crosses(barrier.edge, from, to)) return true;
  }
  return false;
}

// Half-open, so that passing through a bend of the line counts once.
FOOTFALL_INLINE bool passes_line(const Edge& edge, Vec2 from, Vec2 to) {
  return is_left_of(edge, from) != is_left_of(edge, to) &&
         (cross(to - from, edge.a - from) > 0) != (cross(to - from, edge.b - from) > 0);
}

// A point is within an outline if this holds for an odd number of its edges.
FOOTFALL_INLINE bool is_crossed_going_east(const Edge& edge, Vec2 from) {
  const bool rises = edge.b.y > from.y;
  return (edge.a.y > from.y) != rises && (cross(edge.b - edge.a, from - edge.a) > 0) == rises;
}

// The edge's unit normal on the side of the point.
FOOTFALL_INLINE Vec2 away_from(const Edge& edge, Vec2 point) {
  const Vec2 along = unit_or(edge.b - edge.a, {0, 0});
  return Vec2{-along.y, along.x} * (is_left_of(edge, point) ? 1.0F : -1.0F);
}

FOOTFALL_INLINE bool may_cross(const Barrier& barrier, Vec2 from) {
  return barrier.leads_to != kNone && is_left_of(barrier.edge, from);
}

// Less the part of it that would go through a passage the wrong way.
FOOTFALL_INLINE Vec2 slide_along_passages(const Ground& ground, const Bin& bin, int body, Vec2 from,
                                          Vec2 step) {
  for (std::uint32_t item = bin.barriers; item < bin.walls; ++item) {
    const Barrier& barrier = ground.barriers[ground.bin_items[item]];
    if (!barrier.is_passage || !stops(barrier, body) || may_cross(barrier, from)) continue;
    const Vec2 away = away_from(barrier.edge, from);
    if (crosses(barrier.edge, from, from + step)) step = step + away * (1e-3F - dot(step, away));
  }
  return step;
}

FOOTFALL_INLINE const Bin& bin_at(const Ground& ground, const Surface& surface, Vec2 point) {
  const Cell cell = cell_at(ground, surface, point);
  return ground.bins[bin_of(ground, tile_of(ground, surface, cell), cell)];
}

// Whether a step that has come through a passage meets anything on the surface beyond it.
FOOTFALL_INLINE bool is_barred_beyond(const Ground& ground, int surface, int body, Vec2 from,
                                      Vec2 to) {
  const Bin& bin = bin_at(ground, ground.surfaces[surface], to);
  for (std::uint32_t item = bin.barriers; item < bin.walls; ++item) {
    const Barrier& barrier = ground.barriers[ground.bin_items[item]];
    if (!stops(barrier, body) || !crosses(barrier.edge, from, to)) continue;
    // The join itself is met from behind, and a one-way door must be met from its front.
    const bool is_door = barrier.leads_to == surface;
    if (!barrier.is_passage || is_left_of(barrier.edge, from) != is_door) return true;
  }
  return false;
}

// The surface on which a step from the bin ends, or kNone if it is barred.
FOOTFALL_INLINE int surface_after(const Ground& ground, const Bin& bin, int surface, int body,
                                  Vec2 from, Vec2 to) {
  int reached = surface;
  for (std::uint32_t item = bin.barriers; item < bin.walls; ++item) {
    const Barrier& barrier = ground.barriers[ground.bin_items[item]];
    if (!stops(barrier, body) || !crosses(barrier.edge, from, to)) continue;
    if (!may_cross(barrier, from)) return kNone;
    if (barrier.leads_to == surface) continue;
    // On the line itself, rounding could put them on neither surface.
    const Vec2 along = barrier.edge.b - barrier.edge.a;
    if (cross(along, to - barrier.edge.a) > -1e-4F * length(along)) return kNone;
    reached = barrier.leads_to;
  }
  return reached == surface || !is_barred_beyond(ground, reached, body, from, to) ? reached : kNone;
}

struct Clearance {
  float distance;  // at most the limit asked for
  Vec2 normal;
};

FOOTFALL_INLINE Clearance clearance_at(const Ground& ground, const Bin& bin, int body, Vec2 point,
                                       float limit) {
  float least = limit * limit;
  const Edge* nearest = nullptr;
  for (std::uint32_t item = bin.barriers; item < bin.walls; ++item) {
    const Barrier& barrier = ground.barriers[ground.bin_items[item]];
    if (!barrier.is_wall || !stops(barrier, body)) continue;
    const Vec2 offset = offset_from(barrier.edge, point);
    if (dot(offset, offset) < least) {
      least = dot(offset, offset);
      nearest = &barrier.edge;
    }
  }
  if (nearest == nullptr) return {limit, {0, 0}};
  const Vec2 along = nearest->b - nearest->a;
  return {sqrt(least), unit_or(offset_from(*nearest, point), unit_or({-along.y, along.x}, {0, 0}))};
}

// From the walls on the surface that a passage leads to.
FOOTFALL_INLINE bool has_room_beyond(const Ground& ground, const Barrier& passage, int body,
                                     Vec2 point, float room) {
  const Bin& bin = bin_at(ground, ground.surfaces[passage.leads_to], point);
  return clearance_at(ground, bin, body, point, 2 * room).distance >= room;
}

// Whether the line is as a wall to the fields of ways. A flight's edge is a barrier anyway.
FOOTFALL_INLINE bool ends_ways(const OpeningEdge& line, int body) {
  return line.is_in_network && line.flight == kNone && has_body(line.bodies, body);
}

FOOTFALL_INLINE Footing footing_on(const Ground& ground, const Surface& surface, int body,
                                   Cell cell) {
  const int tile = tile_of(ground, surface, cell);
  const int region =
      tile == kNone ? kSolid : nodes_of(ground, body, tile)[index_in_tile(cell)].region;
  if (region == kSolid) return {cell, kNone, kNone};
  return {cell, tile, body_tile(ground, body, tile).first_region + region};
}

FOOTFALL_INLINE Footing footing_at(const Ground& ground, const Surface& surface, int body,
                                   Vec2 point, bool is_for_ways = false) {
  const Cell own = cell_at(ground, surface, point);
  const int tile = tile_of(ground, surface, own);
  const Bin& bin = ground.bins[bin_of(ground, tile, own)];
  if (tile != kNone && (!is_for_ways || bin.openings == bin.measures)) {
    // No barrier enters the cell of a node that has all its links and is clear of walls.
    const Node node = nodes_of(ground, body, tile)[index_in_tile(own)];
    if (node.links == 0xFF && node.squeeze == 0 && node.region != kSolid) {
      return {own, tile, body_tile(ground, body, tile).first_region + node.region};
    }
  }
  Corners corners = vicinity_of(ground, surface, bin, body, point, 0, is_for_ways, true).corners;
  while (corners.seen != 0) {
    int nearest = 0;
    float most = -kFar;
    for (int corner = 0; corner < 4; ++corner) {
      const float weight = sees(corners, corner) ? corner_weight(corners, corner) : -kFar;
      nearest = weight > most ? corner : nearest;
      most = max(weight, most);
    }
    const Footing footing = footing_on(ground, surface, body, corner_cell(corners, nearest));
    if (footing.tile != kNone) return footing;
    corners.seen -= 1 << nearest;
  }
  return {own, kNone, kNone};
}

}  // namespace footfall::kernels
