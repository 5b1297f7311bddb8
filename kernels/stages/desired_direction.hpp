// The FindDesiredDirection stage: each person's route, speed and nearest wall.
#pragma once

#include "kernels/stages.hpp"
#include "kernels/stages/bends.hpp"
#include "kernels/stages/crowding.hpp"
#include "kernels/stages/deadlock.hpp"
#include "kernels/stages/enclosure.hpp"
#include "kernels/stages/gait.hpp"
#include "kernels/stages/openings.hpp"
#include "kernels/stages/routes.hpp"

namespace footfall::kernels {

// The field cuts corners that a body must go round (m). Without this, those who come along the wall
// would always have priority at a door, and by how much would depend on how the plan lies.
inline constexpr float kCornerDetour = 0.11F;
inline constexpr float kLongestHeadStart = 0.01F;  // m

// A fixed head start, so that one of two equals always goes first.
FOOTFALL_INLINE float tie_break(std::uint32_t id) { return kLongestHeadStart * scatter(id); }

// By the way that they have chosen, or else by the field to their goal, which `guide` then becomes.
FOOTFALL_INLINE Route route_by_guide(const FindDesiredDirection& stage, int slot, const Bin& bin,
                                     Cell cell, bool is_in_the_open, Guide& guide) {
  const People& people = stage.people;
  const Ground& ground = stage.ground;
  const Surface& surface = ground.surfaces[surface_of(people.tag[slot])];
  const Vec2 point{people.x[slot], people.y[slot]};
  Route route{};
  bool has_lost_way = false;
  for (;; has_lost_way = true) {
    const bool is_by_opening = guide.is_way && is_by_network_opening(ground, bin, point);
    route = is_in_the_open && !is_by_opening
                ? route_from_node(ground, surface, guide, cell, point)
                : route_among_barriers(ground, surface, bin, guide, point);
    if (route.cost < kFar || !guide.is_way) break;
    guide = guide_by_field(stage.fields, field_of(people.tag[slot]));
  }
  route.cost += guide.rest;
  if (guide.is_way || stage.ways.chosen == nullptr) return route;
  std::int32_t& chosen = stage.ways.chosen[people.id[slot]];
  if (!has_lost_way && chosen != kInOpening) return route;
  // The field to their goal may lead back through the opening.
  chosen = is_by_network_opening(ground, bin, point) ? kInOpening : kNoWay;
  if (chosen == kInOpening) {
    route.way = unit_or({people.heading_x[slot], people.heading_y[slot]}, route.way);
  }
  return route;
}

FOOTFALL_INLINE void read_ground(const FindDesiredDirection& stage, int slot) {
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
  const std::uint32_t remedy = people.remedy[slot];
  const float stall_time = people.stall_time[slot];
  const bool is_in_the_open = wall.gap == kNoWall && bin.zones == bin.openings;
  Guide guide = guide_of(stage.fields, stage.ways, people.id[slot], field_of(tag));
  Route route = field.has_own_goals ? route_of_follower(ground, stage.followers[people.id[slot]],
                                                        field.body, tile, cell, point)
                                    : route_by_guide(stage, slot, bin, cell, is_in_the_open, guide);
  if (stage.followers != nullptr && !field.has_own_goals) {
    route = route_if_planned(ground, stage.followers[people.id[slot]], field.body, tile, cell,
                             point, route);
  }
  const bool keeps_lane =
      bin.bends != bin.barriers && people.pace[slot] < kLanePace && stall_time == 0;
  if (!is_in_the_open || keeps_lane) route.way = unit_or(route.way, unit_or(heading, {1, 0}));
  if (keeps_lane) {
    const Vec2 wide = keep_lane(ground, bin, point, radius, people.pace[slot], route, heading);
    if (wall.gap > radius || dot(wide - route.way, wall.normal) >= 0) route.way = wide;
  }
  if (feels_jams(stage, slot, tile) && !route.takes_passage && route.cost < kFar) {
    route.way = veer_from_jam(stage, slot, tile, bin, route.way, route.cost);
  }
  if (!is_in_the_open) {
    route.way =
        glance_off(wall, radius, route.way,
                   ground.links == nullptr || route.takes_passage
                       ? route.way
                       : leaning_at_passage(ground, bin, field.body, point, radius, route.way));
  }
  if (remedy == kSteppingAside) {
    route.way = stall_time == kStepAsideTime ? way_aside(wall, people.id[slot] + stage.step)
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
  const int goal = field.has_own_goals ? kOwnGoals + static_cast<int>(people.id[slot] % kOwnGoals)
                                       : guide.stream;
  intents.goal[slot] = walks ? static_cast<float>(goal * kGoalStride + field.body) : kStanding;
  intents.speed[slot] = walks ? people.free_speed[slot] * route.terrain_speed : 0;
  intents.slip[slot] = remedy == kSqueezing ? 2 * radius : 0;
  if (remedy == kSqueezing) note_squeeze(stage, slot);

  intents.wall_x[slot] = wall.normal.x;
  intents.wall_y[slot] = wall.normal.y;
  intents.wall_gap[slot] = wall.gap;
  intents.bin[slot] = bin_index;
  intents.agility[slot] = 1;
  if (stage.fixtures.trips != nullptr) adapt_gait(stage, slot, tile, cell, wall);
  const Vec2 intended{intents.route_x[slot], intents.route_y[slot]};
  const Approaching ahead = openings_ahead(stage, slot, bin, field, point, intended);
  intents.speed_limit[slot] = ahead.speed_limit;
  if (ahead.is_at_opening && stage.serves_headway && intents.agility[slot] == 1) {
    intents.agility[slot] = stage.parameters.opening_haste;
  }
  if (walks && people.pace[slot] < kFreePace) {
    if (ahead.is_held_on_landing) intents.agility[slot] = room_on_landing(stage, slot);
    const float lead = clamp(lead_in_merge(stage, slot, bin, point), 0, 1);
    if (lead > 0) intents.agility[slot] = min(intents.agility[slot], 1) * (1 - kCourtesy * lead);
  }
  intents.enclosure[slot] = stage.serves_headway ? read_enclosure(stage, bin, point, intended) : 0;
}

// The arrays held something else before.
FOOTFALL_INLINE void intend_nothing(const Intents& intents, int slot) {
  intents.route_x[slot] = intents.route_y[slot] = intents.cost_to_go[slot] = 0;
  intents.goal[slot] = intents.speed[slot] = intents.agility[slot] = intents.slip[slot] = 0;
  intents.wall_x[slot] = intents.wall_y[slot] = intents.wall_gap[slot] = 0;
  intents.speed_limit[slot] = 0;
  intents.enclosure[slot] = 0;
  intents.bin[slot] = 0;
}

FOOTFALL_INLINE void run_item(const FindDesiredDirection& stage, int slot) {
  if (stage.sorted_keys[slot] < absent_key(stage.grid)) {
    read_ground(stage, slot);
  } else {
    intend_nothing(stage.intents, slot);
  }
}

}  // namespace footfall::kernels
