// Whole runs on the CUDA sources give the CPU's bits, and break none of CUDA's rules.

#include <gmock/gmock.h>

#include <algorithm>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include "engine/scene/reading/read_scene.hpp"
#include "engine/simulation/footprint.hpp"
#include "engine/simulation/simulation.hpp"
#include "footfall/path.hpp"
#include "tests/cuda_check/runtime/device.hpp"
#include "tests/support/files.hpp"

namespace footfall::cuda_check {
namespace {

using engine::Outcome;
using engine::Simulation;
using engine::Status;
using testing::IsEmpty;

class Trial {
 public:
  explicit Trial(const std::string& name, const std::vector<std::string>& overrides = {}) {
    const engine::Scene scene =
        engine::read_scene(test::source_path("tests/cuda_check/scenes/" + name), overrides);
    model_ = engine::compile(scene);
    people = engine::populate(scene, *model_, 1).people;
  }

  [[nodiscard]] Simulation on_cpu() const { return {model_, people, kernels::make_cpu_backend()}; }

  [[nodiscard]] Simulation on_cuda(const DeviceOptions& options = {}) const {
    reset_device(options);
    return {model_, people, kernels::make_cuda_backend()};
  }

  [[nodiscard]] engine::Footprint footprint() const {
    return engine::footprint_of(*model_, people.size());
  }

  std::vector<engine::Person> people;

