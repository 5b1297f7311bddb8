// Crowds that walk by a planner.

#include <gmock/gmock.h>
#include <tbb/task_arena.h>

#include "engine/scene/planner_names.hpp"
#include "footfall/error.hpp"
#include "tests/support/building.hpp"
#include "tests/support/random_plan.hpp"
#include "tests/support/step_checker.hpp"

namespace footfall::test {
namespace {

using engine::Outcome;
using engine::Point;

std::string walking_by(std::string_view planner) {
  return fmt::format("\nplanner = \"{}\"\n", planner);
}

class CrowdWithAPlanner : public testing::TestWithParam<std::string_view> {};
INSTANTIATE_TEST_SUITE_P(Each, CrowdWithAPlanner, testing::ValuesIn(engine::paths::planner_names()),
                         [](const auto& it) { return std::string(it.param); });

TEST_P(CrowdWithAPlanner, GetsToItsExitAndToGoalsOfItsOwnThroughNoWall) {
  const auto names = engine::paths::planner_names();
  const RandomPlan plan = random_plan(1 + (std::ranges::find(names, GetParam()) - names.begin()));
  const Trial trial(
      plan.scene_text() + "count = 15" + walking_by(GetParam()) +
          entry("crowd", "roamers", "count = 15\ngoals = \"anywhere\"" + walking_by(GetParam())),
      {"simulation.max_time=400"});
  const StepChecker checker(Shape(plan.floor), 0.002);
  std::map<std::uint32_t, Point> before;
  int through_walls = 0;
  const Outcome outcome = trial.run(1, [&](std::span<const engine::Pose> poses) {
    for (const engine::Pose& pose : poses) {
      Point& last = before.try_emplace(pose.person, pose.position).first->second;
      through_walls +=
          checker.stays_on_floor(std::exchange(last, pose.position), pose.position) ? 0 : 1;
    }
  });
  EXPECT_EQ(count_arrived(outcome), 30);
  EXPECT_EQ(count_through(outcome, 0), 15);
  EXPECT_EQ(through_walls, 0);
}

// Routing goes round slow ground, and no planner does. So the way taken shows who is leading.
TEST_P(CrowdWithAPlanner, TakesThePlannersWayAndNotRoutings) {
  for (const std::string& goal : {std::string(), "goals = " + box({{28.5, 1}, {29.5, 2}})}) {
    for (const bool has_planner : {false, true}) {
      Sketch sketch;
      sketch.floor({{0, 0}, {30, 14}}, {{{8, 3}, {22, 11}}, {{4, -1}, {4.2, 2}}})
          .exit({{29.5, 0}, {30, 3}})
          .add(entry("terrain", "mud",
                     "kind = \"mud\"\nspeed_factor = 0.3\narea = " + box({{8, 0}, {22, 3}})))
          .crowd({{0, 0}, {2, 2}},
                 "count = 1\n" + goal + (has_planner ? walking_by(GetParam()) : ""));
      const Trial trial(sketch.text());
      const auto [path, outcome] = trial.follow(trial.populate());
      ASSERT_EQ(count_arrived(outcome), 1);
      EXPECT_EQ(std::ranges::max(path, {}, &Point::y).y < 11, has_planner) << goal;
    }
  }
}

// Round the end of a wall, in a street that is 8 m wide all the way.
TEST(CrowdInACorridor, SpreadsOverItsWidthWhereShortestPathsGrazeTheCorner) {
  const auto gaps_to_corner = [](std::string_view planner) {
    Sketch sketch;
    sketch.floor({{0, 0}, {38, 17}}, {{{-1, 8}, {30, 9}}})
        .exit({{0, 9}, {1, 17}})
        .crowd({{0, 0}, {20, 8}}, "count = 30" + walking_by(planner));
    std::vector<double> gaps(30, 100);
    const Outcome outcome = Trial(sketch.text()).run(1, [&](std::span<const engine::Pose> poses) {
      for (const engine::Pose& pose : poses) {
        gaps[pose.person] =
            std::min(gaps[pose.person], distance({{30, 8}, {30, 9}}, pose.position));
      }
    });
    EXPECT_EQ(count_arrived(outcome), 30);
    std::ranges::sort(gaps);
    return gaps;
  };
  EXPECT_LT(gaps_to_corner("navmesh")[15], 0.6);
  const std::vector<double> gaps = gaps_to_corner("corridor");
  EXPECT_GT(gaps[15], 2);
  EXPECT_GT(gaps[27] - gaps[2], 2);
}

TEST(CrowdsWithPlanners, KeepToOneWayDoorsAndOffTerrainAndFollowEvents) {
  Sketch sketch;
  sketch
      .floor({{0, 0}, {30, 20}},
             {{{15, 2}, {15.2, 6}}, {{15, 8}, {15.2, 12}}, {{15, 14}, {15.2, 18}}})
      .exit({{29, 0}, {30, 2}})
      .add(entry("door", "against",
                 "one_way = \"right-to-left\"\nline = " + line({15.1, 0}, {15.1, 2})))
      .add(entry("terrain", "lawn", "kind = \"grass\"\narea = " + box({{14, 6}, {16, 8}})))
      .add(entry("door", "shuts", "line = " + line({15.1, 12}, {15.1, 14})))
      .add(entry("measure", "last", "line = " + line({15.1, 18}, {15.1, 20})))
      .add(event(3, "close = \"shuts\""))
      .crowd({{0, 0}, {4, 4}}, "count = 6\nterrains = []" + walking_by("auto"))
      .crowd({{0, 4}, {4, 8}}, "count = 6\nterrains = []\ngoals = " + box({{25, 0}, {28, 3}}) +
                                   walking_by("corridor"));
  const Outcome outcome = play(sketch.text());
  EXPECT_EQ(count_arrived(outcome), 12);
  EXPECT_EQ(outcome.crossings.size(), 12);
}

TEST(CrowdsWithPlanners, GiveOneHashOnAnyNumberOfThreadsAndFromASharedModel) {
  const Trial trial(
      random_plan(3).scene_text() + "count = 30" + walking_by("corridor") +
          entry("crowd", "roamers", "count = 30\ngoals = \"anywhere\"" + walking_by("hpa")),
      {"simulation.max_time=30"});
  const auto hash_on = [&](int threads) {
    return tbb::task_arena(threads).execute([&] { return trial.run().state_hash; });
  };
  EXPECT_EQ(hash_on(1), hash_on(4));
}

TEST(CrowdsWithPlanners, AreCountedWhereTheyGoByTheFieldInstead) {
  const auto fallbacks = [](double door, int people, std::string_view planner) {
    Sketch sketch;
    sketch.floor({{0, 0}, {20, 10}}, {{{10, -1}, {10.2, 5.03}}, {{10, 5.03 + door}, {10.2, 11}}})
        .exit({{19.5, 0}, {20, 10}})
        .crowd({{0, 0}, {8, 10}}, fmt::format("count = {}{}", people, walking_by(planner)));
    const Outcome outcome = Trial(sketch.text()).run();
    EXPECT_EQ(count_arrived(outcome), people);
    return std::pair(outcome.fallbacks.no_path, outcome.fallbacks.queue);
  };
  EXPECT_THAT(fallbacks(2, 3, "astar"), testing::Pair(0, 0));
  EXPECT_THAT(fallbacks(0.42, 1, "astar"), testing::Pair(1, 0));  // no cell fits the door
  EXPECT_THAT(fallbacks(0.8, 80, "auto"), testing::Pair(0, testing::Gt(20)));
}

TEST(CrowdsWithPlanners, NeedANameThatIsKnown) {
  EXPECT_THAT([] { Trial(random_plan(1).scene_text() + "count = 1" + walking_by("navmash")); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("navmesh")));
}

}  // namespace
}  // namespace footfall::test
