#include <gmock/gmock.h>

#include <set>

#include "engine/run/session/inspection.hpp"
#include "engine/simulation/state.hpp"
#include "kernels/forwarding_backend.hpp"
#include "tests/support/building.hpp"

namespace footfall::engine {
namespace {

using namespace test;

double sfpe_capacity(double width) { return std::max(1.3 * (width - 0.3), 0.8 * width); }

// A hall with a door at each end. Exit 0 lies beyond the west one, and exit 1 beyond the east one.
Sketch hall_between(double west, double east, double degrees = 0) {
  Sketch sketch(degrees);
  sketch
      .floor({{-4, 0}, {28, 12}}, {{{-0.2, -1}, {0, 6 - west / 2}},
                                   {{-0.2, 6 + west / 2}, {0, 13}},
                                   {{24, -1}, {24.2, 6 - east / 2}},
                                   {{24, 6 + east / 2}, {24.2, 13}}})
      .exit({{-4, 0}, {-3, 12}})
      .exit({{27, 0}, {28, 12}});
  return sketch;
}

Sketch crowd_in_the_west(double west, double east, const std::string& keys = "") {
  return hall_between(west, east).crowd({{0, 0}, {10, 12}}, "count = 240\n" + keys);
}

// For each person, the most times that they change their way between two openings.
std::vector<int> changes_of_mind(Scenario scenario) {
  const State& state = scenario.simulation().state();
  const Navigation& navigation = state.model().navigation;
  std::vector<int> most(state.total);
  std::vector<int> lately(state.total);
  for (auto before = state.router.choice().read_chosen(); !scenario.finished();) {
    scenario.step();
    const std::vector<std::int32_t> now = state.router.choice().read_chosen();
    for (const Pose& pose : now == before ? std::vector<Pose>() : scenario.simulation().poses()) {
      const int was = kernels::way_number(before[pose.person]);
      if (was == kNone || was == kernels::way_number(now[pose.person])) continue;
      const NodeRef end = navigation.network.field_of(was).beyond;
      const int next = kernels::way_number(now[pose.person]);
      const std::vector<kernels::Way>& ways = navigation.network.ways;
      const bool has_passed =
          (end.tile != kNone && length(navigation.point_of(end) - pose.position) < 2) ||
          next == kNone || ways[next].owner != ways[was].owner;
      // Picking a gate of the bank that they made for is no change of mind.
      if (!has_passed && navigation.network.field_of(was).pass.gates > 0 &&
          ways[next].stream == ways[was].stream)
        continue;
      lately[pose.person] = has_passed ? 0 : lately[pose.person] + 1;
      most[pose.person] = std::max(most[pose.person], lately[pose.person]);
    }
    before = now;
  }
  return most;
}

TEST(RouteChoice, SharesAHallBetweenItsDoorsByTheirCapacities) {
  for (const double degrees : {0, 31}) {
    for (const double east : {0.7, 1.2, 3.0}) {
      const Outcome outcome =
          play(hall_between(1.2, east, degrees).crowd({{0, 0}, {10, 12}}, "count = 240").text());
      // The far door stands idle until the first have walked there.
      const double near = sfpe_capacity(1.2);
      const double far = sfpe_capacity(east);
      const double best = (240 + far * 14 / 1.34) / (near + far);
      EXPECT_NEAR(count_through(outcome, 0), near * best, 0.1 * near * best) << east;
      EXPECT_NEAR(last_arrival(outcome), best + 5, 0.12 * best) << east;
      EXPECT_EQ(outcome.squeezes, 0);
    }
  }
}

TEST(RouteChoice, KnowsWhatACappedOrAServedDoorPasses) {
  for (const char* limit : {"max_flow = 0.25", "service_time = 3.5"}) {
    Sketch sketch = crowd_in_the_west(1.2, 2);
    const Outcome outcome =
        play(sketch.add(entry("door", "d", "line = " + line({-0.1, 5}, {-0.1, 7}) + "\n" + limit))
                 .text());
    const double best = 240 / (0.25 + sfpe_capacity(2)) + 10;
    EXPECT_NEAR(last_arrival(outcome), best + 5, 0.1 * best) << limit;
    EXPECT_NEAR(count_through(outcome, 0), 0.25 * best, 5) << limit;
  }
}

// Two corridors, of which each ends in a door of 1 m. The last person forks before any queue forms.
Sketch fork(const std::string& keys) {
  Sketch sketch;
  sketch
      .floor({{-12, -8}, {84, 8}}, {{{0, -5}, {85, 5}},
                                    {{74, 4}, {85, 9}},
                                    {{70, 4}, {70.2, 6}},
                                    {{70, 7}, {70.2, 9}},
                                    {{80, -9}, {80.2, -7}},
                                    {{80, -6}, {80.2, -4}}})
      .exit({{73, 5}, {74, 8}})
      .exit({{83, -8}, {84, -5}})
      .crowd({{-12, -8}, {-4, 8}}, "count = 160\n" + keys);
  return sketch;
}

TEST(RouteChoice, SplitsAStreamAtAForkBeforeAnyQueueShows) {
  const Outcome outcome = play(fork("").text());
  EXPECT_NEAR(count_through(outcome, 0), 80 + 0.91 * 5 / 1.34, 6);
  EXPECT_LT(last_arrival(outcome), 1.1 * (80 / 0.91 + 80 / 1.34));
}

TEST(RouteChoice, IsSteady) {
  for (const Sketch& sketch : {fork(""), crowd_in_the_west(1, 1), crowd_in_the_west(0.8, 2.4),
                               crowd_in_the_west(1, 1, "premovement = { uniform = [0, 1] }")}) {
    const std::vector<int> changes = changes_of_mind(start_scenario(sketch.text()));
    EXPECT_LE(std::ranges::max(changes), 2);
  }
}

TEST(RouteChoice, IsLeftOutByShortestNearestSharesAndNoWeight) {
  for (const char* keys : {"[simulation]\nrouting = 'shortest'", "exit_choice = 'nearest'",
                           "[model]\ncongestion_weight = 0"}) {
    EXPECT_EQ(count_through(play(crowd_in_the_west(1, 2, keys).text()), 0), 240) << keys;
  }
  const Sketch shared = crowd_in_the_west(1, 2, "exits = { exit0 = 3, exit1 = 1 }");
  EXPECT_EQ(count_through(play(shared.text()), 0), 180);
}

TEST(RouteChoice, SendsMoreOnADetourTheMoreThatQueueingCounts) {
  std::vector<int> detours;
  for (const double weight : {0.1, 0.3, 1.0}) {
    const std::string keys = fmt::format("[model]\ncongestion_weight = {}", weight);
    detours.push_back(count_through(play(crowd_in_the_west(1.6, 1.6, keys).text()), 1));
  }
  EXPECT_LT(detours[0] + 10, detours[1]);
  EXPECT_LT(detours[1] + 5, detours[2]);
}

TEST(RouteChoice, CountsThoseWhoDoNotChoose) {
  Sketch sketch = hall_between(1, 1);
  sketch.crowd({{0, 0}, {5, 12}}, "count = 100\nexit_choice = 'nearest'")
      .crowd({{6, 0}, {11, 12}}, "count = 70");
  EXPECT_EQ(count_through(play(sketch.text()), 1), 70);
}

TEST(RouteChoice, KeepsEachGroupOnOneWay) {
  const Trial trial(crowd_in_the_west(1, 1, "group_size = 4").text());
  const std::vector<Person> people = trial.populate();
  const Outcome outcome = trial.run(people);
  std::map<int, std::set<int>> exits;
  for (std::size_t id = 0; id < people.size(); ++id) {
    exits[people[id].group].insert(outcome.people[id].exit);
  }
  for (const auto& [group, taken] : exits) EXPECT_EQ(taken.size(), 1) << group;
  EXPECT_GT(count_through(outcome, 1), 80);
}

TEST(RouteChoice, FindsAnotherWayToAWaypointOrToGoalsOfPeoplesOwn) {
  const std::string beyond = box({{25, 0}, {32, 10}});
  for (const std::string& keys :
       {"via = ['beyond']\n" + entry("waypoint", "beyond", "area = " + beyond),
        "goals = " + beyond}) {
    Sketch sketch;
    sketch
        .floor({{0, 0}, {40, 30}},
               {{{20, -1}, {20.2, 5}}, {{20, 5.8}, {20.2, 22}}, {{20, 24}, {20.2, 31}}})
        .exit({{39, 0}, {40, 10}})
        .crowd({{5, 0}, {19, 12}}, "count = 240\n" + keys);
    const double best = 240 / (sfpe_capacity(0.8) + sfpe_capacity(2));
    EXPECT_LT(last_arrival(play(sketch.text())), best + 60) << keys;
  }
}

TEST(RouteChoice, WalksOnPastASideExitWhoseQueueWouldBlockTheCorridor) {
  const auto time_with = [](double corridor, double side, double degrees) {
    Sketch sketch(degrees);
    sketch.floor({{-15, -8}, {30, 8}}, {{{0, -9}, {31, 0}}, {{0, corridor}, {31, 9}}})
        .exit({{29.5, 0}, {30, corridor}})
        .crowd({{-15, -8}, {0, 8}}, "count = 240");
    if (side > 0) sketch.exit({{8, corridor - 0.3}, {8 + side, corridor}});
    return last_arrival(play(sketch.text()));
  };
  for (const auto& [corridor, side, degrees] :
       {std::tuple(1.5, 1.0, 0.0), {2, 0.8, 25}, {2, 1.2, 0}, {3, 1.2, 70}}) {
    EXPECT_LT(time_with(corridor, side, degrees), 1.05 * time_with(corridor, 0, degrees))
        << corridor << " " << side;
  }
}

TEST(RouteChoice, TellsTwoDoorsOfOneTileApartForPeopleWithGoals) {
  for (const double degrees : {0, 20, 180}) {
    Sketch sketch(degrees);
    sketch
        .floor({{0, 0}, {30, 16}},
               {{{18, -1}, {18.2, 7.6}}, {{18, 8.4}, {18.2, 12.8}}, {{18, 15.2}, {18.2, 17}}})
        .crowd({{0, 0}, {16, 16}}, "count = 200\ngoals = " + sketch.box({{26, 1}, {29, 15}}));
    const double best = 200 / (sfpe_capacity(0.8) + sfpe_capacity(2.4));
    EXPECT_LT(last_arrival(play(sketch.text())), best + 32) << degrees;
  }
}

TEST(RouteChoice, TakesUpAnExitThatOpensDuringTheRun) {
  Sketch sketch = crowd_in_the_west(1, 2);
  const Outcome outcome =
      play(sketch.add(event(0, "close = 'exit1'") + event(40, "open = 'exit1'")).text());
  const double best = 40 + (240 - 40 * 0.91 + 2.21 * 20 / 1.34) / (0.91 + 2.21);
  EXPECT_NEAR(last_arrival(outcome), best + 5, 0.12 * best);
}

TEST(RouteChoice, GivesUpOnADoorThatStaysShutButWaitsForOneThatSoonOpens) {
  const auto run_with = [](const std::string& events) {
    Sketch sketch = hall_between(2, 2).crowd({{0, 0}, {3, 12}}, "count = 12");
    sketch.add(entry("door", "d", "queue_when_shut = true\nline = " + line({-0.1, 4}, {-0.1, 8})));
    return play(sketch.add(event(0, "close = 'd'") + events).text());
  };
  EXPECT_EQ(count_through(run_with(""), 1), 12);
  EXPECT_EQ(count_through(run_with(event(10, "open = 'd'")), 0), 12);
}

// People come along one wall, at the end of the row.
TEST(RouteChoice, UsesAWholeBankOfGates) {
  for (const double degrees : {0, 52}) {
    std::vector<Box> walls{{{30, -1}, {31, 0.2}}, {{30, 14}, {31, 21}}, {{-1, 8}, {22, 21}}};
    for (int pier = 0; pier < 11; ++pier)
      walls.push_back({{30, 0.8 + 1.2 * pier}, {31, 1.4 + 1.2 * pier}});
    Sketch sketch(degrees);
    sketch.floor({{-30, 0}, {40, 20}}, walls)
        .exit({{39, 0}, {40, 20}})
        .crowd({{-30, 0}, {-2, 20}}, "count = 700");
    const Outcome outcome = play(sketch.text());
    EXPECT_LT(last_arrival(outcome), 1.15 * (700 / (12 * sfpe_capacity(0.6)) + 45 / 1.34));
    EXPECT_EQ(outcome.squeezes, 0);
  }
}

std::string two_storeys(const std::string& keys) {
  return entry("floor", "ground", "walkable = " + box({{0, 0}, {30, 12}})) +
         entry("floor", "upper", "elevation = 3.5\nwalkable = " + box({{0, 0}, {20, 12}})) +
         entry("stair", "stair",
               "lower = { floor = 'ground', edge = " + line({26, 0}, {26, 1.4}) +
                   " }\nupper = { floor = 'upper', edge = " + line({20, 0}, {20, 1.4}) + " }") +
         entry("exit", "out", "area = " + box({{0, 4}, {0.5, 12}})) +
         entry("crowd", "all", "floor = 'upper'\ncount = 150\nlifts = true\n" + keys);
}

TEST(RouteChoice, ALiftBesideAStairOnlyHelps) {
  const std::string lift =
      entry("lift", "lift", "floors = ['ground', 'upper']\narea = " + box({{3, 9}, {6, 12}}));
  for (const std::string& keys :
       {std::string(), "goals = { floor = 'ground', area = " + box({{0, 0}, {4, 8}}) + " }"}) {
    const double without = last_arrival(play(two_storeys(keys)));
    const Outcome with = play(two_storeys(keys) + lift);
    EXPECT_EQ(count_arrived(with), 150);
    EXPECT_LT(last_arrival(with), 0.95 * without) << keys;
  }
}

TEST(RouteChoice, PeopleWithGoalsRideLiftsAndVisitWaypoints) {
  const std::string text =
      two_storeys("stairs = false\nvia = ['desk']\ngoals = { floor = 'ground', area = " +
                  box({{10, 4}, {20, 12}}) + " }") +
      entry("waypoint", "desk", "floor = 'upper'\nwait = 200\narea = " + box({{14, 4}, {20, 12}})) +
      entry("lift", "lift", "floors = ['ground', 'upper']\narea = " + box({{3, 9}, {6, 12}}));
  const Outcome outcome = Trial(text, {"crowd.all.count=20"}).run();
  EXPECT_EQ(count_arrived(outcome), 20);
  for (const PersonOutcome& person : outcome.people) {
    EXPECT_EQ(person.floor, 0);
    EXPECT_GT(person.position.x, 9.5);
    EXPECT_GT(person.exit_time, 200) << "with the wait at the desk";
    EXPECT_GT(person.distance, 8 + 4) << "from the desk to the lift, and on to the goal";
  }
}

class SolveCounter final : public kernels::ForwardingBackend {
 public:
  using ForwardingBackend::ForwardingBackend;

