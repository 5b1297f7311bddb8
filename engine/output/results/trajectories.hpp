// Records trajectories at a fixed frame rate.

#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <future>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "engine/output/results/trajectory_file.hpp"
#include "engine/scene/scene.hpp"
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

// Writes a run's frames as it goes, to one file per floor. Another thread writes them in batches,
// so its failure is thrown by a later `record` or by `close`.
class TrajectoryRecorder {
 public:
  TrajectoryRecorder(const std::filesystem::path& folder, const Scene& scene, double fps);

  // Call once everyone's id is known, and before `close`.
  void add_people(const Scene& scene, std::span<const Member> people);

  // Call for step 0, the start, and after every step, with the scene as events have left it.
  void record(std::int64_t step, const std::shared_ptr<const Scene>& scene,
              const FrameSampler::ReadPoses& read_poses);

  // A simulation may take a few steps beyond `last_step` before it notices that it is empty.
  void close(std::int64_t last_step);

 private:
  struct Batch {
    std::vector<Pose> poses;
    std::vector<std::pair<std::int64_t, std::size_t>> frames;  // each with its number of poses
  };

  void finish_writing();
  void write(Batch& batch);
  void describe_what_stays(const Scene& scene);
  void describe(const Scene& scene, std::int64_t frame);

  FrameSampler sampler_;
  std::shared_ptr<const Scene> described_;
  std::deque<TrajectoryFile> files_;
  Batch gathered_;
  Batch handed_over_;
  // Shared, so that a failure is thrown each time. Last, so that it ends before the rest is gone.
  std::shared_future<void> writing_;
};

}  // namespace footfall::engine
