#include <gmock/gmock.h>

#include "tests/support/building.hpp"

namespace footfall::engine {
namespace {

using namespace test;

// One person at 1.25 m/s, with 100 m to go.
PersonOutcome walk_through(const Box& area, const std::string& keys) {
  return play(Sketch()
                  .floor({{0, 0}, {102, 2}})
                  .exit({{101, 0}, {102, 2}})
                  .crowd({{0.99, 0.9}, {1.01, 1.1}}, "count = 1\nspeed = 1.25")
                  .add(entry("hazard", "smoke", "area = " + box(area) + "\n" + keys))
                  .text())
      .people[0];
}

// ISO 20414's test 18.
TEST(Hazards, SmokeSlowsPeopleByItsLawDownToAMinimum) {
  for (const double extinction : {1.0, 5.0, 50.0}) {
    const PersonOutcome person =
        walk_through({{0, 0}, {102, 2}}, fmt::format("extinction = {}", extinction));
    const double time = 80 / std::max(1 - 0.057 / 0.706 * extinction, 0.1);
    EXPECT_NEAR(person.exit_time, time, 0.005 * time);
    EXPECT_NEAR(person.exposure_time, person.exit_time, 0.11);
    EXPECT_NEAR(person.exposure, extinction * person.exit_time, 0.005 * extinction * time);
  }
}

TEST(Hazards, ExposureCountsOnlyWhereAndWhenThereIsSmoke) {
  EXPECT_NEAR(walk_through({{21, 0}, {46, 2}}, "extinction = 0.01").exposure_time, 20, 0.3);
  EXPECT_EQ(walk_through({{21, 0}, {46, 2}}, "extinction = [[50, 3]]").exposure, 0);
  const PersonOutcome rising =
      walk_through({{0, 0}, {102, 2}}, "extinction = [[10, 0], [50, 0.04], [50, 0]]");
  EXPECT_NEAR(rising.exposure, 0.5 * 40 * 0.04, 0.03);
}

// The front sets out 60 m ahead, and the two meet when they have covered that between them.
TEST(Hazards, SpreadAtTheirSpeedAsFarAsTheyReach) {
  const PersonOutcome person =
      walk_through({{61, 0}, {62, 2}}, "extinction = 0.01\nspread = 0.75\nreach = 30");
  EXPECT_NEAR(person.exposure_time, (92 - 1) / 1.25 - 60 / 2.0, 1);
}

TEST(Hazards, DoNotSpreadThroughWalls) {
  const std::string text =
      Sketch()
          .floor({{0, 0}, {40, 8}}, {{{-1, 4}, {41, 4.05}}})
          .exit({{39, 0}, {40, 4}})
          .crowd({{0, 0}, {9, 4}}, "count = 20")
          .add(entry("hazard", "smoke",
                     "extinction = 5\nspread = 9\narea = " + box({{9, 5}, {12, 8}})))
          .text();
  for (const PersonOutcome& person : play(text).people) EXPECT_EQ(person.exposure, 0);
}

TEST(Hazards, TurnPeopleAwayOnceTheyAppearUnderEitherRouting) {
  for (const char* routing : {"shortest", "quickest"}) {
    const auto through_near_exit = [&](const std::string& extinction) {
      return count_through(
          play(Sketch()
                   .add(fmt::format("[simulation]\nrouting = \"{}\"", routing))
                   .floor({{0, 0}, {120, 4}})
                   .exit({{0, 0}, {1, 4}})
                   .exit({{119, 0}, {120, 4}})
                   .crowd({{38, 0}, {42, 4}}, "count = 10\nspeed = 1")
                   .add(entry("hazard", "smoke",
                              "area = " + box({{5, 0}, {20, 4}}) + "\nextinction = " + extinction))
                   .text()),
          0);
    };
    EXPECT_EQ(through_near_exit("0.2"), 10);
    EXPECT_EQ(through_near_exit("3"), 0);
    EXPECT_EQ(through_near_exit("[[5, 0], [8, 4]]"), 0);
  }
}

}  // namespace
}  // namespace footfall::engine
