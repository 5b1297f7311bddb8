#include "engine/results/trajectories.hpp"

#include <string>

#include "engine/results/result_folder.hpp"

namespace footfall::engine {

TrajectoryRecorder::TrajectoryRecorder(const std::filesystem::path& folder, const Scene& scene,
                                       double fps)
    : sampler_(scene.settings.dt, fps) {
  const std::vector<std::string> names = trajectory_file_names(scene.floors);
  files_.reserve(names.size());
  for (std::size_t floor = 0; floor < names.size(); ++floor) {
    files_.emplace_back(folder / names[floor], scene.floors[floor].walkable, fps);
  }
}

void TrajectoryRecorder::record(std::int64_t step, const FrameSampler::ReadPoses& read_poses) {
  sampler_.sample(step, read_poses, [this](std::int64_t frame, std::span<const Pose> poses) {
    for (const Pose& pose : poses) files_[pose.floor].add(frame, pose);
  });
}

void TrajectoryRecorder::close(std::int64_t last_step) {
  for (TrajectoryFile& file : files_) file.close(sampler_.frames_until(last_step));
}

}  // namespace footfall::engine
