// The Breathe stage: each person's exposure and doses, and who is overcome.
#pragma once

#include "kernels/stages.hpp"
#include "kernels/stages/air_samples.hpp"

namespace footfall::kernels {

// Up to this exposure (s/m), a puff that fell between two samples would be a large share of it. So
// whoever is in any smoke at all (1/m) samples it at every step.
inline constexpr float kSlightExposure = 25;
inline constexpr float kLeastExtinction = 1e-6F;

// The time since a sample, which is none before the first. It notes this one.
FOOTFALL_INLINE float time_since(const Breathe& stage, std::int32_t& sampled_at) {
  const int steps = sampled_at > 0 ? stage.step + 1 - sampled_at : 0;
  sampled_at = stage.step + 1;
  return static_cast<float>(steps) * stage.dt;
}

// Adds to a dose by the trapezoidal rule, and returns how long ago it reached 1, or less than zero.
FOOTFALL_INLINE float take_in(float& dose, float& last_rate, float rate, float time) {
  const float mean = 0.5F * (last_rate + rate);
  last_rate = rate;
  dose += mean * time;
  return dose >= 1 && mean > 0 ? min((dose - 1) / mean, time) : -1;
}

FOOTFALL_INLINE void breathe_gases(const Breathe& stage, int slot, const Breath& breath) {
  const std::uint32_t id = stage.people.id[slot];
  Dose& dose = stage.fixtures.doses[id];
  const float time = time_since(stage, dose.gases_sampled_at);
  dose.highest_temperature = max(dose.highest_temperature, breath.temperature);
  const float since = max(
      take_in(dose.fed, dose.fed_rate, breath.fed_rate, time),
      take_in(dose.heat, dose.heat_rate, heat_rate_of(breath.temperature - kZeroCelsius), time));
  if (since < 0 || dose.overcome_at > 0) return;

  dose.overcome_at = max(stage.air.time - since, 1e-3F);
  // Helpers move someone whether they are awake or not.
  if ((stage.fixtures.situations[id].facts & kNeedsHelp) != 0) return;
  stage.people.start_step[slot] = kNever;
  stage.fixtures.trips[id].spot = kNone;
}

FOOTFALL_INLINE void run_item(const Breathe& stage, int slot) {
  if (stage.sorted_keys[slot] >= absent_key(stage.grid)) return;
  const People& people = stage.people;
  Dose& dose = stage.fixtures.doses[people.id[slot]];
  Trip& trip = stage.fixtures.trips[people.id[slot]];
  if (!stage.is_for_all && (dose.extinction < kLeastExtinction || trip.exposure > kSlightExposure))
    return;
  const Surface& surface = stage.ground.surfaces[surface_of(people.tag[slot])];
  const Vec2 point{people.x[slot], people.y[slot]};
  const Cell cell = cell_at(stage.ground, surface, point);
  const int tile = tile_of(stage.ground, surface, cell);
  if (tile == kNone) return;

  const float extinction = extinction_at(stage.air, tile, index_in_tile(cell), point);
  const float time = time_since(stage, dose.smoke_sampled_at);
  trip.exposure += 0.5F * (dose.extinction + extinction) * time;
  trip.exposure_time += dose.extinction > kTraceOfSmoke ? time : 0;
  dose.extinction = extinction;
  dose.most_extinction = max(dose.most_extinction, extinction);
  if (stage.takes_gases)
    breathe_gases(stage, slot, breath_at(stage.air, tile, index_in_tile(cell), point));
}

}  // namespace footfall::kernels
