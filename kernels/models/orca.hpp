// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011): the parts that
// take one person at a time. orca.inl has the rest.
#pragma once

#include "kernels/models/jams.hpp"

namespace footfall::kernels {

inline constexpr int kOrcaWalls = 6;
inline constexpr int kOrcaNeighbours = 10;
// Those who stand get out of the way at up to this speed (m/s).
inline constexpr float kYieldingSpeed = 0.5F;
// Bodies that overlap part over this time, or over a step if that is longer (s).
inline constexpr float kPartingTime = 0.2F;
// The share by which the preferred velocity wavers, as exact symmetry would be a deadlock.
inline constexpr float kWavering = 0.02F;

// Holds ten people in a crowd of 1.25 per m2 (m).
inline constexpr float kFirstOrcaGuess = 1.6F;

// The velocities v with dot(normal, v) >= least. The normal is a unit vector, or zero.
struct HalfPlane {
  Vec2 normal;
  float least;
};
inline constexpr float kNoLeast = -1e6F;

// One per person. Its odd number of words keeps a GPU's shared memory free of bank conflicts.
// NOLINTBEGIN(modernize-avoid-c-arrays): std::array is host-only
struct OrcaScratch {
  HalfPlane planes[kOrcaWalls + kOrcaNeighbours];
  std::int32_t slots[kOrcaNeighbours];  // by distance
  float wall_gaps[kOrcaWalls + 1];
};
// NOLINTEND(modernize-avoid-c-arrays)

// Walls do not give way, and their planes always allow standing still. Lists the nearest, and
// returns their number.
FOOTFALL_INLINE int list_wall_planes(const Surroundings& around, int slot, OrcaScratch& scratch) {
  // Move keeps the body clear. Without this, an exit against a wall would only ever be approached.
  constexpr float kLeastGap = 0.02F;
  const float horizon = max(around.parameters.orca_wall_horizon, around.dt);
  int count = 0;
  const Bin& bin = bin_under(around, slot);
  for (std::uint32_t item = bin.barriers; item < bin.walls; ++item) {
    const WallContact wall = contact_with(around, slot, item);
    if (wall.gap >= kWallSight) continue;
    int place = count;
    for (; place > 0 && scratch.wall_gaps[place - 1] > wall.gap; --place) {
      scratch.wall_gaps[place] = scratch.wall_gaps[place - 1];
      scratch.planes[place] = scratch.planes[place - 1];
    }
    scratch.wall_gaps[place] = wall.gap;
    scratch.planes[place] = {wall.normal, -max(wall.gap, kLeastGap) / horizon};
    if (count < kOrcaWalls) ++count;
  }
  return count;
}

// What someone's choice of a velocity depends on, beside their planes.
struct OrcaDilemma {
  int walls;
  int neighbours;
  Vec2 preferred;
  float top_speed;
  Hindrance hindrance;
};

FOOTFALL_INLINE OrcaDilemma pose_dilemma(const Surroundings& around, int slot, int neighbours,
                                         OrcaScratch& scratch) {
  const float speed = around.intents.speed[slot];
  const Vec2 route = route_of(around, slot);
  const Vec2 preferred = (route + left_of(route) * (kWavering * noise(around, slot, 1).x)) * speed;
  return {list_wall_planes(around, slot, scratch),
          neighbours,
          preferred,
          speed > 0 ? speed : kYieldingSpeed,
          {}};
}

FOOTFALL_INLINE Encounter meet_in_orca(const Surroundings& around, int slot, int other,
                                       Hindrance& hindrance) {
  // Two who stand need no margin, or a waiting crowd would spread out.
  const bool is_still = around.intents.speed[slot] + around.intents.speed[other] == 0;
  const Encounter encounter =
      meet(around, slot, other, is_still ? 0 : around.parameters.orca_margin);
  hindrance.note(around, slot, other, encounter);
  return encounter;
}

// A cursor like Nearby, over those who were picked.
struct Picked {
  const Surroundings& around;
  const OrcaScratch& scratch;
  int own;
  int count;
  int index = 0;
  int slot = 0;
  Vec2 offset{0, 0};

  FOOTFALL_INLINE bool next() {
    if (index == count) return false;
    slot = scratch.slots[index++];
    offset = position_of(around, slot) - position_of(around, own);
    return true;
  }
  [[nodiscard]] FOOTFALL_INLINE static bool is_in_view() { return true; }
};

FOOTFALL_INLINE void settle_dilemma(const Surroundings& around, int slot,
                                    const OrcaDilemma& dilemma, Vec2 safest,
                                    const OrcaScratch& scratch) {
  const Picked picked{around, scratch, slot, dilemma.neighbours};
  adopt_velocity(around, slot, guarded(around, slot, safest, dilemma.hindrance, picked),
                 dilemma.hindrance);
}

}  // namespace footfall::kernels
