#include <gmock/gmock.h>

#include "engine/simulation/air/probe.hpp"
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

// Two rooms, with a doorway at x = 10. Smoke sets out 2 m before it at 1 m/s.
double smoke_beyond_door(const std::string& keys, const std::string& events, double time,
                         const std::string& extinction = "4") {
  Scenario scenario = start_scenario(
      Sketch()
          .floor({{0, 0}, {30, 10}}, {{{10, -1}, {10.2, 4.5}}, {{10, 5.5}, {10.2, 11}}})
          .exit({{29, 0}, {30, 10}})
          .crowd({{25, 0}, {28, 10}}, "count = 1\npremovement = 500")
          .add(entry("door", "door", "line = " + line({10.1, 4.5}, {10.1, 5.5}) + "\n" + keys))
          .add(
              entry("hazard", "smoke",
                    "spread = 1\nextinction = " + extinction + "\narea = " + box({{6, 4}, {8, 6}})))
          .text() +
      events);
  play_to(scenario, std::lround(time * 10));
  return sample_air(*scenario.model(), std::array{FloorPoint{0, {15, 5}}}, time)[0].extinction;
}

TEST(Hazards, AreHeldByShutDoorsAndPassOpenOnes) {
  for (const char* keys : {"", "one_way = \"left-to-right\"", "one_way = \"right-to-left\""}) {
    EXPECT_EQ(smoke_beyond_door(keys, "", 6.5), 0) << keys;
    EXPECT_EQ(smoke_beyond_door(keys, "", 7.6), 4) << keys;
  }
  for (const char* keys : {"open = false", "open = false\nqueue_when_shut = true"}) {
    EXPECT_EQ(smoke_beyond_door(keys, "", 60), 0) << keys;
    EXPECT_EQ(smoke_beyond_door(keys, event(40, "open = \"door\""), 44.5), 0) << keys;
    EXPECT_EQ(smoke_beyond_door(keys, event(40, "open = \"door\""), 45.6), 4) << keys;
  }
  EXPECT_EQ(smoke_beyond_door("", event(1, "close = \"door\"\nannounced = false"), 60), 0);
}

TEST(Hazards, GoThroughANewGapFromTheTimeThatItIsMade) {
  const std::string gap = event(40, "unblock = " + box({{9.9, 3}, {10.3, 4.2}}));
  EXPECT_EQ(smoke_beyond_door("open = false", gap, 44), 0);
  EXPECT_EQ(smoke_beyond_door("open = false", gap, 46), 4);
}

TEST(Hazards, ThickenNoMoreBeyondADoorOnceItIsShut) {
  const std::string course = "[[0, 0], [100, 10]]";
  const std::string shut = event(22, "close = \"door\"");
  EXPECT_NEAR(smoke_beyond_door("", "", 67, course), 6, 0.05);
  EXPECT_NEAR(smoke_beyond_door("", shut, 67, course), 2, 0.05);
  EXPECT_NEAR(smoke_beyond_door("", shut + event(50, "open = \"door\""), 120, course), 8.5, 0.1);
  EXPECT_EQ(smoke_beyond_door("", shut, 120, "[[0, 0], [30, 0], [40, 5]]"), 0);
}

TEST(Hazards, ClimbStairsThatAreOpenOrClosed) {
  for (const char* keys : {"", "open = false", "direction = \"down\""}) {
    const Sketch frame(31, {500, -70});
    const Trial trial(
        "format = 1\n" + entry("floor", "ground", "walkable = " + frame.box({{0, 0}, {20, 10}})) +
        entry("floor", "upper", "like = \"ground\"\nelevation = 3") +
        entry("stair", "stair",
              "lower = { floor = \"ground\", edge = " + line({16, 4}, {16, 6}, frame) +
                  " }\nupper = { floor = \"upper\", edge = " + line({10, 4}, {10, 6}, frame) +
                  " }\n" + keys) +
        entry("hazard", "smoke",
              "extinction = 5\nspread = 0.5\narea = " + frame.box({{17, 4}, {18, 6}})));
    const std::vector<FloorPoint> points{{2, frame.place({13, 5})}, {1, frame.place({7, 5})}};
    const std::vector<AvailableTime> times = available_times(*trial.model, {}, points, 100);
    EXPECT_NEAR(times[0].time.value(), 8, 1.5) << keys;
    EXPECT_NEAR(times[1].time.value(), 20, 2.5) << keys;
  }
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
