// What the field and the walls at a person's feet tell them.
#pragma once

#include "kernels/stages.hpp"
#include "kernels/stages/barriers.hpp"

namespace footfall::kernels {

// Below 1, so that a body can still reach an exit that lies against a wall.
inline constexpr float kSharpestGlance = 0.98F;

// A route that meets a passage at a smaller sine runs along it, and not through it.
inline constexpr float kShallowestCrossing = 0.3F;

// The two words of a Flow. cpu/tables.inl has the same for a vector.
FOOTFALL_INLINE Quad flows_at(const Lanes<const Flow*>& flows) {
  const Flow flow = flows.only != nullptr ? *flows.only : Flow{kFar, 0, 0};
  return {flow.cost, float_from_bits(static_cast<std::uint16_t>(flow.x) | flow.y << 16), 0, 0};
}

#include "kernels/stages/routes.inl"

FOOTFALL_INLINE Guides guides_at(const Ground& ground, const Surface& surface, const Guide& guide,
                                 Cell cell) {
  Guides guides{};
  follow(ground, guide, 0, guides);
  guides.own.only = flow_at(guides, 0, tile_of(ground, surface, cell), index_in_tile(cell));
  return guides;
}

// Its cost is to the end of the guide's field. It heeds no terrain.
FOOTFALL_INLINE Route route_from_node(const Ground& ground, const Surface& surface,
                                      const Guide& guide, Cell cell, Vec2 point) {
  return route_by(guides_at(ground, surface, guide, cell).own,
                  centre_of(ground, surface, cell) - point);
}

FOOTFALL_INLINE Route route_between_nodes(const Ground& ground, const Surface& surface,
                                          const Bin& bin, const Guide& guide, Vec2 point) {
  const Vicinity near = vicinity_of(ground, surface, bin, guide.body, point, 0, guide.is_way, true);
  const Guides guides = guides_at(ground, surface, guide, cell_at(ground, surface, point));
  return route_between_nodes(ground, surface, bin, guides, near.corners, point, true);
}

// Someone who has just come through a passage and turns along it meets its corner head on. The
// field cannot tell them which way round to go, as its nodes all lie further from the line.
FOOTFALL_INLINE Vec2 leaning_at_passage(const Ground& ground, const Bin& bin, int body, Vec2 point,
                                        float radius, Vec2 way) {
  for (std::uint32_t item = bin.barriers; item < bin.walls; ++item) {
    const Barrier& barrier = ground.barriers[ground.bin_items[item]];
    if (!barrier.is_passage || !stops(barrier, body)) continue;
    const float distance = length(offset_from(barrier.edge, point));
    if (distance > radius) continue;
    const Vec2 away = away_from(barrier.edge, point);
    if (!may_cross(barrier, point) || -dot(way, away) < kShallowestCrossing ||
        distance < 0.6F * radius)
      return away;
  }
  return way;
}

// Hard by a passage, all four nodes may lie beyond it or in the wall beside it.
FOOTFALL_INLINE Route route_by_passage(const Ground& ground, const Surface& surface, const Bin& bin,
                                       const Guide& guide, Vec2 point) {
  for (std::uint32_t item = bin.barriers; item < bin.walls; ++item) {
    const Barrier& barrier = ground.barriers[ground.bin_items[item]];
    if (!barrier.is_passage || length(offset_from(barrier.edge, point)) > ground.cell) continue;
    const Vec2 behind = point + away_from(barrier.edge, point) * (0.6F * ground.cell);
    return route_between_nodes(ground, surface, bin, guide, behind);
  }
  return {{0, 0}, kFar, 1};
}

FOOTFALL_INLINE Route route_among_barriers(const Ground& ground, const Surface& surface,
                                           const Bin& bin, const Guide& guide, Vec2 point) {
  const Route route = route_between_nodes(ground, surface, bin, guide, point);
  return route.cost < kFar ? route : route_by_passage(ground, surface, bin, guide, point);
}

}  // namespace footfall::kernels
