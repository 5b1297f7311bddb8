// What the models other than headway add to their papers so that no jam lasts for ever: whoever is
// blocked with nobody to wait for starts to squeeze past.
#pragma once

#include "kernels/models/surroundings.hpp"
#include "kernels/stages/desired_direction.hpp"

namespace footfall::kernels {

inline constexpr float kBlockedPace = 0.15F;
// Someone ahead is in the way within this gap (m).
inline constexpr float kBlockingGap = 0.35F;
// The share of their distance at touch that a guarded step leaves between two people.
inline constexpr float kHardCore = 0.7F;
inline constexpr int kGuardRounds = 3;
// The time over which the drawn heading follows the velocity (s).
inline constexpr float kFacingTime = 0.3F;

// A person and one neighbour. Both come to the same `contact`.
struct Encounter {
  Vec2 towards;
  float distance;
  float contact;  // the distance at which they touch
  bool shares_queue;
  bool is_led;  // the neighbour has less far to go

  [[nodiscard]] FOOTFALL_INLINE float gap() const { return distance - contact; }
  [[nodiscard]] FOOTFALL_INLINE float room() const { return distance - kHardCore * contact; }
};

// `margin` is room that the model keeps between bodies, and that squeezing gives up too.
FOOTFALL_INLINE Encounter meet(const Surroundings& around, int own, int other, float margin) {
  const Intents& intents = around.intents;
  const bool is_alike = dot(route_of(around, own), route_of(around, other)) > -0.5F;
  const bool shares_queue =
      abs(intents.goal[own] - intents.goal[other]) < (is_alike ? 0.5F * kGoalStride : 0.5F);
  const bool is_led = intents.cost_to_go[other] < intents.cost_to_go[own];
  const float slip = shares_queue ? intents.slip[is_led ? other : own]
                                  : max(intents.slip[own], intents.slip[other]);
  const float bodies = around.people.radius[own] + around.people.radius[other];
  const Vec2 offset = position_of(around, other) - position_of(around, own);
  return {direction_to(around, own, other), length(offset),
          (bodies + margin) * max(1 - slip / bodies, 0), shares_queue, is_led};
}

struct Hindrance {
  bool waits_turn = false;
  bool is_opposed = false;
  float least_room = kFar;

  // By their true sizes, so that it stays so while they squeeze past.
  FOOTFALL_INLINE void note(const Surroundings& around, int own, int other,
                            const Encounter& encounter) {
    least_room = min(least_room, encounter.room());
    const float gap = encounter.distance - around.people.radius[own] - around.people.radius[other];
    if (gap > kBlockingGap) return;
    const Vec2 route = route_of(around, own);
    if (encounter.shares_queue) {
      waits_turn |= encounter.is_led;
    } else if (dot(encounter.towards, route) > 0.3F) {
      is_opposed |= dot(route, route_of(around, other)) < 0.5F;
      waits_turn |= dot(encounter.towards, route_of(around, other)) > 0.3F;
    }
  }
};

// Turns aside a step that would take two bodies deep into each other, as a crush or a long step
// can. Each of the two has half of the room between them, or all of it if the other is moving off.
template <typename Cursor>
FOOTFALL_INLINE Vec2 guarded(const Surroundings& around, int slot, Vec2 velocity,
                             const Hindrance& hindrance, const Cursor& others) {
  const Vec2 wall{around.intents.wall_x[slot], around.intents.wall_y[slot]};
  const float to_wall = max(around.intents.wall_gap[slot], 0) / around.dt;
  bool is_clear = 2 * length(velocity) * around.dt <= hindrance.least_room;
  // Turning from one person may lead into another, as may the slide along a wall that Move makes.
  for (int round = 0; round < kGuardRounds && !is_clear; ++round) {
    velocity = velocity - wall * min(dot(velocity, wall) + to_wall, 0);
    is_clear = true;
    for (Cursor other = others; other.next();) {
      const float bodies = around.people.radius[slot] + around.people.radius[other.slot];
      const float reach = kHardCore * bodies + 2 * length(velocity) * around.dt;
      if (dot(other.offset, other.offset) > reach * reach || dot(velocity, other.offset) <= 0)
        continue;
      const Encounter encounter = meet(around, slot, other.slot, 0);
      const float half = max(encounter.room(), 0) * (0.5F / around.dt);
      const float retreat = clamp(dot(velocity_of(around, other.slot), encounter.towards), 0, half);
      const float excess = dot(velocity, encounter.towards) - half - retreat;
      if (encounter.contact == 0 || excess < 1e-3F || !other.is_in_view()) continue;
      velocity = velocity - encounter.towards * excess;
      is_clear = false;
    }
  }
  return velocity;
}

// See deadlock.hpp.
FOOTFALL_INLINE void update_stall(const Surroundings& around, int slot,
                                  const Hindrance& hindrance) {
  const People& people = around.people;
  const float time = people.stall_time[slot];
  const bool is_blocked = around.intents.speed[slot] > 0 && people.pace[slot] < kBlockedPace &&
                          (hindrance.is_opposed || !hindrance.waits_turn);
  if (people.remedy[slot] != kNoRemedy) {
    const bool goes_on = people.remedy[slot] == kSqueezing && hindrance.is_opposed && is_blocked;
    if (!goes_on) set_remedy(people, slot, max(time - around.dt, 0));
  } else if (!is_blocked || time < around.parameters.patience + 1) {
    people.stall_time[slot] = is_blocked ? time + around.dt : max(time - around.dt, 0);
  } else {
    const bool is_at_wall = !hindrance.is_opposed && around.intents.wall_gap[slot] < 0.1F;
    set_remedy(people, slot, is_at_wall ? kStepAsideTime : kSqueezeTime);
  }
}

// Rounds to about a millionth, so that nothing decays into slow denormal numbers.
FOOTFALL_INLINE Vec2 rounded_off(Vec2 vector) {
  return {(vector.x + 16) - 16, (vector.y + 16) - 16};
}

// Writes all that Steer does.
FOOTFALL_INLINE void adopt_velocity(const Surroundings& around, int slot, Vec2 velocity,
                                    const Hindrance& hindrance) {
  const People& people = around.people;
  const float speed = around.intents.speed[slot];
  velocity = rounded_off(at_most(velocity, max(speed, kFastestPush)));
  around.intents.velocity_x[slot] = velocity.x;
  around.intents.velocity_y[slot] = velocity.y;
  if (speed > 0) {
    // Someone who is pushed about still faces their route. FindDesiredDirection reads a wanderer's
    // way from here.
    const Vec2 route = route_of(around, slot);
    const Vec2 before{people.heading_x[slot], people.heading_y[slot]};
    const Vec2 wish = unit_or(velocity + route * (0.3F * speed), route);
    const Vec2 heading =
        people.remedy[slot] == kSteppingAside
            ? route
            : rounded_off(before + (wish - before) * (around.dt / (around.dt + kFacingTime)));
    people.heading_x[slot] = heading.x;
    people.heading_y[slot] = heading.y;
  }
  update_stall(around, slot, hindrance);
}

// From -1 to 1 in each direction, and another value for each person and `period` (s).
FOOTFALL_INLINE Vec2 noise(const Surroundings& around, int slot, float period) {
  const auto turn =
      static_cast<std::uint32_t>(static_cast<float>(around.step) * around.dt / period);
  const std::uint32_t bits = mix_bits(around.people.id[slot] + around.salt, turn);
  return Vec2{static_cast<float>(bits >> 16), static_cast<float>(bits & 0xFFFF)} * (1.0F / 32768) -
         Vec2{1, 1};
}

}  // namespace footfall::kernels
