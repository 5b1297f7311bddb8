#pragma once

#include "kernels/stages.hpp"
#include "kernels/stages/enclosure.hpp"
#include "kernels/stages/gait.hpp"
#include "kernels/stages/routes.hpp"

namespace footfall::kernels {

// How long pressing on takes to reach its full, and bodies to give way fully (s).
inline constexpr float kSlipTime = 2;
// In the headway model, how long people press on in vain before bodies start to give way (s).
inline constexpr float kDeadlockTime = 15;
// The field cuts corners that a body must go round (m). Without this, those who come along the wall
// would always have priority at a door, and by how much would depend on how the plan lies.
inline constexpr float kCornerDetour = 0.11F;
// How long someone who is trapped walks in another direction (s).
inline constexpr float kWanderTime = 1;
// A stall from here up to -kWanderTime is a squeeze: the person keeps to the route, and their body
// gives way fully, whatever progress they make.
inline constexpr float kSqueezeStall = -kWanderTime - kSlipTime;
// Below this pace someone has not moved at all for several seconds.
inline constexpr float kDeadStopPace = 0.003F;

inline constexpr std::uint32_t kScatterFactor = 2654435769U;
inline constexpr int kScatterShift = 22;
inline constexpr float kScatterUnit = 1.0F / (1 << (32 - kScatterShift));
inline constexpr float kLongestHeadStart = 0.01F;  // m

// From 0 to 1.
FOOTFALL_INLINE float scatter(std::uint32_t value) {
  return static_cast<float>((value * kScatterFactor) >> kScatterShift) * kScatterUnit;
}

// A fixed head start, so that one of two equals always goes first.
FOOTFALL_INLINE float tie_break(std::uint32_t id) { return kLongestHeadStart * scatter(id); }

// The stall at which a body starts to give way.
FOOTFALL_INLINE float slip_start(const Orient& stage) {
  return stage.parameters.patience + (stage.serves_headway ? kSlipTime + kDeadlockTime : 0);
}

// Away from the wall, at a different angle each time.
FOOTFALL_INLINE Vec2 way_out(const NearestWall& wall, std::uint32_t attempt) {
  const Vec2 left{-wall.normal.y, wall.normal.x};
  return unit_or(wall.normal + left * (10 * scatter(attempt * attempt) - 5), {1, 0});
}

// Whether another wall faces this point of one, too near for two bodies abreast.
FOOTFALL_INLINE bool is_at_narrow_gap(const Ground& ground, const Bin& bin, int body, Vec2 on_wall,
                                      float radius) {
  for (std::uint32_t item = bin.barriers; item < bin.screens; ++item) {
    const Barrier& barrier = ground.barriers[ground.bin_items[item]];
    if (!barrier.is_wall || !stops(barrier, body)) continue;
    const Edge& edge = barrier.edge;
    const float in_front = cross(unit_or(edge.b - edge.a, {0, 0}), on_wall - edge.a);
    if (in_front > radius && length(offset_from(edge, on_wall)) < 4 * radius) return true;
  }
  return false;
}

// People with one goal can lock into an arch at a gap barely wider than a body, and then the first
// of them has no room to wander. So from a dead stop, one try in four starts with a squeeze.
FOOTFALL_INLINE float stall_or_squeeze(const Orient& stage, int slot, const Bin& bin, int body,
                                       const NearestWall& wall) {
  float& stall = stage.people.stall[slot];
  if (stall == -kWanderTime && stage.serves_headway && stage.people.pace[slot] < kDeadStopPace &&
      scatter(stage.people.id[slot] + stage.step) < 0.25F) {
    const float radius = stage.people.radius[slot];
    const Vec2 on_wall =
        Vec2{stage.people.x[slot], stage.people.y[slot]} - wall.normal * (radius + wall.gap);
    if (is_at_narrow_gap(stage.ground, bin, body, on_wall, radius)) stall = kSqueezeStall;
  }
  return stall;
}

FOOTFALL_INLINE void read_ground(const Orient& stage, int slot) {
  const People& people = stage.people;
  const Vec2 point{people.x[slot], people.y[slot]};
  const float radius = people.radius[slot];
  const std::uint32_t tag = people.tag[slot];
  const std::int32_t start_step = people.start_step[slot];
  const Ground& ground = stage.ground;
  const Surface& surface = ground.surfaces[surface_of(tag)];
  const Field& field = stage.fields.fields[field_of(tag)];
  const Cell cell = cell_at(ground, surface, point);
  const int tile = tile_of(ground, surface, cell);
  const int bin_index = bin_of(ground, tile, cell);
  const Bin& bin = ground.bins[bin_index];
  const bool started = stage.step >= start_step;

  const NearestWall wall = nearest_wall(stage, bin, field.body, point, radius);
  const Vec2 heading{people.heading_x[slot], people.heading_y[slot]};
  const float stall = stall_or_squeeze(stage, slot, bin, field.body, wall);
  const bool squeezes = stall < -kWanderTime;
  Route route{};
  const bool is_in_the_open = wall.gap == kNoWall && bin.zones == bin.measures;
  if (field.has_own_goals) {
    route = route_of_course(ground, stage.courses[people.id[slot]], field.body, tile, cell, point);
  } else if (is_in_the_open) {
    route = route_from_node(stage, surface, field_of(tag), field.body, cell, point);
  } else {
    route = route_between_nodes(stage, surface, bin, field_of(tag), field.body, point);
    if (route.cost >= kFar) {
      route = route_by_passage(stage, surface, bin, field_of(tag), field.body, point);
    }
  }
  if (stage.courses != nullptr && !field.has_own_goals) {
    route =
        route_if_led(ground, stage.courses[people.id[slot]], field.body, tile, cell, point, route);
  }
  if (!is_in_the_open) {
    route.way = unit_or(route.way, unit_or(heading, {1, 0}));
    route.way =
        glance_off(wall, radius, route.way,
                   ground.links == nullptr || route.takes_passage
                       ? route.way
                       : leaning_at_passage(ground, bin, field.body, point, radius, route.way));
  }
  if (stall < 0 && !squeezes) {
    route.way = stall == -kWanderTime ? way_out(wall, people.id[slot] + stage.step)
                                      : unit_or(heading, route.way);
  }
  const bool walks = started && route.cost < kFar;
  const Vec2 way = walks ? route.way : Vec2{0, 0};
  if (stage.step == start_step) {
    people.heading_x[slot] = way.x;
    people.heading_y[slot] = way.y;
  }

  const Intents& intents = stage.intents;
  intents.route_x[slot] = way.x;
  intents.route_y[slot] = way.y;
  const float detour = stage.serves_headway ? kCornerDetour * clamp(1 - 10 * wall.gap, 0, 1) : 0;
  intents.cost_to_go[slot] = walks ? route.cost + detour + tie_break(people.id[slot]) : 0;
  const int goal =
      field.has_own_goals ? kOwnGoals + static_cast<int>(people.id[slot] % kOwnGoals) : field.goal;
  intents.goal[slot] = walks ? static_cast<float>(goal * kGoalStride + field.body) : kStanding;
  intents.speed[slot] = walks ? people.free_speed[slot] * route.terrain_speed : 0;
  intents.slip[slot] =
      squeezes ? 2 * radius
               : 2 * radius * clamp((stall - slip_start(stage)) * (1 / kSlipTime), 0, 1);

  intents.wall_x[slot] = wall.normal.x;
  intents.wall_y[slot] = wall.normal.y;
  intents.wall_gap[slot] = wall.gap;
  intents.bin[slot] = bin_index;
  intents.agility[slot] = 1;
  if (stage.fixtures.trips != nullptr) adapt_gait(stage, slot, tile, cell, wall);
  intents.enclosure[slot] =
      stage.serves_headway
          ? read_enclosure(stage, bin, field, point, {intents.route_x[slot], intents.route_y[slot]})
          : 0;
}

// The arrays held something else before.
FOOTFALL_INLINE void intend_nothing(const Intents& intents, int slot) {
  intents.route_x[slot] = intents.route_y[slot] = intents.cost_to_go[slot] = 0;
  intents.goal[slot] = intents.speed[slot] = intents.agility[slot] = intents.slip[slot] = 0;
  intents.wall_x[slot] = intents.wall_y[slot] = intents.wall_gap[slot] = 0;
  intents.enclosure[slot] = 0;
  intents.bin[slot] = 0;
}

FOOTFALL_INLINE void orient(const Orient& stage, int slot) {
  if (stage.sorted_keys[slot] < absent_key(stage.grid)) {
    read_ground(stage, slot);
  } else {
    intend_nothing(stage.intents, slot);
  }
}

}  // namespace footfall::kernels
