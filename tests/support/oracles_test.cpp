#include <gtest/gtest.h>

#include <cmath>

#include "tests/support/random_plan.hpp"
#include "tests/support/shortest_path.hpp"
#include "tests/support/step_checker.hpp"

namespace footfall::test {
namespace {

engine::Area area(const std::string& wkt) { return Shape(wkt).area(); }

// A 5 cm wall rises from the south side to y = 6.
const char* const kPartitioned =
    "POLYGON ((0 0, 5 0, 5 6, 5.05 6, 5.05 0, 10 0, 10 10, 0 10, 0 0))";

TEST(StepChecker, SeesAStepThroughAThinWall) {
  const StepChecker checker{Shape(kPartitioned)};
  EXPECT_FALSE(checker.stays_on_floor({4.95, 3}, {5.1, 3}));
  EXPECT_FALSE(checker.stays_on_floor({4.9, 5.85}, {5.1, 6.05}));
  EXPECT_FALSE(checker.stays_on_floor({-1, 3}, {-1, 3}));
  EXPECT_TRUE(checker.stays_on_floor({4.95, 6.01}, {5.1, 6.01}));
  EXPECT_TRUE(checker.stays_on_floor({5, 1}, {5, 2}));
  EXPECT_TRUE(checker.stays_on_floor({1, 3}, {1, 3}));
  EXPECT_NEAR(checker.distance_to_wall({4.7, 3}), 0.3, 1e-12);
}

TEST(StepChecker, ForgivesOnlyItsTolerance) {
  const StepChecker checker(Shape(kPartitioned), 0.001);
  EXPECT_TRUE(checker.stays_on_floor({4, 3}, {5.0005, 3}));
  EXPECT_FALSE(checker.stays_on_floor({4, 3}, {5.002, 3}));
}

TEST(ShortestPathOracle, GoesStraightToTheNearestPartOfTheExit) {
  const engine::Area exit = area("POLYGON ((9 6, 10 6, 10 10, 9 10, 9 6))");
  EXPECT_NEAR(shortest_path_length(area(kPartitioned), 0.2, {1, 8}, exit).value(), 8, 1e-9);
  EXPECT_EQ(shortest_path_length(area(kPartitioned), 0.2, {9.5, 8}, exit), 0);
  EXPECT_FALSE(shortest_path_length(area(kPartitioned), 0.2, {0.1, 8}, exit));
}

TEST(ShortestPathOracle, MatchesTangentsAndArcsRoundAWall) {
  const engine::Area exit = area("POLYGON ((5.05 0, 10 0, 10 1, 5.05 1, 5.05 0))");
  for (const double radius : {0.2, 0.5}) {
    const double tangent = std::sqrt(25 - radius * radius);
    const double arcs = radius * (std::atan2(4, 3) + std::asin(radius / 5) + std::atan2(1, 0));
    EXPECT_NEAR(shortest_path_length(area(kPartitioned), radius, {2, 2}, exit).value(),
                tangent + arcs + 0.05 + 5, 0.003);
  }
}

TEST(ShortestPathOracle, PassesOnlyGapsWiderThanTheBody) {
  const engine::Area floor =
      area("POLYGON ((0 0, 5 0, 5 3.7, 5.05 3.7, 5.05 0, 10 0, 10 4, 0 4, 0 0))");
  const engine::Area exit = area("POLYGON ((9 0, 10 0, 10 4, 9 4, 9 0))");
  EXPECT_TRUE(shortest_path_length(floor, 0.14, {1, 1}, exit));
  EXPECT_FALSE(shortest_path_length(floor, 0.16, {1, 1}, exit));
}

TEST(RandomPlan, DependsOnTheSeedAlone) {
  EXPECT_EQ(random_plan(1).scene_text(), random_plan(1).scene_text());
  EXPECT_NE(random_plan(1).floor, random_plan(2).floor);
}

TEST(RandomPlan, IsAValidFloorWithAWayOut) {
  for (int seed = 0; seed < 10; ++seed) {
    SCOPED_TRACE(seed);
    const RandomPlan plan = random_plan(seed);
    const Shape floor(plan.floor);
    ASSERT_TRUE(floor.valid());
    EXPECT_GT(Shape(plan.crowd_area).square_metres(), floor.square_metres() / 2);
    EXPECT_GT(shortest_path_length(floor.area(), 0.22, plan.far_start, area(plan.exit)), 5);
  }
}

}  // namespace
}  // namespace footfall::test
