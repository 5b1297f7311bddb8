#include <gmock/gmock.h>

#include "tests/support/building.hpp"

namespace footfall::engine {
namespace {

using namespace test;
using testing::Each;

struct Trace {
  Outcome outcome;
  std::vector<Box> reach;  // by person: where they have been
};

Trace trace(const std::string& text) {
  Scenario scenario = start_scenario(text);
  std::vector<Box> reach(scenario.outcome().people.size());
  while (!scenario.finished()) {
    scenario.step();
    for (const Pose& pose : scenario.simulation().poses()) reach[pose.person].add(pose.position);
  }
  return {scenario.outcome(), reach};
}

// The north exit is the nearer, round a corner at x = 58.
Sketch dog_leg(const std::string& keys = {}) {
  return Sketch()
      .add("[simulation]\nmax_time = 400\n" + keys)
      .floor({{0, 0}, {60, 20}}, {{{-1, 2}, {58, 21}}})
      .exit({{0, 0}, {1, 2}})
      .exit({{58, 19}, {60, 20}});
}

std::string smoke(const Box& area, const std::string& name = "smoke") {
  return entry("hazard", name, "extinction = 6\narea = " + box(area));
}

TEST(Knowledge, PeopleWalkOnUntilTheySeeSmokeAndThenRememberIt) {
  for (const char* routing : {"shortest", "quickest"}) {
    const Trace run = trace(dog_leg(fmt::format("routing = \"{}\"", routing))
                                .crowd({{44, 0}, {48, 2}}, "count = 6")
                                .add(smoke({{58, 12}, {60, 20}}))
                                .text());
    EXPECT_EQ(count_through(run.outcome, 0), 6);
    for (std::size_t person = 0; person < 6; ++person) {
      EXPECT_GT(run.reach[person].high.x, 57);
      EXPECT_EQ(run.outcome.people[person].exposure, 0);
    }
  }
}

TEST(Knowledge, ThoseWhoComeLaterMustSeeItForThemselves) {
  const Trace run = trace(dog_leg()
                              .add(entry("crowd", "c", "positions = [[50, 1], [50, 1, 90]]"))
                              .add(smoke({{58, 12}, {60, 20}}))
                              .text());
  EXPECT_GT(run.reach[1].high.x, 57);
  EXPECT_EQ(count_through(run.outcome, 0), 2);
}

TEST(Knowledge, SeeingSomeSmokeTellsNothingOfTheRest) {
  // Turned back in the north, they make for the west exit, round a corner where there is worse.
  const Trace run = trace(Sketch()
                              .floor({{0, 0}, {42, 20}}, {{{2, 2}, {40, 21}}})
                              .exit({{0, 19}, {2, 20}})
                              .exit({{40, 19}, {42, 20}})
                              .add(entry("crowd", "c", "positions = [[36, 1]]"))
                              .add(smoke({{40, 12}, {42, 20}}))
                              .add(smoke({{0, 5}, {2, 20}}, "worse"))
                              .text());
  EXPECT_GT(run.reach[0].high.x, 39);
  EXPECT_LT(run.reach[0].low.x, 3);
  EXPECT_EQ(count_arrived(run.outcome), 1);
}

TEST(Knowledge, ThoseWithGoalsOfTheirOwnTurnFromSmokeToo) {
  const Trace run =
      trace(Sketch()
                .floor({{0, 0}, {40, 22}}, {{{2, 2}, {38, 20}}})
                .add(entry("crowd", "c",
                           "positions = [[30, 1]]\ngoals = " + box({{30, 20.5}, {31, 21.5}})))
                .add(smoke({{38, 9}, {40, 20}}))
                .text());
  EXPECT_GT(run.reach[0].high.x, 37);
  EXPECT_EQ(run.outcome.people[0].status, Status::kArrived);
  EXPECT_EQ(run.outcome.people[0].exposure, 0);
}

std::string unannounced(double at, const std::string& keys) {
  return event(at, keys + "\nannounced = false");
}

TEST(Closures, AreFoundByReachingThem) {
  const std::string door = entry("door", "door", "line = " + line({58, 15}, {60, 15}));
  for (const auto& [keys, y] :
       std::vector<std::pair<std::string, double>>{{"close = \"door\"", 15},
                                                   {"close = \"exit1\"", 19},
                                                   {"block = " + box({{57, 10}, {61, 12}}), 10}}) {
    const std::string scene =
        dog_leg().add(door).add(entry("crowd", "c", "positions = [[50, 1], [50, 1, 70]]")).text();
    const Trace run = trace(scene + unannounced(2, keys));
    EXPECT_EQ(count_through(run.outcome, 0), 2) << keys;
    for (const Box& reach : run.reach) EXPECT_NEAR(reach.high.y, y - 0.6, 0.41) << keys;
    EXPECT_LT(trace(scene + event(2, keys)).reach[0].high.x, 54) << keys;
  }
}

TEST(Closures, EachOfThreeIsFoundInTurn) {
  Sketch hall = Sketch().floor({{0, 0}, {60, 6}}).add(entry("crowd", "c", "positions = [[1, 5]]"));
  for (const double x : {5, 20, 35, 50}) hall.exit({{x, 0}, {x + 1, 0.5}});
  Scenario scenario =
      start_scenario(hall.text() + unannounced(0, R"(close = ["exit0", "exit1", "exit2"])"));
  std::array<double, 3> nearest{9, 9, 9};
  while (!scenario.finished()) {
    scenario.step();
    for (const Pose& pose : scenario.simulation().poses()) {
      for (int exit = 0; exit < 3; ++exit) {
        nearest[exit] =
            std::min(nearest[exit], length(pose.position - Point{5.5 + 15 * exit, 0.5}));
      }
    }
  }
  EXPECT_THAT(nearest, Each(testing::Lt(1.3)));
  EXPECT_EQ(count_through(scenario.outcome(), 3), 1);
}

TEST(Closures, AQueueAtTheDoorTurnsBackAndNobodyGetsThrough) {
  for (const char* model : {"headway", "orca", "social-force", "continuum"}) {
    const std::string text =
        Sketch()
            .add(fmt::format("[simulation]\nmax_time = 300\nmodel = \"{}\"", model))
            .floor({{0, 0}, {40, 8}}, {{{30, -1}, {30.2, 3.5}}, {{30, 4.5}, {30.2, 9}}})
            .exit({{0, 0}, {1, 8}})
            .exit({{34, 0}, {40, 8}})
            .crowd({{22, 0}, {29, 8}}, "count = 100\nexit_choice = \"nearest\"")
            .add(entry("door", "door", "line = " + line({30.1, 3.5}, {30.1, 4.5})))
            .add(entry("measure", "beyond", "line = " + line({30.4, 0}, {30.4, 8})))
            .text();
    const Outcome outcome = play(text + unannounced(12, "close = \"door\""));
    EXPECT_EQ(count_arrived(outcome), 100) << model;
    EXPECT_LT(crossing_times(outcome, 0).back(), 15) << model;
    EXPECT_LT(last_arrival(outcome), 90) << model;
  }
}

TEST(Closures, AStaircaseIsFoundShutAtItsHeadAndThoseOnItGoOn) {
  const auto stair = [](const std::string& name, double x) {
    return entry("staircase", name,
                 fmt::format("floors = [\"ground\", \"upper\"]\narea = {}\nfoot = {}",
                             box({{x, 6}, {x + 2.5, 10}}), line({x, 6}, {x + 1.2, 6})));
  };
  const std::string text =
      "format = 1\n" + entry("floor", "ground", "walkable = " + box({{0, 0}, {40, 10}})) +
      entry("floor", "upper", "like = \"ground\"\nelevation = 3") + stair("west", 2) +
      stair("east", 34) + entry("exit", "out", "area = " + box({{0, 0}, {40, 0.5}})) +
      entry("crowd", "c", "floor = \"upper\"\nspeed = 1\npositions = [[4, 5], [15, 2]]");
  const Trace run = trace(text + unannounced(4, "close = \"west\""));
  EXPECT_EQ(count_arrived(run.outcome), 2);
  EXPECT_LT(run.reach[0].high.x, 6);
  EXPECT_LT(run.reach[1].low.x, 5.5);
  EXPECT_GT(run.reach[1].high.x, 34);
}

TEST(Closures, ABlockIsNotEnteredFromAFlightALiftOrASource) {
  const std::string building = "format = 1\n[simulation]\nmax_time = 90\n" +
                               entry("floor", "ground", "walkable = " + box({{0, 0}, {20, 10}})) +
                               entry("floor", "upper", "like = \"ground\"\nelevation = 3") +
                               entry("exit", "out", "area = " + box({{19, 0}, {20, 10}}));
  const std::string above = entry("crowd", "c", "floor = \"upper\"\nlifts = true\ncount = 5");
  const std::string block = unannounced(0, "block = " + box({{9, 3}, {13, 7}}));
  for (const std::string& way :
       {above + entry("stair", "s",
                      "lower = { floor = \"ground\", edge = " + line({10, 4}, {10, 6}) +
                          " }\nupper = { floor = \"upper\", edge = " + line({5, 4}, {5, 6}) + " }"),
        above + entry("lift", "l", "floors = \"*\"\narea = " + box({{10, 4}, {12, 6}})),
        entry("source", "s",
              "start = 5\nrate = 1\ncount = 5\narea = " + box({{10, 4}, {12, 6}}))}) {
    EXPECT_EQ(count_arrived(play(building + way)), 5) << way;
    EXPECT_EQ(count_arrived(play(building + way + block)), 0) << way;
  }
}

TEST(Closures, AreNewsToAPlannerToo) {
  const Trace run =
      trace(Sketch()
                .floor({{0, 0}, {40, 22}}, {{{2, 2}, {38, 20}}})
                .exit({{30, 20}, {31, 22}})
                .add(entry("crowd", "c", "positions = [[30, 1]]\nplanner = \"corridor\""))
                .add(entry("door", "door", "line = " + line({38, 15}, {40, 15})))
                .text() +
            unannounced(0, "close = \"door\""));
  EXPECT_GT(run.reach[0].high.x, 38);
  EXPECT_EQ(count_arrived(run.outcome), 1);
}

TEST(Closures, ThatAreOpenedAgainAreForgotten) {
  const std::string scene =
      dog_leg().add(entry("crowd", "c", "speed = 1\npositions = [[59, 14]]")).text() +
      unannounced(0, "close = \"exit1\"");
  EXPECT_EQ(count_through(play(scene + event(10, "open = \"exit1\"")), 1), 1);
  const Trace twice =
      trace(scene + event(15, "open = \"exit1\"") + unannounced(17, "close = \"exit1\""));
  EXPECT_EQ(count_through(twice.outcome, 0), 1);
  EXPECT_GT(twice.outcome.people[0].distance, 4 + 10 + 10 + 70);
}

// The side exit is the nearer for all.
Sketch two_exits(const std::string& side_keys, const std::string& crowd_keys = {}) {
  return Sketch()
      .add("[simulation]\nrouting = \"shortest\"\nmax_time = 300")
      .floor({{0, 0}, {50, 10}})
      .exit({{0, 0}, {1, 10}})
      .add(entry("exit", "side", "area = " + box({{49, 0}, {50, 10}}) + "\n" + side_keys))
      .crowd({{30, 0}, {45, 10}}, "count = 100\n" + crowd_keys);
}

TEST(Familiarity, AnExitIsTakenByTheShareWhoKnowIt) {
  EXPECT_EQ(count_through(play(two_exits("familiarity = 0.3").text()), 1), 30);
  EXPECT_EQ(
      count_through(play(two_exits("familiarity = 0.3", "familiarity = { side = 0.8 }").text()), 1),
      80);
  EXPECT_EQ(count_through(play(two_exits("familiarity = 0").text()), 1), 0);
  // A fifth know only the far one, and those who know neither follow the signs.
  EXPECT_EQ(count_through(
                play(two_exits("familiarity = 0.3", "familiarity = { exit0 = 0.5 }").text()), 1),
            80);
}

TEST(Familiarity, PeopleTryTheOthersOnceTheirOwnIsLostOrFullOfSmoke) {
  const std::string scene = two_exits("familiarity = 0").text();
  for (const std::string& trouble :
       {event(5, "close = \"exit0\""), unannounced(5, "close = \"exit0\""),
        event(5, "block = " + box({{10, -1}, {11, 11}})), smoke({{0, 0}, {15, 10}})}) {
    EXPECT_EQ(count_through(play(scene + trouble), 1), 100) << trouble;
  }
}

TEST(Herding, DrawsPeopleToWhereOthersGo) {
  const auto through_the_far_exit = [](double herding) {
    return count_through(play(Sketch()
                                  .add(fmt::format("[model]\nherding = {}", herding))
                                  .floor({{0, 0}, {20, 10}})
                                  .exit({{0, 4}, {0.5, 6}})
                                  .exit({{19.5, 4}, {20, 6}})
                                  .crowd({{7.5, 3}, {8.5, 7}}, "count = 3\nspeed = 1")
                                  .crowd({{9, 0}, {13, 10}}, "count = 15\nexits = [\"exit1\"]")
                                  .text()),
                         1) -
           15;
  };
  EXPECT_EQ(through_the_far_exit(0), 0);
  EXPECT_EQ(through_the_far_exit(0.5), 0);
  EXPECT_EQ(through_the_far_exit(5), 3);
}

}  // namespace
}  // namespace footfall::engine
