// Times, distances, crossings and counts are what arithmetic says.

#include <gtest/gtest.h>

#include "footfall/error.hpp"
#include "tests/support/trial.hpp"

namespace footfall::test {
namespace {

using engine::Outcome;
using engine::Status;

Sketch corridor(const engine::Box& exit = {{41, 0}, {42, 2}}) {
  Sketch sketch;
  return sketch.floor({{0, 0}, {42, 2}}).exit(exit).crowd({{0, 0}, {5, 2}}, "count = 1");
}

TEST(Records, AWalkerTakesDistanceOverSpeed) {
  std::vector people{walker({1, 1})};
  people[0].speed = 1;
  const Outcome outcome = Trial(corridor().text()).run(people);
  EXPECT_NEAR(outcome.people[0].exit_time, 40, 0.11);
  EXPECT_NEAR(outcome.people[0].distance, 40, 0.11);
  EXPECT_EQ(outcome.people[0].start_time, 0);
  EXPECT_EQ(outcome.steps, std::llround(outcome.people[0].exit_time / 0.1));
  EXPECT_EQ(outcome.agent_steps, outcome.steps);
}

TEST(Records, PeopleAppearAndSetOffAtTheirOwnTimes) {
  std::vector people{walker({1, 1})};
  people[0].appear_time = 0.3F;
  people[0].premovement = 2;
  const Trial::Walk walk = Trial(corridor().text()).follow(people);
  EXPECT_NEAR(walk.outcome.people[0].start_time.value_or(0), 2.3, 1e-9);
  EXPECT_EQ(walk.path[20], walk.path[0]);
  EXPECT_GT(walk.path[21].x, walk.path[0].x + 0.1);
  EXPECT_EQ(walk.outcome.agent_steps, walk.outcome.steps - 3);
}

TEST(Records, ThoseLeftInsideSayWhy) {
  std::vector people{walker({1, 1}), walker({3, 1}), walker({40, 1}), walker({9, 1})};
  people[0].appear_time = 100;
  people[1].premovement = 100;
  const Outcome outcome = Trial(corridor().text(), {"simulation.max_time=5.25"}).run(people);
  EXPECT_EQ(outcome.people[0].status, Status::kNotAppeared);
  EXPECT_EQ(outcome.people[1].status, Status::kNotStarted);
  EXPECT_EQ(outcome.people[1].start_time, std::nullopt);
  EXPECT_EQ(outcome.people[2].status, Status::kArrived);
  EXPECT_EQ(outcome.people[3].status, Status::kWalking);
  EXPECT_EQ(outcome.steps, 53);
}

TEST(Records, LinesGiveTheTimeAndSideOfEachCrossing) {
  Sketch sketch = corridor();
  sketch.add("[[measure]]\nname = 'up'\nline = 'LINESTRING (11 0, 11 2)'");
  sketch.add("[[measure]]\nname = 'down'\nline = 'LINESTRING (20 2, 21 1, 20 0)'");
  sketch.add("[[measure]]\nname = 'aside'\nline = 'LINESTRING (30 0, 30 0.5)'");
  const Outcome outcome = Trial(sketch.text()).run(std::vector{walker({1, 1})});
  ASSERT_EQ(outcome.crossings.size(), 2);
  EXPECT_NEAR(outcome.crossings[0].time, 10 / 1.34, 0.005);
  EXPECT_EQ(outcome.crossings[0].direction, 1);
  EXPECT_EQ(outcome.crossings[1].measure, 1);
  EXPECT_NEAR(outcome.crossings[1].time, 20 / 1.34, 0.05);
  EXPECT_EQ(outcome.crossings[1].direction, -1);
}

TEST(Exits, ThinnerThanAStepStillCatchPeople) {
  const Trial trial(corridor({{20.02, 0}, {20.03, 2}}).text());
  EXPECT_NEAR(trial.run(std::vector{walker({1, 1})}).people[0].exit_time, 19.02 / 1.34, 0.11);
}

TEST(Exits, AsSmallAsACoinAreNotCircled) {
  Sketch sketch;
  sketch.floor({{0, 0}, {12, 12}}).exit({{6.03, 6.07}, {6.06, 6.1}});
  const Trial trial(sketch.crowd({{0, 0}, {12, 12}}, "count = 30").text(),
                    {"simulation.max_time=120"});
  for (int seed = 1; seed <= 5; ++seed) EXPECT_EQ(count_arrived(trial.run(seed)), 30) << seed;
}

TEST(Exits, TooShallowForACentreCountOnTouch) {
  for (const double depth : {0.02, 0.1, 0.2, 0.205, 0.22}) {
    const Trial trial(corridor({{42 - depth, 0.5}, {42, 1.5}}).text(),
                      {"crowd.crowd0.count=10", "simulation.max_time=120"});
    EXPECT_EQ(count_arrived(trial.run()), 10) << depth << " m deep";
    if (depth <= 0.2) {
      EXPECT_EQ(model_warnings(*trial.model).size(), 1);
    }
  }
}

TEST(Exits, InADoorwayOneRadiusDeepPassWhatADeeperOneDoes) {
  const auto steps_with_recess = [](double width, double depth) {
    Sketch sketch;
    sketch.floor({{0, 0}, {10 + depth, 10}}, {{{10, -1}, {11, 5}}, {{10, 5 + width}, {11, 11}}});
    sketch.exit({{10, 5}, {11, 5 + width}}).crowd({{0, 0}, {9, 10}}, "count = 150");
    return static_cast<double>(Trial(sketch.text()).run().steps);
  };
  EXPECT_GT(steps_with_recess(1, 0.2), 0.85 * steps_with_recess(1, 0.3));
  EXPECT_THROW(steps_with_recess(0.3, 0.05), InputError);
}

TEST(Exits, ThatCountOnTouchTakeNobodyThroughAWall) {
  Sketch sketch;
  sketch.floor({{0, 0}, {20, 10}}, {{{10, -1}, {10.02, 9}}}).exit({{9.98, 1}, {10, 3}});
  const Trial trial(sketch.crowd({{0, 0}, {9, 9}}, "count = 1").text());
  const Outcome outcome = trial.run(std::vector{walker({10.05, 2})});
  EXPECT_EQ(count_arrived(outcome), 1);
  EXPECT_GT(outcome.people[0].distance, 13);
}

TEST(Records, ALineMayReachFarBeyondTheFloor) {
  Sketch sketch = corridor();
  sketch.add("[[measure]]\nname = 'long'\nline = 'LINESTRING (11 -1e9, 11 1e9)'");
  const Outcome outcome = Trial(sketch.text()).run(std::vector{walker({1, 1})});
  ASSERT_EQ(outcome.crossings.size(), 1);
  EXPECT_NEAR(outcome.crossings[0].time, 10 / 1.34, 0.005);
}

TEST(Records, AStepTooShortForThePlanIsRefused) {
  Sketch sketch;
  sketch.floor({{0, 0}, {19000, 2}}).exit({{0, 0}, {1, 2}});
  EXPECT_THROW(Trial(sketch.text(), {"simulation.dt=0.001"}), InputError);
  EXPECT_NO_THROW(Trial(sketch.text(), {"simulation.dt=0.05"}));
}

TEST(Exits, OfOthersAreWalkedThrough) {
  Sketch sketch = corridor();
  sketch.add("exits = ['exit0']").exit({{20, 0}, {22, 2}}).crowd({{0, 0}, {5, 2}}, "count = 1");
  const Outcome outcome = Trial(sketch.text()).run();
  EXPECT_EQ(outcome.people[0].exit, 0);
  EXPECT_EQ(outcome.people[1].exit, 1);
}

TEST(Exits, TakeSomeoneWhoStartsDeepInside) {
  Sketch sketch;
  sketch.floor({{0, 0}, {40, 40}}).exit({{5, 5}, {35, 35}}).crowd({{0, 0}, {4, 4}}, "count = 1");
  EXPECT_EQ(Trial(sketch.text()).run(std::vector{walker({20, 20})}).steps, 1);
}

TEST(Records, AnEmptySceneIsOverAtOnce) {
  Sketch sketch;
  EXPECT_EQ(Trial(sketch.floor({{0, 0}, {4, 4}}).exit({{0, 0}, {1, 1}}).text()).run().steps, 0);
}

}  // namespace
}  // namespace footfall::test
