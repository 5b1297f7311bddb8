#pragma once

#include "kernels/paths/berth.hpp"
#include "kernels/paths/follow_lead.hpp"
#include "kernels/stages/orient.hpp"

namespace footfall::kernels {

// At a lower pace people ask for a quicker route, if their routing heeds crowds.
inline constexpr float kRethinkingPace = 0.6F;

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

FOOTFALL_INLINE void swing_wide(const Outlook& from, Course& course) {
  const Vec2 aim = with_berth(from, course.aim);
  if (length(aim - course.aim) > 0) course.flags &= ~Course::kAimsAtGoal;
  course.beyond_aim += length(course.aim - aim);
  course.aim = aim;
}

FOOTFALL_INLINE void refine_course(const RefineCourses& stage, int slot, std::uint32_t* scratch) {
  if (stage.keys[slot] == gone_key(stage.grid)) return;
  const People& people = stage.people;
  const std::uint32_t tag = people.tag[slot];
  const Field& field = stage.fields[field_of(tag)];
  const Lead* leads = stage.courses.leads;
  if (!field.has_own_goals && leads == nullptr) return;
  const std::uint32_t id = people.id[slot];
  Course& course = stage.courses.courses[id];
  const bool has_new_lead = leads != nullptr && take_up_lead(leads[id], tag, course);
  if (!field.has_own_goals && (course.flags & Course::kIsLed) == 0) return;
  // People take turns, which spreads the work over the steps.
  const std::uint32_t turn = id + static_cast<std::uint32_t>(stage.step);
  if (!stage.is_for_all && !has_new_lead && turn % stage.steps_per_look != 0 &&
      !is_aim_spent(stage, slot, field.body, course)) {
    return;
  }

  const OwnRoute& route = stage.courses.routes[id];
  if (course.serial != route.serial) {
    course.serial = route.serial;
    course.stop = 0;
    course.beyond_stop = route.length;
    course.flags &= route.kind == OwnRoute::kPlanned ? Course::kHasAim : 0;
  }
  const bool is_present = stage.keys[slot] != absent_key(stage.grid);
  const bool is_led = is_present && (course.flags & Course::kIsLed) != 0;
  if (!is_led &&
      (route.kind == OwnRoute::kImpossible || (route.kind == OwnRoute::kPlanned && !is_present)))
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
                     whim_of(id),
                     route.kind == OwnRoute::kPlanned ? stage.courses.traffic[footing.tile] : 0};
  if (is_led) {
    if (follow_lead(from, leads[id], stage.courses.marks, course)) {
      // A corridor has its lanes instead.
      if (leads[id].is_corridor == 0) swing_wide(from, course);
      return;
    }
    course.flags &= field.has_own_goals ? ~Course::kIsLed : 0;
    if (!field.has_own_goals) return;
  }
  const bool is_on_route =
      route.kind == OwnRoute::kPlanned && follow_route(from, stage.courses, route, scratch, course);
  if (is_on_route && (course.flags & Course::kTakesPassage) == 0) swing_wide(from, course);
  const bool rethinks = turn % (stage.steps_per_look * stage.looks_per_rethink) == 0 &&
                        people.pace[slot] < kRethinkingPace &&
                        heeds_crowding(field, stage.heeds_crowding);
  if ((is_on_route && !rethinks) || (course.flags & Course::kHasAsked) != 0) return;
  course.flags |= Course::kHasAsked;
  stage.courses.requests[atomic_add(*stage.courses.request_count, 1)] = {
      id, field_of(tag), from.tile, from.node, course.stop};
}

FOOTFALL_INLINE void refine_courses(const RefineCourses& stage, int worker) {
  std::uint32_t* scratch = stage.scratch + std::int64_t{worker} * kTileWalkScratch;
  const int share = (stage.count + stage.workers - 1) / stage.workers;
  for (int slot = worker * share; slot < (worker + 1) * share && slot < stage.count; ++slot) {
    refine_course(stage, slot, scratch);
  }
}

}  // namespace footfall::kernels
