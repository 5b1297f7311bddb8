// Samples lie at fixed frames, so a dose does not depend on the way that a replay came to its time.

#include "engine/run/session/recorded_doses.hpp"

#include <algorithm>

#include "kernels/stages/air_samples.hpp"

namespace footfall::engine {
namespace {

constexpr double kSecondsBetweenSamples = 0.5;
// A tally is kept after so many samples, and after one more for each so many people.
constexpr std::int64_t kSamplesBetweenKept = 60;
constexpr std::int64_t kPeoplePerFurtherSample = 200;

float heat_rate_in(const AirSample& air) {
  return kernels::heat_rate_of(air.temperature.value_or(0));
}

}  // namespace

RecordedDoses::RecordedDoses(AirView air, std::size_t people, double fps,
                             std::function<Places(std::int64_t)> places_at)
    : air_(std::move(air)),
      fps_(fps),
      places_at_(std::move(places_at)),
      stride_(static_cast<std::int64_t>(std::clamp(kSecondsBetweenSamples * fps, 1.0, 1e6))),
      keeps_every_(stride_ * (kSamplesBetweenKept +
                              static_cast<std::int64_t>(people) / kPeoplePerFurtherSample)) {
  latest_.fates.resize(people);
  latest_.breaths.resize(people);
}

// By the trapezoidal rule. Someone who has come or gone since the last sample gets half.
void RecordedDoses::go_on(Tally& tally, std::int64_t frame) const {
  const Places places = places_at_(frame);
  const std::vector<AirSample> samples =
      air_.sample(places.points, static_cast<double>(frame) / fps_);
  const auto half = static_cast<float>(0.5 * static_cast<double>(frame - tally.frame) / fps_);
  const auto breathe = [&](Fate& fate, const AirSample& air) {
    fate.exposure += half * air.extinction;
    fate.dose.fed += half * air.fed_rate;
    fate.dose.heat += half * heat_rate_in(air);
  };
  for (std::size_t person = 0; person < tally.fates.size(); ++person) {
    if (const auto last = std::exchange(tally.breaths[person], {}))
      breathe(tally.fates[person], *last);
  }
  for (std::size_t index = 0; index < samples.size(); ++index) {
    const AirSample& air = samples[index];
    Fate& fate = tally.fates[places.people[index]];
    breathe(fate, air);
    fate.dose.least_visibility =
        std::min(fate.dose.least_visibility, visibility_in(air.extinction, air_.limits));
    fate.dose.highest_temperature = std::max(fate.dose.highest_temperature, air.temperature);
    tally.breaths[places.people[index]] = air;
  }
  tally.frame = frame;
}

std::vector<Fate> RecordedDoses::up_to(std::int64_t frame) {
  if (kept_.empty()) {
    go_on(latest_, 0);
    kept_.push_back(latest_);
  }
  const Tally& nearest = kept_[std::min<std::size_t>(frame / keeps_every_, kept_.size() - 1)];
  if (latest_.frame > frame || latest_.frame < nearest.frame) latest_ = nearest;
  while (latest_.frame + stride_ <= frame) {
    go_on(latest_, latest_.frame + stride_);
    if (latest_.frame == std::ssize(kept_) * keeps_every_) kept_.push_back(latest_);
  }
  Tally now = latest_;
  if (now.frame < frame) go_on(now, frame);
  return std::move(now.fates);
}

}  // namespace footfall::engine
