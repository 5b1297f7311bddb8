// What the field and the walls at a person's feet tell them.
#pragma once

#include "kernels/stages.hpp"
#include "kernels/stages/barriers.hpp"

namespace footfall::kernels {

// Below 1, so that a body can still reach an exit that lies against a wall.
inline constexpr float kSharpestGlance = 0.98F;

// A route that meets a passage at a smaller sine runs along it, and not through it.
inline constexpr float kShallowestCrossing = 0.3F;

struct Route {
  Vec2 way;    // not of unit length
  float cost;  // kFar where the field has no route
  float terrain_speed;
  bool takes_passage = false;
};

struct NearestWall {
  Vec2 normal;
  float gap;  // kNoWall where no barrier is within reach, not even a gap blocker
};

// Its cost is to the end of the guide's field.
FOOTFALL_INLINE Route route_from_node(const Ground& ground, const Surface& surface,
                                      const Guide& guide, Cell cell, Vec2 point) {
  const int tile = tile_of(ground, surface, cell);
  const Flow* flows = flows_of(*guide.fields, ground, guide.field, tile);
  if (flows == nullptr) return {{0, 0}, kFar, 1};
  const Flow flow = flows[index_in_tile(cell)];
  const Node node = nodes_of(ground, guide.body, tile)[index_in_tile(cell)];
  const Vec2 to_node = centre_of(ground, surface, cell) - point;
  const Vec2 stored{static_cast<float>(flow.x), static_cast<float>(flow.y)};
  const bool aims = abs(stored.x) + abs(stored.y) < 0.5F * kFlowUnit;
  const Vec2 way =
      aims ? unit_or(to_node + stored * (1 / kAimUnit), {0, 0}) : stored * (1 / kFlowUnit);
  return {way, flow.cost + dot(to_node, way), ground.terrain_speed[node.terrain],
          !aims && dot(stored, stored) < kLinkUnit * kFlowUnit};
}

// Whether the way from a node goes through a passage that `point` lies before. On a landing it may
// be that of the next flight, whose corner has yet to be rounded.
FOOTFALL_INLINE bool passes_in_front_of(const Ground& ground, const Bin& bin, Vec2 point, Vec2 node,
                                        Vec2 way) {
  const Vec2 far_end = node + unit_or(way, {0, 0}) * (5 * ground.cell);
  for (std::uint32_t item = bin.barriers; item < bin.screens; ++item) {
    const Barrier& barrier = ground.barriers[ground.bin_items[item]];
    const Edge& edge = barrier.edge;
    if (barrier.is_passage && dot(point - edge.a, edge.b - edge.a) > 0 &&
        dot(point - edge.b, edge.a - edge.b) > 0 && crosses(edge, node, far_end)) {
      return true;
    }
  }
  return false;
}

// Near a wall or an exit the field turns sharply, and the nearest node may lie beyond the wall.
FOOTFALL_INLINE Route route_between_nodes(const Ground& ground, const Surface& surface,
                                          const Bin& bin, const Guide& guide, Vec2 point) {
  const Corners corners = corners_round(ground, surface, bin, guide.body, point, guide.is_way);
  Route sum{{0, 0}, 0, 0};
  float total = 0;
  for (int corner = 0; corner < 4; ++corner) {
    if (((corners.seen >> corner) & 1) == 0) continue;
    const Cell cell = corner_cell(corners, corner);
    const Route route = route_from_node(ground, surface, guide, cell, point);
    if (route.cost >= kFar) continue;
    const float weight = corner_weight(corners, corner);
    sum.way = sum.way + route.way * weight;
    sum.cost += route.cost * weight;
    sum.terrain_speed += route.terrain_speed * weight;
    sum.takes_passage |=
        route.takes_passage &&
        passes_in_front_of(ground, bin, point, centre_of(ground, surface, cell), route.way);
    total += weight;
  }
  if (total == 0) return {{0, 0}, kFar, 1};
  return {sum.way, sum.cost / total, sum.terrain_speed / total, sum.takes_passage};
}

FOOTFALL_INLINE Route route_of_follower(const Ground& ground, const PathFollower& follower,
                                        int body, int tile, Cell cell, Vec2 point) {
  if ((follower.flags & PathFollower::kHasTarget) == 0 || tile == kNone) return {{0, 0}, kFar, 1};
  return {unit_or(follower.target - point, {0, 0}),
          length(follower.target - point) + follower.beyond_target,
          ground.terrain_speed[nodes_of(ground, body, tile)[index_in_tile(cell)].terrain],
          (follower.flags & PathFollower::kTakesPassage) != 0};
}

// The cost to go says who has priority, and the field's is the same for all who stand together. So
// it stays, unless the planned path runs against it.
FOOTFALL_INLINE Route route_if_planned(const Ground& ground, const PathFollower& follower, int body,
                                       int tile, Cell cell, Vec2 point, const Route& by_field) {
  if ((follower.flags & PathFollower::kHasPlannedPath) == 0) return by_field;
  Route led = route_of_follower(ground, follower, body, tile, cell, point);
  if (led.cost >= kFar) return by_field;
  if (dot(led.way, by_field.way) > 0) led.cost = by_field.cost;
  return led;
}

FOOTFALL_INLINE NearestWall nearest_wall(const FindDesiredDirection& stage, const Bin& bin,
                                         int body, Vec2 point, float radius) {
  const float reach = stage.barrier_reach * stage.barrier_reach;
  float least = reach;
  Vec2 nearest{0, 0};
  bool is_any_near = false;
  for (std::uint32_t item = bin.barriers; item < bin.screens; ++item) {
    const Barrier& barrier = stage.ground.barriers[stage.ground.bin_items[item]];
    if (!stops(barrier, body)) continue;
    const Vec2 offset = offset_from(barrier.edge, point);
    is_any_near |= dot(offset, offset) < reach;
    if (barrier.is_wall && dot(offset, offset) < least) {
      least = dot(offset, offset);
      nearest = offset;
    }
  }
  if (!is_any_near) return {{0, 0}, kNoWall};
  return {unit_or(nearest, {0, 0}), sqrt(least) - radius};
}

// The field is only as fine as its cells, and may lead a shoulder into a corner. The exact way
// round is the tangent to the circle that the body's centre must stay out of. It passes the wall on
// the side that `leaning` points to.
FOOTFALL_INLINE Vec2 glance_off(const NearestWall& wall, float radius, Vec2 way, Vec2 leaning) {
  const float sine = min(radius / max(radius + wall.gap, 1e-6F), kSharpestGlance);
  const float cosine = sqrt(1 - sine * sine);
  if (-dot(way, wall.normal) <= cosine) return way;
  const Vec2 left{-wall.normal.y, wall.normal.x};
  return left * (dot(leaning, left) < 0 ? -sine : sine) - wall.normal * cosine;
}

// Someone who has just come through a passage and turns along it meets its corner head on. The
// field cannot tell them which way round to go, as its nodes all lie further from the line.
FOOTFALL_INLINE Vec2 leaning_at_passage(const Ground& ground, const Bin& bin, int body, Vec2 point,
                                        float radius, Vec2 way) {
  for (std::uint32_t item = bin.barriers; item < bin.screens; ++item) {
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
  for (std::uint32_t item = bin.barriers; item < bin.screens; ++item) {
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

FOOTFALL_INLINE bool is_by_network_opening(const Ground& ground, const Bin& bin, Vec2 point) {
  for (std::uint32_t item = bin.openings; item < bin.measures; ++item) {
    const OpeningEdge& line = ground.opening_edges[ground.bin_items[item]];
    if (line.is_in_network && length(offset_from(line.edge, point)) < 1.5F * ground.cell) {
      return true;
    }
  }
  return false;
}

}  // namespace footfall::kernels
