// People with a goal of their own. The host gives each an abstract route, and a kernel refines the
// next stretch of it into a point to walk to. It does the same with a planned path, which is a
// planner's way across one floor, for anyone whose crowd names a planner.
#pragma once

#include <cstdint>

#include "kernels/ground.hpp"

namespace footfall::kernels {

// One way through a transition, through a passage, or by lift.
struct Gateway {
  std::int32_t near_tile;
  std::int32_t far_tile;
  std::uint16_t near_node;
  std::uint16_t far_node;
  std::int32_t passage;  // into Ground::barriers; kNone; or for a lift, see ride_to
  std::int32_t opening =
      kNone;  // into Ground::opening_edges: one that was chosen, and is not skipped
};

// What Gateway::passage holds for a ride to that surface, and back.
FOOTFALL_INLINE int ride_to(int surface) { return kNone - 1 - surface; }

// By id. Only the host writes it.
struct OwnRoute {
  enum Kind : std::int32_t { kUnplanned, kPlanned, kImpossible };

  Vec2 goal;
  std::int32_t goal_tile;
  std::int32_t goal_node;
  std::uint32_t first;  // into PathFollowers::stops; the goal comes after the last
  std::int32_t count;
  float length;  // from the first stop on, in straight lines
  Kind kind;
  std::uint32_t serial;  // another for each new route
};

// A place on a planned path.
struct PathPoint {
  Vec2 point;
  // In a corridor, the disc within which a body's centre is free to be.
  Vec2 centre;
  float room;
  float beyond;  // metres to go
};

// By id. Only the host writes it.
struct PlannedPath {
  std::uint32_t first;  // into PathFollowers::points
  std::int32_t count;
  std::int32_t is_corridor;
  std::uint32_t tag;     // that it is for
  std::uint32_t serial;  // another for each new planned path
  // Where an own route goes on from its end.
  std::uint32_t route_serial;
  std::int32_t stop;
  float beyond_stop;
};

// So near to its end (m), their field or their own route takes over.
inline constexpr float kPlannedPathEnd = 2;

// By id. It starts as zeros.
struct PathFollower {
  static constexpr std::uint32_t kHasTarget = 1;
  static constexpr std::uint32_t kTargetIsGoal = 2;
  static constexpr std::uint32_t kTakesPassage = 4;
  static constexpr std::uint32_t kHasAsked = 8;  // for a new route
  static constexpr std::uint32_t kHasPlannedPath = 16;

  Vec2 target;          // the point that they steer for
  float beyond_target;  // metres to go
  float beyond_stop;
  std::int32_t stop;     // that is made for
  std::int32_t passage;  // that stop's, if there is a target
  std::int32_t surface;
  std::uint32_t serial;  // of the route that all this is for
  std::uint32_t flags;
  std::uint32_t path_serial;
  std::int32_t next_point;  // of that planned path, that is made for
};

struct RouteRequest {
  std::uint32_t id;
  std::int32_t field;
  std::int32_t tile;
  std::int32_t node;
  std::int32_t stop;  // of their route so far, that they make for
};

struct PathFollowers {
  const Gateway* gateways;
  const std::int32_t* stops;  // into gateways
  const OwnRoute* routes;
  const float* traffic;  // by tile, from 0 to 1: how far people keep from its walls
  PathFollower* followers;
  RouteRequest* requests;  // at most one from each person, in no particular order
  std::uint32_t* request_count;
  const PlannedPath* planned = nullptr;  // null unless a crowd names a planner
  const PathPoint* points = nullptr;
};

// Someone arrives when their body touches their goal, even in a corner.
FOOTFALL_INLINE float goal_reach(float radius) { return 1.5F * radius + 0.05F; }

// What Arrival::exit holds for them, and back.
FOOTFALL_INLINE int own_goal_on(int surface) { return kNone - 1 - surface; }
FOOTFALL_INLINE int surface_of_own_goal(int exit) { return kNone - 1 - exit; }

FOOTFALL_INLINE Vec2 node_point(const Ground& ground, int tile, int node) {
  const Tile& in = ground.tiles[tile];
  return centre_of(ground, ground.surfaces[in.surface],
                   {in.x * kTileSide + node % kTileSide, in.y * kTileSide + node / kTileSide});
}

FOOTFALL_INLINE int region_of(const Ground& ground, int body, int tile, int node) {
  return nodes_of(ground, body, tile)[node].region;
}

}  // namespace footfall::kernels
