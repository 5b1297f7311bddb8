// Gaps, tiles and the abstract graph agree with the exact geometry.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "engine/navigation/graph/graph_builder.hpp"
#include "engine/navigation/plan/outline.hpp"
#include "engine/simulation/model.hpp"
#include "tests/support/shape.hpp"
#include "tests/support/trial.hpp"

namespace footfall::test {
namespace {

using engine::Point;

TEST(NarrowGaps, AreTheNarrowestPlacesAndNoOthers) {
  // A wedge reaches to 0.3 m from the south wall, and a block to 0.5 m from the north one.
  const Shape floor(
      "POLYGON ((0 0, 9 0, 9 5, 0 5, 0 0), (2 0.3, 3 2, 1 2, 2 0.3), (5 3, 7 3, 7 4.5, 5 4.5, 5 "
      "3))");
  const std::vector<engine::Segment> gaps = engine::find_narrow_gaps(floor.area(), 0.4);
  ASSERT_EQ(gaps.size(), 1);
  EXPECT_EQ(gaps[0].a, (Point{2, 0.3}));
  EXPECT_EQ(gaps[0].b, (Point{2, 0}));
  EXPECT_EQ(engine::find_narrow_gaps(floor.area(), 0.6).size(), 3);
}

// The parts of the floor that a centre can be in and that touch the exit.
engine::Area connected_to(const Shape& floor, double radius, const Shape& exit) {
  engine::Area parts = floor.grown(-radius).area();
  std::erase_if(parts, [&](const engine::Polygon& part) {
    return Shape(engine::Area{part}).distance(exit) > 0;
  });
  return parts;
}

class Clutter : public testing::TestWithParam<int> {
 protected:
  // Sticks and blocks at any angle, so many that about half the floor is cut off.
  static Trial make_trial() {
    std::mt19937_64 random(GetParam());
    const auto draw = [&](double low, double high) {
      return low + (high - low) * static_cast<double>(random() >> 11) * 0x1p-53;
    };
    std::string obstacles;
    for (int i = 0; i < 110; ++i) {
      const Sketch turned(draw(0, 180), {draw(3, 20), draw(0, 20)});
      obstacles += turned.box({{0, 0}, {draw(0.1, 2.2), i % 3 == 0 ? draw(0.1, 1) : 0.05}}) + ",";
    }
    Sketch sketch;
    sketch.add(fmt::format("[[floor]]\nname = 'ground'\nwalkable = {}\nobstacles = [{}]",
                           sketch.box({{-2, 0}, {20, 20}}), obstacles));
    sketch.exit({{-2, 0}, {-1, 20}});
    for (const double radius : kRadii) {
      sketch.crowd({{-1, 0}, {0, 20}}, fmt::format("count = 1\nradius = {}", radius));
    }
    return Trial(sketch.text(), {"simulation.max_time=300"});
  }

  static constexpr std::array kRadii{0.2, 0.33, 0.5};
};
INSTANTIATE_TEST_SUITE_P(Seed, Clutter, testing::Range(1, 13), testing::PrintToStringParamName());

TEST_P(Clutter, OneGraphSaysWhoCanLeaveAsErosionDoesAndTheyDo) {
  const Trial trial = make_trial();
  const engine::Navigation& navigation = trial.model->navigation;
  const Shape floor(trial.scene.floors[0].walkable);
  const Shape exit(trial.scene.exits[0].area);
  std::vector<engine::Person> people;
  for (int crowd = 0; crowd < 3; ++crowd) {
    // Gaps within 3 mm of the body's width may go either way, as the oracle's arcs are chords.
    const double radius = kRadii[crowd];
    const Shape fits = floor.grown(-radius);
    const Shape surely(connected_to(floor, radius + 0.0015, exit));
    const Shape perhaps(connected_to(floor, radius - 0.0015, exit));
    for (int sample = 0; sample < 3600; ++sample) {
      const int row = sample / 60;
      const Point point{0.331 * (sample % 60), 0.05 + 0.331 * row};
      if (!fits.covers(point) || surely.covers(point) != perhaps.covers(point)) continue;
      ASSERT_EQ(navigation.can_leave(
                    trial.model->itineraries.first_field(trial.model->itineraries.alone[crowd][0]),
                    0, point),
                surely.covers(point))
          << fmt::format("radius {} at ({}, {})", radius, point.x, point.y);
      if (sample % 61 == 0 || sample % 97 == 0) {
        if (surely.covers(point))
          people.push_back(walker(point, crowd, static_cast<float>(radius)));
      }
    }
  }
  for (const engine::Person& person : people) {
    const engine::PersonOutcome end = trial.run(std::vector{person}).people[0];
    EXPECT_EQ(end.status, engine::Status::kArrived)
        << fmt::format("radius {} from ({}, {}) stops at ({}, {})", person.radius, person.start.x,
                       person.start.y, end.position.x, end.position.y);
  }
}

TEST(AbstractGraph, CostsAcrossOpenGroundAreNearlyStraightDistances) {
  Sketch sketch;
  sketch.floor({{0, 0}, {200, 200}}).exit({{100, 100}, {100.5, 100.5}});
  const Trial trial(sketch.crowd({{0, 0}, {9, 9}}, "count = 1").text());
  const engine::Navigation& navigation = trial.model->navigation;
  const Shape exit(trial.scene.exits[0].area);
  for (std::size_t index = 0; index < navigation.graph.transitions.size(); ++index) {
    const engine::Transition& transition = navigation.graph.transitions[index];
    const int row = transition.nodes[0] / engine::kTileSide;
    const double straight =
        exit.distance(navigation.plan.grid.origins[0] +
                      navigation.plan.grid.point_in(transition.clusters[0],
                                                    transition.nodes[0] % engine::kTileSide, row));
    ASSERT_NEAR(navigation.routes[0].shortest[index].cost, straight, 0.01 * straight + 1.5);
  }
  EXPECT_LT(navigation.graph.tables.size(), navigation.graph.clusters.size() / 4)
      << "open tiles share edges";
}

TEST(Tiles, ExistOnlyWhereThereIsGround) {
  Sketch sketch(45);
  sketch.floor({{0, 0}, {14000, 4}}).exit({{0, 0}, {1, 4}}).crowd({{20, 0}, {30, 4}}, "count = 5");
  const Trial trial(sketch.text());
  EXPECT_LT(trial.model->navigation.plan.grid.tiles.size(), 4000) << "of 1.5 million";
  const engine::Outcome outcome = trial.run();
  EXPECT_EQ(count_arrived(outcome), 5);
  EXPECT_LT(outcome.refined_tiles, 20);
}

}  // namespace
}  // namespace footfall::test
