#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "engine/results/frames.hpp"
#include "engine/results/trajectory_file.hpp"
#include "engine/scene/scene.hpp"

namespace footfall::engine {

// Writes a run's frames as it goes, to one file per floor.
class TrajectoryRecorder {
 public:
  TrajectoryRecorder(const std::filesystem::path& folder, const Scene& scene, double fps);

  // Call for step 0, the start, and after every step.
  void record(std::int64_t step, const FrameSampler::ReadPoses& read_poses);

  // A simulation may take a few steps beyond `last_step` before it notices that it is empty.
  void close(std::int64_t last_step);

 private:
  FrameSampler sampler_;
  std::vector<TrajectoryFile> files_;
};

}  // namespace footfall::engine
