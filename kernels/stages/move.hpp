// The Move stage: takes each step as far as walls and doors allow, and records what it passes.
#pragma once

#include "kernels/stages.hpp"
#include "kernels/stages/choice.hpp"
#include "kernels/stages/journeys.hpp"
#include "kernels/stages/merges.hpp"
#include "kernels/stages/motions.hpp"

namespace footfall::kernels {

// A body may sink this far into a wall (m), so that rounding cannot shut a tight gap.
inline constexpr float kWallGive = 0.005F;
// A step is pushed clear of a wall until this little is lacking (m).
inline constexpr float kWallTolerance = 1e-3F;
// More than `own_goal_reached` allows beside the body and the step (m).
inline constexpr float kNearOwnGoal = 1.1F;
// Someone placed overlapping a wall comes free at this speed (m/s).
inline constexpr float kWallRelease = 0.5F;
// The time over which pace is averaged (s).
inline constexpr float kPaceTime = 1.5F;
inline constexpr float kLeastRecordedPace = 1e-3F;

inline constexpr float kHeldSpeed = 0.1F;
// How far someone who stands can be pushed (m).
inline constexpr float kYieldingRoom = 1;
inline constexpr float kEndOfWay = 1.5F;  // m

// Slides the step along the walls, or shortens it. Whatever the steering asked for, the result
// crosses no barrier and comes no deeper into a wall than the body already is.
FOOTFALL_INLINE Place constrain(const Move& stage, const Bin& bin, int body, float radius,
                                float wall_gap, Place start, Vec2 step) {
  const Vec2 from = start.point;
  if (stage.ground.links != nullptr)
    step = slide_along_passages(stage.ground, bin, body, from, step);
  const float wanted = radius + min(0, wall_gap + kWallRelease * stage.dt);
  const float accepted = radius + min(-kWallGive, wall_gap);
  const float longest = length(step) + kWallRelease * stage.dt;
  for (int attempt = 0; attempt < 3; ++attempt, step = step * 0.4F) {
    Vec2 to = from + step;
    Clearance clearance = clearance_at(stage.ground, bin, body, to, wanted);
    for (int push = 0; push < 4 && clearance.distance < wanted - kWallTolerance; ++push) {
      to = to + clearance.normal * (wanted - clearance.distance);
      clearance = clearance_at(stage.ground, bin, body, to, wanted);
    }
    if (clearance.distance < accepted || length(to - from) > longest + 2e-3F) continue;
    const int surface = surface_after(stage.ground, bin, start.surface, body, from, to);
    if (surface != kNone) return {surface, to};
  }
  return start;
}

FOOTFALL_INLINE int exit_entered(const Move& stage, int slot, const Bin& bin, const Field& field,
                                 Vec2 from, Vec2 to) {
  const std::uint8_t* uses = stage.fields.uses_exit + field.goal * stage.fields.destinations;
  for (std::uint32_t item = bin.zones; item < bin.openings; ++item) {
    const ExitZone& zone = stage.ground.zones[stage.ground.bin_items[item]];
    if (zone.body == field.body && uses[zone.exit] != 0 && enters(stage.ground, zone, from, to) &&
        !passes_by(stage.ways, stage.people.id[slot], field_of(stage.people.tag[slot]),
                   zone.exit)) {
      return zone.exit;
    }
  }
  return kNone;
}

FOOTFALL_INLINE int own_goal_reached(const Move& stage, int slot, Vec2 from, Place end) {
  const float reach = goal_reach(stage.people.radius[slot]);
  // Spares most people a look at their path follower.
  if (stage.intents.cost_to_go[slot] > reach + length(end.point - from) + 1) return kNone;
  const PathFollower& follower = stage.followers[stage.people.id[slot]];
  if ((follower.flags & PathFollower::kTargetIsGoal) == 0 || follower.surface != end.surface)
    return kNone;
  // A long step may pass right over it.
  const bool is_there = length(follower.target - end.point) <= reach ||
                        length(offset_from({from, end.point}, follower.target)) <= 0.5F * reach;
  return is_there ? own_goal_on(end.surface) : kNone;
}

FOOTFALL_INLINE void log_crossings(const Move& stage, const Bin& bin, std::uint32_t id, Vec2 from,
                                   Vec2 to) {
  for (std::uint32_t item = bin.measures; item < bin.end; ++item) {
    const MeasureEdge& line = stage.ground.measure_edges[stage.ground.bin_items[item]];
    const Edge& edge = line.edge;
    if (!passes_line(edge, from, to)) continue;
    if (line.gate != kNone) atomic_add(stage.fixtures.gate_states[line.gate].passing, 1);
    const float before = cross(edge.b - edge.a, from - edge.a);
    const float after = cross(edge.b - edge.a, to - edge.a);
    const std::uint32_t entry = atomic_add(stage.counters->crossings, 1);
    if (entry >= stage.crossing_capacity) continue;
    stage.crossings[entry] = {line.measure, id, stage.step, before / (before - after),
                              before > 0 ? 1 : -1};
  }
}

// Their field stops there, so it cannot tell whether a passage onto the surface is theirs.
FOOTFALL_INLINE bool is_at_end_of_way(const Move& stage, int slot, int surface) {
  const std::uint32_t id = stage.people.id[slot];
  const Way* way = way_of(stage.ways, id, field_of(stage.people.tag[slot]));
  if (way == nullptr) return is_in_opening(stage.ways, id);
  return way->opening != kNone && way->beyond == surface &&
         stage.intents.cost_to_go[slot] < way->rest + kEndOfWay;
}

// Whether their field leads on from where a step through the passage would end. Up a flight it must
// lead further up, and not back.
FOOTFALL_INLINE bool leads_through(const Move& stage, int slot, const Bin& bin,
                                   const Barrier& passage, int body, Vec2 from, Vec2 to) {
  const std::uint32_t tag = stage.people.tag[slot];
  // A one-way door may lie on the edge of a flight.
  const int reached = surface_after(stage.ground, bin, surface_of(tag), body, from, to);
  const Surface& beyond = stage.ground.surfaces[reached != kNone ? reached : passage.leads_to];
  if (passage.leads_to != surface_of(tag) && beyond.flight == kNone) return true;
  if (stage.intents.goal[slot] < 0) return false;
  const Vec2 along = passage.edge.b - passage.edge.a;
  const Guide guide = guide_of(stage.fields, stage.ways, stage.people.id[slot], field_of(tag));
  if (is_at_end_of_way(stage, slot, passage.leads_to)) {
    return cross(along, {stage.intents.route_x[slot], stage.intents.route_y[slot]}) < 0;
  }
  const Route route =
      route_among_barriers(stage.ground, beyond, bin_at(stage.ground, beyond, to), guide, to);
  if (route.cost >= kFar) return false;
  if (passage.leads_to != surface_of(tag)) return cross(along, route.way) < 0;
  return route.cost + guide.rest < stage.intents.cost_to_go[slot] + stage.ground.cell;
}

// Nobody is pushed onto a flight or through a one-way door that is not on their way, as there may
// be no way back; nor onto a full flight. Null if the step meets none such.
FOOTFALL_INLINE const Edge* unwanted_passage(const Move& stage, int slot, const Bin& bin,
                                             const Field& field, Vec2 from, Vec2 to) {
  const Ground& ground = stage.ground;
  const int body = field.body;
  for (std::uint32_t item = bin.barriers; item < bin.walls; ++item) {
    const Barrier& barrier = ground.barriers[ground.bin_items[item]];
    if (!may_cross(barrier, from) || !stops(barrier, body) || !crosses(barrier.edge, from, to))
      continue;
    if (barrier.leads_to != surface_of(stage.people.tag[slot]) &&
        overfills_flight(stage, bin, barrier.leads_to, from)) {
      return &barrier.edge;
    }
    if (!field.has_own_goals) {
      if (!leads_through(stage, slot, bin, barrier, body, from, to)) return &barrier.edge;
      continue;
    }
    const PathFollower& follower = stage.followers[stage.people.id[slot]];
    const bool is_meant = (follower.flags & PathFollower::kHasTarget) == 0
                              ? ground.surfaces[surface_of(stage.people.tag[slot])].flight != kNone
                              : follower.passage == ground.bin_items[item];
    // A wall close beyond the passage would wedge them.
    if (!is_meant || !has_room_beyond(ground, barrier, body, to, 0.5F * stage.people.radius[slot]))
      return &barrier.edge;
  }
  return nullptr;
}

// Someone who stands makes room for others, but only within reach of where they stood.
FOOTFALL_INLINE Vec2 stand_ground(const Move& stage, int slot, Vec2 from, Vec2 step) {
  if (has_fallen(stage.fixtures, stage.people.id[slot])) return {0, 0};
  Recall& recall = stage.fixtures.recalls[stage.people.id[slot]];
  const std::int32_t until = ~stage.people.start_step[slot];
  if (recall.stands_until != until || length(from - recall.stands_at) > 1.5F * kYieldingRoom) {
    recall.stands_until = until;
    recall.stands_at = from;
  }
  const Vec2 offset = from + step - recall.stands_at;
  if (length(offset) <= kYieldingRoom) return step;
  return at_most(recall.stands_at + offset * (kYieldingRoom / length(offset)) - from, length(step));
}

// Where the step ends, as far as gates and walls allow.
FOOTFALL_INLINE Place take_step(const Move& stage, int slot, const Bin& bin, const Field& field,
                                Place start) {
  const int body = field.body;
  const Intents& intents = stage.intents;
  const Vec2 from = start.point;
  const Vec2 velocity = limited_velocity(intents, {slot, 1});
  intents.velocity_x[slot] = velocity.x;
  intents.velocity_y[slot] = velocity.y;
  Vec2 step = velocity * stage.dt;
  if (intents.speed[slot] == 0 && dot(step, step) > 0) step = stand_ground(stage, slot, from, step);
  // Waiting for an opening is no deadlock.
  if (intents.speed_limit[slot] < kHeldSpeed) end_stall(stage.people, slot);
  const bool has_gates = stage.fixtures.gate_count > 0;
  const std::uint32_t id = has_gates ? stage.people.id[slot] : 0;
  const Edge* gate = has_gates ? holding_gate(stage, bin, id, from, from + step) : nullptr;
  if (gate != nullptr) {
    const Vec2 along = unit_or(gate->b - gate->a, {0, 0});
    step = along * dot(step, along);
    end_stall(stage.people, slot);
  }
  const bool has_passages = stage.ground.links != nullptr;
  if (const Edge* passage =
          has_passages ? unwanted_passage(stage, slot, bin, field, from, from + step) : nullptr) {
    const Vec2 away = away_from(*passage, from);
    step = step + away * (1e-3F - dot(step, away));
  }
  const Place end = intents.wall_gap[slot] == kNoWall
                        ? Place{start.surface, from + step}
                        : constrain(stage, bin, body, stage.people.radius[slot],
                                    intents.wall_gap[slot], start, step);
  if (has_passages && unwanted_passage(stage, slot, bin, field, from, end.point) != nullptr)
    return start;
  if (!has_gates) return end;
  const bool is_held =
      holding_gate(stage, bin, id, from, end.point) != nullptr ||
      (end.surface != start.surface &&
       holding_gate(stage, bin_at(stage.ground, stage.ground.surfaces[end.surface], end.point), id,
                    from, end.point) != nullptr);
  if (is_held) end_stall(stage.people, slot);
  return is_held ? start : end;
}

#include "kernels/stages/move.inl"

// For someone whose step may meet anything.
FOOTFALL_INLINE void move_with_care(const Move& stage, int slot) {
  const People& people = stage.people;
  const std::uint32_t tag = people.tag[slot];
  const Intents& intents = stage.intents;
  const Field& field = stage.fields.fields[field_of(tag)];
  const Bin& bin = stage.ground.bins[intents.bin[slot]];
  const Vec2 from{people.x[slot], people.y[slot]};
  if (stage.fixtures.car_count > 0 && takes_lift(stage, slot, bin, field.body, from)) {
    stage.keys[slot] = absent_key(stage.grid);
    return;
  }
  const Place end = take_step(stage, slot, bin, field, {surface_of(tag), from});
  const Vec2 to = end.point;
  if (stage.motions != nullptr) record_motion(stage, slot, end.surface, from, to);
  const float distance = people.distance[slot] + length(to - from);
  join_merges(stage, slot, bin, from, end);
  if (end.surface != surface_of(tag)) {
    if (const int flight = stage.ground.surfaces[surface_of(tag)].flight; flight != kNone) {
      Recall& recall = stage.fixtures.recalls[people.id[slot]];
      recall.last_flight = static_cast<std::uint16_t>(flight);
      recall.left_flight_at = distance;
    }
    people.tag[slot] = make_tag(end.surface, field_of(tag));
    log_crossings(stage, bin_at(stage.ground, stage.ground.surfaces[end.surface], to),
                  people.id[slot], from, to);
  }
  walk(stage, {slot, 1}, stage.ground.surfaces[end.surface], from, to, true);
  if (bin.zones == bin.end && !field.has_own_goals) return;

  log_crossings(stage, bin, people.id[slot], from, to);
  pass_openings(stage, slot, bin, field, from, to);
  choose_beyond(stage, slot, bin, field.body, {surface_of(tag), from}, end);
  // Someone placed inside an exit leaves when they would have set off.
  if (stage.step < people.start_step[slot]) return;
  const int exit = field.has_own_goals ? own_goal_reached(stage, slot, from, end)
                                       : exit_entered(stage, slot, bin, field, from, to);
  if (exit == kNone) return;
  if ((facts_of(stage.fixtures, people.id[slot]) & kIsOnDuty) != 0) {
    if (exit >= 0 && exit < stage.fixtures.first_waypoint)
      pass_exit(stage, slot, bin, field, exit, to);
    return end_errand(stage, slot, exit);
  }
  if (exit >= stage.fixtures.first_refuge) {
    return take_shelter(stage, slot, exit - stage.fixtures.first_waypoint);
  }
  if (exit >= stage.fixtures.first_waypoint) {
    start_next_leg(stage, slot, exit - stage.fixtures.first_waypoint);
    return choose_afresh(stage, slot, kNone);
  }
  if (exit >= 0) pass_exit(stage, slot, bin, field, exit, to);
  stage.arrivals[people.id[slot]] = {exit, stage.step + 1, distance, to};
  stage.keys[slot] = gone_key(stage.grid);
  atomic_add(stage.counters->arrived, 1);
}

FOOTFALL_INLINE void run_absent(const Move& stage, int slot) {
  const People& people = stage.people;
  const std::uint32_t key = stage.sorted_keys[slot];
  const bool appears = key == absent_key(stage.grid) && comes_in(stage, slot);
  if (appears) choose_afresh(stage, slot, kNone);
  stage.keys[slot] = appears
                         ? sort_key(stage.grid, stage.ground.surfaces[surface_of(people.tag[slot])],
                                    {people.x[slot], people.y[slot]})
                         : key;
}

FOOTFALL_INLINE void run_item(const Move& stage, int slot) {
  if (stage.sorted_keys[slot] >= absent_key(stage.grid)) return run_absent(stage, slot);
  if (move_plainly(stage, {slot, 1})) move_with_care(stage, slot);
}

}  // namespace footfall::kernels
