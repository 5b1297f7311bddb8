// From where someone stands to a steering target on their abstract route.
#pragma once

#include "kernels/paths/tile_walk.hpp"

namespace footfall::kernels {

// People cut across to a stop of their route that is in sight and this near (m). They look so many
// stops beyond the one they make for, and so many back once they have lost sight of it.
inline constexpr float kLookAheadRange = 24;
inline constexpr int kStopsAhead = 2;
inline constexpr int kStopsBehind = 12;
// They look again on coming this near to their target, or to a passage (m).
inline constexpr float kNearTarget = 0.5F;
// Until then they make for a point this far before the passage (m).
inline constexpr float kThreshold = 0.2F;

// A stop of a route, the last being the goal.
struct RouteStop {
  Gateway gateway;
  Vec2 point;  // on its far side
};

FOOTFALL_INLINE RouteStop stop_of(const Ground& ground, const PathFollowers& followers,
                                  const OwnRoute& route, int index) {
  if (index == route.count) {
    const auto node = static_cast<std::uint16_t>(route.goal_node);
    return {{route.goal_tile, route.goal_tile, node, node, kNone}, route.goal};
  }
  const Gateway gateway = followers.gateways[followers.stops[route.first + index]];
  return {gateway, node_point(ground, gateway.far_tile, gateway.far_node)};
}

// Where someone crosses a passage: at the nearest place, or if they come across a floor in traffic,
// towards one of their own in the nearer half, so that the whole width is used. Failing room
// beyond, at the next place that has some.
FOOTFALL_INLINE Vec2 place_to_cross(const Viewpoint& from, const Barrier& barrier) {
  const Edge& passage = barrier.edge;
  const float width = length(passage.b - passage.a);
  const Vec2 along = unit_or(passage.b - passage.a, {0, 0});
  const float inset = min(from.radius + 0.1F, 0.5F * width);
  const float nearest = clamp(dot(from.point - passage.a, along), inset, width - inset);
  const float depth = inset + from.bias * (0.5F * width - inset);
  const float own = nearest < 0.5F * width ? depth : width - depth;
  const bool is_on_flight = from.ground.surfaces[from.surface].flight != kNone;
  const float leeway = is_on_flight ? 0 : from.traffic * abs(cross(along, from.point - passage.a));
  const float wanted = clamp(own, nearest - leeway, nearest + leeway);
  const Vec2 beyond = away_from(passage, from.point) * -from.radius;
  for (int tried = 0; static_cast<float>(tried) * from.radius < 2 * width; ++tried) {
    const int steps = (tried + 1) / 2 * (tried % 2 == 0 ? 1 : -1);
    const Vec2 place = passage.a + along * clamp(wanted + static_cast<float>(steps) * from.radius,
                                                 inset, width - inset);
    if (has_room_beyond(from.ground, barrier, from.body, place + beyond, from.radius)) return place;
  }
  return passage.a + along * wanted;
}

FOOTFALL_INLINE bool is_beyond_opening(const Viewpoint& from, const RouteStop& stop) {
  const Gateway& gateway = stop.gateway;
  const Edge& line = from.ground.opening_edges[gateway.opening].edge;
  return from.ground.tiles[gateway.far_tile].surface == from.surface &&
         is_left_of(line, from.point) == is_left_of(line, stop.point) &&
         (length(offset_from(line, from.point)) < from.radius ||
          is_in_sight(from, stop.point, gateway.far_tile, gateway.far_node));
}

// Just beyond the opening, as near to the straight way on to `next` as a body gets.
FOOTFALL_INLINE Vec2 target_through(const Viewpoint& from, const Edge& line, Vec2 next) {
  const float width = length(line.b - line.a);
  const Vec2 along = unit_or(line.b - line.a, {0, 0});
  const Vec2 back = away_from(line, from.point);
  const float before = dot(from.point - line.a, back);
  const float after = max(-dot(next - line.a, back), kNearTarget);
  const Vec2 straight = from.point + (next - from.point) * (before / (before + after));
  // In a queue each takes the nearest part, so that the whole width is used.
  const Vec2 wanted = straight + (from.point - straight) * clamp(2 - 0.5F * before, 0, 1);
  const float inset = min(from.radius + 0.1F, 0.5F * width);
  return line.a + along * clamp(dot(wanted - line.a, along), inset, width - inset) -
         back * kThreshold;
}

// Sets the target and its flags if the stop can be seen, or got to from within its tile or else the
// margin of that.
FOOTFALL_INLINE bool set_target(const Viewpoint& from, const RouteStop& stop, Vec2 next,
                                bool is_goal, bool tries_margin, std::uint32_t* scratch,
                                PathFollower& follower) {
  const Ground& ground = from.ground;
  const Gateway& gateway = stop.gateway;
  const auto sees = [&](Vec2 point, int tile, int node) {
    return ground.tiles[tile].surface == from.surface &&
           length(point - from.point) < kLookAheadRange && is_in_sight(from, point, tile, node);
  };
  const auto aim_at = [&](Vec2 point, std::uint32_t flags) {
    follower.target = point;
    follower.flags = (follower.flags & PathFollower::kHasAsked) | PathFollower::kHasTarget | flags;
    return true;
  };
  if (gateway.opening != kNone) {
    const Edge& line = ground.opening_edges[gateway.opening].edge;
    const Vec2 place = target_through(from, line, next);
    if (is_left_of(line, from.point) != is_left_of(line, stop.point) &&
        sees(place, gateway.far_tile, gateway.far_node)) {
      return aim_at(place, 0);
    }
  }
  if (sees(stop.point, gateway.far_tile, gateway.far_node)) {
    return aim_at(stop.point, is_goal ? PathFollower::kTargetIsGoal : 0);
  }
  if (gateway.passage < kNone) {
    const Vec2 hub = node_point(ground, gateway.near_tile, gateway.near_node);
    if (sees(hub, gateway.near_tile, gateway.near_node)) return aim_at(hub, 0);
  }
  if (gateway.passage > kNone && is_left_of(ground.barriers[gateway.passage].edge, from.point)) {
    const Edge& passage = ground.barriers[gateway.passage].edge;
    const Vec2 place = place_to_cross(from, ground.barriers[gateway.passage]);
    const Vec2 back = away_from(passage, from.point);
    const Vec2 before = place + back * min(kThreshold, dot(from.point - place, back));
    if (sees(before, gateway.near_tile, gateway.near_node) &&
        !is_barred_beyond(ground, ground.tiles[gateway.far_tile].surface, from.body, before,
                          place - back * from.radius)) {
      return aim_at(
          length(before - from.point) > kNearTarget ? before : place - back * (2 * kNearTarget),
          PathFollower::kTakesPassage);
    }
  }
  const int target = gateway.near_node;
  const bool is_in_region =
      gateway.near_tile == from.tile && region_of(ground, from.body, from.tile, target) ==
                                            region_of(ground, from.body, from.tile, from.node);
  // Where they stand on the node itself, the target stays beyond it.
  Vec2 aim = stop.point;
  return (is_in_region || tries_margin) &&
         find_target_near(from, gateway.near_tile, target, scratch, aim) && aim_at(aim, 0);
}

// False if they have been swept off the route.
FOOTFALL_INLINE bool follow_route(const Viewpoint& from, const PathFollowers& followers,
                                  const OwnRoute& route, std::uint32_t* scratch,
                                  PathFollower& follower) {
  const auto point_of = [&](int index) {
    return stop_of(from.ground, followers, route, index).point;
  };
  int furthest = follower.stop;
  for (; furthest < route.count && furthest < follower.stop + kStopsAhead; ++furthest) {
    const RouteStop stop = stop_of(from.ground, followers, route, furthest);
    if (stop.gateway.opening != kNone && !is_beyond_opening(from, stop)) break;
  }
  // A stop may lie in a nook that no body gets into, so near is enough.
  const bool is_at_stop =
      length(point_of(follower.stop) - from.point) < kWalkMargin * from.ground.cell + 1;
  for (int index = furthest; index >= 0 && index >= follower.stop - kStopsBehind; --index) {
    const RouteStop stop = stop_of(from.ground, followers, route, index);
    if (!set_target(from, stop, point_of(index < route.count ? index + 1 : index),
                    index == route.count,
                    index == follower.stop || (index == follower.stop + 1 && is_at_stop), scratch,
                    follower))
      continue;
    follower.passage = stop.gateway.passage;
    while (follower.stop != index) {
      const int next = follower.stop + sign_of(index - follower.stop);
      const float stretch = length(point_of(next) - point_of(follower.stop));
      follower.beyond_stop += next > follower.stop ? -stretch : stretch;
      follower.stop = next;
    }
    follower.beyond_target =
        index == route.count ? length(stop.point - follower.target)
                             : length(stop.point - follower.target) + max(follower.beyond_stop, 0);
    return true;
  }
  return false;
}

}  // namespace footfall::kernels
