// The one way out of a deadlock. Steering counts up People::stall_time while someone is blocked
// with nobody to wait for. When their patience is over they take a Remedy, and the time counts
// down.
#pragma once

#include "kernels/stages/routes.hpp"

namespace footfall::kernels {

// They walk on for this long, and their body gives way to the others (s).
inline constexpr float kSqueezeTime = 2;
// Stuck at a wall, they first step away from it for a second, so the remedy takes this long (s).
inline constexpr float kStepAsideTime = kSqueezeTime + 1;

// Two bodies pass through each other where their centres come within this share of their radii.
inline constexpr float kSqueezeShare = 0.5F;

FOOTFALL_INLINE void end_stall(const People& people, int slot) {
  people.remedy[slot] = kNoRemedy;
  people.stall_time[slot] = 0;
}

FOOTFALL_INLINE void set_remedy(const People& people, int slot, float time_left) {
  people.remedy[slot] = time_left > kSqueezeTime ? kSteppingAside
                        : time_left > 0          ? kSqueezing
                                                 : kNoRemedy;
  people.stall_time[slot] = time_left;
}

// Away from the wall, at a different angle each time.
FOOTFALL_INLINE Vec2 way_aside(Vec2 wall_normal, std::uint32_t attempt) {
  return unit_or(wall_normal + left_of(wall_normal) *
                                   (10 * scatter(static_cast<Whole>(attempt * attempt)) - 5),
                 {1, 0});
}

// Never zero. The surface is in the top 16 bits, and x and y follow in 24 each.
inline constexpr float kPlaceUnit = 0.01F;  // m
inline constexpr int kPlaceOrigin = 1 << 23;
FOOTFALL_INLINE Word64 pack_place(int surface, Vec2 point) {
  const auto units = [](float metres) {
    const int from_origin = floor_to_int(metres * (1 / kPlaceUnit)) + kPlaceOrigin;
    return static_cast<Word64>(from_origin);
  };
  return static_cast<Word64>(surface) << 48 | units(point.x) << 24 | units(point.y);
}

// For someone who squeezes. Of two who both do, the lower id counts it.
FOOTFALL_INLINE void note_squeeze(const FindDesiredDirection& stage, int slot) {
  const People& people = stage.people;
  const int surface = surface_of(people.tag[slot]);
  const Vec2 point{people.x[slot], people.y[slot]};
  bool overlaps = false;
  for (int rise = -1; rise <= 1; ++rise) {
    const SlotRange near = slots_near(stage.grid, stage.sorted_keys, stage.row_start,
                                      stage.ground.surfaces[surface], point, rise);
    for (int other = near.first; other < near.end; ++other) {
      const float distance = length(Vec2{people.x[other], people.y[other]} - point);
      if (other == slot ||
          distance > kSqueezeShare * (people.radius[slot] + people.radius[other])) {
        continue;
      }
      overlaps |= people.remedy[other] != kSqueezing || people.id[slot] < people.id[other];
    }
  }
  if (!overlaps) return;
  std::uint16_t& last = stage.fixtures.recalls[people.id[slot]].squeezed_at;
  const bool goes_on = last == static_cast<std::uint16_t>(stage.step - 1);
  last = static_cast<std::uint16_t>(stage.step);
  if (goes_on) return;
  Squeezes& squeezes = *stage.fixtures.squeezes;
  atomic_add(squeezes.count, 1);
  // Those near each other mostly share a word, which leaves the rest for other places.
  const std::uint32_t square =
      mix_bits(floor_to_int(point.x * 0.1F) + surface * 7919, floor_to_int(point.y * 0.1F));
  atomic_max(squeezes.places[square % kSqueezePlaces], pack_place(surface, point));
}

}  // namespace footfall::kernels
