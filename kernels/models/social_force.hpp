// The social force model of Helbing, Farkas and Vicsek (2000), with forces per unit of mass.
//
// Its contacts ring far faster than a step, so the step is semi-implicit: each force is taken at
// the end of the step, to first order. A neighbour is assumed to mirror the person's change of
// velocity, which is the worst case and so keeps any stiffness stable.
#pragma once

#include "kernels/models/jams.hpp"

namespace footfall::kernels {

// The social force ends at this many of its ranges.
inline constexpr float kForceRanges = 6;
// The gap within which people step aside for someone oncoming (m).
inline constexpr float kSidestepGap = 1.4F;
// The time for which the random force holds (s).
inline constexpr float kNoiseTime = 0.5F;

// exp(-x) for x >= 0, as a short series for exp(x / 8), squared three times.
FOOTFALL_INLINE float decay(float x) {
  const float part = x * 0.125F;
  float grown = 1 + part * (1 + part * (0.5F + part * 0.2F));
  grown *= grown;
  grown *= grown;
  return 1 / (grown * grown);
}

// The equations for the change of velocity in one step: a symmetric matrix and its right side.
struct Impulses {
  float xx;
  float xy;
  float yy;
  Vec2 sum;

  FOOTFALL_INLINE void resist(Vec2 axis, float amount) {
    xx += amount * axis.x * axis.x;
    xy += amount * axis.x * axis.y;
    yy += amount * axis.y * axis.y;
  }

  [[nodiscard]] FOOTFALL_INLINE Vec2 change() const {
    // The matrix is at least the identity, whatever rounding says.
    return Vec2{yy * sum.x - xy * sum.y, xx * sum.y - xy * sum.x} * (1 / max(xx * yy - xy * xy, 1));
  }
};

struct Contact {
  Vec2 away;
  float gap;
  Vec2 relative;   // the person's velocity, less the other's
  float strength;  // of the social force at touch
  float movers;    // 2 between people, and 1 at a wall
};

FOOTFALL_INLINE void add_contact(const Surroundings& around, const Contact& contact,
                                 Impulses& impulses) {
  const Parameters& parameters = around.parameters;
  const float dt = around.dt;
  const float overlap = max(-contact.gap, 0);
  const float fall = decay(max(contact.gap, 0) / parameters.force_range);
  const float slope = contact.strength * fall / parameters.force_range;
  // Past touch the exponential goes on as its tangent, and the body's own stiffness joins it.
  const float stiffness = slope + (overlap > 0 ? parameters.force_stiffness : 0);
  const float force = contact.strength * (fall - decay(kForceRanges)) + stiffness * overlap;
  // Bodies that part are not drawn back.
  const float at_end = max(force - stiffness * dt * dot(contact.relative, contact.away), 0);
  impulses.sum = impulses.sum + contact.away * (dt * at_end);
  impulses.resist(contact.away, contact.movers * dt * dt * stiffness);

  const Vec2 along = left_of(contact.away);
  const float friction = parameters.force_friction * overlap * dt;
  impulses.sum = impulses.sum - along * (friction * dot(contact.relative, along));
  impulses.resist(along, contact.movers * friction);
}

// The nearest wall on either hand counts, so that a curve drawn in many pieces repels no more.
FOOTFALL_INLINE void add_walls(const Surroundings& around, int slot, Vec2 velocity,
                               Impulses& impulses) {
  const Vec2 route = route_of(around, slot);
  // It would keep someone slow circling round a place close to a wall, so it ends when they stall.
  if (around.intents.speed[slot] == 0 || around.people.stall_time[slot] != 0) return;
  const float reach = min(kWallSight, kForceRanges * around.parameters.force_range);
  const Bin& bin = bin_under(around, slot);
  for (int hand = -1; hand <= 1; hand += 2) {
    WallContact nearest{{0, 0}, reach};
    for (std::uint32_t item = bin.barriers; item < bin.walls; ++item) {
      const WallContact wall = contact_with(around, slot, item);
      if (wall.gap < nearest.gap && (cross(route, wall.normal) > 0) == (hand > 0)) nearest = wall;
    }
    if (nearest.gap >= reach) continue;
    // A wall ahead only turns people. Else the jambs of a narrow door would stop a lone walker.
    const Vec2 away = nearest.normal - route * min(dot(nearest.normal, route), 0);
    add_contact(around,
                {unit_or(away, {0, 0}), max(nearest.gap, 0), velocity,
                 around.parameters.force_wall_strength * length(away), 1},
                impulses);
  }
}

// From -1 to 1, positive for left, with a bias to the right. The paper has no such force, and its
// counterflow freezes.
FOOTFALL_INLINE float sidestep_from(Vec2 route, Vec2 their_route, Vec2 offset, float bodies) {
  const float ahead = dot(offset, route);
  if (ahead <= 0) return 0;
  const float aside = cross(route, offset) / (2 * bodies) + 0.2F;
  return max(-dot(route, their_route), 0) * max(1 - (length(offset) - bodies) / kSidestepGap, 0) *
         clamp(-5 * aside, -1, 1) * max(1 - abs(aside), 0);
}

FOOTFALL_INLINE void run_item(const SteerSocialForce& stage, int slot) {
  const Surroundings& around = stage.around;
  if (!is_present(around, slot)) return;
  const Parameters& parameters = around.parameters;
  const Vec2 velocity = velocity_of(around, slot);
  const Vec2 route = route_of(around, slot);
  const float speed = around.intents.speed[slot];
  const float relaxation = around.dt / parameters.force_relaxation_time;
  Impulses impulses{1 + relaxation, 0, 1 + relaxation, (route * speed - velocity) * relaxation};
  add_walls(around, slot, velocity, impulses);

  Hindrance hindrance;
  bool is_crowded = false;
  float leftward = 0;
  const float reach = kForceRanges * parameters.force_range;
  for (Nearby other(around, slot, around.sight); other.next();) {
    const float bodies = around.people.radius[slot] + around.people.radius[other.slot];
    const float sidestep = sidestep_from(route, route_of(around, other.slot), other.offset, bodies);
    const bool is_near = length(other.offset) < bodies + max(reach, kBlockingGap);
    if ((sidestep == 0 && !is_near) || !other.is_in_view()) continue;
    leftward += sidestep;
    const Encounter encounter = meet(around, slot, other.slot, 0);
    hindrance.note(around, slot, other.slot, encounter);
    if (encounter.gap() >= reach) continue;
    is_crowded = true;
    // Two who stand feel only each other's bodies, or a waiting crowd would spread out.
    const bool is_still = speed + around.intents.speed[other.slot] == 0;
    const float ahead = 0.5F + 0.5F * dot(route, encounter.towards);
    const float heed = parameters.force_from_behind + (1 - parameters.force_from_behind) * ahead;
    // Someone who squeezes past gives up their personal space along with their size.
    const float strength =
        is_still ? 0 : parameters.force_strength * heed * (encounter.contact / bodies);
    add_contact(around,
                {encounter.towards * -1, encounter.gap(),
                 velocity - velocity_of(around, other.slot), strength, 2},
                impulses);
  }
  impulses.sum = impulses.sum +
                 left_of(route) * (parameters.force_sidestep * clamp(leftward, -1, 1) * around.dt);
  if (is_crowded && speed > 0) {
    impulses.sum =
        impulses.sum + noise(around, slot, kNoiseTime) * (parameters.force_noise * around.dt);
  }
  adopt_velocity(around, slot, velocity + impulses.change(), hindrance);
}

}  // namespace footfall::kernels
