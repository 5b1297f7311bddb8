#include <gmock/gmock.h>

#include "engine/output/results/trajectories.hpp"
#include "tests/output/fixtures.hpp"

namespace footfall::engine {
namespace {

struct Sampled {
  std::vector<std::vector<Pose>> frames;
  std::vector<std::int64_t> steps_read;
};

template <typename PosesAt>
Sampled sample_run(double dt, double fps, int steps, PosesAt poses_at) {
  Sampled sampled;
  FrameSampler sampler(dt, fps);
  for (int step = 0; step <= steps; ++step) {
    sampler.sample(
        step,
        [&] {
          sampled.steps_read.push_back(step);
          return poses_at(step);
        },
        [&](std::int64_t frame, std::span<const Pose> poses) {
          EXPECT_EQ(frame, std::ssize(sampled.frames));
          sampled.frames.emplace_back(poses.begin(), poses.end());
        });
  }
  EXPECT_EQ(sampler.frames_until(steps), std::ssize(sampled.frames));
  return sampled;
}

// One person, whose x is the time.
Sampled sample_walk(double dt, double fps, int steps) {
  return sample_run(dt, fps, steps, [dt](int step) {
    return std::vector{test::pose_of(0, {step * dt, 0})};
  });
}

TEST(Frames, FallAtMultiplesOfTheirPeriod) {
  for (const double dt : {0.1, 0.05, 0.03}) {
    for (const double fps : {0.5, 3.0, 10.0, 25.0}) {
      const Sampled sampled = sample_walk(dt, fps, static_cast<int>(std::lround(6 / dt)));
      ASSERT_EQ(sampled.frames.size(), 6 * fps + 1) << dt << " s, " << fps << " fps";
      for (int frame = 0; frame < std::ssize(sampled.frames); ++frame) {
        ASSERT_NEAR(sampled.frames[frame].at(0).position.x, frame / fps, 1e-9);
      }
    }
  }
}

TEST(Frames, ReadOnlyTheStepsTheyNeed) {
  EXPECT_THAT(sample_walk(0.1, 1, 25).steps_read, testing::ElementsAre(0, 10, 20));
  EXPECT_THAT(sample_walk(0.1, 3, 10).steps_read, testing::ElementsAre(0, 3, 4, 6, 7, 10));
}

TEST(Frames, BetweenStepsHoldOnlyThosePresentInBoth) {
  const Sampled sampled = sample_run(1, 2, 1, [](int step) {
    return step == 0 ? std::vector{test::pose_of(0, {}), test::pose_of(2, {4, 0})}
                     : std::vector{test::pose_of(1, {}), test::pose_of(2, {6, 0})};
  });
  ASSERT_EQ(sampled.frames.at(1).size(), 1);
  EXPECT_EQ(sampled.frames[1][0].person, 2);
  EXPECT_EQ(sampled.frames[1][0].position.x, 5);
}

TEST(Frames, KeepHeadingsOfUnitLength) {
  const std::vector<Point> headings = {{1, 0}, {0, 1}, {0, -1}};
  const Sampled sampled = sample_run(1, 4, 2, [&](int step) {
    Pose pose;
    pose.heading_x = static_cast<float>(headings[step].x);
    pose.heading_y = static_cast<float>(headings[step].y);
    return std::vector{pose};
  });
  EXPECT_FLOAT_EQ(sampled.frames.at(2).at(0).heading_x, sampled.frames[2][0].heading_y);
  for (const std::vector<Pose>& frame : sampled.frames) {
    EXPECT_NEAR(length(Point{frame.at(0).heading_x, frame[0].heading_y}), 1, 1e-6);
  }
}

TEST(Frames, DoNotBlendAcrossFloors) {
  const Sampled sampled = sample_run(1, 4, 1, [](int step) {
    return std::vector{test::pose_of(0, {8.0 * step, 0}, step)};
  });
  for (const std::vector<Pose>& frame : sampled.frames) {
    EXPECT_EQ(frame.at(0).position.x, 8 * frame[0].floor);
  }
}

}  // namespace
}  // namespace footfall::engine