  void run(const kernels::Stage& stage) override {
    solves += std::holds_alternative<kernels::RelaxTiles>(stage) ? 1 : 0;
    ForwardingBackend::run(stage);
  }

  int solves = 0;
};

TEST(RouteChoice, SolvesNoFieldForAQueueAndSharesThoseOfTheWays) {
  const Trial trial(crowd_in_the_west(1, 1).text());
  const auto counter = std::make_shared<SolveCounter>(kernels::make_cpu_backend());
  Simulation simulation(trial.model, trial.populate(), counter);
  EXPECT_EQ(simulation.state().router.choice().ways().fields.flows,
            trial.model->navigation.network.flows.data());
  while (simulation.steps() < 300) simulation.step();
  const int solves = counter->solves;
  while (!simulation.finished()) simulation.step();
  EXPECT_EQ(counter->solves, solves);
}

void judge_reports(int seed, int& judged, int& misjudged) {
  Scenario scenario = start_scenario(
      fmt::format("{}[simulation]\nseed = {}\n", crowd_in_the_west(1, 1).text(), seed));
  play_to(scenario, 100);
  std::map<std::uint32_t, PersonReport> reports;
  for (const Pose& pose : scenario.simulation().poses()) {
    if (pose.position.x < 2 || pose.position.x > 23) continue;
    reports[pose.person] = report_person(scenario.simulation(), pose.person).value();
  }
  int bound = 0;
  for (const OpeningSample& it : sample_openings(scenario.simulation(), 0, {{-1, 0}, {25, 12}})) {
    bound += it.bound;
  }
  EXPECT_NEAR(bound, 240 - 0.91 * 10, 6);

  const Outcome outcome = play_out(scenario);
  judged += static_cast<int>(reports.size());
  for (const auto& [person, report] : reports) {
    ASSERT_EQ(std::ranges::count(report.ways, true, &WeighedWay::is_chosen), 1);
    const WeighedWay& way = *std::ranges::find(report.ways, true, &WeighedWay::is_chosen);
    EXPECT_LT(length(way.points.back() - middle_of(way.opening.value().line)), 0.8);
    const double taken = outcome.people[person].exit_time - 10;
    misjudged +=
        report.exit != outcome.people[person].exit || std::abs(way.time - taken) > 40 ? 1 : 0;
  }
}

TEST(RouteChoice, ReportsTheWaysThatSomeoneWeighsAndTheQueues) {
  int judged = 0;
  int misjudged = 0;
  for (int seed = 1; seed <= 5; ++seed) judge_reports(seed, judged, misjudged);
  EXPECT_LT(misjudged, judged / 5);
}

}  // namespace
}  // namespace footfall::engine
