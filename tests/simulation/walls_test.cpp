// Walls hold, by geometry that is not the engine's, and nobody is lost.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <optional>

#include "tests/support/files.hpp"
#include "tests/support/random_plan.hpp"
#include "tests/support/step_checker.hpp"
#include "tests/support/trial.hpp"

namespace footfall::test {
namespace {

using engine::Outcome;
using engine::Person;
using engine::Point;
using engine::Pose;

// Checks every step of everyone, and that people vanish only by arriving in the exit.
Outcome run_checked(const Trial& trial, const Shape& floor, std::span<const Person> people) {
  const StepChecker checker(floor);
  std::vector<std::optional<Point>> last(people.size());
  std::vector<std::int64_t> frames(people.size());
  int faults = 0;
  const auto check = [&](std::size_t person, Point to) {
    if (!checker.stays_on_floor(last[person].value_or(to), to) && ++faults <= 3) {
      ADD_FAILURE() << fmt::format("person {} leaves the floor at ({}, {})", person, to.x, to.y);
    }
    last[person] = to;
  };
  Outcome outcome = trial.run(people, [&](std::span<const Pose> poses) {
    for (const Pose& pose : poses) {
      check(pose.person, pose.position);
      ++frames[pose.person];
    }
  });
  const Shape exit(trial.scene.exits[0].area);
  for (std::size_t person = 0; person < people.size(); ++person) {
    const engine::PersonOutcome& end = outcome.people[person];
    check(person, end.position);
    if (end.status == engine::Status::kArrived) {
      EXPECT_LT(exit.distance(end.position), 0.25);
      EXPECT_EQ(frames[person], std::llround(end.exit_time / trial.scene.settings.dt));
    } else {
      EXPECT_EQ(frames[person], outcome.steps + 1);
    }
  }
  return outcome;
}

class RandomPlans : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Seed, RandomPlans, testing::Range(1, 25),
                         testing::PrintToStringParamName());

TEST_P(RandomPlans, EmptyWithoutAStepThroughAWall) {
  const RandomPlan plan = random_plan(GetParam());
  const Trial trial(plan.scene_text() + "count = 60",
                    {GetParam() % 2 == 0 ? "simulation.routing=shortest" : "simulation.seed=1",
                     GetParam() % 3 == 0 ? "simulation.dt=0.25" : "simulation.dt=0.1",
                     "simulation.max_time=900"});
  EXPECT_EQ(count_arrived(run_checked(trial, Shape(plan.floor), trial.populate(GetParam()))), 60);
}

TEST(Walls, HoldOnEveryRealPlan) {
  const auto folder = shared_path("data/plans");
  if (!folder) GTEST_SKIP() << "the real plans are not under FOOTFALL_DATA";
  int plans = 0;
  for (const auto& file : std::filesystem::directory_iterator(*folder)) {
    if (file.path().extension() != ".wkt") continue;
    SCOPED_TRACE(file.path().filename());
    ++plans;
    const Shape floor(Shape(read_file(file.path())).area());
    // The exit is the plan's eastern end.
    engine::Box box;
    engine::for_each_edge(floor.area(), [&](const engine::Segment& edge) { box.add(edge.a); });
    box.low.x = box.high.x - 2;
    const Trial trial(
        fmt::format("[[floor]]\nname = 'plan'\nfile = '{}'\n[[exit]]\nname = 'east'\narea = {}\n"
                    "[[crowd]]\nname = 'all'\ncount = 150\nspeed = {{ uniform = [1.2, 1.8] }}",
                    file.path().string(), Sketch().box(box)));
    EXPECT_EQ(count_arrived(run_checked(trial, floor, trial.populate())), 150);
  }
  EXPECT_GT(plans, 0);
}

Sketch two_rooms(double degrees) {
  Sketch sketch(degrees);
  sketch.floor({{0, 0}, {12, 6.05}}, {{{-1, 3}, {11, 3.05}}}).exit({{0, 3.05}, {0.5, 6.05}});
  return sketch.crowd({{0, 0}, {8, 3}}, "count = 130\nspeed = { uniform = [1, 6] }");
}

TEST(Walls, OfFiveCentimetresHoldADenseRunningCrowd) {
  const Trial trial(two_rooms(31).text(), {"simulation.dt=0.25"});
  EXPECT_EQ(
      count_arrived(run_checked(trial, Shape(trial.scene.floors[0].walkable), trial.populate())),
      130);
}

TEST(Walls, ReleasePeopleWhoStartOnThemAndOnEachOther) {
  const Sketch sketch = two_rooms(12);
  const Trial trial(sketch.text());
  std::vector<Person> people;
  for (int i = 0; i < 12; ++i) {
    people.push_back(walker(sketch.place({2 + 0.03 * i, 2.995})));
    people.push_back(walker(sketch.place({0.01 + 0.01 * i, 0.01})));
  }
  EXPECT_EQ(count_arrived(run_checked(trial, Shape(trial.scene.floors[0].walkable), people)), 24);
}

// A corridor runs along one side of a thin wall, and a crowd jams against the other.
TEST(Walls, HideACrowdFromSomeoneOnTheOtherSide) {
  Sketch sketch(20);
  sketch.floor({{0, 0}, {20, 5}}, {{{-1, 1}, {21, 1.05}}, {{12, 1.6}, {12.2, 6}}});
  sketch.exit({{19.5, 0}, {20, 5}}).crowd({{6, 1.05}, {12, 5}}, "count = 100");
  const Trial trial(sketch.text());
  std::vector<Person> people{walker(sketch.place({1, 0.75}))};
  const engine::Polyline alone = trial.follow(people).path;
  for (const Person& person : trial.populate()) people.push_back(person);
  const engine::Polyline beside = trial.follow(people).path;
  ASSERT_EQ(beside.size(), alone.size());
  for (std::size_t step = 0; step < alone.size(); ++step) {
    ASSERT_LT(length(beside[step] - alone[step]), 1e-3) << "at step " << step;
  }
}

TEST(Walls, AndPeopleOfAnotherFloorAreNotFelt) {
  Sketch sketch;
  sketch.floor({{0, 0}, {20, 6}}).exit({{19.5, 0}, {20, 6}}).crowd({{0, 0}, {2, 6}}, "count = 0");
  sketch.add(
      fmt::format("[[floor]]\nname = 'upper'\nelevation = 3\nwalkable = {}\nobstacles = [{}]",
                  sketch.box({{0, 0}, {20, 6}}), sketch.box({{10, 1}, {11, 6}})));
  sketch.exit({{19.5, 0}, {20, 6}}).add("floor = 'upper'");
  sketch.crowd({{2, 0}, {9, 6}}, "count = 100\nfloor = 'upper'");
  const Trial trial(sketch.text());
  std::vector<Person> people = trial.populate();
  people.insert(people.begin(), walker({1, 3}));
  const Trial::Walk walk = trial.follow(people);
  for (const Point point : walk.path) EXPECT_NEAR(point.y, 3, 0.07);
  EXPECT_NEAR(walk.outcome.people[0].exit_time, 18.5 / 1.34, 0.11);
  EXPECT_EQ(count_through(walk.outcome, 1), 100);
}

}  // namespace
}  // namespace footfall::test
