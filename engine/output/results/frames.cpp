#include "engine/output/results/frames.hpp"

#include <cmath>

namespace footfall::engine {
namespace {

// In steps. Rounding must not turn a frame that falls on a step into one just beside it.
constexpr double kOnStepTolerance = 1e-6;

Pose blend(const Pose& from, const Pose& to, double share) {
  Pose pose = share < 0.5 ? from : to;
  if (from.floor != to.floor) return pose;
  pose.position = from.position + (to.position - from.position) * share;
  const Point heading = Point{from.heading_x, from.heading_y} * (1 - share) +
                        Point{to.heading_x, to.heading_y} * share;
  // Halfway through an about-turn there is no direction to normalise.
  if (const double size = length(heading); size > 1e-3) {
    pose.heading_x = static_cast<float>(heading.x / size);
    pose.heading_y = static_cast<float>(heading.y / size);
  }
  return pose;
}

// Leaves out those who appeared or arrived during the step.
std::vector<Pose> blend(std::span<const Pose> from, std::span<const Pose> to, double share) {
  std::vector<Pose> poses;
  poses.reserve(to.size());
  auto earlier = from.begin();
  for (const Pose& later : to) {
    while (earlier != from.end() && earlier->person < later.person) ++earlier;
    if (earlier != from.end() && earlier->person == later.person) {
      poses.push_back(blend(*earlier, later, share));
    }
  }
  return poses;
}

}  // namespace

void FrameSampler::sample(std::int64_t step, const ReadPoses& read_poses,
                          const TakeFrame& take_frame) {
  const auto now = static_cast<double>(step);
  if (step_of(next_frame_) >= now + 1) return;
  std::vector<Pose> poses = read_poses();
  for (; step_of(next_frame_) <= now; ++next_frame_) {
    const double at = step_of(next_frame_);
    if (at == now) {
      take_frame(next_frame_, poses);
    } else {
      take_frame(next_frame_, blend(previous_, poses, at - (now - 1)));
    }
  }
  previous_ = std::move(poses);
}

std::int64_t FrameSampler::frames_until(std::int64_t step) const {
  std::int64_t frames = next_frame_;
  while (frames > 0 && step_of(frames - 1) > static_cast<double>(step)) --frames;
  return frames;
}

double FrameSampler::step_of(std::int64_t frame) const {
  const double exact = static_cast<double>(frame) * steps_per_frame_;
  const double nearest = std::round(exact);
  return std::abs(exact - nearest) < kOnStepTolerance ? nearest : exact;
}

}  // namespace footfall::engine
