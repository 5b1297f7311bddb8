// The Claim and Operate stages: who gets a door, a lift or a place at a source in this step.
#pragma once

#include "kernels/stages/gait.hpp"
#include "kernels/stages/lifts.hpp"
#include "kernels/stages/openings.hpp"

namespace footfall::kernels {

// Someone appears only this far clear of the others, who are about to take a step (m).
inline constexpr float kAppearingGap = 0.1F;
inline constexpr int kLandingTries = 32;

// A step that passes right through a thin zone enters it too.
FOOTFALL_INLINE bool enters(const Ground& ground, const ExitZone& zone, Vec2 from, Vec2 to) {
  bool inside = false;
  for (int index = zone.first_edge; index < zone.end_edge; ++index) {
    const Edge& edge = ground.zone_edges[index];
    if (crosses(edge, from, to)) return true;
    inside = inside != is_crossed_going_east(edge, to);
  }
  return inside;
}

// The stop whose landing is this item of a bin and holds the point, or kNone.
FOOTFALL_INLINE int landing_under(const Ground& ground, const Fixtures& fixtures,
                                  std::uint32_t item, int body, Vec2 point) {
  const ExitZone& zone = ground.zones[ground.bin_items[item]];
  const bool holds = zone.exit >= fixtures.first_landing && zone.body == body &&
                     enters(ground, zone, point, point);
  return holds ? zone.exit - fixtures.first_landing : kNone;
}

// The spot that someone from a source tries in this step, or kNone.
FOOTFALL_INLINE int spot_to_appear(const Fixtures& fixtures, const Trip& trip, std::uint32_t id,
                                   std::int32_t appear_step, std::int32_t step) {
  return appear_step > step + 1 ? kNone
                                : pick_spot(fixtures, fixtures.sources[trip.source], id, step);
}

// The least gap between the slot's body, were it at the point, and those who are there.
FOOTFALL_INLINE float room_at(const Claim& stage, int slot, Vec2 point) {
  const People& people = stage.people;
  const Surface& surface = stage.ground.surfaces[surface_of(people.tag[slot])];
  float room = kAppearingGap;
  for (int rise = -1; rise <= 1; ++rise) {
    const SlotRange near =
        slots_near(stage.grid, stage.sorted_keys, stage.row_start, surface, point, rise);
    for (int other = near.first; other < near.end; ++other) {
      const float distance = length(Vec2{people.x[other], people.y[other]} - point);
      room = min(room, distance - people.radius[slot] - people.radius[other]);
    }
  }
  return room;
}

// They step out even if the landing is full, as those who fill it may be waiting for them to.
FOOTFALL_INLINE void choose_where_to_alight(const Claim& stage, int slot, int stop) {
  const People& people = stage.people;
  Vec2 best{people.x[slot], people.y[slot]};
  float most = -kFar;
  for (int attempt = 0; attempt < kLandingTries && most < kAppearingGap; ++attempt) {
    const int spot = pick_spot(stage.fixtures, stage.fixtures.landings[stop], people.id[slot],
                               stage.step + attempt);
    if (spot == kNone) break;
    const float room = room_at(stage, slot, stage.fixtures.spots[spot]);
    if (room > most) best = stage.fixtures.spots[spot];
    most = max(most, room);
  }
  people.x[slot] = best.x;
  people.y[slot] = best.y;
}

FOOTFALL_INLINE void claim_entry(const Claim& stage, int slot) {
  const Fixtures& fixtures = stage.fixtures;
  const std::uint32_t id = stage.people.id[slot];
  const Trip& trip = fixtures.trips[id];
  if (trip.is_riding != 0) {
    if (!is_serving(fixtures, trip.lift_stop)) return;
    choose_where_to_alight(stage, slot, trip.lift_stop);
    atomic_max(fixtures.claims[stop_claims(fixtures, trip.lift_stop) + 1],
               turn_key(fixtures, id, stage.step));
  } else if (trip.source != kNone) {
    const int spot = spot_to_appear(fixtures, trip, id, stage.appear_step[id], stage.step);
    // The lowest id has waited longest.
    if (spot != kNone && room_at(stage, slot, fixtures.spots[spot]) >= kAppearingGap) {
      atomic_max(fixtures.claims[spot_claim(fixtures, spot)], ~id);
    }
  }
}

FOOTFALL_INLINE void run_item(const Claim& stage, int slot) {
  const Fixtures& fixtures = stage.fixtures;
  const std::uint32_t key = stage.sorted_keys[slot];
  if (key >= absent_key(stage.grid)) {
    if (key == absent_key(stage.grid) && fixtures.trips != nullptr) claim_entry(stage, slot);
    return;
  }
  if (stage.intents.goal[slot] == kStanding) return;
  const Bin& bin = stage.ground.bins[stage.intents.bin[slot]];
  const bool has_groups = stage.claim_count > group_claim(fixtures, 0);
  const bool is_by_gate =
      fixtures.gate_count > 0 && (bin.measures != bin.end || bin.joins != bin.zones);
  if (!has_groups && !is_by_gate && bin.zones == bin.openings) return;
  const int body = stage.fields.fields[field_of(stage.people.tag[slot])].body;
  const Vec2 point{stage.people.x[slot], stage.people.y[slot]};
  const Vec2 to = point + limited_velocity(stage.intents, {slot, 1}) * stage.dt;
  claim_gates(stage, slot, bin, point, to);
  if (fixtures.gate_count > 0 && bin.joins != bin.zones) {
    const int surface = surface_of(stage.people.tag[slot]);
    const int beyond = surface_after(stage.ground, bin, surface, body, point, to);
    if (beyond != kNone && beyond != surface) {
      claim_gates(stage, slot, bin_at(stage.ground, stage.ground.surfaces[beyond], to), point, to);
    }
  }
  if (fixtures.trips == nullptr || stage.intents.goal[slot] < 0) return;

  const Trip& trip = fixtures.trips[stage.people.id[slot]];
  if (trip.group != kNone) {
    atomic_max(fixtures.claims[group_claim(fixtures, trip.group)],
               lag_key(trip, stage.intents.cost_to_go[slot], stage.people.pace[slot] < kLanePace));
  }
  for (std::uint32_t item = bin.zones; item < bin.openings; ++item) {
    const int stop = landing_under(stage.ground, fixtures, item, body, point);
    if (stop != kNone) claim_ride(stage, slot, stop);
  }
}

FOOTFALL_INLINE void run_item(const Operate& stage, int index) {
  if (index < stage.fixtures.gate_count) {
    operate_gate(stage, index);
  } else {
    operate_car(stage, index - stage.fixtures.gate_count);
  }
}

}  // namespace footfall::kernels
