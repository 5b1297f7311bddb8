// How waiting, flights and company change what a person intends.
#pragma once

#include "kernels/stages/deadlock.hpp"
#include "kernels/stages/merges.hpp"
#include "kernels/stages/routes.hpp"

namespace footfall::kernels {

// Riders who stand on an escalator keep to its speed until they all but touch.
inline constexpr float kBeltAgility = 3;
// Beyond it they press on for this far (m), and this hard.
inline constexpr float kRunOff = 6;
inline constexpr float kRunOffAgility = 4;
// What going straight on counts for at first, against their route.
inline constexpr float kRunOffPull = 3;
// Those who wait for their group never quite stop, as the last of it may be queueing behind them.
inline constexpr float kSlowestCompany = 0.3F;
// Someone who makes for a place to wait stops this near to it (m), or once others who stand have
// blocked them for this long (s).
inline constexpr float kNearSpot = 0.3F;
inline constexpr float kSettlingTime = 2;

// Greater for whoever has further to go, in sixteenths of a metre within a leg. The lowest bit says
// whether a crowd holds them up.
FOOTFALL_INLINE std::uint32_t lag_key(const Trip& trip, float cost_to_go, bool is_held_up) {
  return (static_cast<std::uint32_t>(255 - trip.leg % 255) << 24) |
         static_cast<std::uint32_t>(clamp(cost_to_go, 0, 1e6F) * 8) << 1 | (is_held_up ? 1 : 0);
}

FOOTFALL_INLINE bool is_in_plain_view(const Fixtures& fixtures, const Stay& stay, Vec2 from,
                                      Vec2 to) {
  for (int wall = stay.walls.first; wall < stay.walls.end; ++wall) {
    if (crosses(fixtures.stay_walls[wall], from, to)) return false;
  }
  return true;
}

struct Aim {
  Vec2 point;
  float distance;  // to the spot
};

// The spot itself, or the first corner of the shortest way round the walls to it.
FOOTFALL_INLINE Aim aim_for_spot(const Fixtures& fixtures, int spot, Vec2 point) {
  const Stay* stay = fixtures.stays;
  while (stay + 1 < fixtures.stays + (fixtures.first_landing - fixtures.first_waypoint) &&
         spot >= stay->spots.end) {
    ++stay;
  }
  Aim aim{fixtures.spots[spot], length(fixtures.spots[spot] - point)};
  if (spot < stay->spots.first || spot >= stay->spots.end ||
      is_in_plain_view(fixtures, *stay, point, aim.point)) {
    return aim;
  }
  const int turns = stay->turns.end - stay->turns.first;
  const float* detours = fixtures.detours + stay->first_detour + (spot - stay->spots.first) * turns;
  float least = kFar;
  for (int turn = 0; turn < turns; ++turn) {
    const Vec2 corner = fixtures.turns[stay->turns.first + turn];
    const float distance = length(corner - point);
    if (distance < kNearSpot || distance + detours[turn] >= least ||
        !is_in_plain_view(fixtures, *stay, point, corner)) {
      continue;
    }
    least = distance + detours[turn];
    aim = {corner, least};
  }
  return aim;
}

// Those who stopped where they entered a waiting area would keep the rest out of it.
FOOTFALL_INLINE void seek_spot(const FindDesiredDirection& stage, int slot, Trip& trip) {
  const People& people = stage.people;
  const Vec2 point{people.x[slot], people.y[slot]};
  const Aim aim = aim_for_spot(stage.fixtures, trip.spot, point);
  if (stage.step >= people.start_step[slot] || aim.distance < kNearSpot ||
      (people.remedy[slot] == kNoRemedy && people.stall_time[slot] > kSettlingTime)) {
    trip.spot = kNone;
    people.pace[slot] = 1;
    end_stall(people, slot);
    return;
  }
  const Vec2 offset = aim.point - point;
  const Intents& intents = stage.intents;
  const NearestWall wall{{intents.wall_x[slot], intents.wall_y[slot]}, intents.wall_gap[slot]};
  const Vec2 way = glance_off(wall, people.radius[slot], unit_or(offset, {0, 0}), offset);
  intents.route_x[slot] = way.x;
  intents.route_y[slot] = way.y;
  intents.cost_to_go[slot] = length(offset);
  intents.goal[slot] = kSettling;
  intents.speed[slot] = people.free_speed[slot];
}

FOOTFALL_INLINE void take_flight(const FindDesiredDirection& stage, int slot, const Trip& trip,
                                 const Slope& slope) {
  const Intents& intents = stage.intents;
  if (intents.speed[slot] == 0) {
    // A belt carries those who stand, too.
    intents.route_x[slot] = slope.uphill.x * slope.belt_way;
    intents.route_y[slot] = slope.uphill.y * slope.belt_way;
    intents.speed[slot] = slope.belt_speed * slope.cosine;
    return;
  }
  const bool climbs = dot(slope.uphill, {intents.route_x[slot], intents.route_y[slot]}) > 0;
  const float given = climbs ? trip.speed_up : trip.speed_down;
  const float on_stairs = given < 0 ? -given : given * slope.cosine;
  intents.speed[slot] =
      slope.stair_share * on_stairs +
      (slope.walking_share * stage.people.free_speed[slot] + slope.belt_speed) * slope.cosine;
  if (slope.belt_speed > 0) {
    intents.agility[slot] = slope.stair_share > 0 ? 0.5F * kBeltAgility : kBeltAgility;
  } else if (slope.stair_share > 0) {
    intents.agility[slot] = stage.parameters.stair_room;
  }
}

// Those who step off an escalator cannot stop, as more are coming. So they press straight on
// through whoever is in the way.
FOOTFALL_INLINE void clear_escalator(const FindDesiredDirection& stage, int slot) {
  const Intents& intents = stage.intents;
  const Recall& recall = stage.fixtures.recalls[stage.people.id[slot]];
  const float left = 1 - (stage.people.distance[slot] - recall.left_flight_at) * (1 / kRunOff);
  if (recall.left_flight_at == 0 || left <= 0 || intents.speed[slot] == 0) return;
  const Slope& slope = stage.ground.flights[recall.last_flight];
  if (slope.belt_speed == 0) return;
  intents.agility[slot] = kRunOffAgility;
  const Vec2 onwards = slope.uphill * slope.belt_way;
  if (dot(onwards, {intents.wall_x[slot], intents.wall_y[slot]}) < -0.1F) return;
  const Vec2 route{intents.route_x[slot], intents.route_y[slot]};
  const Vec2 way =
      unit_or(route + onwards * (kRunOffPull * left * max(1 + dot(route, onwards), 0)), route);
  intents.route_x[slot] = way.x;
  intents.route_y[slot] = way.y;
}

FOOTFALL_INLINE float speed_in_company(const FindDesiredDirection& stage, int slot,
                                       const Trip& trip) {
  const std::uint32_t last = stage.fixtures.claims[group_claim(stage.fixtures, trip.group)];
  const std::uint32_t own = lag_key(trip, stage.intents.cost_to_go[slot], false);
  // To wait for them in a corridor or at a door would hold up that very crowd.
  const Bin& bin = stage.ground.bins[stage.intents.bin[slot]];
  if ((last & 1) != 0 && bin.walls != bin.joins) return 1;
  const float lead = last > own ? static_cast<float>(last - own) * (1.0F / 16) : 0;
  return clamp(2 - lead / stage.parameters.group_distance, kSlowestCompany, 1);
}

// Once the rest of the slot's intents are written.
FOOTFALL_INLINE void adapt_gait(const FindDesiredDirection& stage, int slot, int flight) {
  Trip& trip = stage.fixtures.trips[stage.people.id[slot]];
  const Intents& intents = stage.intents;
  if (trip.spot != kNone) seek_spot(stage, slot, trip);

  if (flight != kNone) take_flight(stage, slot, trip, stage.ground.flights[flight]);
  if (flight == kNone && stage.people.pace[slot] < kFreePace) clear_escalator(stage, slot);
  // Waiting on a flight would hold up everyone behind.
  if (flight == kNone && trip.group != kNone && intents.goal[slot] >= 0) {
    intents.speed[slot] *= speed_in_company(stage, slot, trip);
  }
}

}  // namespace footfall::kernels