 private:
  std::shared_ptr<const engine::Model> model_;
};

auto poses_of(const Simulation& simulation) {
  std::vector<std::tuple<std::uint32_t, double, double, float, float>> poses;
  for (const engine::Pose& pose : simulation.poses()) {
    poses.emplace_back(pose.person, pose.position.x, pose.position.y, pose.heading_x,
                       pose.heading_y);
  }
  return poses;
}

auto crossings_of(const Outcome& outcome) {
  std::vector<std::tuple<int, std::uint32_t, double, int>> crossings;
  for (const engine::Crossing& crossing : outcome.crossings) {
    crossings.emplace_back(crossing.measure, crossing.person, crossing.time, crossing.direction);
  }
  return crossings;
}

// Steps both back ends to the end, so that a failure names the step near which they parted.
Outcome expect_parity(const Trial& trial, const DeviceOptions& options = {}) {
  Simulation cpu = trial.on_cpu();
  Simulation cuda = trial.on_cuda(options);
  while (!cpu.finished() && !testing::Test::HasFailure()) {
    cpu.step();
    cuda.step();
    if (cpu.steps() % 7 != 1) continue;
    EXPECT_EQ(poses_of(cuda), poses_of(cpu)) << "after step " << cpu.steps();
  }
  EXPECT_TRUE(cuda.finished());
  const Outcome expected = cpu.outcome();
  Outcome outcome = cuda.outcome();
  EXPECT_EQ(outcome.state_hash, expected.state_hash);
  EXPECT_EQ(crossings_of(outcome), crossings_of(expected));
  EXPECT_EQ(outcome.refined_tiles, expected.refined_tiles);
  EXPECT_THAT(faults(), IsEmpty());
  return outcome;
}

std::ptrdiff_t count_with(const Outcome& outcome, Status status) {
  return std::ranges::count(outcome.people, status, &engine::PersonOutcome::status);
}

std::ptrdiff_t count_through(const Outcome& outcome, int exit) {
  return std::ranges::count(outcome.people, exit, &engine::PersonOutcome::exit);
}

class ParityByCount : public testing::TestWithParam<int> {};

// Blocks have 128 threads.
INSTANTIATE_TEST_SUITE_P(People, ParityByCount, testing::Values(0, 1, 2, 127, 128, 129, 300),
                         testing::PrintToStringParamName());

TEST_P(ParityByCount, OpenRoom) {
  Trial trial("open-room.toml");
  trial.people.resize(GetParam());
  EXPECT_EQ(count_with(expect_parity(trial), Status::kArrived), GetParam());
}

TEST(Parity, TwoBodySizesAmongWallsSlitsAndTerrain) {
  const Outcome outcome = expect_parity(Trial("walls.toml"));
  EXPECT_EQ(count_with(outcome, Status::kArrived), 40);
  EXPECT_GT(outcome.refined_tiles, 4);
}

TEST(Parity, GoalsOfPeoplesOwnInEitherThreadOrder) {
  const Trial trial("own-goals.toml");
  for (const bool backwards : {false, true}) {
    const Outcome outcome = expect_parity(trial, {.backwards = backwards});
    EXPECT_GT(count_with(outcome, Status::kArrived), 25);
    EXPECT_GT(std::ranges::count(outcome.people, 1, &engine::PersonOutcome::floor), 0);
  }
}

TEST(Parity, RouteChoiceInEitherThreadOrder) {
  const Trial trial("choice.toml");
  for (const bool backwards : {false, true}) {
    EXPECT_GT(count_with(expect_parity(trial, {.backwards = backwards}), Status::kArrived), 50);
  }
}

TEST(Parity, CrowdsThatWalkByPlannersInEitherThreadOrder) {
  const Trial trial("planners.toml");
  for (const bool backwards : {false, true}) {
    EXPECT_GT(count_with(expect_parity(trial, {.backwards = backwards}), Status::kArrived), 15);
  }
}

TEST(Parity, BatchesOfPathsInEitherThreadOrder) {
  constexpr int kSide = 70;
  std::mt19937 random(1);
  std::string letters(std::size_t{kSide} * kSide, '.');
  for (char& letter : letters) letter = random() % 8 == 0 ? '@' : '.';
  const auto anywhere = [&] { return static_cast<double>(random() % kSide); };
  std::vector<PathQuery> queries(180);
  for (PathQuery& query : queries) query = {{anywhere(), anywhere()}, {anywhere(), anywhere()}};
  for (const auto& [planner, smooth] :
       {std::pair("hpa", false), {"haa", true}, {"jps", true}, {"tra", false}, {"hna", true}}) {
    PlannerOptions options;
    options.planner = planner;
    options.smooth = smooth;
    options.threads = 1;
    PathAgent agent;
    if (options.planner == "hna") agent.radius = 0.45;
    const auto points_on = [&](footfall::Backend backend) {
      options.backend = backend;
      std::vector<double> points;
      for (const Path& path : Planner(kSide, kSide, letters, options).find_all(queries, agent)) {
        for (const auto& [x, y] : path.points) points.insert(points.end(), {x, y, path.length});
      }
      return points;
    };
    reset_device({.backwards = smooth});
    const std::vector<double> expected = points_on(footfall::Backend::kCpu);
    EXPECT_GT(expected.size(), 1000);
    EXPECT_EQ(points_on(footfall::Backend::kCuda), expected) << planner;
    EXPECT_THAT(faults(), IsEmpty());
  }
}

TEST(Parity, CrowdPressedIntoSharpCorners) {
  EXPECT_GT(count_with(expect_parity(Trial("funnel.toml")), Status::kHeldUp), 0);
}

TEST(Parity, CounterflowAcrossMeasuringLinesInEitherThreadOrder) {
  const Trial trial("counterflow.toml");
  for (const bool backwards : {false, true}) {
    const Outcome outcome = expect_parity(trial, {.backwards = backwards});
    for (const int direction : {1, -1}) {
      EXPECT_GT(std::ranges::count(outcome.crossings, direction, &engine::Crossing::direction), 0);
    }
  }
}

TEST(Parity, TwoFloorsWithLateAndSlowStarters) {
  const Outcome outcome = expect_parity(Trial("two-floors.toml"));
  EXPECT_GT(count_through(outcome, 0), 0);
  EXPECT_GT(count_through(outcome, 1), 0);
  EXPECT_GT(count_with(outcome, Status::kNotStarted), 0);
  EXPECT_EQ(count_with(outcome, Status::kNotAppeared), 1);
}

TEST(Parity, ShortestRoutingQueuesAtTheNearDoor) {
  const Outcome outcome = expect_parity(Trial("queue.toml", {"simulation.routing=shortest"}));
  EXPECT_GT(count_with(outcome, Status::kHeldUp), 0);
  EXPECT_EQ(count_through(outcome, 1), 0);
}

TEST(Parity, QuickestRoutingSendsPartOfTheQueueToTheFarDoor) {
  const Outcome outcome = expect_parity(Trial("queue.toml"), {.backwards = true});
  EXPECT_GT(count_through(outcome, 1), 0);
}

// More neighbours than a thread has marks for, of every size.
TEST(Parity, DenseCrowdOfMixedSizes) {
  const Trial trial("crush.toml");
  for (const bool records_graphs : {true, false}) {
    EXPECT_GT(
        count_with(expect_parity(trial, {.records_graphs = records_graphs}), Status::kArrived), 0);
  }
}

class ParityByModel : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Models, ParityByModel,
                         testing::Values("orca", "social-force", "continuum"),
                         [](const auto& it) { return it.param.substr(0, it.param.find('-')); });

TEST_P(ParityByModel, CounterflowThatMustSqueezePast) {
  const Trial trial("counterflow.toml", {"simulation.model=" + GetParam(), "simulation.max_time=10",
                                         "model.patience=0.5", "model.continuum_interval=1"});
  EXPECT_FALSE(expect_parity(trial, {.backwards = true}).crossings.empty());
}

TEST_P(ParityByModel, DenseCrowdOfMixedSizes) {
  expect_parity(Trial("crush.toml", {"simulation.model=" + GetParam(), "simulation.max_time=0.6"}));
}

TEST(CudaStep, IsFiveLaunchesAndLeavesNoGraphBehind) {
  {
    Simulation simulation = Trial("queue.toml").on_cuda();
    simulation.step();
    simulation.step();
    const std::int64_t before = activity().launches;
    simulation.step();
    EXPECT_EQ(activity().launches - before, 5);
  }
  EXPECT_EQ(activity().graphs_held, 0);
}

std::size_t bytes_held_by(const Trial& trial) {
  Simulation simulation = trial.on_cuda();
  simulation.step();
  simulation.wait();
  return activity().bytes_held;
}

TEST(CudaMemory, APersonTakesUnder193BytesAsEstimated) {
  const Trial all("crush.toml");
  Trial fewer = all;
  fewer.people.erase(fewer.people.begin(), fewer.people.begin() + 150);
  const std::size_t held = bytes_held_by(all);
  const std::size_t difference = held - bytes_held_by(fewer);
  EXPECT_LT(difference, 193 * (all.people.size() - fewer.people.size()));
  EXPECT_EQ(difference, all.footprint().fixed - fewer.footprint().fixed);
  EXPECT_GE(held, all.footprint().fixed);
  EXPECT_LE(held, all.footprint().fixed + all.footprint().most_routes);
}

TEST(CudaMemory, AShortageIsFoundBeforeAnythingIsAllocated) {
  Trial trial("crush.toml");
  trial.people.resize(200'000, trial.people[0]);
  const auto mebibytes = [](std::size_t bytes) { return std::to_string((bytes >> 20) + 1); };
  const engine::Footprint needed = trial.footprint();
  EXPECT_THAT([&] { return trial.on_cuda({.memory_bytes = 5 << 20}); },
              testing::ThrowsMessage<kernels::MemoryShortage>(testing::HasSubstr(
                  "at least " + mebibytes(needed.fixed) + " MiB (" +
                  mebibytes(needed.fixed + needed.most_routes) +
                  " MiB if routes cover the whole plan), and 5 MiB are available")));
  EXPECT_EQ(activity().allocations, 0);
}

TEST(CudaStep, BetweenSurveysNeitherAllocatesNorWaitsNorCopiesBack) {
  Simulation simulation = Trial("queue.toml").on_cuda();
  simulation.step();
  const Activity before = activity();
  for (int step = 0; step < 5; ++step) simulation.step();
  const Activity after = activity();
  EXPECT_GT(after.launches, before.launches);
  EXPECT_EQ(after.allocations, before.allocations);
  EXPECT_EQ(after.synchronisations, before.synchronisations);
  EXPECT_EQ(after.bytes_to_host, before.bytes_to_host);
}

TEST(CudaStep, RunningOutOfMemoryAtAnyPointLeavesNothingHeld) {
  const Trial trial("open-room.toml");
  int refusals = 0;
  for (std::size_t bytes = 1000;; bytes += bytes / 4) {
    try {
      trial.on_cuda({.memory_bytes = bytes}).step();
      break;
    } catch (const std::runtime_error& error) {
      ASSERT_THAT(error.what(), testing::HasSubstr("too little memory"));
      EXPECT_EQ(activity().bytes_held, 0);
      EXPECT_THAT(faults(), IsEmpty());
      ++refusals;
    }
  }
  EXPECT_GT(refusals, 5);
}

}  // namespace
}  // namespace footfall::cuda_check
