// The FindDesiredDirection stage: each person's route, speed and nearest wall.
#pragma once

#include "kernels/stages.hpp"
#include "kernels/stages/deadlock.hpp"
#include "kernels/stages/gait.hpp"
#include "kernels/stages/openings.hpp"
#include "kernels/stages/routes.hpp"

namespace footfall::kernels {

// The field cuts corners that a body must go round (m). Without this, those who come along the wall
// would always have priority at a door, and by how much would depend on how the plan lies.
inline constexpr float kCornerDetour = 0.11F;
inline constexpr float kLongestHeadStart = 0.01F;  // m

// For someone who has no route at first sight, or is within an opening. They go by the way that
// they have chosen, or else by the field to their goal, which `guide` then becomes.
FOOTFALL_INLINE Route recover_route(const FindDesiredDirection& stage, int slot, const Bin& bin,
                                    bool is_in_the_open, Guide& guide) {
  const People& people = stage.people;
  const Ground& ground = stage.ground;
  const Surface& surface = ground.surfaces[surface_of(people.tag[slot])];
  const Vec2 point{people.x[slot], people.y[slot]};
  const Cell cell = cell_at(ground, surface, point);
  const bool is_by_opening =
      vicinity_of(ground, surface, bin, 0, point, 0, true, true).is_by_opening;
  Route route{};
  bool has_lost_way = false;
  for (;; has_lost_way = true) {
    route = is_in_the_open && !(guide.is_way && is_by_opening)
                ? route_from_node(ground, surface, guides_at(ground, surface, guide, cell), point)
                : route_among_barriers(ground, surface, bin, guide, point);
    if (route.cost < kFar || !guide.is_way) break;
    guide = guide_by_field(stage.fields, field_of(people.tag[slot]));
  }
  route.cost += guide.rest;
  if (guide.is_way || stage.ways.chosen == nullptr) return route;
  std::int32_t& chosen = stage.ways.chosen[people.id[slot]];
  if (!has_lost_way && chosen != kInOpening) return route;
  // The field to their goal may lead back through the opening.
  chosen = is_by_opening ? kInOpening : kNoWay;
  if (chosen == kInOpening) {
    route.way = unit_or({people.heading_x[slot], people.heading_y[slot]}, route.way);
  }
  return route;
}

// Each of these needs those before it.
// clang-format off
#include "kernels/stages/bends.inl"
#include "kernels/stages/crowding.inl"
#include "kernels/stages/enclosure.inl"
#include "kernels/stages/desired_direction.inl"
// clang-format on

// The arrays held something else before.
FOOTFALL_INLINE void run_absent(const FindDesiredDirection& stage, int slot) {
  const Intents& intents = stage.intents;
  intents.route_x[slot] = intents.route_y[slot] = intents.cost_to_go[slot] = 0;
  intents.goal[slot] = intents.speed[slot] = intents.agility[slot] = intents.slip[slot] = 0;
  intents.wall_x[slot] = intents.wall_y[slot] = intents.wall_gap[slot] = 0;
  intents.speed_limit[slot] = 0;
  intents.enclosure[slot] = 0;
  intents.bin[slot] = 0;
}

FOOTFALL_INLINE void run_item(const FindDesiredDirection& stage, int slot) {
  if (stage.sorted_keys[slot] < absent_key(stage.grid)) {
    Standing standing;
    look_up(stage, {slot, 1}, standing);
    find_direction(stage, {slot, 1}, standing);
  } else {
    run_absent(stage, slot);
  }
}

}  // namespace footfall::kernels
