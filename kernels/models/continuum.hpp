// A person's step in Continuum Crowds (Treuille, Cooper and Popovic, 2006). Their direction is the
// field's, which has already weighed the crowd.
#pragma once

#include "kernels/models/jams.hpp"
#include "kernels/models/velocity_field.hpp"

namespace footfall::kernels {

// The minimum distance is restored over this time, or over two steps if that is longer (s).
inline constexpr float kSpacingTime = 0.2F;

// The sum that SplatVelocities makes, taken afresh at the point ahead and without the person's own.
FOOTFALL_INLINE float speed_in_crowd(const Surroundings& around, int slot) {
  const float speed = around.intents.speed[slot];
  if (speed == 0) return 0;
  const Vec2 route = route_of(around, slot);
  float density = 0;
  float flux = 0;
  for (Nearby other(around, slot, kVelocityRadius + kLookAhead); other.next();) {
    const float part =
        density_at(other.offset - route * kLookAhead, around.people.radius[other.slot]);
    if (part == 0 || !other.is_in_view()) continue;
    density += part;
    flux += part * dot(velocity_of(around, other.slot), route);
  }
  return speed * share_of_speed(around.parameters, density / around.intents.agility[slot],
                                flux / (max(density, 1e-6F) * speed));
}

FOOTFALL_INLINE void run_item(const SteerContinuum& stage, int slot) {
  const Surroundings& around = stage.around;
  if (!is_present(around, slot)) return;
  const float speed = around.intents.speed[slot];
  const float time = max(kSpacingTime, 2 * around.dt);
  Vec2 velocity = route_of(around, slot) * speed_in_crowd(around, slot);
  Vec2 push{0, 0};
  Hindrance hindrance;
  for (Nearby other(around, slot, around.sight); other.next();) {
    const float bodies = around.people.radius[slot] + around.people.radius[other.slot];
    const float margin =
        speed + around.intents.speed[other.slot] > 0 ? around.parameters.continuum_margin : 0;
    const float reach = bodies + margin + max(speed * time, kBlockingGap);
    if (length(other.offset) > reach || !other.is_in_view()) continue;
    const Encounter encounter = meet(around, slot, other.slot, margin);
    hindrance.note(around, slot, other.slot, encounter);
    if (encounter.contact == 0) continue;
    push = push + encounter.towards * (min(encounter.gap(), 0) * 0.5F / time);
    // Nobody walks into someone who may go first, or a queue would press ever closer.
    if (encounter.shares_queue && !encounter.is_led) continue;
    const float allowed = max(encounter.gap(), 0) / time +
                          max(dot(velocity_of(around, other.slot), encounter.towards), 0);
    const float excess = max(dot(velocity, encounter.towards) - allowed, 0);
    velocity = velocity - encounter.towards * excess;
    if (encounter.shares_queue) continue;
    // The field is too coarse to lead round one person, so they slide past, head on to the right.
    // So do all who are blocked, which turns a knot of them into a roundabout.
    const bool passes_left = cross(route_of(around, slot), encounter.towards) < -0.2F &&
                             around.people.stall_time[slot] == 0;
    velocity = velocity + left_of(encounter.towards) * (passes_left ? excess : -excess);
  }
  velocity = guarded(around, slot, at_most(velocity, speed) + push, hindrance,
                     Nearby(around, slot, around.sight));
  adopt_velocity(around, slot, velocity, hindrance);
}

}  // namespace footfall::kernels
