// Openings are found from the drawing, with their clear widths and capacities.
#include <gmock/gmock.h>

#include <random>

#include "engine/navigation/openings/features.hpp"
#include "engine/navigation/openings/opening.hpp"
#include "engine/simulation/model.hpp"
#include "tests/support/building.hpp"

namespace footfall::test {
namespace {

using engine::Opening;
using testing::DoubleNear;
using testing::Pointwise;

std::vector<double> widths_of(Sketch sketch, Opening::Kind kind) {
  const Trial trial(sketch.add(entry("crowd", "one", "count = 1")).text());
  std::vector<double> widths;
  for (const Opening& opening : trial.model->navigation.plan.openings) {
    if (opening.kind == kind) widths.push_back(opening.width);
  }
  std::ranges::sort(widths);
  return widths;
}

auto are_widths(const std::vector<double>& widths) { return Pointwise(DoubleNear(0.01), widths); }

class OpeningsAtAnyAngle : public testing::TestWithParam<int> {
 protected:
  static Sketch sketch() { return Sketch(GetParam(), {395000, 5268000}); }

  // A room of 10 m with a doorway 1 m wide in its east wall, and floor behind that or none.
  static std::vector<double> exit_widths(const engine::Box& exit, double east = 10.2) {
    Sketch plan = sketch();
    plan.floor({{0, 0}, {east, 10}}, {{{10, -1}, {10.21, 4.5}}, {{10, 5.5}, {10.21, 11}}});
    return widths_of(plan.exit(exit), Opening::Kind::kExit);
  }
};
INSTANTIATE_TEST_SUITE_P(Degrees, OpeningsAtAnyAngle, testing::Values(0, 17, 45, 90, 200),
                         testing::PrintToStringParamName());

TEST_P(OpeningsAtAnyAngle, ADoorwayIsOneGapAndARowOfGatesOneEach) {
  Sketch plan = sketch();
  plan.floor({{0, 0}, {60, 30}}, {{{30, -1}, {30.3, 10}},
                                  {{30, 11.2}, {30.3, 14}},
                                  {{29.5, 14.6}, {30.5, 14.8}},
                                  {{29.5, 13.8}, {30.5, 14}},
                                  {{29.5, 15.4}, {30.5, 15.6}},
                                  {{30, 15.5}, {30.3, 31}}});
  EXPECT_THAT(widths_of(plan.exit({{59, 0}, {60, 30}}), Opening::Kind::kGap),
              are_widths({0.6, 0.6, 1.2}));
}

TEST_P(OpeningsAtAnyAngle, AnExitIsAsWideAsTheDoorThatItStandsFor) {
  EXPECT_THAT(exit_widths({{0, 3}, {0.5, 4.2}}), are_widths({1.2})) << "against a wall";
  EXPECT_THAT(exit_widths({{0, 3}, {2, 4.2}}), are_widths({1.2})) << "deeper than wide";
  EXPECT_THAT(exit_widths({{0.1, 3}, {0.6, 5}}), are_widths({2})) << "just off a wall";
  EXPECT_THAT(exit_widths({{-1, 3}, {0.1, 5}}), are_widths({2})) << "mostly outside";
  EXPECT_THAT(exit_widths({{0, 0}, {0.5, 1.5}}), are_widths({1.5})) << "in a corner";
  EXPECT_THAT(exit_widths({{0, 0}, {0.5, 10}}), are_widths({10})) << "a whole wall";
  EXPECT_THAT(exit_widths({{4, 0}, {4.5, 10}}), are_widths({10, 10})) << "across the room";
  EXPECT_THAT(exit_widths({{10, 4.5}, {10.2, 5.5}}), are_widths({1})) << "in the doorway";
  EXPECT_THAT(exit_widths({{9.4, 4.5}, {10.2, 5.5}}), are_widths({1})) << "reaching out of it";
  EXPECT_THAT(exit_widths({{9.4, 3}, {10.2, 7}}), are_widths({1})) << "and wider than it";
  EXPECT_THAT(exit_widths({{9.4, 3}, {11, 7}}, 15), are_widths({1, 1})) << "to both sides";
}

TEST_P(OpeningsAtAnyAngle, AnExitOverTwoDoorsPassesWhatTheyDoTogether) {
  const auto exit_capacity = [](const engine::Box& exit) {
    Sketch plan = sketch();
    plan.floor({{0, 0}, {15, 10}},
               {{{10, -1}, {10.2, 4}}, {{10, 4.9}, {10.2, 5.1}}, {{10, 6}, {10.2, 11}}});
    const Trial trial(plan.exit(exit).crowd({{0, 0}, {9, 9}}, "count = 1").text());
    double most = 0;
    for (const Opening& opening : trial.model->navigation.plan.openings) {
      if (opening.kind == Opening::Kind::kExit) most = std::max(most, opening.capacity);
    }
    return most;
  };
  EXPECT_NEAR(exit_capacity({{9.7, 4}, {10.5, 6}}), 1.56, 0.02) << "round the post";
  EXPECT_NEAR(exit_capacity({{9.5, 3}, {10.15, 7}}), 1.56, 0.02) << "up to the post";
  EXPECT_GE(exit_capacity({{10.2, 4}, {10.7, 6}}), 1.56) << "behind it, where the gaps limit";
}

TEST_P(OpeningsAtAnyAngle, AnExitInADoorwaysMouthIsAsWideAsItsThroat) {
  Sketch plan = sketch();
  plan.floor({{0, 0}, {15, 10}}, {{{10, -1}, {10.6, 4}},
                                  {{10.3, 3}, {10.6, 4.5}},
                                  {{10.3, 5.5}, {10.6, 7}},
                                  {{10, 6}, {10.6, 11}}});
  EXPECT_THAT(widths_of(plan.exit({{10, 4}, {10.3, 6}}), Opening::Kind::kExit), are_widths({1, 1}));
}

TEST_P(OpeningsAtAnyAngle, AnExitThatStandsFreeHasNoLimitUnlessItIsGivenAWidth) {
  EXPECT_THAT(exit_widths({{4, 4}, {6, 6}}), testing::IsEmpty());
  EXPECT_THAT(exit_widths({{0, 4}, {8, 4.5}}), testing::IsEmpty()) << "a line that ends at a wall";
  Sketch plan = sketch();
  plan.floor({{0, 0}, {10, 10}}).exit({{4, 4}, {6, 6}}).add("width = 1.4");
  EXPECT_THAT(widths_of(plan, Opening::Kind::kExit), are_widths({1.4}));
}

TEST_P(OpeningsAtAnyAngle, ADrawnDoorNamesItsGapAndMayLowerItsCapacity) {
  for (const auto& [cap, capacity] : {std::pair{0.5, 0.5}, {3.0, 0.91}}) {
    Sketch plan = sketch();
    plan.floor({{0, 0}, {40, 10}}, {{{10, -1}, {10.2, 4.5}}, {{10, 5.5}, {10.2, 11}}});
    plan.add(entry("door", "front",
                   fmt::format("line = {}\nmax_flow = {}", line({10.1, 4}, {10.1, 6}, plan), cap)));
    const Trial trial(plan.exit({{20, 4}, {21, 5}}).crowd({{0, 0}, {9, 9}}, "count = 1").text());
    const std::vector<Opening>& openings = trial.model->navigation.plan.openings;
    ASSERT_EQ(openings.size(), 1);
    EXPECT_EQ(openings[0].name, "front");
    EXPECT_NEAR(openings[0].capacity, capacity, 0.001);
  }
}

// The search passes over walls that nearer ones hide. Here every corner is tried against every
// wall.
TEST(Necks, AreAllFoundAmongRandomObstacles) {
  std::mt19937 random(5);
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  for (int plan = 0; plan < 20; ++plan) {
    std::vector<engine::Box> obstacles;
    for (int obstacle = 0; obstacle < 25; ++obstacle) {
      const engine::Point low{between(0, 40), between(0, 40)};
      obstacles.push_back({low, low + engine::Point{between(0.2, 5), between(0.2, 5)}});
    }
    Sketch sketch(between(0, 90));
    sketch.floor({{0, 0}, {40, 40}}, obstacles)
        .exit({{0, 0}, {40, 40}})
        .crowd({{0, 0}, {40, 40}}, "count = 1");
    const engine::Outline outline(
        engine::parse_scene(sketch.text(), "plan.toml").floors[0].walkable, {});
    const std::vector<engine::Neck> necks = find_necks(outline);
    int expected = 0;
    for (const engine::Corner& corner : outline.corners()) {
      for (const engine::Corner& other : outline.corners()) {
        const auto gap = gap_to(other, corner.at, engine::kWidestNeck);
        if (!corner.juts_out() || !gap || !corner.faces(gap->b - gap->a)) continue;
        const auto is_clear = [&](const engine::Segment& wall) {
          const bool is_own = distance(wall, gap->a) < 1e-9 || distance(wall, gap->b) < 1e-9;
          return distance(wall, middle_of(*gap)) > 0.5 * length(*gap) + (is_own ? -1e-6 : 0.01);
        };
        if (!std::ranges::all_of(outline.index().edges(), is_clear)) continue;
        ++expected;
        EXPECT_TRUE(std::ranges::any_of(necks,
                                        [&](const engine::Neck& neck) {
                                          return neck.corner.point == gap->a &&
                                                 length(neck.across.point - gap->b) < 0.003;
                                        }))
            << "in plan " << plan;
      }
    }
    EXPECT_GT(expected, 20);
    for (const engine::Neck& neck : necks) {
      EXPECT_TRUE(outline.index().encloses(middle_of(neck.line())));
      EXPECT_FALSE(
          outline.index().nearest(middle_of(neck.line()), 0.5 * length(neck.line()) - 0.003));
    }
  }
}

TEST(Capacity, IsTheSfpeMethodsUnderDesignAndNeverLessWhenMeasured) {
  using enum engine::Profile;
  EXPECT_NEAR(level_capacity(kDesign, 1), 0.91, 1e-9);
  EXPECT_NEAR(level_capacity(kDesign, 0.5), 0.4, 1e-9);
  for (const auto& [riser, tread, k] :
       {std::tuple{190, 254, 1.00}, {178, 279, 1.08}, {165, 305, 1.16}, {165, 330, 1.23}}) {
    const double run = tread / 100.0;
    const engine::Flight flight{
        engine::FlightKind::kStair, {0, {{0, 0}, {0, 2}}}, {1, {{run, 2}, {run, 0}}}};
    EXPECT_NEAR(flight_capacity(kDesign, flight, riser / 100.0), k * 1.7 / 1.064, 1e-6);
    EXPECT_GT(flight_capacity(kMeasured, flight, riser / 100.0), k * 1.7 / 1.064);
  }
  for (int tenths = 4; tenths < 200; ++tenths) {
    EXPECT_GT(level_capacity(kMeasured, tenths / 10.0), level_capacity(kDesign, tenths / 10.0));
  }
}

}  // namespace
}  // namespace footfall::test
