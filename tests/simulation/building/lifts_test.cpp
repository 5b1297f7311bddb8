#include <gmock/gmock.h>

#include "tests/support/building.hpp"
#include "tests/support/surface_checker.hpp"

namespace footfall::engine {
namespace {

using namespace test;

// Four floors 10 m apart that only a lift joins, with an exit on the lowest and the highest.
std::string shaft(const std::string& keys) {
  std::string text = "[simulation]\nmax_time = 2000\n";
  for (int floor = 0; floor < 4; ++floor) {
    text += entry("floor", fmt::format("f{}", floor),
                  fmt::format("elevation = {}\nwalkable = {}", 10 * floor, box({{0, 0}, {14, 8}})));
  }
  return text +
         entry("lift", "lift",
               fmt::format("floors = [\"f3\", \"f0\", \"f1\", \"f2\"]\narea = {}\n{}",
                           box({{6, 6}, {8, 8}}), keys)) +
         entry("exit", "street", "area = " + box({{0, 0}, {0.5, 8}})) +
         entry("exit", "roof", "floor = \"f3\"\narea = " + box({{13.5, 0}, {14, 8}}));
}

std::string riders(const std::string& name, int floor, int count, const std::string& keys) {
  return entry("crowd", name,
               fmt::format("floor = \"f{}\"\ncount = {}\nlifts = true\n{}", floor, count, keys));
}

TEST(Lifts, ARideTakesTheTravelDoorAndBoardingTimes) {
  Scenario scenario = start_scenario(
      shaft("speed = 2\ndoor_time = 4\nboarding_time = 1.5") +
      riders("one", 2, 1, "exits = \"street\"\narea = " + box({{6.5, 6.5}, {7.5, 7.5}})));
  std::vector<double> changes;
  for (bool is_seen = true; !scenario.finished(); scenario.step()) {
    if (scenario.simulation().poses().empty() != is_seen) continue;
    is_seen = !is_seen;
    changes.push_back(0.1 * static_cast<double>(scenario.simulation().steps()));
    EXPECT_EQ(count_with(scenario.outcome(), Status::kInLift), changes.size() == 1 ? 1 : 0);
  }
  ASSERT_EQ(changes.size(), 3);
  EXPECT_NEAR(changes[0], 10 + 4, 0.35);
  EXPECT_NEAR(changes[1] - changes[0], 1.5 + 4 + 10 + 4, 0.35);
}

TEST(Lifts, NeverHoldMoreThanTheirCapacityAndFillUp) {
  for (const auto& [keys, most] :
       {std::pair("radius = 0.2", 9), std::pair("population = \"wheelchair\"", 2)}) {
    Scenario scenario = start_scenario(
        shaft("capacity = 9") + riders("all", 1, 20, std::string("exits = \"street\"\n") + keys));
    std::ptrdiff_t fullest = 0;
    for (; !scenario.finished(); scenario.step()) {
      fullest = std::max(fullest, count_with(scenario.outcome(), Status::kInLift));
    }
    EXPECT_EQ(fullest, most);
    EXPECT_EQ(count_arrived(scenario.outcome()), 20);
  }
}

TEST(Lifts, ServeEveryFloorInBothDirections) {
  std::string text = shaft("");
  for (const int floor : {0, 1, 2})
    text += riders(fmt::format("up {}", floor), floor, 15, "exits = \"roof\"");
  for (const int floor : {1, 2, 3})
    text += riders(fmt::format("down {}", floor), floor, 15, "exits = \"street\"");
  text += riders("chairs", 2, 3, "population = \"wheelchair\"\nexits = \"street\"");
  const Outcome outcome = play_checked(start_scenario(text));
  EXPECT_EQ(count_through(outcome, 0), 48);
  EXPECT_EQ(count_through(outcome, 1), 45);
}

TEST(Lifts, TwoThatShareALandingShareTheQueue) {
  const std::string one = shaft("") + riders("all", 2, 64, "exits = \"street\"");
  const std::string other =
      entry("lift", "other", "floors = [\"f0\", \"f2\"]\narea = " + box({{6, 6}, {8, 8}}));
  EXPECT_LT(last_arrival(play(one + other)), 0.6 * last_arrival(play(one)));
}

TEST(Lifts, PeopleChangeLiftsOnASharedLanding) {
  const std::string landing = "\narea = " + box({{6, 6}, {8, 8}});
  const Outcome outcome =
      play(shaft("open = false") + entry("lift", "high", R"(floors = ["f1", "f2"])" + landing) +
           entry("lift", "low", R"(floors = ["f0", "f1"])" + landing) +
           riders("all", 2, 5, "exits = \"street\""));
  EXPECT_EQ(count_arrived(outcome), 5);
}

TEST(Lifts, AWheelchairOnTheLandingBoardsFirst) {
  const Outcome outcome = play(shaft("") +
                               riders("chair", 1, 1,
                                      "population = \"wheelchair\"\nexits = \"street\"\narea = " +
                                          box({{6.5, 6.5}, {7.5, 7.5}})) +
                               riders("rest", 1, 40, "exits = \"street\""));
  EXPECT_LT(outcome.people[0].exit_time, 0.3 * last_arrival(outcome));
}

TEST(Lifts, OneThatIsClosedSetsItsRidersDownAndTakesNoMore) {
  const Outcome outcome = play(shaft("capacity = 4") + riders("all", 2, 10, "exits = \"street\"") +
                               event(30, "close = \"lift\""));
  EXPECT_EQ(count_arrived(outcome), 4);
  EXPECT_EQ(count_with(outcome, Status::kNoRoute), 6);
}

TEST(Lifts, AreLeftToThoseWhoNeedThem) {
  const std::string stair =
      entry("stair", "stair",
            fmt::format(
                "lower = {{ floor = \"f0\", edge = {} }}\nupper = {{ floor = \"f1\", edge = {} }}",
                line({2, 0}, {2, 2}), line({12, 0}, {12, 2})));
  const std::string crowds =
      entry("crowd", "walkers", "floor = \"f1\"\ncount = 12") +
      entry("crowd", "chair", "floor = \"f1\"\ncount = 1\npopulation = \"wheelchair\"");
  Scenario scenario = start_scenario(shaft("") + stair + crowds);
  SurfaceChecker checker(*scenario.scene());
  for (; !scenario.finished(); scenario.step()) {
    checker.check(scenario);
    for (const Pose& pose : scenario.simulation().poses())
      EXPECT_FALSE(pose.person == 12 && pose.floor == 4);
  }
  EXPECT_EQ(checker.rides, 1);
  EXPECT_EQ(count_arrived(scenario.outcome()), 13);
  EXPECT_THAT([&] { start_scenario(shaft("capacity = 3") + stair + crowds); },
              testing::ThrowsMessage<InputError>(
                  testing::HasSubstr("crowd.chair: the crowd cannot reach")));
}

}  // namespace
}  // namespace footfall::engine
