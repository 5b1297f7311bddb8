#include "engine/run/session/inspection.hpp"

#include <cmath>

#include "engine/geometry/area.hpp"
#include "engine/simulation/simulation.hpp"
#include "tests/run/session/fixture.hpp"
#include "tests/support/shape.hpp"
#include "tests/support/shortest_path.hpp"

namespace footfall::engine {
namespace {

using Inspection = test::SessionFixture;

double length_of(const Polyline& line) {
  double sum = 0;
  for (std::size_t end = 1; end < line.size(); ++end) sum += length(line[end] - line[end - 1]);
  return sum;
}

TEST_F(Inspection, FiguresAreThePosesOfThoseInside) {
  Session session = open();
  step_to(session, 60);
  const Frame frame = session.frame();
  std::map<std::uint32_t, Point> drawn;
  for (const Instance& instance : frame.instances) {
    if (instance.radius > 0)
      drawn[instance.person] = frame.origins[0] + Point{instance.x, instance.y};
  }
  const std::vector<Pose> poses = session.simulation().poses();
  ASSERT_EQ(drawn.size(), poses.size());
  for (const Pose& pose : poses) EXPECT_EQ(drawn[pose.person], pose.position);
  EXPECT_EQ(frame.arrived, 120 - std::ssize(poses));
  EXPECT_GT(frame.arrived, 0);
}

TEST_F(Inspection, WaysAreTheShortestAndEndAtTheExitThatIsTaken) {
  Session session = open("[[event]]\nat = 0\nblock = \"POLYGON ((5 3, 6 3, 6 11, 5 11, 5 3))\"");
  const Scene& scene = *session.scene();
  const test::Shape floor(scene.floors[0].walkable);
  const std::vector<Instance> instances = session.frame().instances;
  const std::vector<std::int32_t> targets = target_exits(session.simulation(), instances);
  for (std::size_t index = 0; index < instances.size(); index += 6) {
    const PersonReport report =
        report_person(session.simulation(), instances[index].person).value();
    const Area& exit = scene.exits[report.exit.value()].area;
    const auto shortest =
        test::shortest_path_length(scene.floors[0].walkable, 0.18, report.position, exit);
    EXPECT_NEAR(length_of(report.field_way), shortest.value(), 0.7);
    const Polyline& route = report.abstract_route;
    EXPECT_LT(test::Shape(exit).distance(route.back()), 0.31);
    for (std::size_t end = 1; end < report.field_way.size(); ++end) {
      EXPECT_TRUE(floor.covers(report.field_way[end - 1], report.field_way[end]));
    }
  }

  final_hash(session);
  int as_foretold = 0;
  std::vector<std::int64_t> counts(2);
  for (std::size_t index = 0; index < instances.size(); ++index) {
    const int exit =
        report_person(session.simulation(), instances[index].person).value().exit.value();
    as_foretold += exit == targets[index] ? 1 : 0;
    ++counts[exit];
  }
  EXPECT_GE(as_foretold, 115);
  EXPECT_EQ(exit_counts(session.simulation()), counts);
  EXPECT_FALSE(report_person(session.simulation(), 120));
}

TEST_F(Inspection, WithNoChoiceOfWaysTheAbstractRouteGoesFromTileToTile) {
  Session session = open("[[event]]\nat = 0\nset = { \"simulation.routing\" = \"shortest\" }");
  step_to(session, 1);
  for (std::uint32_t person = 0; person < 120; person += 6) {
    const Polyline route = report_person(session.simulation(), person).value().abstract_route;
    ASSERT_GE(route.size(), 2);
    for (std::size_t end = 1; end < route.size(); ++end) {
      EXPECT_LE(length(route[end] - route[end - 1]), 8 * std::sqrt(2));
    }
  }
}

TEST_F(Inspection, ASampledFieldIsTheDistanceToTheExit) {
  const Session session = open();
  for (const int most_across : {500, 20}) {
    const FieldSample sample =
        sample_field(session.simulation(), 0, 0, {{-99, -99}, {12, 99}}, most_across);
    EXPECT_LE(sample.height, most_across + 1);
    int compared = 0;
    for (int index = 0; index < std::ssize(sample.points); ++index) {
      const int row = index / sample.width;
      const Point at = sample.low + Point{index % sample.width + 0.5, row + 0.5} * sample.spacing;
      const FieldPoint& point = sample.points[index];
      EXPECT_EQ(std::isfinite(point.cost), contains(session.scene()->floors[0].walkable, at));
      if (at.x < 2 || at.y < 4.1 || at.y > 5.9) continue;
      EXPECT_NEAR(point.cost, at.x - 0.5, 0.1);
      EXPECT_LT(point.way_x, -0.99);
      ++compared;
    }
    EXPECT_GT(compared, 0);
  }
}

TEST_F(Inspection, TheGraphLiesOnTheFloorAndLookingChangesNothing) {
  Session session = open();
  step_to(session, 25);
  const GraphSample graph = sample_graph(session.simulation(), 0, 0, {{-99, -99}, {99, 99}});
  EXPECT_GE(graph.refined_clusters.size(), 8);
  EXPECT_GT(graph.edges.size(), graph.routes.size());
  EXPECT_GT(graph.routes.size(), 5);
  for (const Point point : graph.transitions) {
    EXPECT_TRUE(contains(session.scene()->floors[0].walkable, point));
  }
  target_exits(session.simulation(), session.frame().instances);
  EXPECT_EQ(final_hash(session), run(write_scene()).state_hash);
}

}  // namespace
}  // namespace footfall::engine
