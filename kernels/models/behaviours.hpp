// Reynolds' steering behaviours (1999). They bend what a person intends, before any model steers.
#pragma once

#include "kernels/models/surroundings.hpp"
#include "kernels/stages/routes.hpp"
#include "kernels/stages/splats.hpp"

namespace footfall::kernels {

// Lengths, in metres.
inline constexpr float kSoughtDistance = 1;
inline constexpr float kSlowingDistance = 2;
inline constexpr float kPathLookAhead = 1.5F;
inline constexpr float kPathHalfWidth = 0.3F;
inline constexpr float kFollowingDistance = 1;
// Making less of the free speed along the route is being astray.
inline constexpr float kLeastProgress = 0.25F;
// Below this share of their speed people stand, and below this speed (m/s) they count as standing.
inline constexpr float kLeastShare = 0.05F;
inline constexpr float kLeastSpeed = 0.1F;

// The weighted sum of directions, and the share of the free speed that is wanted.
struct Wish {
  Vec2 sum;
  float share = 1;
  bool is_moved = false;
  bool has_planned_path = false;  // by someone who is on the move

  FOOTFALL_INLINE void pull(const Behaviour& behaviour, Vec2 way) {
    sum = sum + way * behaviour.weight;
    is_moved = true;
  }

  FOOTFALL_INLINE void slow(const Behaviour& behaviour, float wanted) {
    share *= 1 + min(behaviour.weight, 1) * (clamp(wanted, 0, 1) - 1);
  }
};

// Whether a point of the person's surface is in range, with a straight walk to it on the lattice.
FOOTFALL_INLINE bool can_walk_to(const Surroundings& around, int slot, Vec2 point, float range) {
  const Ground& ground = around.ground;
  const Vec2 at = position_of(around, slot);
  if (length(point - at) >= range) return false;
  const Surface& surface = ground.surfaces[surface_of(around.people.tag[slot])];
  const int body = body_of(around, slot);
  const Footing from = footing_at(ground, surface, body, at);
  const Footing to = footing_at(ground, surface, body, point);
  if (from.tile == kNone || to.tile == kNone) return false;
  const Cell sign{to.cell.x < from.cell.x ? -1 : 1, to.cell.y < from.cell.y ? -1 : 1};
  const Cell span{(to.cell.x - from.cell.x) * sign.x, (to.cell.y - from.cell.y) * sign.y};
  Cell cell = from.cell;
  for (int lean = span.x - span.y, left = span.x + span.y; left > 0; --left) {
    const int direction = lean > 0 ? (sign.x > 0 ? kEast : kWest) : (sign.y > 0 ? kNorth : kSouth);
    if (!is_linked(ground, surface, body, cell, direction)) return false;
    cell = {cell.x + step_x(direction), cell.y + step_y(direction)};
    lean += lean > 0 ? -2 * span.y : 2 * span.x;
  }
  return true;
}

FOOTFALL_INLINE bool is_on_surface_of(const Surroundings& around, int slot,
                                      const Behaviour& behaviour) {
  return behaviour.weight > 0 && behaviour.surface == surface_of(around.people.tag[slot]);
}

FOOTFALL_INLINE bool feels(const Surroundings& around, int slot, const Behaviour& behaviour) {
  return is_on_surface_of(around, slot, behaviour) &&
         can_walk_to(around, slot, behaviour.point, behaviour.range);
}

FOOTFALL_INLINE void heed_points(const Surroundings& around, int slot,
                                 const Behaviours& own_behaviours, BehaviourState& behaviour_states,
                                 Wish& wish) {
  const Vec2 at = position_of(around, slot);
  if (behaviour_states.has_sought == 0 && feels(around, slot, own_behaviours.seek)) {
    const Vec2 offset = own_behaviours.seek.point - at;
    if (length(offset) < kSoughtDistance) behaviour_states.has_sought = 1;
    wish.pull(own_behaviours.seek, unit_or(offset, {0, 0}));
  }
  if (feels(around, slot, own_behaviours.flee)) {
    const Vec2 offset = at - own_behaviours.flee.point;
    const Vec2 aside = left_of(route_of(around, slot));
    // Those who meet it head on need a side to pass it on.
    const Vec2 away = unit_or(offset, aside) + aside * (dot(offset, aside) > 0 ? 0.2F : -0.2F);
    wish.pull(own_behaviours.flee, away * (1 - length(offset) / own_behaviours.flee.range));
  }
  if (feels(around, slot, own_behaviours.arrive)) {
    const Vec2 offset = own_behaviours.arrive.point - at;
    const float gap = length(offset) - around.people.radius[slot];
    // Those who cannot get nearer for the others have arrived too.
    const bool is_there = gap < 0.1F * kSlowingDistance ||
                          (gap < 2 * kSlowingDistance && around.people.pace[slot] < 0.3F);
    if (is_there && own_behaviours.arrive.weight > 1) behaviour_states.has_arrived = 1;
    wish.pull(own_behaviours.arrive, unit_or(offset, {0, 0}));
    wish.slow(own_behaviours.arrive, max(gap / kSlowingDistance, 0.3F));
  }
}

// The corner that ends the nearest stretch.
FOOTFALL_INLINE int nearest_stretch(const Vec2* corners, int count, Vec2 at) {
  int nearest = 1;
  float least = kFar;
  for (int corner = 1; corner < count; ++corner) {
    const float distance = length(offset_from({corners[corner - 1], corners[corner]}, at));
    if (distance < least) nearest = corner;
    least = min(least, distance);
  }
  return nearest;
}

FOOTFALL_INLINE void heed_path(const Behave& stage, int slot, const Behaviours& own_behaviours,
                               BehaviourState& behaviour_states, Wish& wish) {
  const Surroundings& around = stage.around;
  const Vec2* corners = stage.corners + own_behaviours.first_corner;
  const int count = own_behaviours.end_corner - own_behaviours.first_corner;
  if (behaviour_states.next_corner >= count || !is_on_surface_of(around, slot, own_behaviours.path))
    return;
  const Vec2 at = position_of(around, slot);
  int next = behaviour_states.next_corner > 0 ? behaviour_states.next_corner
                                              : nearest_stretch(corners, count, at);
  for (; next < count; ++next) {
    const Vec2 along = unit_or(corners[next] - corners[next - 1], {0, 0});
    const float left = dot(corners[next] - at, along);
    const bool is_done = left < kSoughtDistance && length(corners[next] - at) < kSoughtDistance;
    if (is_done || (left < 0 && next + 1 < count)) continue;
    const float back = clamp(left - kPathLookAhead, 0, length(corners[next] - corners[next - 1]));
    const Vec2 aim = corners[next] - along * back;
    if (!can_walk_to(around, slot, aim, own_behaviours.path.range)) return;
    const float aside = clamp(cross(along, at - aim), -kPathHalfWidth, kPathHalfWidth);
    wish.pull(own_behaviours.path, unit_or(aim + left_of(along) * aside - at, {0, 0}));
    break;
  }
  behaviour_states.next_corner = next;
}

FOOTFALL_INLINE void heed_leader(const Surroundings& around, int slot,
                                 const Behaviours& own_behaviours, Wish& wish) {
  const Vec2 at = position_of(around, slot);
  const Motion* leader = nullptr;
  float distance = own_behaviours.leader.range;
  for (int id = own_behaviours.first_leader; id < own_behaviours.end_leader; ++id) {
    const Motion& motion = around.motions[id];
    if (motion.step != around.step || motion.surface != surface_of(around.people.tag[slot]) ||
        length(motion.position - at) >= distance) {
      continue;
    }
    leader = &motion;
    distance = length(motion.position - at);
  }
  if (leader == nullptr || !can_walk_to(around, slot, leader->position, kFar)) return;
  const float speed = length(leader->velocity);
  wish.has_planned_path = speed > kLeastSpeed;
  const Vec2 way = wish.has_planned_path ? leader->velocity * (1 / speed) : Vec2{0, 0};
  const Vec2 offset = at - leader->position;
  if (dot(offset, way) > 0 && distance < 2 * kFollowingDistance) {
    // They let the leader by.
    const float aside = cross(way, offset);
    wish.pull(own_behaviours.leader, left_of(way) * (aside > 0 ? 1.0F : -1.0F));
    wish.slow(own_behaviours.leader, 1 - abs(aside) / kFollowingDistance);
    return;
  }
  wish.pull(own_behaviours.leader, unit_or(way * (-0.5F * kFollowingDistance) - offset, way));
  wish.slow(own_behaviours.leader, speed / around.intents.speed[slot] +
                                       (distance - kFollowingDistance) / kSlowingDistance);
}

// Separation is from anyone; cohesion and alignment are with the person's own crowd.
FOOTFALL_INLINE void heed_flock(const Behave& stage, int slot, const Behaviours& own_behaviours,
                                Wish& wish) {
  const Surroundings& around = stage.around;
  const float range = max(own_behaviours.separation.range,
                          max(own_behaviours.cohesion.range, own_behaviours.alignment.range));
  if (range == 0) return;
  const int crowd = stage.crowds[around.people.id[slot]];
  Vec2 apart{0, 0};
  Vec2 offsets{0, 0};
  Vec2 headings{0, 0};
  float mates = 0;
  float movers = 0;
  for (Nearby other(around, slot, range); other.next();) {
    if (!other.is_in_view()) continue;
    const float distance = length(other.offset);
    if (distance < own_behaviours.separation.range) {
      apart = apart - direction_to(around, slot, other.slot) *
                          (1 - distance / own_behaviours.separation.range);
    }
    if (stage.crowds[around.people.id[other.slot]] != crowd) continue;
    if (distance < own_behaviours.cohesion.range) {
      offsets = offsets + other.offset;
      mates += 1;
    }
    const Vec2 velocity = velocity_of(around, other.slot);
    if (distance < own_behaviours.alignment.range && length(velocity) > kLeastSpeed) {
      headings = headings + unit_or(velocity, {0, 0});
      movers += 1;
    }
  }
  if (dot(apart, apart) > 0) wish.pull(own_behaviours.separation, at_most(apart, 1));
  if (mates > 0)
    wish.pull(own_behaviours.cohesion, offsets * (1 / (mates * own_behaviours.cohesion.range)));
  if (movers > 0) wish.pull(own_behaviours.alignment, headings * (1 / movers));
}

FOOTFALL_INLINE void run_item(const Behave& stage, int slot) {
  const Surroundings& around = stage.around;
  if (!is_present(around, slot)) return;
  const Intents& intents = around.intents;
  const std::uint32_t id = around.people.id[slot];
  const Behaviours& own_behaviours = stage.behaviours[stage.crowds[id]];
  BehaviourState& behaviour_states = stage.behaviour_states[id];
  if (behaviour_states.time_astray >= own_behaviours.persistence || intents.goal[slot] < 0 ||
      around.people.remedy[slot] != kNoRemedy ||
      around.ground.surfaces[surface_of(around.people.tag[slot])].flight != kNone) {
    return;
  }
  const Vec2 route = route_of(around, slot);
  Wish wish{route};
  if (behaviour_states.has_arrived == 0) {
    heed_points(around, slot, own_behaviours, behaviour_states, wish);
    heed_path(stage, slot, own_behaviours, behaviour_states, wish);
    heed_leader(around, slot, own_behaviours, wish);
    heed_flock(stage, slot, own_behaviours, wish);
    if (!wish.is_moved) return;
  }

  const float share = wish.share * min(length(wish.sum), 1);
  const bool stands = behaviour_states.has_arrived != 0 || share < kLeastShare;
  const NearestWall wall{{intents.wall_x[slot], intents.wall_y[slot]}, intents.wall_gap[slot]};
  Vec2 way = unit_or(wish.sum, route);
  if (wall.gap != kNoWall) way = glance_off(wall, around.people.radius[slot], way, route);
  if (stands) way = {0, 0};
  if (share * dot(way, route) < kLeastProgress && !wish.has_planned_path)
    behaviour_states.time_astray += around.dt;
  intents.route_x[slot] = way.x;
  intents.route_y[slot] = way.y;
  intents.speed[slot] *= stands ? 0 : share;
  if (stands) around.people.pace[slot] = 1;
  // The cost to go no longer says who is in front, so they leave the queue for a goal of their own.
  if (dot(way, route) < 0.5F) {
    intents.goal[slot] = kSettling - static_cast<float>((1 + id % 4096) * kGoalStride);
  }
}

}  // namespace footfall::kernels
