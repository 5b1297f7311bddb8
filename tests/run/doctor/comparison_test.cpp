// The comparison itself, with the CPU in the GPU's place. tests/cuda_check gives it the CUDA code.

#include "engine/run/doctor/comparison.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "tests/run/doctor/tampering.hpp"

namespace footfall::engine {
namespace {

using kernels::make_cpu_backend;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Optional;

constexpr ComparisonSize kSmall{30, 201, 4};

template <typename Stage>
Comparison compare_after(const test::Tamper<Stage>& tamper) {
  return compare_with_cpu(test::tampering_with<Stage>(make_cpu_backend, tamper), kSmall);
}

Outcome outcome_of(const ComparisonScene& scene) {
  Simulation simulation(scene.model, scene.people, make_cpu_backend());
  while (!simulation.finished()) simulation.step();
  return simulation.outcome();
}

void expect_reach(const ComparisonSize& size, int least_people, int least_steps) {
  const Comparison comparison = compare_with_cpu(make_cpu_backend, size);
  ASSERT_EQ(comparison.difference, std::nullopt);
  EXPECT_EQ(comparison.stages.size(), std::variant_size_v<kernels::Stage>);
  for (const AgreedStage& stage : comparison.stages) EXPECT_GT(stage.values, 0) << stage.name;
  for (const AgreedScene& scene : comparison.scenes) EXPECT_NE(scene.people % 32, 0) << scene.name;
  EXPECT_GT(comparison.scenes.back().people, least_people);
  EXPECT_GE(comparison.scenes.back().steps, least_steps);
}

TEST(Comparison, QuickReachesEveryStageAndALargeSort) { expect_reach(kQuickComparison, 10'000, 4); }

TEST(Comparison, FullReachesEveryStageAndALargeSort) { expect_reach(kFullComparison, 30'000, 24); }

TEST(ComparisonScenes, YardHasCounterflowLatecomersAndArrivalsEvenWhenQuick) {
  const ComparisonScene yard = comparison_scenes({kQuickComparison.small_scene_steps, 1, 1})[0];
  const Outcome outcome = outcome_of(yard);
  for (const int direction : {1, -1}) {
    EXPECT_GT(std::ranges::count(outcome.crossings, direction, &Crossing::direction), 0);
  }
  EXPECT_GT(std::ranges::count(outcome.people, Status::kArrived, &PersonOutcome::status), 0);
  EXPECT_GT(std::ranges::max(yard.people, {}, &Person::appear_time).appear_time, 1);
}

TEST(ComparisonScenes, QueueSendsSomeToTheFarExit) {
  const Outcome outcome =
      outcome_of(comparison_scenes({kFullComparison.small_scene_steps, 1, 1})[1]);
  EXPECT_GT(std::ranges::count(outcome.people, 1, &PersonOutcome::exit), 0);
}

TEST(Comparison, NamesTheSceneStepArrayIndexAndValues) {
  const Comparison comparison =
      compare_after<kernels::FindDesiredDirection>([](auto&, const auto& stage) {
        if (stage.count == 131 && stage.step == 6) stage.intents.agility[17] = 0.25F;
      });
  EXPECT_EQ(comparison.difference,
            "stage \"desired direction\" differs in scene \"queue\" at step 7: "
            "intents.agility[17] is 0.25 "
            "(0x3e800000) on the GPU and 1 (0x3f800000) on the CPU");
  EXPECT_TRUE(comparison.stages.empty());
}

TEST(Comparison, IgnoresTheSignOfZero) {
  int flipped = 0;
  const Comparison comparison =
      compare_after<kernels::FindDesiredDirection>([&](auto&, const auto& stage) {
        if (stage.intents.wall_x[0] != 0) return;
        stage.intents.wall_x[0] = -stage.intents.wall_x[0];
        ++flipped;
      });
  EXPECT_GT(flipped, 0);
  EXPECT_EQ(comparison.difference, std::nullopt);
}

TEST(Comparison, IgnoresTheIntentsOfThoseNotInTheScene) {
  int spoilt = 0;
  const Comparison comparison =
      compare_after<kernels::FindDesiredDirection>([&](auto&, const auto& stage) {
        for (int slot = stage.count - 1; stage.sorted_keys[slot] >= absent_key(stage.grid);
             --slot) {
          stage.intents.route_x[slot] = stage.intents.velocity_x[slot] = 77;
          ++spoilt;
        }
      });
  EXPECT_GT(spoilt, 0);
  EXPECT_EQ(comparison.difference, std::nullopt);
}

TEST(Comparison, IgnoresTheOrderOfCrossingsButNotTheirTimes) {
  const Comparison reversed = compare_after<kernels::Move>([](auto&, const auto& stage) {
    std::reverse(stage.crossings, stage.crossings + stage.counters->crossings);
  });
  EXPECT_EQ(reversed.difference, std::nullopt);
  const Comparison late = compare_after<kernels::Move>([](auto& backend, const auto& stage) {
    if (stage.counters->crossings > 0) test::flip_lowest_bit(backend, &stage.crossings[0].part);
  });
  EXPECT_THAT(late.difference, Optional(HasSubstr("crossings.part[0]")));
}

// Like a missing wait, this fault hides when the host reads something back after each stage.
class RacingBackend final : public kernels::ForwardingBackend {
 public:
  RacingBackend() : ForwardingBackend(make_cpu_backend()) {}

  void queue_download(std::shared_ptr<void> to, const void* from, std::size_t size) override {
    has_waited_ = true;
    ForwardingBackend::queue_download(std::move(to), from, size);
  }

  void run(const kernels::Stage& stage) override {
    const bool has_waited = std::exchange(has_waited_, false);
    if (has_waited || !std::holds_alternative<kernels::Steer>(stage)) ForwardingBackend::run(stage);
  }

 private:
  bool has_waited_ = false;
};

TEST(Comparison, RunsWholeScenesWithoutWaitingBetweenStages) {
  const Comparison comparison =
      compare_with_cpu([] { return std::make_shared<RacingBackend>(); }, kSmall);
  EXPECT_THAT(comparison.difference,
              Optional(ContainsRegex("scene \"yard\" differs when run whole.*state_hash")));
}

}  // namespace
}  // namespace footfall::engine
