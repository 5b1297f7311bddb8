// What is particular to `waypoints` and `corridor`.

#include <gmock/gmock.h>

#include "engine/geometry/area.hpp"
#include "engine/planners/path_finder.hpp"
#include "kernels/backends.hpp"
#include "tests/planners/board.hpp"
#include "tests/support/files.hpp"
#include "tests/support/random_plan.hpp"
#include "tests/support/shape.hpp"

namespace footfall::test {
namespace {

using testing::HasSubstr;

class Roadmaps : public testing::Test {
 protected:
  // The block leaves 2 m to its south, and 4 m to its north.
  Planner yard(const std::string& waypoints, std::optional<double> cell = {}) {
    PlannerOptions options = by("waypoints");
    options.waypoints = waypoints;
    options.cell = cell;
    options.on_warning = [this](std::string_view text) { warnings.emplace_back(text); };
    return Planner(
        folder.write("yard.wkt",
                     "POLYGON ((0 0, 20 0, 20 10, 0 10, 0 0), (8 2, 12 2, 12 6, 8 6, 8 2))"),
        options);
  }
  std::string listing(std::string_view rows) { return folder.write("nodes.csv", rows).string(); }

  TemporaryFolder folder;
  std::vector<std::string> warnings;
  PathQuery across{{2, 3}, {18, 3}};
};

TEST_F(Roadmaps, PlacedWaypointsAreTheOnlyTurns) {
  const Path path = yard(listing("x,y\n4,6\n7,7\n13,7\n")).find(across, {{}, 0.5, {}});
  using Spot = std::pair<double, double>;
  EXPECT_THAT(points_of(path),
              testing::ElementsAre(Spot(2, 3), Spot(7, 7), Spot(13, 7), Spot(18, 3)));
  EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(Roadmaps, PlacedWaypointsWithoutRoomAreLeftOutWithAWarning) {
  Planner planner = yard(listing("x;y\n7;1\n13;0,3\n10;4\n"));
  EXPECT_TRUE(planner.find(across, {{}, 0.2, {}}).found);
  EXPECT_FALSE(planner.find(across, {{}, 0.5, {}}).found);
  EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("nodes.csv:4"), HasSubstr("2 of 3")));
}

TEST_F(Roadmaps, PlacedWaypointsLeadOutOfAHuddle) {
  std::string rows = "x,y\n13,7\n";
  for (int node = 0; node < 200; ++node) rows += "7," + std::to_string(7 + node / 1024.0) + "\n";
  EXPECT_TRUE(yard(listing(rows)).find(across).found);
}

TEST_F(Roadmaps, WaypointsOfAMeshLeadRoundAFinelyCurvedRing) {
  const Shape centre = Shape::line({0, 0}, {0, 0});
  Planner ring(folder.write("ring.wkt", centre.grown(20, 250).minus(centre.grown(10, 250)).wkt()),
               by("waypoints"));
  for (int turn = 0; turn < 12; ++turn) {
    const PathPoint start{15 * std::cos(turn), 15 * std::sin(turn)};
    EXPECT_TRUE(ring.find({start, {-start.x, -start.y}}, {{}, 0.2, {}}).found) << turn;
  }
}

TEST_F(Roadmaps, GridOfWaypointsHasTheSpacingThatIsGiven) {
  const Path path = yard("grid", 2).find(across, {{}, 0.3, {}});
  ASSERT_GT(path.points.size(), 2);
  for (const PathPoint turn : std::span(path.points).subspan(1, path.points.size() - 2)) {
    EXPECT_EQ(std::pair(std::fmod(turn.x, 2), std::fmod(turn.y, 2)), std::pair(1.0, 1.0));
  }
  EXPECT_NEAR(yard("grid").find(across).length, 4 + 2 * std::hypot(6, 1), 0.2);
}

TEST_F(Roadmaps, BadWaypointsAreRefusedWithARemedy) {
  const auto refusal = [&](const std::string& waypoints, std::optional<double> cell = {}) {
    try {
      yard(waypoints, cell).find(across);
    } catch (const InputError& error) {
      return std::string(error.what());
    }
    return std::string();
  };
  EXPECT_THAT(refusal("gird"), HasSubstr("Give mesh, grid"));
  EXPECT_THAT(refusal("absent.csv"), HasSubstr("absent.csv"));
  EXPECT_THAT(refusal(listing("x,y\n1,1\n2,two\n")), HasSubstr("nodes.csv:3"));
  EXPECT_THAT(refusal(listing("x,y\n")), HasSubstr("no rows"));
  EXPECT_THAT(refusal("grid", 0.001), HasSubstr("Give at least 0.008"));
}

// Between the far corners of random buildings, whose doors may be 0.5 m wide.
PathQuery way_out_of(const RandomPlan& plan) {
  const engine::Point goal =
      engine::interior_point(Shape(plan.exit).within(Shape(plan.floor).grown(-0.25)).area());
  return {{plan.far_start.x, plan.far_start.y}, {goal.x, goal.y}};
}

TEST_F(Roadmaps, WaypointsOfTheMeshAndOfAGridCrossBuildingsClearOfWalls) {
  for (int seed = 1; seed <= 6; ++seed) {
    const RandomPlan plan = random_plan(seed);
    PlannerOptions options = by("waypoints");
    options.waypoints = seed % 3 == 0 ? "grid" : "mesh";
    const Path path = Planner(folder.write("plan.wkt", plan.floor), options)
                          .find(way_out_of(plan), {{}, 0.15, {}});
    ASSERT_TRUE(path.found) << seed;
    const Shape walls = Shape(plan.floor).outline();
    for (std::size_t end = 1; end < path.points.size(); ++end) {
      const auto [from, to] = std::pair(path.points[end - 1], path.points[end]);
      EXPECT_GT(walls.distance(Shape::line({from.x, from.y}, {to.x, to.y})), 0.15 - 1e-6) << seed;
    }
  }
}

// The discs of the medial axis are those that touch the walls at two places.
TEST_F(Roadmaps, CorridorIsAChainOfLargestDiscsForAnyRadius) {
  for (int seed = 1; seed <= 6; ++seed) {
    SCOPED_TRACE(seed);
    const RandomPlan plan = random_plan(seed);
    const Shape walls = Shape(plan.floor).outline();
    const engine::Area floor = Shape(plan.floor).area();
    const auto finder = engine::paths::finder_for(folder.write("plan.wkt", plan.floor),
                                                  by("corridor"), kernels::make_cpu_backend());
    for (const double radius : {0.0, 0.2}) {
      const auto discs = finder->explain(way_out_of(plan), {{}, radius, {}}).discs;
      ASSERT_GT(discs.size(), 2);
      for (std::size_t index = 1; index < discs.size(); ++index) {
        const engine::Point centre = discs[index].centre;
        const double room = discs[index].radius;
        ASSERT_NEAR(walls.distance(centre), room, 1e-6);
        ASSERT_GT(room, 0.98 * radius);
        ASSERT_LT(length(centre - discs[index - 1].centre), std::max(discs[index - 1].radius, 0.1));
        int touches = 0;
        engine::Point first;
        for_each_edge(floor, [&](const engine::Segment& wall) {
          const engine::Point spoke = nearest_point(wall, centre) - centre;
          if (length(spoke) > 1.04 * room + 1e-5) return;
          if (touches == 0) first = spoke;
          if (touches == 0 || spoke != first) ++touches;
        });
        ASSERT_GT(touches, 1);
      }
    }
  }
}

TEST_F(Roadmaps, CorridorTakesAnExactFitAndASlitBelowItsRounding) {
  const auto passes = [&](const std::string& top, double radius) {
    const std::string wkt = "POLYGON ((0 0, 4 0, 4 1, 5 1, 5 0, 900 0, 900 9, 5 9, 5 " + top +
                            ", 4 " + top + ", 4 9, 0 9, 0 0))";
    return Planner(folder.write("gap.wkt", wkt), by("corridor"))
        .find({{1, 7}, {8, 7}}, {{}, radius, {}})
        .found;
  };
  EXPECT_TRUE(passes("1.7", 0.35));
  EXPECT_FALSE(passes("1.7", 0.350001));
  EXPECT_TRUE(passes("1.000001", 0));
}

}  // namespace
}  // namespace footfall::test
