#pragma once

#include "kernels/stages.hpp"
#include "kernels/stages/barriers.hpp"

namespace footfall::kernels {

// A body may sink this far into a wall (m), so that rounding cannot shut a tight gap.
inline constexpr float kWallGive = 0.005F;
// Someone placed overlapping a wall comes free at this speed (m/s).
inline constexpr float kWallRelease = 0.5F;
// The time over which pace is averaged (s).
inline constexpr float kPaceTime = 1.5F;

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

// Slides the step along the walls, or shortens it. Whatever the steering asked for, the result
// crosses no barrier and comes no deeper into a wall than the body already is.
FOOTFALL_INLINE Vec2 constrain(const Move& stage, const Bin& bin, int body, float radius,
                               float wall_gap, Vec2 from, Vec2 step) {
  const float wanted = radius + min(0, wall_gap + kWallRelease * stage.dt);
  const float accepted = radius + min(-kWallGive, wall_gap);
  const float longest = length(step) + kWallRelease * stage.dt;
  for (int attempt = 0; attempt < 3; ++attempt, step = step * 0.4F) {
    Vec2 to = from + step;
    Clearance clearance = clearance_at(stage.ground, bin, body, to, wanted);
    for (int push = 0; push < 4 && clearance.distance < wanted - 1e-3F; ++push) {
      to = to + clearance.normal * (wanted - clearance.distance);
      clearance = clearance_at(stage.ground, bin, body, to, wanted);
    }
    if (clearance.distance >= accepted && length(to - from) <= longest + 2e-3F &&
        !is_barred(stage.ground, bin, body, from, to)) {
      return to;
    }
  }
  return from;
}

// A step that passes right through a thin zone enters it too.
FOOTFALL_INLINE bool enters(const Ground& ground, const ExitZone& zone, Vec2 from, Vec2 to) {
  bool inside = false;
  for (int index = zone.first_edge; index < zone.end_edge; ++index) {
    const Edge& edge = ground.zone_edges[index];
    if (crosses(edge, from, to)) return true;
    const bool rises = edge.b.y > to.y;
    if ((edge.a.y > to.y) != rises && (cross(edge.b - edge.a, to - edge.a) > 0) == rises) {
      inside = !inside;
    }
  }
  return inside;
}

FOOTFALL_INLINE int exit_entered(const Move& stage, const Bin& bin, const Field& field, Vec2 from,
                                 Vec2 to) {
  const std::uint8_t* uses = stage.fields.uses_exit + field.goal * stage.fields.exit_count;
  for (std::uint32_t item = bin.zones; item < bin.measures; ++item) {
    const ExitZone& zone = stage.ground.zones[stage.ground.bin_items[item]];
    if (zone.body == field.body && uses[zone.exit] != 0 && enters(stage.ground, zone, from, to)) {
      return zone.exit;
    }
  }
  return kNone;
}

FOOTFALL_INLINE void log_crossings(const Move& stage, const Bin& bin, std::uint32_t id, Vec2 from,
                                   Vec2 to) {
  for (std::uint32_t item = bin.measures; item < bin.end; ++item) {
    const MeasureEdge& line = stage.ground.measure_edges[stage.ground.bin_items[item]];
    const Edge& edge = line.edge;
    const float before = cross(edge.b - edge.a, from - edge.a);
    const float after = cross(edge.b - edge.a, to - edge.a);
    if ((before > 0) == (after > 0)) continue;
    // Half-open, so that passing through a bend of the line counts once.
    if ((cross(to - from, edge.a - from) > 0) == (cross(to - from, edge.b - from) > 0)) continue;
    const std::uint32_t entry = atomic_add(stage.counters->crossings, 1);
    if (entry >= stage.crossing_capacity) continue;
    stage.crossings[entry] = {line.measure, id, stage.step, before / (before - after),
                              before > 0 ? 1 : -1};
  }
}

FOOTFALL_INLINE void move(const Move& stage, int slot) {
  const std::uint32_t key = stage.sorted_keys[slot];
  if (key == gone_key(stage.grid)) {
    stage.keys[slot] = key;
    return;
  }
  const People& people = stage.people;
  const Surface& surface = stage.ground.surfaces[surface_of(people.tag[slot])];
  const Vec2 from{people.x[slot], people.y[slot]};
  if (key == absent_key(stage.grid)) {
    const bool appears = stage.appear_step[people.id[slot]] <= stage.step + 1;
    stage.keys[slot] = appears ? sort_key(stage.grid, surface, from) : key;
    return;
  }

  const Intents& intents = stage.intents;
  const Field& field = stage.fields.fields[field_of(people.tag[slot])];
  const Bin& bin = stage.ground.bins[intents.bin[slot]];
  const Vec2 step = Vec2{intents.velocity_x[slot], intents.velocity_y[slot]} * stage.dt;
  const Vec2 to = intents.wall_gap[slot] == kNoWall
                      ? from + step
                      : constrain(stage, bin, field.body, people.radius[slot],
                                  intents.wall_gap[slot], from, step);
  const float distance = people.distance[slot] + length(to - from);
  people.x[slot] = to.x;
  people.y[slot] = to.y;
  people.distance[slot] = distance;
  if (intents.speed[slot] > 0) {
    const float advance = dot(to - from, {intents.route_x[slot], intents.route_y[slot]});
    const float pace = people.pace[slot];
    const float blended =
        pace + (advance / (intents.speed[slot] * kPaceTime) - pace * stage.dt * (1 / kPaceTime));
    people.pace[slot] = clamp(blended, 1e-3F, 1);
  }
  stage.keys[slot] = sort_key(stage.grid, surface, to);
  if (bin.zones == bin.end) return;

  log_crossings(stage, bin, people.id[slot], from, to);
  // Someone placed inside an exit leaves when they would have set off.
  if (stage.step < people.start_step[slot]) return;
  const int exit = exit_entered(stage, bin, field, from, to);
  if (exit == kNone) return;
  stage.arrivals[people.id[slot]] = {exit, stage.step + 1, distance, to};
  stage.keys[slot] = gone_key(stage.grid);
  atomic_add(stage.counters->arrived, 1);
}

}  // namespace footfall::kernels
