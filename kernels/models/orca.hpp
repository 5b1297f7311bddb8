#pragma once

#include "kernels/models/half_planes.hpp"
#include "kernels/models/jams.hpp"

// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011).
namespace footfall::kernels {

inline constexpr int kOrcaWalls = 6;
inline constexpr int kOrcaNeighbours = 10;
// Those who stand get out of the way at up to this speed (m/s).
inline constexpr float kYieldingSpeed = 0.5F;
// Bodies that overlap part over this time, or over a step if that is longer (s).
inline constexpr float kPartingTime = 0.2F;
// The share by which the preferred velocity wavers, as exact symmetry would be a deadlock.
inline constexpr float kWavering = 0.02F;

// One per thread. Its odd number of words keeps a GPU's shared memory free of bank conflicts.
// NOLINTBEGIN(modernize-avoid-c-arrays): std::array is host-only
struct OrcaScratch {
  HalfPlane planes[kOrcaWalls + kOrcaNeighbours];
  float gaps[kOrcaWalls + kOrcaNeighbours + 1];
};
// NOLINTEND(modernize-avoid-c-arrays)

// The planes of whatever is nearest, by ascending gap, in a part of the scratch.
struct NearestPlanes {
  OrcaScratch& scratch;
  int first;
  int end;
  int limit;

  [[nodiscard]] FOOTFALL_INLINE bool has_place_for(float gap) const {
    return end < limit || gap < scratch.gaps[end - 1];
  }

  FOOTFALL_INLINE void insert(float gap, HalfPlane plane) {
    if (end < limit) ++end;
    int place = end - 1;
    for (; place > first && scratch.gaps[place - 1] > gap; --place) {
      scratch.gaps[place] = scratch.gaps[place - 1];
      scratch.planes[place] = scratch.planes[place - 1];
    }
    scratch.gaps[place] = gap;
    scratch.planes[place] = plane;
  }
};

// The velocity obstacle is a cone, cut off by a disc at the horizon. Each of the two makes half of
// the least change that takes their relative velocity out of it.
FOOTFALL_INLINE HalfPlane reciprocal_plane(const Encounter& encounter, Vec2 own, Vec2 theirs,
                                           float horizon) {
  const Vec2 relative = own - theirs;
  const Vec2 from_disc = relative - encounter.towards * (encounter.distance / horizon);
  const float size = length(from_disc);
  const float sine = encounter.gap() > 0 ? encounter.contact / encounter.distance : -2;
  if (-dot(from_disc, encounter.towards) >= sine * size) {
    const Vec2 normal = unit_or(from_disc, encounter.towards * -1);
    return {normal, dot(normal, own) + 0.5F * (encounter.contact / horizon - size)};
  }
  const float side = cross(encounter.towards, from_disc) > 0 ? 1.0F : -1.0F;
  const Vec2 normal =
      left_of(encounter.towards) * (side * sqrt(1 - sine * sine)) - encounter.towards * sine;
  return {normal, dot(normal, own) - 0.5F * dot(normal, relative)};
}

// Walls do not give way, and their planes always allow standing still. Returns their number.
FOOTFALL_INLINE int list_wall_planes(const Surroundings& around, int slot, OrcaScratch& scratch) {
  // Move keeps the body clear. Without this, an exit against a wall would only ever be approached.
  constexpr float kLeastGap = 0.02F;
  const float horizon = max(around.parameters.orca_wall_horizon, around.dt);
  NearestPlanes walls{scratch, 0, 0, kOrcaWalls};
  const Bin& bin = bin_under(around, slot);
  for (std::uint32_t item = bin.barriers; item < bin.screens; ++item) {
    const WallContact wall = contact_with(around, slot, item);
    if (wall.gap >= kWallSight || !walls.has_place_for(wall.gap)) continue;
    walls.insert(wall.gap, {wall.normal, -max(wall.gap, kLeastGap) / horizon});
  }
  return walls.end;
}

FOOTFALL_INLINE void steer_orca(const SteerOrca& stage, int slot, OrcaScratch& scratch) {
  const Surroundings& around = stage.around;
  if (!is_present(around, slot)) return;
  const Parameters& parameters = around.parameters;
  const Vec2 velocity = velocity_of(around, slot);
  const int walls = list_wall_planes(around, slot, scratch);
  NearestPlanes nearest{scratch, walls, walls, walls + kOrcaNeighbours};
  Hindrance hindrance;
  for (Nearby other(around, slot, around.sight); other.next();) {
    const float gap = length(other.offset) - around.people.radius[other.slot];
    if (!nearest.has_place_for(gap) || !other.is_in_view()) continue;
    // Two who stand need no margin, or a waiting crowd would spread out.
    const bool is_still = around.intents.speed[slot] + around.intents.speed[other.slot] == 0;
    const Encounter encounter = meet(around, slot, other, is_still ? 0 : parameters.orca_margin);
    hindrance.note(around, slot, other.slot, encounter);
    if (encounter.contact == 0) continue;
    const float horizon = encounter.gap() > 0 ? parameters.orca_horizon : kPartingTime;
    nearest.insert(gap, reciprocal_plane(encounter, velocity, velocity_of(around, other.slot),
                                         max(horizon, around.dt)));
  }
  const float speed = around.intents.speed[slot];
  const Vec2 route = route_of(around, slot);
  const Vec2 preferred = (route + left_of(route) * (kWavering * whim(around, slot, 1).x)) * speed;
  const Vec2 safest = safest_velocity(scratch.planes, walls, nearest.end, preferred,
                                      speed > 0 ? speed : kYieldingSpeed);
  adopt_velocity(around, slot, guarded(around, slot, safest, hindrance), hindrance);
}

}  // namespace footfall::kernels
