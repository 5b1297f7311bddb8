// The moments of a journey, as Move meets them: appearing, a lift, and a waypoint.
#pragma once

#include "kernels/stages/claim.hpp"

namespace footfall::kernels {

FOOTFALL_INLINE void start_next_leg(const Move& stage, int slot, int waypoint) {
  const Fixtures& fixtures = stage.fixtures;
  const std::uint32_t id = stage.people.id[slot];
  Trip& trip = fixtures.trips[id];
  // A lap may lead through one opening only.
  fixtures.recalls[id].last_opening = 0;
  if (leg_of(fixtures, id).ends_lap != 0 && trip.laps_left != 1) {
    trip.leg = 0;
    if (trip.laps_left > 1) --trip.laps_left;
  } else {
    ++trip.leg;
  }
  stage.people.tag[slot] = make_tag(surface_of(stage.people.tag[slot]), leg_of(fixtures, id).field);

  const Stay& stay = fixtures.stays[waypoint];
  std::int64_t leaves = std::int64_t{stage.step} + 1 +
                        fixtures.draws[stay.first_draw + mix(fixtures, id, stage.step) % kDraws];
  if (leaves <= stay.until) {
    leaves = stay.until;
  } else if (stay.every > 0) {
    const auto late = static_cast<std::uint32_t>(leaves - stay.until);
    leaves += stay.every - 1 - (late - 1) % stay.every;
  }
  if (leaves == stage.step + 1) return;
  stage.people.start_step[slot] = static_cast<std::int32_t>(leaves < kNever ? leaves : kNever - 1);
  stage.people.pace[slot] = 1;
  trip.spot = pick_spot(fixtures, stay.spots, id, stage.step);
}

FOOTFALL_INLINE void take_shelter(const Move& stage, int slot, int refuge) {
  const Fixtures& fixtures = stage.fixtures;
  const std::uint32_t id = stage.people.id[slot];
  fixtures.situations[id].sheltered_at = stage.step + 1;
  fixtures.situations[id].refuge = refuge;
  fixtures.trips[id].spot = pick_spot(fixtures, fixtures.stays[refuge].spots, id, stage.step);
  stage.people.start_step[slot] = kNever;
  stage.people.pace[slot] = 1;
}

// Helpers wait for their team's next order. At an exit they do so outside, and out of the way.
FOOTFALL_INLINE void end_errand(const Move& stage, int slot, int destination) {
  stage.people.start_step[slot] = kNever;
  if (destination >= 0 && destination < stage.fixtures.first_waypoint) {
    stage.keys[slot] = absent_key(stage.grid);
  }
}

// Whether someone who is out of the scene comes into it with this step.
FOOTFALL_INLINE bool comes_in(const Move& stage, int slot) {
  const Fixtures& fixtures = stage.fixtures;
  const People& people = stage.people;
  const std::uint32_t id = people.id[slot];
  std::int32_t& appear_step = stage.appear_step[id];
  if (fixtures.trips == nullptr) return appear_step <= stage.step + 1;
  Trip& trip = fixtures.trips[id];
  if (trip.is_riding != 0) return alights(stage, slot, trip);
  if (people.start_step[slot] == kNever && (facts_of(fixtures, id) & kIsOnDuty) != 0) return false;
  if (trip.source == kNone) return appear_step <= stage.step + 1;

  const int spot = spot_to_appear(fixtures, trip, id, appear_step, stage.step);
  if (spot == kNone || fixtures.claims[spot_claim(fixtures, spot)] != ~id) return false;
  people.x[slot] = fixtures.spots[spot].x;
  people.y[slot] = fixtures.spots[spot].y;
  const std::int64_t start = std::int64_t{people.start_step[slot]} + stage.step + 1 - appear_step;
  people.start_step[slot] = static_cast<std::int32_t>(start < kNever ? start : kNever - 1);
  appear_step = stage.step + 1;
  trip.source = kNone;
  return true;
}

FOOTFALL_INLINE bool takes_lift(const Move& stage, int slot, const Bin& bin, int body, Vec2 point) {
  for (std::uint32_t item = bin.zones; item < bin.openings; ++item) {
    const int stop = landing_under(stage.ground, stage.fixtures, item, body, point);
    if (stop != kNone && boards(stage, slot, stop)) return true;
  }
  return false;
}

}  // namespace footfall::kernels
