// Paths on polygons, checked with GEOS.

#include <gmock/gmock.h>

#include "engine/geometry/area.hpp"
#include "tests/planners/board.hpp"
#include "tests/support/building.hpp"
#include "tests/support/files.hpp"
#include "tests/support/random_plan.hpp"
#include "tests/support/shape.hpp"
#include "tests/support/shortest_path.hpp"

namespace footfall::test {
namespace {

TEST(PathsOnPlans, KeepTheirRadiusFromWallsAndAreNearlyShortest) {
  TemporaryFolder folder;
  const std::vector<std::pair<const char*, const char*>> ways{
      {"jps", "square"}, {"hpa", "square"}, {"astar", "hex"}, {"dijkstra", "triangle"}};
  for (int seed = 1; seed <= 8; ++seed) {
    const RandomPlan plan = random_plan(seed);
    const Shape floor(plan.floor);
    const double radius = seed <= 4 ? 0.2 : 0;
    const engine::Point goal =
        engine::interior_point(Shape(plan.exit).within(floor.grown(-0.25)).area());
    const PathQuery query{{plan.far_start.x, plan.far_start.y}, {goal.x, goal.y}};
    for (const bool smooth : {false, true}) {
      PlannerOptions options = by(ways[seed % 4].first, smooth);
      options.grid = ways[seed % 4].second;
      options.cell = 0.05;
      const Path path =
          Planner(folder.write("plan.wkt", plan.floor), options).find(query, {{}, radius, {}});
      ASSERT_TRUE(path.found) << seed;
      EXPECT_EQ(points_of(path).front(), std::pair(query.start.x, query.start.y));
      EXPECT_EQ(points_of(path).back(), std::pair(goal.x, goal.y));
      const Shape walls = floor.outline();
      for (std::size_t end = 1; end < path.points.size(); ++end) {
        const auto [from, to] = std::pair(path.points[end - 1], path.points[end]);
        ASSERT_GT(walls.distance(Shape::line({from.x, from.y}, {to.x, to.y})),
                  std::max(radius - 1e-6, 0.0))
            << seed;
      }
      if (!smooth || seed % 2 == 1 || radius == 0) continue;  // the oracle is slow
      const engine::Area spot = Shape::line(goal, goal).grown(0.01, 1).area();
      EXPECT_LT(path.length,
                1.04 * shortest_path_length(floor.area(), radius, plan.far_start, spot).value())
          << seed;
    }
  }
}

TEST(PathsOnPlans, GoRoundWhatLiesBetweenTwoPointsOnWalls) {
  TemporaryFolder folder;
  Planner planner(
      folder.write("l.wkt",
                   "POLYGON ((0 0, 10 0, 10 4, 4 4, 4 10, 0 10, 0 0), (1 1, 3 1, 3 3, 1 3, 1 1))"),
      by("jps", true));
  EXPECT_NEAR(planner.find({{10, 4}, {4, 10}}).length, 12.2, 0.2);
  EXPECT_NEAR(planner.find({{1, 1}, {3, 3}}).length, 4.2, 0.2);
}

TEST(PathsOnPlans, StartDeepInAWedge) {
  TemporaryFolder folder;
  Planner planner(folder.write("wedge.wkt", "POLYGON ((0 0, 20 0, 20 2, 0 0))"));
  EXPECT_TRUE(planner.find({{0.1, 0.005}, {19, 1}}).found);
  EXPECT_TRUE(planner.find({{4.1, 0.204}, {19, 1}}, {{}, 0.2, {"GROUND"}}).found);
  EXPECT_FALSE(planner.find({{15, 1}, {19, 1}}, {{}, 500, {}}).found);
}

class PathsInAScene : public testing::Test {
 protected:
  // A lawn lies across most of the yard, and a door that is shut across all of the loft.
  Planner planner(const std::optional<std::string>& floor = {}) {
    PlannerOptions options = by("haa", true);
    options.floor = floor;
    const std::string text =
        "format = 1\n" + entry("floor", "yard", "walkable = " + box({{0, 0}, {20, 10}})) +
        entry("floor", "loft", "walkable = " + box({{0, 0}, {20, 3}})) +
        entry("terrain", "lawn", "kind = \"grass\"\narea = " + box({{8, 0}, {12, 9}})) +
        entry("door", "hatch", "floor = \"loft\"\nopen = false\nline = " + line({10, 0}, {10, 3}));
    return Planner(folder.write("yard.toml", text), options);
  }

  TemporaryFolder folder;
  PathQuery across{{1, 1}, {19, 1}};
};

TEST_F(PathsInAScene, KeepOffTheTerrainsThatAreLeftOut) {
  Planner yard = planner();
  EXPECT_EQ(yard.find(across).length, 18);
  EXPECT_EQ(yard.find(across, {{}, {}, {"ground", "grass"}}).length, 18);
  EXPECT_NEAR(yard.find(across, {{}, {}, {"ground"}}).length, 4 + 2 * std::hypot(7, 8), 0.5);
  EXPECT_FALSE(yard.find(across, {{}, 0.55, {"ground"}}).found);
  EXPECT_THAT(
      [&] {
        yard.find(across, {{}, {}, {"gras"}});
      },
      testing::ThrowsMessage<InputError>(testing::HasSubstr("grass")));
}

TEST_F(PathsInAScene, StopAtShutDoorsOnTheFloorThatIsNamed) {
  EXPECT_FALSE(planner("loft").find(across).found);
  EXPECT_TRUE(planner("loft").find({{1, 1}, {9.99, 1}}).found);
  EXPECT_THROW(planner("roof"), InputError);
}

TEST_F(PathsInAScene, NeedRoomAtBothEnds) {
  Planner yard = planner();
  EXPECT_TRUE(yard.find({{0, 0}, {20, 5}}).found);
  EXPECT_FALSE(yard.find({{-0.01, 5}, {5, 5}}).found);
  EXPECT_TRUE(yard.find({{0.3, 0.3}, {5, 5}}, {{}, 0.3, {}}).found);
  EXPECT_FALSE(yard.find({{5, 5}, {0.29, 5}}, {{}, 0.3, {}}).found);
  EXPECT_EQ(yard.find({{5.03, 5}, {5.03, 5}}).length, 0);
}

TEST(PathsOnHexagons, FollowAMapAsItsCellsChange) {
  PlannerOptions options = by("astar", true);
  options.grid = "hex";
  Planner planner(3, 1, "...", options);
  EXPECT_EQ(planner.find({{0.5, 0.5}, {2.5, 0.5}}).length, 2);
  planner.change_cells(std::vector<CellChange>{{1, 0, 'T'}});
  EXPECT_FALSE(planner.find({{0.5, 0.5}, {2.5, 0.5}}).found);
}

}  // namespace
}  // namespace footfall::test
