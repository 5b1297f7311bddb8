// Openings pass whoever fits, however the plan lies.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "footfall/error.hpp"
#include "tests/support/trial.hpp"

namespace footfall::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Sketch room_with_door(double width, Sketch sketch, double depth = 0.2) {
  sketch.floor({{0, 0}, {16, 10}},
               {{{10, -1}, {10 + depth, 5 - width / 2}}, {{10, 5 + width / 2}, {10 + depth, 11}}});
  return sketch.exit({{15, 0}, {16, 10}}).crowd({{0, 0}, {8, 10}}, "count = 150");
}

// Everyone must get out on every seed.
double mean_time(const Sketch& sketch, int seeds, const std::string& routing = "quickest") {
  const Trial trial(sketch.text(), {"simulation.max_time=600", "simulation.routing=" + routing});
  double sum = 0;
  for (int seed = 1; seed <= seeds; ++seed) {
    const engine::Outcome outcome = trial.run(seed);
    EXPECT_EQ(count_arrived(outcome), 150) << "with seed " << seed;
    sum += static_cast<double>(outcome.steps) * trial.scene.settings.dt;
  }
  return sum / seeds;
}

class Door : public testing::TestWithParam<int> {
 protected:
  static double width() { return GetParam() / 100.0; }
};
INSTANTIATE_TEST_SUITE_P(Centimetres, Door, testing::Values(50, 60, 80, 100, 120),
                         testing::PrintToStringParamName());

TEST_P(Door, PassesEveryoneOnTwentySeedsInTheSameTimeWhereverThePlanLies) {
  const double upright = mean_time(room_with_door(width(), Sketch()), 20);
  for (const Sketch& moved : {Sketch(7), Sketch(30), Sketch(45), Sketch(118), Sketch(251),
                              Sketch(0, {395000, 5268000})}) {
    EXPECT_NEAR(mean_time(room_with_door(width(), moved), 3) / upright, 1, 0.1);
  }
}

TEST_P(Door, DoesSoWithShortestRoutingToo) {
  const double upright = mean_time(room_with_door(width(), Sketch()), 4, "shortest");
  for (const double degrees : {7, 17, 45, 61}) {
    EXPECT_NEAR(mean_time(room_with_door(width(), Sketch(degrees)), 3, "shortest") / upright, 1,
                0.1)
        << "at " << degrees << " degrees";
  }
}

TEST_P(Door, ClearsInAThinWallAndInADeepOne) {
  for (const double depth : {0.05, 1.0}) {
    EXPECT_LT(mean_time(room_with_door(width(), Sketch(23), depth), 3), 200 / width());
  }
}

TEST(Doorways, PassAsManyWithTheExitDrawnInThemInATurnedPlan) {
  for (const std::string profile : {"design", "measured"}) {
    // From the 15th person to the 135th, which leaves out the walk to the exit.
    const auto time_with = [&](const engine::Box& exit) {
      Sketch sketch(33);
      sketch.floor({{0, 0}, {16, 10}}, {{{10, -1}, {10.25, 4.55}}, {{10, 5.45}, {10.25, 11}}});
      sketch.exit(exit).crowd({{0, 0}, {8, 10}}, "count = 150");
      const Trial trial(sketch.text(), {"simulation.profile=" + profile});
      double sum = 0;
      for (int seed = 1; seed <= 4; ++seed) {
        auto people = trial.run(seed).people;
        std::ranges::sort(people, {}, &engine::PersonOutcome::exit_time);
        sum += people[135].exit_time - people[15].exit_time;
      }
      return sum;
    };
    EXPECT_NEAR(time_with({{15, 0}, {16, 10}}) / time_with({{10, 4.55}, {10.25, 5.45}}), 1, 0.1)
        << profile;
  }
}

TEST(Queues, MoveAsFastWhereTheirPeopleWillPartBehindTheDoor) {
  const auto time_with = [](const std::string& second_exit) {
    Sketch sketch;
    sketch.floor({{0, 0}, {16, 10}}, {{{10, -1}, {10.2, 4.5}}, {{10, 5.5}, {10.2, 11}}});
    sketch.exit({{15, 0}, {16, 5}}).exit({{15, 5}, {16, 10}});
    sketch.crowd({{0, 0}, {10, 10}}, "count = 75\nexits = ['exit0']");
    return mean_time(
        sketch.crowd({{0, 0}, {10, 10}}, "count = 75\nexits = ['" + second_exit + "']"), 6);
  };
  EXPECT_NEAR(time_with("exit1") / time_with("exit0"), 1, 0.04);
}

