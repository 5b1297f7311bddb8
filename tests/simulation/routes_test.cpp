// Where people go: against exact shortest paths, and as terrain and crowding change the answer.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "tests/support/random_plan.hpp"
#include "tests/support/shape.hpp"
#include "tests/support/shortest_path.hpp"
#include "tests/support/trial.hpp"

namespace footfall::test {
namespace {

using engine::Outcome;
using engine::Point;

// The last step overshoots the exit's edge, and that is no detour.
double detour(const Trial& trial, Point start, float radius = 0.2F) {
  const engine::Area& exit = trial.scene.exits[0].area;
  const Trial::Walk walk = trial.follow(std::vector{walker(start, 0, radius)});
  EXPECT_EQ(count_arrived(walk.outcome), 1);
  double walked = Shape(exit).distance(walk.path.back());
  for (std::size_t step = 1; step < walk.path.size(); ++step) {
    walked += length(walk.path[step] - walk.path[step - 1]);
  }
  return walked /
             shortest_path_length(trial.scene.floors[0].walkable, radius, start, exit).value() -
         1;
}

class LoneWalker : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Seed, LoneWalker, testing::Range(1, 25),
                         testing::PrintToStringParamName());

TEST_P(LoneWalker, IsWithinTwoPercentOfShortestThroughABuilding) {
  const RandomPlan plan = random_plan(GetParam());
  const double excess = detour(Trial(plan.scene_text() + "count = 1"), plan.far_start);
  RecordProperty("excess", fmt::format("{:.4f}", excess));
  EXPECT_LT(excess, 0.02);
  EXPECT_GT(excess, -0.005);
}

TEST(LoneWalkers, OfAnySizeAreWithinTwoPercentRoundLargeObstacles) {
  for (const float radius : {0.12F, 0.2F, 0.4F}) {
    for (const double degrees : {0, 19, 45}) {
      Sketch sketch(degrees);
      sketch.floor({{0, 0}, {90, 50}},
                   {{{20, -1}, {20.05, 35}}, {{40, 12}, {55, 51}}, {{68, 8}, {74, 30}}});
      sketch.exit({{88, 20}, {90, 22}});
      sketch.crowd({{0, 0}, {9, 9}}, fmt::format("count = 1\nradius = {}", radius));
      EXPECT_LT(detour(Trial(sketch.text()), sketch.place({3, 4}), radius), 0.02)
          << "radius " << radius << " at " << degrees << " degrees";
    }
  }
}

TEST(LoneWalkers, CrossOpenGroundWithoutKinksOnAFewTiles) {
  constexpr double kSide = 400;
  constexpr double kTile = 8;
  Sketch sketch;
  sketch.floor({{0, 0}, {kSide, kSide}}).exit({{390, 390}, {391, 391}});
  const Trial trial(sketch.crowd({{0, 0}, {9, 9}}, "count = 1").text());
  for (const Point start : {Point{10, 10}, {10, 230}, {10, 340}, {10, 389}, {301, 15}}) {
    SCOPED_TRACE(fmt::format("from ({}, {})", start.x, start.y));
    const Trial::Walk walk = trial.follow(std::vector{walker(start)});
    const double straight = length(Point{390, 390} - start);
    EXPECT_LT(walk.outcome.people[0].distance, 1.01 * straight);
    EXPECT_LT(walk.outcome.refined_tiles, 7 * straight / kTile) << "of 2,500";
    double sharpest = 0;
    // Over a metre, leaving out the last two, where the walker turns into the exit.
    for (std::size_t step = 9; step + 15 < walk.path.size(); ++step) {
      const Point before = walk.path[step - 8] - walk.path[step - 9];
      const Point after = walk.path[step] - walk.path[step - 1];
      sharpest = std::max(sharpest, std::abs(std::atan2(cross(before, after), dot(before, after))));
    }
    EXPECT_LT(sharpest * 180 / std::numbers::pi, 3);
  }
}

TEST(Routing, QuickestSharesOutAQueueThatShortestDoesNot) {
  Sketch sketch;
  sketch.floor({{0, -3}, {40, 16}}, {{{-1, -4}, {5, 0}}, {{6, -4}, {25, 0}}, {{26, -4}, {41, 0}}});
  sketch.exit({{5, -3}, {6, -2.5}}).exit({{25, -3}, {26, -2.5}});
  sketch.crowd({{0, 2}, {12, 16}}, "count = 400");
  const Outcome shortest = Trial(sketch.text(), {"simulation.routing=shortest"}).run();
  const Outcome quickest = Trial(sketch.text()).run();
  EXPECT_EQ(count_through(shortest, 0), 400);
  EXPECT_EQ(count_arrived(quickest), 400);
  // The two pass as many, and the far one starts about 12 s later.
  EXPECT_NEAR(count_through(quickest, 1), 195, 20);
  EXPECT_LT(quickest.steps, 0.6 * shortest.steps);
}

// Routes that chase every gap break a crowd into slow filaments.
TEST(Routing, QuickestDoesNotSlowACrowdThatHasNoChoice) {
  Sketch sketch;
  sketch.floor({{0, 0}, {100, 10}}).exit({{99, 0}, {100, 10}});
  sketch.crowd({{0, 0}, {60, 10}}, "density = 2");
  const auto mean_exit_time = [&](const std::string& routing) {
    const Outcome outcome = Trial(sketch.text(), {"simulation.routing=" + routing}).run();
    return static_cast<double>(outcome.agent_steps) / static_cast<double>(outcome.people.size());
  };
  EXPECT_LT(mean_exit_time("quickest"), 1.08 * mean_exit_time("shortest"));
}

Sketch lawn(const std::string& terrain_keys, const engine::Box& area, const std::string& crowd) {
  Sketch sketch;
  sketch.floor({{0, 0}, {30, 12}}).exit({{29, 0}, {30, 4}}).crowd({{0, 0}, {8, 6}}, crowd);
  return sketch.add(fmt::format("[[terrain]]\nname = 'lawn'\nkind = 'grass'\narea = {}\n{}",
                                sketch.box(area), terrain_keys));
}

TEST(Terrain, ScalesSpeed) {
  const Trial trial(lawn("speed_factor = 0.5", {{10, 0}, {20, 12}}, "count = 1").text());
  EXPECT_NEAR(trial.run(std::vector{walker({1, 2})}).people[0].exit_time, (18 + 10 / 0.5) / 1.34,
              0.3);
}

TEST(Terrain, ThatIsSlowIsSkirted) {
  const Trial trial(lawn("speed_factor = 0.2", {{10, 0}, {20, 6}}, "count = 1").text());
  EXPECT_LT(trial.run(std::vector{walker({1, 2})}).people[0].exit_time, 25);
}

TEST(Terrain, ThatACrowdMayNotEnterIsNeverEnteredEvenInACrush) {
  const engine::Box area{{10, 0}, {20, 11}};
  Sketch sketch = lawn("", area, "count = 120\nterrains = []");
  const Trial trial(sketch.crowd({{0, 0}, {8, 6}}, "count = 10").text());
  std::array<int, 2> steps_on_lawn{};
  const Outcome outcome = trial.run(1, [&](std::span<const engine::Pose> poses) {
    for (const engine::Pose& pose : poses) {
      const Point at = pose.position;
      if (at.x > area.low.x && at.x < area.high.x && at.y < area.high.y) {
        ++steps_on_lawn[pose.person < 120 ? 0 : 1];
      }
    }
  });
  EXPECT_EQ(count_arrived(outcome), 130);
  EXPECT_EQ(steps_on_lawn[0], 0);
  EXPECT_GT(steps_on_lawn[1], 500);
}

}  // namespace
}  // namespace footfall::test
