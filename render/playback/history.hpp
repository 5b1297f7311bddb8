// What the plots show: counts over time, and the time per stage.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/run/session/session.hpp"

namespace footfall::render {

// The counts behind the plots. A long run keeps fewer samples a minute, so the size is bounded.
class History {
 public:
  struct Sample {
    double time = 0;  // s
    std::int64_t remaining = 0;
    std::vector<std::int64_t> left_by;  // people, for each exit that there was at the time
  };

  [[nodiscard]] const std::vector<Sample>& samples() const { return samples_; }

  [[nodiscard]] bool is_due(double time) const;
  // Replaces any samples from that time on, as after an undo.
  void add(Sample sample);

  // The index of the last sample up to that time.
  [[nodiscard]] std::size_t sample_at(double time) const;
  [[nodiscard]] std::int64_t left_by(std::size_t exit, std::size_t sample) const;
  // People a second, over the few seconds up to that sample.
  [[nodiscard]] double flow(std::size_t exit, std::size_t sample) const;

 private:
  std::vector<Sample> samples_;
  double interval_ = 1;
};

// The wall time that a step spends in each stage, averaged over the last few simulated seconds:
// routing runs only now and then, and would otherwise flicker.
class StageTimes {
 public:
  // What the stages leave of the whole step is the host's, mostly in the abstract graph.
  void add_step(const std::vector<engine::StageSeconds>& stages, double whole);

  // The slowest first.
  [[nodiscard]] std::vector<engine::StageSeconds> averages() const;

 private:
  void add(const engine::StageSeconds& stage);

  std::vector<engine::StageSeconds> sums_;
  double steps_ = 0;
};

}  // namespace footfall::render
