#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "tests/support/building.hpp"
#include "tests/support/random_plan.hpp"
#include "tests/support/step_checker.hpp"
#include "tests/support/trial.hpp"

namespace footfall::engine {
namespace {

using test::box;
using test::count_arrived;
using test::count_through;
using test::event;
using test::last_arrival;
using test::play_out;
using test::play_to;
using test::Sketch;
using test::start_scenario;

// The crowd is near exit0, and exit1 is 30 m further on.
std::string corridor(const std::string& routing = "shortest") {
  return Sketch()
      .add(fmt::format("[simulation]\nmax_time = 200\nrouting = \"{}\"", routing))
      .floor({{0, 0}, {40, 4}})
      .exit({{0, 0}, {0.5, 4}})
      .exit({{39.5, 0}, {40, 4}})
      .crowd({{8, 0}, {14, 4}}, "count = 40")
      .text();
}

class EventsByRouting : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Routing, EventsByRouting, testing::Values("shortest", "quickest"));

TEST_P(EventsByRouting, ClosingAnExitSendsTheRestToTheOther) {
  const Outcome outcome =
      play_out(start_scenario(corridor(GetParam()) + event(8, "close = \"exit0\"")));
  EXPECT_EQ(count_arrived(outcome), 40);
  EXPECT_GT(count_through(outcome, 0), 0);
  EXPECT_GT(count_through(outcome, 1), 10);
  for (const PersonOutcome& person : outcome.people) {
    EXPECT_EQ(person.exit, person.exit_time <= 8 + 1e-9 ? 0 : 1);
  }
}

TEST_P(EventsByRouting, PeopleWaitWhileEveryExitIsShut) {
  Scenario scenario =
      start_scenario(corridor(GetParam()) + event(0, R"(close = ["exit0", "exit1"])") +
                     event(50, "open = \"exit1\""));
  play_to(scenario, 499);
  for (const PersonOutcome& person : scenario.outcome().people) {
    EXPECT_EQ(person.status, Status::kNoRoute);
    EXPECT_LT(person.distance, 0.1);
  }
  EXPECT_EQ(count_through(play_out(scenario), 1), 40);
}

TEST_P(EventsByRouting, AWallTurnsPeopleRoundAndAHoleInItTurnsThemBack) {
  const std::string walled =
      corridor(GetParam()) + event(1, "block = " + box({{4, -1}, {4.05, 5}}));
  EXPECT_EQ(count_through(play_out(start_scenario(walled)), 1), 40);
  const std::string holed = walled + event(2, "unblock = " + box({{3, 1}, {5, 3.5}}));
  EXPECT_EQ(count_through(play_out(start_scenario(holed)), 0), 40);
}

TEST(Events, UnblockingCutsAWayThroughGroundThatHadNoTiles) {
  const std::string text = Sketch()
                               .floor({{0, 0}, {60, 60}}, {{{3, 3}, {57, 57}}})
                               .exit({{59.5, 29}, {60, 31}})
                               .crowd({{0, 29}, {3, 31}}, "count = 5")
                               .text();
  const Outcome outcome =
      play_out(start_scenario(text + event(1, "unblock = " + box({{2, 29}, {58, 31}}))));
  for (const PersonOutcome& person : outcome.people) EXPECT_NEAR(person.distance, 59, 3);
}

TEST(Events, ANewExitDrawsThoseNearestToIt) {
  const Outcome outcome =
      play_out(start_scenario(corridor() + event(0.5, "exit = { name = \"new\", area = " +
                                                          box({{15, 0}, {16, 4}}) + " }")));
  EXPECT_EQ(count_arrived(outcome), 40);
  EXPECT_GT(count_through(outcome, 2), 30);
}

TEST(Events, TheRunWaitsForALateCrowdWithBodiesOfItsOwn) {
  const Outcome alone = play_out(start_scenario(corridor()));
  const Outcome outcome = play_out(start_scenario(
      corridor() +
      event(100, "crowd = { name = \"b\", count = 9, radius = 0.12, premovement = 2 }")));
  ASSERT_EQ(count_arrived(outcome), 49);
  for (int id = 0; id < 40; ++id) {
    EXPECT_EQ(outcome.people[id].exit_time, alone.people[id].exit_time);
    EXPECT_LT(length(outcome.people[id].position - alone.people[id].position), 1e-4);
  }
  for (int id = 40; id < 49; ++id) EXPECT_NEAR(outcome.people[id].start_time.value(), 102, 1e-9);
}

TEST(Events, ACrowdThatComesTooLateRemains) {
  const Outcome outcome =
      play_out(start_scenario(corridor() + event(300, "crowd = { name = \"b\", count = 9 }")));
  EXPECT_EQ(std::ranges::count(outcome.people, Status::kNotAppeared, &PersonOutcome::status), 9);
  EXPECT_EQ(outcome.steps, 2000);
}

TEST(Events, ACrowdThatWouldBeWalledInIsRefusedBeforeTheRun) {
  const std::string walls = event(1, "block = " + box({{20, -1}, {21, 5}})) +
                            event(1, "block = " + box({{25, -1}, {26, 5}}));
  const std::string crowd =
      event(9, "crowd = { name = \"b\", count = 9, area = " + box({{21, 0}, {25, 4}}) + " }");
  EXPECT_THAT(
      [&] { start_scenario(corridor() + walls + crowd); },
      testing::ThrowsMessage<InputError>(testing::HasSubstr("event.crowd.b: the crowd cannot")));
}

// A longer gap makes people see further, which takes another sorting grid.
TEST(Events, ASettingAtTheStartEqualsTheSameInTheModelTable) {
  const Outcome by_event =
      play_out(start_scenario(corridor() + event(0, "set = { \"model.time_gap\" = 3 }")));
  const Outcome by_table = play_out(start_scenario(corridor() + "[model]\ntime_gap = 3"));
  EXPECT_EQ(by_event.state_hash, by_table.state_hash);
  EXPECT_GT(last_arrival(by_event), last_arrival(play_out(start_scenario(corridor()))) + 2);
}

TEST(Events, RoutingCanBeSwitchedEitherWay) {
  const auto through_far_door = [](const std::string& first, const std::string& then) {
    const std::string text =
        Sketch()
            .add(fmt::format("[simulation]\nrouting = \"{}\"", first))
            .floor({{0, 0}, {24, 12}}, {{{3, 0}, {3.2, 3}}, {{3, 3.7}, {3.2, 10}}})
            .exit({{0, 0}, {0.5, 12}})
            .crowd({{4, 0}, {12, 5}}, "count = 120")
            .text();
    const Outcome outcome = play_out(
        start_scenario(text + event(1, fmt::format("set.simulation.routing = \"{}\"", then))));
    return std::ranges::count_if(outcome.people, [](const auto& it) { return it.position.y > 8; });
  };
  EXPECT_GT(through_far_door("shortest", "quickest"), 15);
  EXPECT_EQ(through_far_door("quickest", "shortest"), 0);
}

TEST(Events, AThinWallLeavesPeopleOnTheirOwnSide) {
  const std::string text = corridor() + "premovement = 99\n";
  Scenario scenario = start_scenario(text + event(0.1, "block = " + box({{11, -1}, {11.02, 5}})));
  // People who stand close yield to each other in the step before the wall appears.
  Scenario unblocked = start_scenario(text);
  unblocked.step();
  const std::vector<Pose> before = unblocked.simulation().poses();
  scenario.step();
  int moved = 0;
  for (const Pose& pose : scenario.simulation().poses()) {
    const Point from = std::ranges::find(before, pose.person, &Pose::person)->position;
    EXPECT_GE(std::abs(pose.position.x - 11.01), 0.208);
    const bool is_under_wall = from.x >= 11 && from.x <= 11.02;  // and so on neither side
    EXPECT_TRUE(is_under_wall || (pose.position.x < 11) == (from.x < 11)) << from.x;
    moved += length(pose.position - from) > 0.01 ? 1 : 0;
  }
  EXPECT_GT(moved, 0);
}

TEST(Events, TheBuriedAreNotMovedThroughAWallAndDoNotOverlap) {
  const std::string text = Sketch()
                               .floor({{0, 0}, {40, 20}}, {{{1, 10}, {40, 10.05}}})
                               .exit({{0, 0}, {0.5, 20}})
                               .crowd({{20, 6}, {30, 10}}, "count = 120\npremovement = 99")
                               .text();
  const std::vector<Pose> poses =
      start_scenario(text + event(0, "block = " + box({{19, 3}, {31, 10.02}})))
          .simulation()
          .poses();
  ASSERT_EQ(poses.size(), 120);
  for (const Pose& pose : poses) {
    EXPECT_LT(pose.position.y, 10);
    for (const Pose& other : std::span(poses).first(pose.person)) {
      EXPECT_GT(length(pose.position - other.position), 0.35);
    }
  }
}

TEST(Events, PeopleOfASealedRoomThatIsFilledInAreSetDownOutsideIt) {
  const Outcome outcome =
      play_out(start_scenario(corridor() + event(0, "block = " + box({{6, -1}, {7, 5}})) +
                              event(0, "block = " + box({{15, -1}, {16, 5}})) +
                              event(1, "block = " + box({{6, -1}, {16, 5}}))));
  EXPECT_EQ(count_arrived(outcome), 40);
}

// GEOS says where the floor is after each obstacle.
TEST(Events, NobodyIsLeftInOrWalksThroughRandomObstacles) {
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    const test::RandomPlan plan = test::random_plan(seed);
    const std::string text = plan.scene_text() + "count = 120\n";
    std::mt19937 random(seed);
    const auto offset = [&] {
      return Point{std::uniform_real_distribution(-2.0, 2.0)(random),
                   std::uniform_real_distribution(-2.0, 2.0)(random)};
    };
    const std::vector<Pose> start = start_scenario(text).simulation().poses();
    std::vector<test::Shape> obstacles;
    std::string events;
    for (int index = 0; index < 6; ++index) {
      const Point at = start[random() % start.size()].position;
      obstacles.push_back(test::Shape::polygon({at + offset(), at + offset(), at + offset()}));
      events += event(0.5 * (index + 1), fmt::format("block = \"{}\"", obstacles.back().wkt()));
    }

    Scenario scenario = start_scenario(text + events);
    test::Shape floor(plan.floor);
    std::vector<Pose> last = start;
    for (int step = 1; step <= 60; ++step) {
      scenario.step();
      const bool is_blocked = step % 5 == 0 && step <= 30;
      if (is_blocked) floor = floor.minus(obstacles[step / 5 - 1]);
      const test::StepChecker checker(floor);
      for (const Pose& pose : scenario.simulation().poses()) {
        const Point from = is_blocked ? pose.position : last[pose.person].position;
        ASSERT_TRUE(checker.stays_on_floor(from, pose.position)) << seed << " " << step;
        ASSERT_GT(checker.distance_to_wall(pose.position), 0.17) << seed << " " << step;
        last[pose.person] = pose;
      }
    }
  }
}

}  // namespace
}  // namespace footfall::engine
