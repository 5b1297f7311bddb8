#include <gmock/gmock.h>

#include "tests/support/building.hpp"
#include "tests/support/surface_checker.hpp"

namespace footfall::engine {
namespace {

using namespace test;

// A wall at x = 10, with the door "near" at its foot and "far" at its head. The exit is to the
// west.
std::string two_doors(const std::string& near, const std::string& far, double width, int people,
                      const Sketch& frame = Sketch()) {
  return Sketch(frame)
      .add("[simulation]\nmax_time = 900\nrouting = \"shortest\"")
      .floor({{0, 0}, {24, 20}}, {{{9.9, -1}, {10.1, 2}}, {{9.9, 2 + width}, {10.1, 18}}})
      .exit({{0, 0}, {0.5, 6}})
      .crowd({{11, 0}, {22, 8}}, fmt::format("count = {}", people))
      .add(entry("door", "near",
                 fmt::format("line = {}\n{}", line({10, 2.1}, {10, 1.9 + width}, frame), near)))
      .add(entry("door", "far", fmt::format("line = {}\n{}", line({10, 18}, {10, 20}, frame), far)))
      .add(entry("measure", "behind", "line = " + line({9.5, 0}, {9.5, 20}, frame)))
      .text();
}

TEST(BuildingDoors, ACapIsMetWithinThreePerCent) {
  struct Case {
    double max_flow;
    double width;
    double degrees;
    int people;
  };
  for (const Case& it : {Case{0.2, 1, 0, 60}, Case{0.5, 0.8, 30, 100}, Case{1, 1.2, 0, 150},
                         Case{1.3, 1.5, 77, 200}, Case{1.3, 4, 0, 200}, Case{4, 4, 45, 300}}) {
    const Outcome outcome = play(two_doors(fmt::format("max_flow = {}", it.max_flow), "", it.width,
                                           it.people, Sketch(it.degrees)));
    EXPECT_THAT(outcome.door_passes, testing::ElementsAre(it.people, 0));
    EXPECT_NEAR(flow_of(crossing_times(outcome, 0)) / it.max_flow, 1, 0.03)
        << it.max_flow << " " << it.width;
  }
}

TEST(BuildingDoors, ShuttingOneSendsItsQueueToTheOtherAndShuttingBothHoldsEveryone) {
  Scenario scenario = start_scenario(two_doors("", "", 0.8, 120) + event(15, "close = \"near\"") +
                                     event(40, "close = \"far\"") + event(100, "open = \"near\""));
  play_to(scenario, 990);
  const Outcome shut = scenario.outcome();
  EXPECT_THAT(shut.door_passes, testing::Each(testing::Gt(8)));
  EXPECT_GT(count_with(shut, Status::kNoRoute), 20);
  for (const PersonOutcome& person : shut.people) {
    EXPECT_EQ(person.status, person.position.x > 10 ? Status::kNoRoute : Status::kArrived);
  }
  const Outcome outcome = play_out(scenario);
  EXPECT_EQ(count_arrived(outcome), 120);
  EXPECT_EQ(outcome.door_passes[1], shut.door_passes[1]);
}

TEST(BuildingDoors, OneThatStartsShutIsNotUsed) {
  EXPECT_THAT(play(two_doors("open = false", "", 1, 30)).door_passes, testing::ElementsAre(0, 30));
}

// Looking along the line, which runs north, the crowd is on its right.
TEST(BuildingDoors, AOneWayDoorPassesOnlyItsOwnWayAtAnyAngle) {
  for (const double degrees : {0.0, 33.0, 90.0, 135.0}) {
    const Sketch frame(degrees);
    const Outcome along =
        play_checked(start_scenario(two_doors("one_way = \"right-to-left\"", "", 1, 80, frame)));
    EXPECT_THAT(along.door_passes, testing::ElementsAre(80, 0));
    EXPECT_NEAR(last_arrival(along) / last_arrival(play(two_doors("", "", 1, 80, frame))), 1, 0.12);
    EXPECT_THAT(play(two_doors("one_way = \"left-to-right\"", "", 1, 30, frame)).door_passes,
                testing::ElementsAre(0, 30));
  }
}

TEST(BuildingDoors, ATrafficLightGathersPeopleAndLetsThemGoOnGreen) {
  const Outcome outcome =
      play(two_doors("queue_when_shut = true\nopen = false", "", 2, 100) +
           event(20, "every = 30\nopen = \"near\"") + event(30, "every = 30\nclose = \"near\""));
  EXPECT_THAT(outcome.door_passes, testing::ElementsAre(testing::Ge(100), 0));
  const std::vector<double> times = crossing_times(outcome, 0);
  EXPECT_LT(times.front(), 21.5);
  EXPECT_GT(times.back(), 80);
  for (const double time : times) EXPECT_LT(std::fmod(time - 20, 30), 12) << time;
}

TEST(BuildingDoors, AServiceHoldsEachPersonForItsTime) {
  const double free = last_arrival(play(two_doors("", "", 0.6, 1)));
  EXPECT_NEAR(last_arrival(play(two_doors("service_time = 7", "", 0.6, 1))), free + 7, 0.2);
  const std::vector<double> times =
      crossing_times(play(two_doors("service_time = { uniform = [2, 6] }", "", 0.6, 100)), 0);
  ASSERT_EQ(times.size(), 100);
  // The next in line takes a moment to step up.
  EXPECT_THAT(1 / flow_of(times), testing::AllOf(testing::Gt(3.8), testing::Lt(5)));
}

}  // namespace
}  // namespace footfall::engine
