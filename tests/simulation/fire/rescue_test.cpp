#include <gmock/gmock.h>

#include <cmath>

#include "engine/output/results/summary.hpp"
#include "tests/support/building.hpp"

namespace footfall::engine {
namespace {

using namespace test;

// Floors of 30 m by 10 m, 3 m apart, with the exit at the east end of the lowest.
std::string storeys(int upper, const std::string& settings = {}) {
  return "format = 1\n[simulation]\nmax_time = 900\n" + settings + "\n" +
         entry("floor", "level 0", "walkable = " + box({{0, 0}, {30, 10}})) +
         entry("floor", "level 1",
               fmt::format("like = \"level 0\"\nelevation = 3\nstoreys = {}\nstorey_height = 3",
                           upper)) +
         entry("exit", "out", "area = " + box({{29.5, 4}, {30, 6}}));
}

const std::string& stair() {
  static const std::string text =
      entry("stair", "stair",
            "lower = { floor = \"level 0\", edge = " + line({10, 0}, {10, 1.5}) +
                " }\nupper = { floor = \"level 1\", edge = " + line({5, 0}, {5, 1.5}) + " }");
  return text;
}

std::string refuge(const std::string& floor, const std::string& keys = {}) {
  return entry("refuge", "lobby " + floor,
               fmt::format("floor = \"{}\"\narea = {}\n{}", floor, box({{0, 6}, {4, 10}}), keys));
}

std::string people(const std::string& name, int level, const std::string& keys) {
  return entry("crowd", name, fmt::format("floor = \"level {}\"\n{}", level, keys));
}

TEST(Alarm, PremovementCountsFromIt) {
  const Outcome outcome =
      play(storeys(1, "alarm = 40") + people("a", 0, "count = 1\npremovement = 7") +
           people("b", 0, "count = 1\nalarm = 90") +
           people("c", 0, "positions = [[2, 2, 50]]\npremovement = 3") +
           event(10, "crowd = { name = \"d\", count = 1, premovement = 1 }"));
  std::vector<double> starts;
  for (const PersonOutcome& person : outcome.people) starts.push_back(person.start_time.value());
  EXPECT_THAT(starts, testing::Pointwise(testing::DoubleNear(1e-6), {47.0, 90.0, 53.0, 41.0}));
}

TEST(Refuges, AreForThoseWhoCanReachNoExit) {
  const std::string chairs = "population = \"wheelchair\"\npositions = [[8, 8], [12, 8]]";
  const std::string text = storeys(1) + stair() + refuge("level 0") + refuge("level 1") +
                           people("below", 0, chairs) + people("above", 1, chairs) +
                           people("walkers", 1, "positions = [[6, 8]]");
  const Outcome outcome = play(text);
  EXPECT_EQ(count_arrived(outcome), 3);
  for (const int person : {2, 3}) {
    EXPECT_EQ(outcome.people[person].status, Status::kSheltered);
    EXPECT_LT(outcome.people[person].position.x, 4);
  }
  EXPECT_EQ(outcome.refuges[1].people, 2);
  EXPECT_NEAR(summarise(parse_scene(text, "trial.toml"), outcome).evacuation_time.value(),
              last_arrival(outcome), 1e-3);
  EXPECT_LT(static_cast<double>(outcome.steps) * 0.1, last_arrival(outcome) + 2);
  for (const char* how : {"", "\nannounced = false"}) {
    EXPECT_EQ(play(text + event(1, std::string("close = \"stair\"") + how)).people[4].status,
              Status::kSheltered);
  }
}

TEST(Refuges, HoldNoMoreThanTheirCapacity) {
  const std::string text =
      storeys(1) + refuge("level 0", "capacity = 9") +
      people("c", 0, "population = \"wheelchair\"\ncount = 3\nrefuges = [\"lobby level 0\"]");
  const Outcome outcome = play(text);
  EXPECT_EQ(count_with(outcome, Status::kSheltered), 2);
  EXPECT_EQ(count_with(outcome, Status::kRefugeFull), 1);
  EXPECT_FALSE(summarise(parse_scene(text, "trial.toml"), outcome).evacuation_time);
}

TEST(Refuges, ThatFillWithFumesAfterTheRunAreNotSafe) {
  const Outcome outcome = play(
      storeys(1) + refuge("level 1") + people("c", 1, "population = \"wheelchair\"\ncount = 2") +
      entry("hazard", "late",
            "floor = \"level 1\"\nextinction = [[300, 2]]\ntemperature = 200\narea = " +
                box({{0, 0}, {30, 10}})));
  EXPECT_LT(outcome.steps, 2000);
  EXPECT_EQ(count_with(outcome, Status::kOvercome), 2);
  EXPECT_NEAR(outcome.doses[0].incapacitated_time.value(), 300 + 60 * 5e7 * std::pow(200, -3.4),
              1.1);
}

std::string ward(const std::string& positions, int helpers, const std::string& keys = {}) {
  return storeys(1) + stair() +
         people("patients", 1,
                "population = \"wheelchair\"\nassisted_by = \"porters\"\npreparation = "
                "20\npositions = " +
                    positions + "\n" + keys) +
         people(
             "porters", 0,
             fmt::format("count = {}\nspeed = 1.3\narea = {}", helpers, box({{26, 3}, {28, 7}})));
}

TEST(Teams, FetchEachPersonInTurnAndKeepWithThem) {
  Scenario scenario = start_scenario(ward("[[3, 5], [3, 9], [20, 9]]", 2));
  double furthest = 0;
  std::vector<Point> last{{3, 5}, {3, 9}, {20, 9}};
  while (!scenario.finished()) {
    scenario.step();
    const std::vector<Pose> poses = scenario.simulation().poses();
    for (const Pose& pose : poses) {
      if (pose.person >= 3 ||
          length(pose.position - std::exchange(last[pose.person], pose.position)) < 0.05)
        continue;
      for (const Pose& helper : poses) {
        if (helper.person >= 3)
          furthest = std::max(furthest, length(helper.position - pose.position));
      }
    }
  }
  const Outcome outcome = scenario.outcome();
  ASSERT_EQ(count_arrived(outcome), 5);
  EXPECT_LT(furthest, 4);
  // The walk there, the stair up, the preparing, the stair down and the walk back.
  const double round_trip = (20 + 5) / 1.3 + 5 / (0.46 * 1.3) + 20 + 5.83 / 0.83 + (20 + 5) / 1.5;
  std::vector<double> times{outcome.people[0].exit_time, outcome.people[1].exit_time,
                            outcome.people[2].exit_time};
  std::ranges::sort(times);
  EXPECT_NEAR(outcome.people[0].exit_time -
                  (outcome.people[0].exit_time == times[0]
                       ? 0
                       : *(std::ranges::find(times, outcome.people[0].exit_time) - 1)),
              round_trip, 0.15 * round_trip);
  EXPECT_GT(times[1] - times[0], 0.9 * round_trip);
  EXPECT_GT(times[2] - times[1], 0.9 * round_trip);
  EXPECT_NEAR(outcome.people[3].exit_time, times[2], 4);
}

TEST(Teams, TwiceTheHelpersTakeHalfTheTime) {
  const std::string beds = "[[3, 5], [3, 9], [1, 5], [1, 9]]";
  const double two = last_arrival(play(ward(beds, 2)));
  EXPECT_NEAR(last_arrival(play(ward(beds, 4))) / two, 0.5, 0.1);
  EXPECT_NEAR(last_arrival(play(ward(beds, 2, "helpers = 1"))) / two, 0.5, 0.1);
  EXPECT_NEAR(last_arrival(play(ward(beds, 3))) / two, 1, 0.1) << "the odd one cannot work alone";
}

TEST(Teams, BringPeopleToARefugeAndGoOnThroughEvents) {
  const Outcome outcome =
      play(ward("[[20, 5], [25, 9]]", 2, "refuges = [\"lobby level 1\"]") + refuge("level 1") +
           event(10, "every = 17\nuntil = 150\nblock = " + box({{0, 9}, {1, 10}})));
  EXPECT_EQ(count_with(outcome, Status::kSheltered), 2);
  EXPECT_EQ(count_arrived(outcome), 2);
}

TEST(Teams, LeaveThoseWhomTheyCannotReach) {
  const Outcome outcome =
      play(ward("[[3, 5], [25, 9]]", 2) +
           event(1, "floor = \"level 1\"\nblock = " + box({{15, -1}, {16, 11}})));
  EXPECT_EQ(outcome.people[1].status, Status::kAwaitingHelp);
  EXPECT_FALSE(outcome.people[1].start_time);
  EXPECT_EQ(count_arrived(outcome), 3);
}

TEST(Teams, ThatCanNeverReachSomeoneAreRefused) {
  const std::string text = ward("[[3, 5]]", 2) + "stairs = false\n";
  EXPECT_THAT([&] { play(text); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("too few of its team")));
}

TEST(Teams, TheRunEndsOnceTheyAndTheirClientsAreOvercome) {
  const Outcome outcome =
      play(ward("[[3, 5]]", 2) + entry("hazard", "fumes",
                                       "floor = \"level 1\"\nextinction = [[40, 1]]\n"
                                       "gases = { hcn = 400 }\narea = " +
                                           box({{0, 0}, {30, 10}})));
  EXPECT_EQ(count_with(outcome, Status::kOvercome), 3);
  EXPECT_LT(outcome.steps, 500);
}

TEST(Teams, CarrySomeoneWhoIsOvercome) {
  const Outcome outcome = play(ward("[[3, 5]]", 2) +
                               entry("hazard", "fumes",
                                     "floor = \"level 1\"\nextinction = [[0, 1], [8, 1], [8, 0]]\n"
                                     "gases = { hcn = 400 }\narea = " +
                                         box({{2, 4}, {4, 6}})));
  EXPECT_EQ(count_arrived(outcome), 3);
  EXPECT_EQ(outcome.tenability.value().overcome, 1);
}

TEST(EvacuationLifts, ClearTheFloorsInTheirOrderAndOnlyDischarge) {
  const auto floors_in_turn = [](const std::string& keys) {
    std::string text =
        storeys(3) + entry("lift", "lift",
                           "floors = \"level *\"\ncapacity = 8\ndischarge = \"level 0\"\narea = " +
                               box({{20, 4}, {23, 7}}) + "\n" + keys);
    for (const int level : {1, 2, 3}) {
      text +=
          people(fmt::format("on {}", level), level,
                 "count = 3\nstairs = false\nspeed = 1\narea = " + box({{20.3, 4.3}, {22.7, 6.7}}));
    }
    const Outcome outcome = play(text);
    EXPECT_EQ(count_arrived(outcome), 9);
    std::vector<int> levels{1, 2, 3};
    const auto time = [&](int level) { return outcome.people[3 * level - 1].exit_time; };
    std::ranges::sort(levels, {}, time);
    // All nine would fit in two loads, but it stops for nobody once it is loaded.
    EXPECT_GT(time(levels[1]) - time(levels[0]), 15);
    return levels;
  };
  EXPECT_THAT(floors_in_turn(""), testing::ElementsAre(3, 2, 1));
  EXPECT_THAT(floors_in_turn("order = [\"level 2\", \"level 1\"]"), testing::ElementsAre(2, 1, 3));
}

TEST(EvacuationLifts, TakeNobodyToAnotherFloor) {
  const std::string text =
      storeys(2) + stair() + people("c", 2, "count = 4\nlifts = true") +
      entry("lift", "lift",
            "floors = \"level *\"\ndischarge = \"level 1\"\narea = " + box({{26, 4}, {28, 6}}));
  for (const PersonOutcome& person : play(text).people) {
    EXPECT_EQ(person.status, Status::kArrived);
    EXPECT_GT(person.distance, 45) << "they went on by the stair";
  }
}

}  // namespace
}  // namespace footfall::engine
