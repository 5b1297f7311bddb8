#pragma once

#include "kernels/paths/berth.hpp"
#include "kernels/stages/orient.hpp"

namespace footfall::kernels {

// People cut across to a stop of their route that is in sight and this near (m). They look so many
// stops beyond the one they make for, and so many back once they have lost sight of it.
inline constexpr float kCourseRange = 24;
inline constexpr int kStopsAhead = 2;
inline constexpr int kStopsBehind = 12;
// They look again on coming this near to their aim, or to a passage (m).
inline constexpr float kNearAim = 0.5F;
// Until then they make for a point this far before the passage (m).
inline constexpr float kThreshold = 0.2F;
// At a lower pace they ask for a quicker route, if their routing heeds crowds.
inline constexpr float kRethinkingPace = 0.6F;
// They are in a deadlock if they stay within this distance (m) for so many looks.
inline constexpr float kDeadlockRoom = 0.6F;
inline constexpr std::uint32_t kDeadlockLooks = 25;

// A stop of a route, the last being the goal.
struct RouteStop {
  Gateway gateway;
  Vec2 point;  // on its far side
};

FOOTFALL_INLINE RouteStop stop_of(const Ground& ground, const Courses& courses,
                                  const OwnRoute& route, int index) {
  if (index == route.count) {
    const auto node = static_cast<std::uint16_t>(route.goal_node);
    return {{route.goal_tile, route.goal_tile, node, node, kNone}, route.goal};
  }
  const Gateway gateway = courses.gateways[courses.stops[route.first + index]];
  return {gateway, node_point(ground, gateway.far_tile, gateway.far_node)};
}

// Where someone crosses a passage: at the nearest place, or if they come across a floor in traffic,
// towards one of their own in the nearer half, so that the whole width is used.
FOOTFALL_INLINE Vec2 place_to_cross(const Outlook& from, const Edge& passage) {
  const float width = length(passage.b - passage.a);
  const Vec2 along = unit_or(passage.b - passage.a, {0, 0});
  const float inset = min(from.radius + 0.1F, 0.5F * width);
  const float nearest = clamp(dot(from.point - passage.a, along), inset, width - inset);
  const float depth = inset + from.whim * (0.5F * width - inset);
  const float own = nearest < 0.5F * width ? depth : width - depth;
  const bool is_on_flight = from.ground.surfaces[from.surface].flight != kNone;
  const float leeway = is_on_flight ? 0 : from.traffic * abs(cross(along, from.point - passage.a));
  return passage.a + along * clamp(own, nearest - leeway, nearest + leeway);
}

// Sets the aim and its flags if the stop can be seen, or got to from within its tile or else the
// margin of that.
FOOTFALL_INLINE bool aim_for(const Outlook& from, const RouteStop& stop, bool is_goal,
                             bool tries_margin, std::uint32_t* scratch, Course& course) {
  const Ground& ground = from.ground;
  const Gateway& gateway = stop.gateway;
  const auto sees = [&](Vec2 point, int tile, int node) {
    return ground.tiles[tile].surface == from.surface &&
           length(point - from.point) < kCourseRange && is_in_sight(from, point, tile, node);
  };
  const auto aim_at = [&](Vec2 point, std::uint32_t flags) {
    course.aim = point;
    course.flags = (course.flags & Course::kHasAsked) | Course::kHasAim | flags;
    return true;
  };
  if (sees(stop.point, gateway.far_tile, gateway.far_node)) {
    return aim_at(stop.point, is_goal ? Course::kAimsAtGoal : 0);
  }
  if (gateway.passage != kNone && is_left_of(ground.barriers[gateway.passage].edge, from.point)) {
    const Edge& passage = ground.barriers[gateway.passage].edge;
    const Vec2 place = place_to_cross(from, passage);
    const Vec2 back = away_from(passage, from.point);
    const Vec2 before = place + back * min(kThreshold, dot(from.point - place, back));
    if (sees(before, gateway.near_tile, gateway.near_node) &&
        !is_barred_beyond(ground, ground.tiles[gateway.far_tile].surface, from.body, before,
                          place - back * from.radius)) {
      return aim_at(length(before - from.point) > kNearAim ? before : place - back * (2 * kNearAim),
                    Course::kTakesPassage);
    }
  }
  const int target = gateway.near_node;
  const bool is_in_region =
      gateway.near_tile == from.tile && region_of(ground, from.body, from.tile, target) ==
                                            region_of(ground, from.body, from.tile, from.node);
  // Where they stand on the node itself, the aim stays beyond it.
  Vec2 aim = stop.point;
  return (is_in_region || tries_margin) &&
         find_aim_near(from, gateway.near_tile, target, scratch, aim) && aim_at(aim, 0);
}

// False if they have been swept off the route.
FOOTFALL_INLINE bool follow_route(const Outlook& from, const Courses& courses,
                                  const OwnRoute& route, std::uint32_t* scratch, Course& course) {
  const auto point_of = [&](int index) {
    return stop_of(from.ground, courses, route, index).point;
  };
  const int furthest =
      course.stop + kStopsAhead < route.count ? course.stop + kStopsAhead : route.count;
  // A stop may lie in a nook that no body gets into, so near is enough.
  const bool is_at_stop =
      length(point_of(course.stop) - from.point) < kWalkMargin * from.ground.cell + 1;
  for (int index = furthest; index >= 0 && index >= course.stop - kStopsBehind; --index) {
    const RouteStop stop = stop_of(from.ground, courses, route, index);
    if (!aim_for(from, stop, index == route.count,
                 index == course.stop || (index == course.stop + 1 && is_at_stop), scratch, course))
      continue;
    while (course.stop != index) {
      const int next = course.stop + sign_of(index - course.stop);
      const float stretch = length(point_of(next) - point_of(course.stop));
      course.beyond_stop += next > course.stop ? -stretch : stretch;
      course.stop = next;
    }
    course.beyond_aim = index == route.count
                            ? length(stop.point - course.aim)
                            : length(stop.point - course.aim) + max(course.beyond_stop, 0);
    return true;
  }
  return false;
}

// Hard by a passage, all four nodes round a point may lie beyond it or in the wall beside it.
FOOTFALL_INLINE Footing footing_near(const Ground& ground, const Surface& surface, int body,
                                     Vec2 point) {
  Footing footing = footing_at(ground, surface, body, point);
  const Bin& bin = bin_at(ground, surface, point);
  for (std::uint32_t item = bin.barriers; item < bin.screens && footing.tile == kNone; ++item) {
    const Barrier& barrier = ground.barriers[ground.bin_items[item]];
    if (!barrier.is_passage || length(offset_from(barrier.edge, point)) > ground.cell) continue;
    footing = footing_at(ground, surface, body,
                         point + away_from(barrier.edge, point) * (0.6F * ground.cell));
  }
  return footing;
}

// Whether the aim needs a fresh look before its time.
FOOTFALL_INLINE bool is_aim_spent(const RefineCourses& stage, int slot, int body,
                                  const Course& course) {
  const int surface = surface_of(stage.people.tag[slot]);
  const Vec2 point{stage.people.x[slot], stage.people.y[slot]};
  if ((course.flags & Course::kHasAim) == 0 || course.surface != surface ||
      length(course.aim - point) < kNearAim) {
    return true;
  }
  return stage.wall_gaps[slot] != kNoWall &&
         is_barred(stage.ground, bin_at(stage.ground, stage.ground.surfaces[surface], point), body,
                   point, course.aim);
}

// Two who meet in a doorway rock against its jambs as their aims shift, which steering takes for
// progress. So whoever stays opposed on one spot for long presses on in full until they have left
// it.
FOOTFALL_INLINE void break_deadlock(const RefineCourses& stage, int slot, Course& course) {
  const Vec2 point{stage.people.x[slot], stage.people.y[slot]};
  const Vec2 moved = point - course.anchor;
  float& stall = stage.people.stall[slot];
  if (dot(moved, moved) > kDeadlockRoom * kDeadlockRoom || stall <= 0) {
    course.anchor = point;
    course.anchor_step = stage.step;
    course.is_forcing_way = 0;
  } else if (stall > stage.patience &&
             stage.step - course.anchor_step >
                 static_cast<int>(kDeadlockLooks * stage.steps_per_look)) {
    course.is_forcing_way = 1;
  }
  if (course.is_forcing_way != 0) stall = stage.patience + kDeadlockTime + 2 * kSlipTime;
}

FOOTFALL_INLINE void refine_course(const RefineCourses& stage, int slot, std::uint32_t* scratch) {
  if (stage.keys[slot] == gone_key(stage.grid)) return;
  const People& people = stage.people;
  const std::uint32_t tag = people.tag[slot];
  const Field& field = stage.fields[field_of(tag)];
  if (!field.has_own_goals) return;
  const std::uint32_t id = people.id[slot];
  Course& course = stage.courses.courses[id];
  break_deadlock(stage, slot, course);
  // People take turns, which spreads the work over the steps.
  const std::uint32_t turn = id + static_cast<std::uint32_t>(stage.step);
  if (!stage.is_for_all && turn % stage.steps_per_look != 0 &&
      !is_aim_spent(stage, slot, field.body, course)) {
    return;
  }

  const OwnRoute& route = stage.courses.routes[id];
  if (course.serial != route.serial) {
    const std::uint32_t flags =
        route.kind == OwnRoute::kPlanned ? course.flags & Course::kHasAim : 0;
    course = {course.aim,         course.beyond_aim,    route.length, 0,
              course.surface,     route.serial,         flags,        course.anchor,
              course.anchor_step, course.is_forcing_way};
  }
  const bool is_present = stage.keys[slot] != absent_key(stage.grid);
  if (route.kind == OwnRoute::kImpossible || (route.kind == OwnRoute::kPlanned && !is_present))
    return;
  const Ground& ground = stage.ground;
  const Vec2 point{people.x[slot], people.y[slot]};
  const Footing footing = footing_near(ground, ground.surfaces[surface_of(tag)], field.body, point);
  if (footing.tile == kNone) return;
  course.surface = surface_of(tag);
  const Outlook from{ground,
                     course.surface,
                     field.body,
                     point,
                     footing.tile,
                     index_in_tile(footing.cell),
                     people.radius[slot],
                     static_cast<float>(mix_bits(id, 0) >> 24) * (1.0F / 255),
                     route.kind == OwnRoute::kPlanned ? stage.courses.traffic[footing.tile] : 0};
  const bool is_on_route =
      route.kind == OwnRoute::kPlanned && follow_route(from, stage.courses, route, scratch, course);
  if (is_on_route && (course.flags & Course::kTakesPassage) == 0) {
    const Vec2 aim = with_berth(from, course.aim);
    if (length(aim - course.aim) > 0) course.flags &= ~Course::kAimsAtGoal;
    course.beyond_aim += length(course.aim - aim);
    course.aim = aim;
  }
  const bool rethinks = turn % (stage.steps_per_look * stage.looks_per_rethink) == 0 &&
                        people.pace[slot] < kRethinkingPace &&
                        heeds_crowding(field, stage.heeds_crowding);
  if ((is_on_route && !rethinks) || (course.flags & Course::kHasAsked) != 0) return;
  course.flags |= Course::kHasAsked;
  stage.courses.requests[atomic_add(*stage.courses.request_count, 1)] = {id, field_of(tag),
                                                                         from.tile, from.node};
}

FOOTFALL_INLINE void refine_courses(const RefineCourses& stage, int worker) {
  std::uint32_t* scratch = stage.scratch + std::int64_t{worker} * kTileWalkScratch;
  const int share = (stage.count + stage.workers - 1) / stage.workers;
  for (int slot = worker * share; slot < (worker + 1) * share && slot < stage.count; ++slot) {
    refine_course(stage, slot, scratch);
  }
}

}  // namespace footfall::kernels
