#include <gmock/gmock.h>

#include "tests/support/building.hpp"

namespace footfall::engine {
namespace {

using namespace test;

const std::string kYard = Sketch()
                              .add("[simulation]\nmax_time = 400")
                              .floor({{0, 0}, {30, 20}}, {{{10, 5}, {20, 15}}})
                              .exit({{0, 0}, {0.5, 4}})
                              .exit({{29.5, 0}, {30, 4}})
                              .add(entry("measure", "north", "line = " + line({15, 15}, {15, 20})))
                              .text();

std::string waypoint(const std::string& name, const Box& area, const std::string& keys = {}) {
  return entry("waypoint", name, "area = " + box(area) + "\n" + keys);
}

std::string crowd(const std::string& keys) {
  return entry("crowd", "all", "area = " + box({{2, 0}, {9, 8}}) + "\n" + keys);
}

std::string source(const Box& area, const std::string& keys) {
  return entry("source", "in", "area = " + box(area) + "\n" + keys);
}

std::vector<double> start_times(const Outcome& outcome) {
  std::vector<double> times;
  times.reserve(outcome.people.size());
  for (const PersonOutcome& person : outcome.people) times.push_back(person.start_time.value());
  std::ranges::sort(times);
  return times;
}

const std::string kRound = waypoint("a", {{4, 16}, {8, 20}}) + waypoint("b", {{22, 16}, {26, 20}}) +
                           waypoint("c", {{20, 0}, {24, 4}}) + waypoint("d", {{6, 0}, {10, 4}});

TEST(Journeys, WaypointsAreTakenInTurnWithoutAPause) {
  const Outcome outcome =
      play(kYard + kRound + crowd("count = 1\nspeed = 1\nvia = [\"a\", \"b\"]\nexits = \"exit0\""));
  EXPECT_EQ(outcome.people[0].exit, 0);
  EXPECT_GT(outcome.people[0].distance, 50);
  EXPECT_NEAR(outcome.people[0].exit_time, outcome.people[0].distance, 0.3);
}

TEST(Journeys, LapsAreCountedOrEndless) {
  const std::string via = "count = 10\nvia = [\"a\", \"b\", \"c\", \"d\"]\n";
  const Outcome three = play(kYard + kRound + crowd(via + "laps = 3\nspeed = 1.3"));
  EXPECT_EQ(count_arrived(three), 10);
  EXPECT_EQ(three.crossings.size(), 30);
  const Outcome endless = play(kYard + kRound + crowd(via + "laps = \"endless\"\nspeed = 1.3"));
  EXPECT_EQ(count_with(endless, Status::kWalking), 10);
  EXPECT_GT(endless.crossings.size(), 80);
}

TEST(Journeys, AWaitIsAddedToTheTime) {
  const auto time_with = [](const std::string& keys) {
    return play(kYard + waypoint("w", {{2, 12}, {4, 13}}, keys) + crowd("count = 1\nvia = \"w\""))
        .people[0]
        .exit_time;
  };
  const double plain = time_with("");
  EXPECT_NEAR(time_with("wait = 40"), plain + 40, 1.5);
  EXPECT_NEAR(time_with("until = 100") - time_with("until = 60"), 40, 0.2);
  EXPECT_NEAR(time_with("wait = 40\nuntil = 10\nevery = 90"), time_with("until = 100"), 0.2);
}

TEST(Journeys, PeopleSpreadOverAWaitingAreaAndLeaveItTogether) {
  Scenario scenario = start_scenario(kYard + waypoint("w", {{0, 11}, {10, 20}}, "until = 120") +
                                     crowd("count = 150\nvia = \"w\""));
  play_to(scenario, 1190);
  const Outcome waiting = scenario.outcome();
  EXPECT_EQ(count_with(waiting, Status::kWaiting), 150);
  EXPECT_GT(
      std::ranges::count_if(waiting.people, [](const auto& it) { return it.position.y > 15.5; }),
      40);
  const Outcome outcome = play_out(scenario);
  EXPECT_EQ(count_arrived(outcome), 150);
  EXPECT_LT(last_arrival(outcome), 200);
}

TEST(Journeys, ALegThatLeadsNowhereIsRefused) {
  const std::string island = entry("floor", "island", "walkable = " + box({{0, 0}, {5, 5}})) +
                             waypoint("far", {{0, 0}, {2, 2}}, "floor = \"island\"");
  EXPECT_THAT(
      [&] { start_scenario(kYard + kRound + island + crowd("count = 1\nvia = [\"a\", \"far\"]")); },
      testing::ThrowsMessage<InputError>(
          testing::HasSubstr("cannot get from waypoint \"a\" to waypoint \"far\"")));
}

TEST(Sources, KeepToARateOrASchedule) {
  const Box area{{4, 8}, {9, 19}};
  const std::vector<double> even =
      start_times(play(kYard + source(area, "rate = 2\nstart = 10\nend = 60")));
  ASSERT_EQ(even.size(), 100);
  for (int index = 0; index < 100; ++index) EXPECT_NEAR(even[index], 10.1 + 0.5 * index, 0.35);

  const std::vector<double> bursts =
      start_times(play(kYard + source(area, "schedule = [[5, 20], [90, 30]]")));
  EXPECT_THAT(bursts, testing::SizeIs(50));
  EXPECT_LT(bursts[19], 6);
  EXPECT_NEAR(bursts[20], 90, 0.01);
}

// The gaps of a Poisson process are exponential, so 1 - 1/e of them are below the mean.
TEST(Sources, MayComeAtRandom) {
  const std::vector<double> times =
      start_times(play(kYard + source({{4, 8}, {9, 19}}, "rate = 1\ncount = 300\nrandom = true")));
  int short_gaps = 0;
  for (std::size_t index = 1; index < times.size(); ++index)
    short_gaps += times[index] - times[index - 1] < 0.95 ? 1 : 0;
  EXPECT_NEAR(short_gaps / 299.0, 0.62, 0.08);
}

TEST(Sources, WaitForRoomAndNeverPileUp) {
  Scenario scenario =
      start_scenario(kYard + source({{4, 10}, {6, 12}}, "schedule = [[0, 200]]") +
                     event(0, R"(close = ["exit0", "exit1"])") + event(20, "open = \"exit0\""));
  play_to(scenario, 190);
  const std::vector<Pose> poses = scenario.simulation().poses();
  EXPECT_THAT(poses.size(), testing::AllOf(testing::Gt(5), testing::Lt(26)));
  for (const Pose& one : poses) {
    for (const Pose& other : poses)
      EXPECT_TRUE(&one == &other || length(one.position - other.position) > 0.39);
  }
  EXPECT_EQ(count_with(scenario.outcome(), Status::kNotAppeared), 200 - std::ssize(poses));
  const Outcome outcome = play_out(scenario);
  EXPECT_EQ(count_arrived(outcome), 200);
  EXPECT_GT(start_times(outcome).back(), 40);
}

TEST(ExitChoice, AssignedSharesAreMetWhereverPeopleStand) {
  const Outcome outcome = play(kYard + crowd("count = 100\nexits = { exit0 = 1, Exit1 = 3 }"));
  EXPECT_EQ(count_through(outcome, 0), 25);
  EXPECT_EQ(count_through(outcome, 1), 75);
}

TEST(ExitChoice, ACrowdsOwnOverridesTheScenes) {
  const auto through_far_exit = [](const std::string& routing, const std::string& choice) {
    const std::string text =
        Sketch()
            .add(fmt::format("[simulation]\nrouting = \"{}\"", routing))
            .floor({{0, 0}, {24, 12}}, {{{0, 0}, {3, 3}}, {{0, 3.7}, {3, 10}}})
            .exit({{0, 3}, {0.5, 3.7}})
            .exit({{0, 10}, {0.5, 12}})
            .crowd({{4, 0}, {12, 5}}, fmt::format("count = 120\nexit_choice = \"{}\"", choice))
            .text();
    return count_through(play(text), 1);
  };
  EXPECT_EQ(through_far_exit("quickest", "nearest"), 0);
  EXPECT_GT(through_far_exit("shortest", "quickest"), 15);
}

}  // namespace
}  // namespace footfall::engine
