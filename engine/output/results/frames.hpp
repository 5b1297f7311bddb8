#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/simulation/outcome.hpp"

namespace footfall::engine {

// Turns steps into frames. Frame k shows time k / fps, which may fall between two steps.
class FrameSampler {
 public:
  using ReadPoses = std::function<std::vector<Pose>()>;  // by ascending person
  using TakeFrame = std::function<void(std::int64_t frame, std::span<const Pose> poses)>;

  FrameSampler(double dt, double fps) : steps_per_frame_(1 / (dt * fps)) {}

  // Call for step 0, the start, and after every step. Poses are read only if a frame needs them.
  void sample(std::int64_t step, const ReadPoses& read_poses, const TakeFrame& take_frame);

  // How many frames fall at or before a step that has been sampled.
  [[nodiscard]] std::int64_t frames_until(std::int64_t step) const;

 private:
  [[nodiscard]] double step_of(std::int64_t frame) const;

  double steps_per_frame_;
  std::int64_t next_frame_ = 0;
  std::vector<Pose> previous_;
};

}  // namespace footfall::engine
