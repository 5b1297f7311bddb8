// The FollowPaths stage: renews each path follower's steering target.
#pragma once

#include "kernels/paths/follow_planned_path.hpp"
#include "kernels/paths/wall_clearance.hpp"
#include "kernels/stages/desired_direction.hpp"

namespace footfall::kernels {

// At a lower pace people ask for a quicker route, if their routing heeds crowds.
inline constexpr float kRethinkingPace = 0.6F;

// Hard by a passage, all four nodes round a point may lie beyond it or in the wall beside it.
FOOTFALL_INLINE Footing footing_near(const Ground& ground, const Surface& surface, int body,
                                     Vec2 point) {
  Footing footing = footing_at(ground, surface, body, point);
  const Bin& bin = bin_at(ground, surface, point);
  for (std::uint32_t item = bin.barriers; item < bin.walls && footing.tile == kNone; ++item) {
    const Barrier& barrier = ground.barriers[ground.bin_items[item]];
    if (!barrier.is_passage || length(offset_from(barrier.edge, point)) > ground.cell) continue;
    footing = footing_at(ground, surface, body,
                         point + away_from(barrier.edge, point) * (0.6F * ground.cell));
  }
  return footing;
}

// Whether the target needs a fresh look before its time.
FOOTFALL_INLINE bool is_target_spent(const FollowPaths& stage, int slot, int body,
                                     const PathFollower& follower) {
  const int surface = surface_of(stage.people.tag[slot]);
  const Vec2 point{stage.people.x[slot], stage.people.y[slot]};
  if ((follower.flags & PathFollower::kHasTarget) == 0 || follower.surface != surface ||
      length(follower.target - point) < kNearTarget) {
    return true;
  }
  return stage.wall_gaps[slot] != kNoWall &&
         is_barred(stage.ground, bin_at(stage.ground, stage.ground.surfaces[surface], point), body,
                   point, follower.target);
}

FOOTFALL_INLINE void swing_wide(const Viewpoint& from, PathFollower& follower) {
  const Vec2 aim = clear_of_walls(from, follower.target);
  if (length(aim - follower.target) > 0) follower.flags &= ~PathFollower::kTargetIsGoal;
  follower.beyond_target += length(follower.target - aim);
  follower.target = aim;
}

FOOTFALL_INLINE std::uint32_t turn_of(const FollowPaths& stage, std::uint32_t id) {
  return id + static_cast<std::uint32_t>(stage.step);
}

// Also has them take up a new planned path.
FOOTFALL_INLINE bool is_due_to_look(const FollowPaths& stage, int slot) {
  if (stage.keys[slot] == gone_key(stage.grid)) return false;
  const std::uint32_t tag = stage.people.tag[slot];
  const Field& field = stage.fields[field_of(tag)];
  const PlannedPath* planned = stage.followers.planned;
  if (!field.has_own_goals && planned == nullptr) return false;
  const std::uint32_t id = stage.people.id[slot];
  PathFollower& follower = stage.followers.followers[id];
  const bool has_new_path = planned != nullptr && take_up_path(planned[id], tag, follower);
  if (!field.has_own_goals && (follower.flags & PathFollower::kHasPlannedPath) == 0) return false;
  // People take turns, which spreads the work over the steps.
  return stage.is_for_all || has_new_path || turn_of(stage, id) % stage.steps_per_look == 0 ||
         is_target_spent(stage, slot, field.body, follower);
}

FOOTFALL_INLINE void look_ahead(const FollowPaths& stage, int slot, std::uint32_t* scratch) {
  const People& people = stage.people;
  const std::uint32_t tag = people.tag[slot];
  const Field& field = stage.fields[field_of(tag)];
  const PlannedPath* planned = stage.followers.planned;
  const std::uint32_t id = people.id[slot];
  PathFollower& follower = stage.followers.followers[id];
  const OwnRoute& route = stage.followers.routes[id];
  if (follower.serial != route.serial) {
    follower.serial = route.serial;
    follower.stop = 0;
    follower.beyond_stop = route.length;
    follower.flags &= route.kind == OwnRoute::kPlanned ? PathFollower::kHasTarget : 0;
  }
  const bool is_present = stage.keys[slot] != absent_key(stage.grid);
  const bool has_planned_path = is_present && (follower.flags & PathFollower::kHasPlannedPath) != 0;
  if (!has_planned_path &&
      (route.kind == OwnRoute::kImpossible || (route.kind == OwnRoute::kPlanned && !is_present)))
    return;
  const Ground& ground = stage.ground;
  const Vec2 point{people.x[slot], people.y[slot]};
  const Footing footing = footing_near(ground, ground.surfaces[surface_of(tag)], field.body, point);
  if (footing.tile == kNone) return;
  follower.surface = surface_of(tag);
  const Viewpoint from{
      ground,
      follower.surface,
      field.body,
      point,
      footing.tile,
      index_in_tile(footing.cell),
      people.radius[slot],
      bias_of(id),
      route.kind == OwnRoute::kPlanned ? stage.followers.traffic[footing.tile] : 0};
  if (has_planned_path) {
    if (follow_planned_path(from, planned[id], stage.followers.points, follower)) {
      // A corridor has its lanes instead.
      if (planned[id].is_corridor == 0) swing_wide(from, follower);
      return;
    }
    follower.flags &= field.has_own_goals ? ~PathFollower::kHasPlannedPath : 0;
    if (!field.has_own_goals) return;
  }
  const bool is_on_route = route.kind == OwnRoute::kPlanned &&
                           follow_route(from, stage.followers, route, scratch, follower);
  if (is_on_route && (follower.flags & PathFollower::kTakesPassage) == 0)
    swing_wide(from, follower);
  const bool rethinks =
      turn_of(stage, id) % (stage.steps_per_look * stage.looks_per_rethink) == 0 &&
      people.pace[slot] < kRethinkingPace && heeds_crowding(field, stage.heeds_crowding);
  if ((is_on_route && !rethinks) || (follower.flags & PathFollower::kHasAsked) != 0) return;
  follower.flags |= PathFollower::kHasAsked;
  stage.followers.requests[atomic_add(*stage.followers.request_count, 1)] = {
      id, field_of(tag), from.tile, from.node, follower.stop};
}

FOOTFALL_INLINE void run_item(const FollowPaths& stage, int worker) {
  const bool is_listing = stage.phase == FollowPaths::kListDue;
  const int count = is_listing ? stage.count : static_cast<int>(*stage.due_count);
  const int share = (count + stage.workers - 1) / stage.workers;
  for (int index = worker * share; index < (worker + 1) * share && index < count; ++index) {
    if (!is_listing) {
      look_ahead(stage, static_cast<int>(stage.due[index]),
                 stage.scratch + std::int64_t{worker} * kTileWalkScratch);
    } else if (is_due_to_look(stage, index)) {
      stage.due[atomic_add(*stage.due_count, 1)] = index;
    }
  }
}

}  // namespace footfall::kernels
