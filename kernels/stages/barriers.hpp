// Exact tests of one body against the barriers near it.
#pragma once

#include "kernels/ground.hpp"

namespace footfall::kernels {

FOOTFALL_INLINE bool stops(const Barrier& barrier, int body) {
  return ((barrier.bodies >> body) & 1) != 0;
}

// From the edge's nearest point to `point`.
FOOTFALL_INLINE Vec2 offset_from(const Edge& edge, Vec2 point) {
  const Vec2 along = edge.b - edge.a;
  const Vec2 offset = point - edge.a;
  return offset - along * clamp(dot(offset, along) / max(dot(along, along), 1e-12F), 0, 1);
}

// Touching an end of the edge counts, so that nothing slips between two edges that meet.
FOOTFALL_INLINE bool crosses(const Edge& edge, Vec2 from, Vec2 to) {
  const Vec2 along = edge.b - edge.a;
  if ((cross(along, from - edge.a) > 0) == (cross(along, to - edge.a) > 0)) return false;
  const Vec2 way = to - from;
  return cross(way, edge.a - from) * cross(way, edge.b - from) <= 0;
}

// Both points must be near the bin.
FOOTFALL_INLINE bool is_barred(const Ground& ground, const Bin& bin, int body, Vec2 from, Vec2 to) {
  for (std::uint32_t item = bin.barriers; item < bin.screens; ++item) {
    const Barrier& barrier = ground.barriers[ground.bin_items[item]];
    if (stops(barrier, body) && crosses(barrier.edge, from, to)) return true;
  }
  return false;
}

FOOTFALL_INLINE bool is_left_of(const Edge& edge, Vec2 point) {
  return cross(edge.b - edge.a, point - edge.a) > 0;
}

// Half-open, so that passing through a bend of the line counts once.
FOOTFALL_INLINE bool passes_line(const Edge& edge, Vec2 from, Vec2 to) {
  return is_left_of(edge, from) != is_left_of(edge, to) &&
         (cross(to - from, edge.a - from) > 0) != (cross(to - from, edge.b - from) > 0);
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
  for (std::uint32_t item = bin.barriers; item < bin.screens; ++item) {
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
  for (std::uint32_t item = bin.barriers; item < bin.screens; ++item) {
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
  for (std::uint32_t item = bin.barriers; item < bin.screens; ++item) {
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
  for (std::uint32_t item = bin.barriers; item < bin.screens; ++item) {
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

// The four nodes round a point: bit 0 of a corner's number is for east, bit 1 for north.
struct Corners {
  Cell first;
  Vec2 part;      // of the way from the first node to the last
  unsigned seen;  // a bit per corner that no barrier hides
};

FOOTFALL_INLINE Cell corner_cell(const Corners& corners, int corner) {
  return {corners.first.x + (corner & 1), corners.first.y + (corner >> 1)};
}

// The bilinear weight, kept above zero so that a lone visible corner counts.
FOOTFALL_INLINE float corner_weight(const Corners& corners, int corner) {
  return 1e-3F + ((corner & 1) != 0 ? corners.part.x : 1 - corners.part.x) *
                     ((corner & 2) != 0 ? corners.part.y : 1 - corners.part.y);
}

// Whether the line is as a wall to the fields of ways. A flight's edge is a barrier anyway.
FOOTFALL_INLINE bool ends_ways(const OpeningEdge& line, int body) {
  return line.is_in_network && line.flight == kNone && ((line.bodies >> body) & 1) != 0;
}

FOOTFALL_INLINE void hide_corners(const Ground& ground, const Surface& surface, const Edge& edge,
                                  Vec2 point, Corners& corners) {
  const float reach = 1.5F * ground.cell;
  const Vec2 offset = offset_from(edge, point);
  if (dot(offset, offset) > reach * reach) return;
  for (int corner = 0; corner < 4; ++corner) {
    const Vec2 node = centre_of(ground, surface, corner_cell(corners, corner));
    if (crosses(edge, point, node)) corners.seen &= ~(1U << corner);
  }
}

FOOTFALL_INLINE Corners corners_round(const Ground& ground, const Surface& surface, const Bin& bin,
                                      int body, Vec2 point, bool is_for_ways) {
  const float half = 0.5F * ground.cell;
  Corners corners{cell_at(ground, surface, point - Vec2{half, half}), {}, 0xF};
  const Vec2 first = centre_of(ground, surface, corners.first);
  corners.part = (point - first) * ground.cells_per_metre;
  for (std::uint32_t item = bin.barriers; item < bin.screens; ++item) {
    const Barrier& barrier = ground.barriers[ground.bin_items[item]];
    if (stops(barrier, body)) hide_corners(ground, surface, barrier.edge, point, corners);
  }
  for (std::uint32_t item = bin.openings; is_for_ways && item < bin.measures; ++item) {
    const OpeningEdge& line = ground.opening_edges[ground.bin_items[item]];
    if (ends_ways(line, body)) hide_corners(ground, surface, line.edge, point, corners);
  }
  return corners;
}

// Where a body stands in the grid: the nearest node on its own side of every barrier.
struct Footing {
  Cell cell;
  int tile;    // kNone if there is no such node
  int region;  // among all the regions of the body class
};

FOOTFALL_INLINE Footing footing_at(const Ground& ground, const Surface& surface, int body,
                                   Vec2 point, bool is_for_ways = false) {
  const Cell own = cell_at(ground, surface, point);
  const Bin& bin = ground.bins[bin_of(ground, tile_of(ground, surface, own), own)];
  const Corners corners = corners_round(ground, surface, bin, body, point, is_for_ways);
  for (unsigned untried = corners.seen; untried != 0;) {
    int nearest = 0;
    float most = -kFar;
    for (int corner = 0; corner < 4; ++corner) {
      const float weight = ((untried >> corner) & 1) != 0 ? corner_weight(corners, corner) : -kFar;
      nearest = weight > most ? corner : nearest;
      most = max(weight, most);
    }
    untried &= ~(1U << nearest);
    if (most <= 0) break;
    const Cell cell = corner_cell(corners, nearest);
    const int tile = tile_of(ground, surface, cell);
    if (tile == kNone) continue;
    const int region = nodes_of(ground, body, tile)[index_in_tile(cell)].region;
    if (region != kSolid) return {cell, tile, body_tile(ground, body, tile).first_region + region};
  }
  return {own, kNone, kNone};
}

}  // namespace footfall::kernels
