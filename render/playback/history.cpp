// Keeps the samples and averages behind the plots.
#include "render/playback/history.hpp"

#include <algorithm>
#include <utility>

namespace footfall::render {
namespace {

constexpr std::size_t kMostSamples = 512;
constexpr std::size_t kFlowSamples = 10;

}  // namespace

bool History::is_due(double time) const {
  return samples_.empty() || time - samples_.back().time >= interval_ * 0.999;
}

void History::add(Sample sample) {
  while (!samples_.empty() && samples_.back().time >= sample.time) samples_.pop_back();
  if (samples_.empty()) interval_ = 1;
  if (samples_.size() == kMostSamples) {
    for (std::size_t i = 1; i < kMostSamples / 2; ++i) samples_[i] = std::move(samples_[2 * i]);
    samples_.resize(kMostSamples / 2);
    interval_ = samples_.back().time / static_cast<double>(samples_.size() - 1);
  }
  samples_.push_back(std::move(sample));
}

std::size_t History::sample_at(double time) const {
  const auto after =
      std::partition_point(samples_.begin(), samples_.end(),
                           [time](const Sample& sample) { return sample.time <= time + 1e-6; });
  return after == samples_.begin() ? 0 : after - samples_.begin() - 1;
}

std::int64_t History::left_by(std::size_t exit, std::size_t sample) const {
  const std::vector<std::int64_t>& counts = samples_[sample].left_by;
  return exit < counts.size() ? counts[exit] : 0;
}

double History::flow(std::size_t exit, std::size_t sample) const {
  if (sample == 0) return 0;
  const std::size_t earlier = sample - std::min(sample, kFlowSamples);
  return static_cast<double>(left_by(exit, sample) - left_by(exit, earlier)) /
         (samples_[sample].time - samples_[earlier].time);
}

void StageTimes::add(const engine::StageSeconds& stage) {
  for (engine::StageSeconds& sum : sums_) {
    if (sum.name != stage.name) continue;
    sum.seconds += stage.seconds;
    return;
  }
  sums_.push_back(stage);
}

void StageTimes::add_step(const std::vector<engine::StageSeconds>& stages, double whole) {
  constexpr double kKeptAStep = 0.98;
  steps_ = steps_ * kKeptAStep + 1;
  for (engine::StageSeconds& sum : sums_) sum.seconds *= kKeptAStep;
  for (const engine::StageSeconds& stage : stages) {
    add(stage);
    whole -= stage.seconds;
  }
  add({"host", std::max(whole, 0.0)});
}

std::vector<engine::StageSeconds> StageTimes::averages() const {
  std::vector<engine::StageSeconds> stages = sums_;
  for (engine::StageSeconds& stage : stages) stage.seconds /= steps_;
  std::sort(stages.begin(), stages.end(),
            [](const auto& a, const auto& b) { return a.seconds > b.seconds; });
  return stages;
}

}  // namespace footfall::render