// The near way is an opening of this width; the far one is wide.
Sketch two_ways(double width, double degrees, const std::string& crowd) {
  Sketch sketch(degrees);
  sketch.floor({{0, 0}, {14, 20}}, {{{8, -1}, {8.05, 3}}, {{8, 3 + width}, {8.05, 17}}});
  sketch.exit({{13, 0}, {14, 6}}).crowd({{0, 0}, {8, 7}}, crowd);
  const engine::Point from = sketch.place({8.02, 2.9});
  const engine::Point to = sketch.place({8.02, 3.1 + width});
  return sketch.add(fmt::format("[[measure]]\nname = 'near'\nline = 'LINESTRING ({} {}, {} {})'",
                                from.x, from.y, to.x, to.y));
}

TEST(Gaps, NoWiderThanTheBodyAreNeverChosen) {
  for (const double width : {0.3, 0.39, 0.4}) {
    for (const double degrees : {0, 13, 45, 77}) {
      SCOPED_TRACE(fmt::format("{} m at {} degrees", width, degrees));
      const engine::Outcome outcome = Trial(two_ways(width, degrees, "count = 40").text()).run();
      EXPECT_EQ(count_arrived(outcome), 40);
      EXPECT_TRUE(outcome.crossings.empty());
      EXPECT_LT(outcome.steps, 700) << "someone lingered at the slit";
    }
  }
}

TEST(Gaps, ACentimetreWiderThanTheBodyAreTakenAtAnyAngle) {
  for (int degrees = 0; degrees < 90; degrees += 4) {
    const Trial trial(two_ways(0.41, degrees, "count = 3").text(), {"simulation.routing=shortest"});
    const engine::Outcome outcome = trial.run(degrees);
    EXPECT_EQ(count_arrived(outcome), 3) << "at " << degrees << " degrees";
    EXPECT_EQ(outcome.crossings.size(), 3) << "at " << degrees << " degrees";
  }
}

TEST(Gaps, WideBodiesGoRoundADoorThatNarrowOnesUse) {
  for (const double degrees : {0, 38}) {
    Sketch sketch = two_ways(0.7, degrees, "count = 15");
    sketch.crowd({{0, 0}, {8, 7}}, "count = 15\nradius = 0.4");
    const engine::Outcome outcome = Trial(sketch.text(), {"simulation.routing=shortest"}).run();
    EXPECT_EQ(count_arrived(outcome), 30);
    EXPECT_GE(outcome.crossings.size(), 15);
    for (const engine::Crossing& crossing : outcome.crossings) EXPECT_LT(crossing.person, 15);
  }
}

TEST(Gaps, ACrowdOfManySizesSplitsByWhoFits) {
  const Trial trial(two_ways(0.52, 25, "count = 40\nradius = { uniform = [0.15, 0.35] }").text(),
                    {"simulation.routing=shortest"});
  const std::vector<engine::Person> people = trial.populate();
  const engine::Outcome outcome = trial.run(people);
  EXPECT_EQ(count_arrived(outcome), 40);
  EXPECT_GT(outcome.crossings.size(), 10);
  for (const engine::Crossing& crossing : outcome.crossings) {
    EXPECT_LT(people[crossing.person].radius, 0.26);
  }
}

TEST(Gaps, ACrowdBehindASlitIsRefused) {
  EXPECT_THAT([] { return Trial(room_with_door(0.38, Sketch(33)).text()).populate(); },
              ThrowsMessage<InputError>(HasSubstr("cannot reach an exit")));
}

TEST(Gaps, AnExitInsideASlitCannotBeReached) {
  Sketch sketch;
  sketch.floor({{0, 0}, {7, 5}}, {{{5, -1}, {8, 2}}, {{5, 2.3}, {8, 6}}});
  sketch.exit({{5, 2}, {7, 2.3}}).crowd({{0, 0}, {4, 5}}, "count = 5");
  EXPECT_THAT([&] { return Trial(sketch.text()).populate(); },
              ThrowsMessage<InputError>(HasSubstr("cannot reach an exit")));
}

}  // namespace
}  // namespace footfall::test
