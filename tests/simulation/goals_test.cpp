// People with goals of their own.

#include <gmock/gmock.h>
#include <tbb/task_arena.h>

#include <numeric>
#include <set>

#include "engine/geometry/area.hpp"
#include "engine/run/session/inspection.hpp"
#include "tests/support/building.hpp"
#include "tests/support/files.hpp"
#include "tests/support/random_plan.hpp"
#include "tests/support/shortest_path.hpp"
#include "tests/support/step_checker.hpp"

namespace footfall::test {
namespace {

using engine::Outcome;
using engine::Person;
using engine::Point;
using engine::Status;

Person going(Point start, Point goal, float radius = 0.2F) {
  Person person = walker(start, 0, radius);
  person.goal = goal;
  return person;
}

void expect_all_at_their_goals(std::span<const Person> people, const Outcome& outcome) {
  for (std::size_t id = 0; id < people.size(); ++id) {
    ASSERT_EQ(outcome.people[id].status, Status::kArrived)
        << id
        << fmt::format(" is at {} {}", outcome.people[id].position.x,
                       outcome.people[id].position.y);
    EXPECT_LT(length(outcome.people[id].position - people[id].goal), 1.5 * people[id].radius + 0.06)
        << id;
  }
}

class OwnGoalsInABuilding : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Seed, OwnGoalsInABuilding, testing::Range(1, 53),
                         testing::PrintToStringParamName());

TEST_P(OwnGoalsInABuilding, AllArriveWithNoFieldAndThroughNoWall) {
  const RandomPlan plan = random_plan(GetParam());
  const Trial trial(plan.scene_text() + "count = 40\ngoals = \"anywhere\"",
                    {"simulation.max_time=400"});
  const std::vector<Person> people = trial.populate();
  const StepChecker checker(Shape(plan.floor), 0.002);
  std::map<std::uint32_t, Point> before;
  int through_walls = 0;
  const Outcome outcome = trial.run(people, [&](std::span<const engine::Pose> poses) {
    for (const engine::Pose& pose : poses) {
      Point& last = before.try_emplace(pose.person, pose.position).first->second;
      through_walls +=
          checker.stays_on_floor(std::exchange(last, pose.position), pose.position) ? 0 : 1;
    }
  });
  expect_all_at_their_goals(people, outcome);
  EXPECT_EQ(through_walls, 0);
  EXPECT_EQ(outcome.refined_tiles, 0);
}

// The oracle is slow, and least so on these.
class LoneOwnGoal : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Seed, LoneOwnGoal, testing::Values(2, 4, 5, 7),
                         testing::PrintToStringParamName());

TEST_P(LoneOwnGoal, IsReachedByNearlyTheShortestWay) {
  const RandomPlan plan = random_plan(GetParam());
  const Trial trial(plan.scene_text() + "count = 1\ngoals = \"anywhere\"");
  const Shape floor(plan.floor);
  const Point goal = engine::interior_point(Shape(plan.exit).within(floor.grown(-0.25)).area());
  const Outcome outcome = trial.run(std::vector{going(plan.far_start, goal)});
  ASSERT_EQ(count_arrived(outcome), 1);
  const double walked = outcome.people[0].distance + length(outcome.people[0].position - goal);
  const engine::Area spot = Shape::line(goal, goal).grown(0.01, 1).area();
  const double excess =
      walked / shortest_path_length(floor.area(), 0.2, plan.far_start, spot).value() - 1;
  RecordProperty("excess", fmt::format("{:.4f}", excess));
  EXPECT_LT(excess, 0.04);
}

// Large enough for landmarks.
TEST(OwnGoals, LeadBodiesOfAnySizeRoundLargeObstacles) {
  for (const float radius : {0.15F, 0.6F}) {
    Sketch sketch(19);
    sketch.floor({{0, 0}, {230, 200}},
                 {{{40, -1}, {40.05, 150}}, {{90, 30}, {130, 201}}, {{160, 20}, {175, 120}}});
    const Trial trial(
        sketch
            .crowd({{0, 0}, {9, 9}},
                   fmt::format("count = 1\nradius = {}\ngoals = \"anywhere\"", radius))
            .text());
    const std::vector people{going(sketch.place({3, 4}), sketch.place({220, 90}), radius)};
    const Outcome outcome = trial.run(people);
    expect_all_at_their_goals(people, outcome);
    const engine::Area spot = Shape::line(people[0].goal, people[0].goal).grown(0.01, 1).area();
    EXPECT_LT(
        outcome.people[0].distance,
        1.03 * shortest_path_length(trial.scene.floors[0].walkable, radius, people[0].start, spot)
                   .value());
  }
}

TEST(OwnGoals, AreDrawnEvenlyAndWithinReach) {
  Sketch sketch;
  sketch.floor({{0, 0}, {40, 10}}, {{{10, -1}, {10.1, 11}}});
  const Trial trial(
      sketch.crowd({{0, 0}, {40, 10}}, "count = 600\ngoals = " + box({{0, 0}, {40, 5}})).text());
  std::set<std::pair<double, double>> goals;
  std::array<int, 2> halves{};
  for (const Person& person : trial.populate()) {
    EXPECT_EQ(person.start.x < 10, person.goal.x < 10);
    EXPECT_LT(person.goal.y, 5);
    EXPECT_GT(person.goal.y, 0.05);
    if (person.goal.x > 10) ++halves[person.goal.x < 25 ? 0 : 1];
    goals.emplace(person.goal.x, person.goal.y);
  }
  EXPECT_EQ(goals.size(), 600);
  EXPECT_NEAR(halves[0], halves[1], 70);
  EXPECT_NE(trial.populate(1)[0].goal, trial.populate(2)[0].goal);
}

TEST(OwnGoals, AreSharedByAGroup) {
  const Trial trial(Sketch()
                        .floor({{0, 0}, {30, 30}})
                        .crowd({{0, 0}, {9, 9}}, "count = 6\ngroup_size = 3\ngoals = \"anywhere\"")
                        .text());
  const std::vector<Person> people = trial.populate();
  EXPECT_EQ(people[0].goal, people[2].goal);
  EXPECT_NE(people[2].goal, people[3].goal);
  expect_all_at_their_goals(people, trial.run(people));
}

TEST(OwnGoals, AreNotReachedThroughAThinWall) {
  Sketch sketch;
  sketch.floor({{0, 0}, {6, 6}}, {{{3, -1}, {3.02, 5}}})
      .crowd({{0, 0}, {2, 2}}, "count = 1\ngoals = \"anywhere\"");
  const Outcome outcome = Trial(sketch.text()).run(std::vector{going({2.79, 1}, {3.04, 1})});
  EXPECT_EQ(count_arrived(outcome), 1);
  EXPECT_GT(outcome.people[0].position.x, 3);
}

TEST(OwnGoals, MayLieInACornerButNotInTheTipOfAWedge) {
  TemporaryFolder folder;
  const auto outcome_for = [&](const std::string& goal) {
    folder.write("goal.csv", goal);
    const std::string text =
        "format = 1\n" + entry("floor", "wedge", "walkable = \"POLYGON ((0 0, 9 0, 0 2, 0 0))\"") +
        entry("crowd", "one", "count = 1\ngoals = \"goal.csv\"");
    return play_out(start_scenario(engine::read_scene(folder.write("wedge.toml", text))));
  };
  EXPECT_EQ(count_arrived(outcome_for("0.01,0.01")), 1);
  EXPECT_EQ(count_arrived(outcome_for("7.3,0.2")), 1);
  EXPECT_THROW(outcome_for("8,0.1"), InputError);
}

TEST(OwnGoals, LeadUpAndDownStairsAndThroughOneWayDoors) {
  const std::string text =
      "format = 1\n" + entry("floor", "low", "walkable = " + box({{0, 0}, {24, 10}})) +
      entry("floor", "high", "elevation = 3\nwalkable = " + box({{0, 0}, {12, 10}})) +
      entry("stair", "stair",
            "lower = { floor = \"low\", edge = " + line({17, 4}, {17, 7}) +
                " }\nupper = { floor = \"high\", edge = " + line({12, 4}, {12, 7}) + " }") +
      entry("door", "valve", "one_way = \"left-to-right\"\nline = " + line({5, 10}, {5, 0})) +
      entry("crowd", "up",
            "count = 30\narea = " + box({{6, 0}, {24, 4}}) + "\ngoals = { floor = \"high\" }") +
      entry("crowd", "down", "count = 30\nfloor = \"high\"\ngoals = { floor = \"low\" }");
  const Trial trial(text, {"simulation.max_time=300"});
  const std::vector<Person> people = trial.populate();
  const Outcome outcome = trial.run(people);
  expect_all_at_their_goals(people, outcome);
  for (std::size_t id = 0; id < people.size(); ++id)
    EXPECT_EQ(outcome.people[id].floor, id < 30 ? 1 : 0);
  EXPECT_GT(outcome.door_passes[0], 0);
}

std::string over_a_wide_stair(const std::string& obstacles, const std::string& crowd,
                              const Sketch& frame = Sketch()) {
  return "format = 1\n" +
         entry(
             "floor", "low",
             "walkable = " + frame.box({{0, 0}, {40, 20}}) + "\nobstacles = [" + obstacles + "]") +
         entry("floor", "high", "elevation = 3\nwalkable = " + frame.box({{0, 0}, {12, 20}})) +
         entry("stair", "stair",
               "lower = { floor = \"low\", edge = " + line({17, 7}, {17, 13}, frame) +
                   " }\nupper = { floor = \"high\", edge = " + line({12, 7}, {12, 13}, frame) +
                   " }") +
         entry("measure", "foot", "line = " + line({19, 0}, {19, 20}, frame)) +
         entry("exit", "out", "area = " + frame.box({{30, 0}, {40, 20}})) +
         entry("crowd", "all", "floor = \"high\"\n" + crowd);
}

TEST(OwnGoals, UseAStairsWholeWidth) {
  const std::string goals =
      "\ngoals = { floor = \"low\", area = " + box({{30, 0}, {31, 20}}) + " }";
  const Outcome by_goals = play(over_a_wide_stair("", "count = 400" + goals));
  ASSERT_EQ(count_arrived(by_goals), 400);
  const double share = flow_of(crossing_times(by_goals, 0)) /
                       flow_of(crossing_times(play(over_a_wide_stair("", "count = 400")), 0));
  RecordProperty("share", fmt::format("{:.2f}", share));
  EXPECT_GT(share, 0.9);
}

// With goals of their own and without, at several angles.
void expect_all_get_past(const engine::Box& obstacle) {
  std::uint64_t seed = 0;
  for (const double degrees : {0, 17, 45, 118, 251}) {
    const Sketch frame(degrees);
    for (const std::string& goals :
         {"goals = { floor = 'low', area = " + frame.box({{30, 0}, {31, 20}}) + " }",
          std::string()}) {
      const Trial trial(over_a_wide_stair(frame.box(obstacle), "count = 30\n" + goals, frame),
                        {"simulation.max_time=120"});
      for (int run = 0; run < 3; ++run) {
        const Outcome outcome = trial.run(++seed);
        EXPECT_EQ(count_arrived(outcome), 30) << degrees << " degrees, seed " << seed;
        EXPECT_EQ(outcome.squeezes, 0) << degrees << " degrees, seed " << seed;
      }
    }
  }
}

TEST(OwnGoals, AndExitsLeadPastAnObstacleThatFacesAStairsFoot) {
  for (const double gap : {0.03, 0.1, 0.2, 0.3, 0.35, 0.39, 0.5, 0.6}) {
    SCOPED_TRACE(gap);
    expect_all_get_past({{17 + gap, 6}, {18, 11}});
  }
}

TEST(OwnGoals, AndExitsLeadPastAPillarBeforeAStairsFoot) {
  for (const double width : {0.1, 0.5, 2.0}) {
    SCOPED_TRACE(width);
    expect_all_get_past({{17.1, 9}, {18, 9 + width}});
    expect_all_get_past({{17.3, 9}, {18, 9 + width}});
  }
}

// The obstacle leaves 0.3 m of the stair's width, but 0.46 m between its corner and the stair's.
TEST(OwnGoals, AndExitsLeadThroughASlantedGapAtAStairsFoot) {
  for (const std::string& goals :
       {"goals = { floor = 'low', area = " + box({{30, 0}, {31, 20}}) + " }", std::string()}) {
    const Trial trial(over_a_wide_stair(box({{17.35, 6}, {18, 12.7}}), "count = 5\n" + goals),
                      {"simulation.max_time=120"});
    for (int seed = 1; seed <= 8; ++seed) EXPECT_EQ(count_arrived(trial.run(seed)), 5) << seed;
  }
}

TEST(OwnGoals, KeepPeopleFromBeingPushedWhereThereIsNoWayBack) {
  Sketch sketch;
  sketch.floor({{0, 0}, {12, 6}})
      .add(entry("door", "valve", "one_way = \"left-to-right\"\nline = " + line({8, 0}, {8, 6})));
  sketch.crowd({{5, 0}, {8, 6}}, "count = 40\npremovement = { uniform = [0, 20] }\ngoals = " +
                                     box({{6, 0}, {7.9, 6}}));
  sketch.crowd({{0, 0}, {5, 6}}, "count = 80\ngoals = " + box({{10, 0}, {12, 6}}));
  const Outcome outcome = Trial(sketch.text(), {"simulation.max_time=300"}).run();
  EXPECT_EQ(count_arrived(outcome), 120);
  EXPECT_EQ(outcome.door_passes[0], 80);
}

TEST(OwnGoals, MoveOutFromUnderANewWall) {
  Sketch sketch;
  sketch.floor({{0, 0}, {40, 20}})
      .crowd({{0, 0}, {5, 20}}, "count = 10\ngoals = " + box({{22, 8}, {28, 12}}));
  const Outcome outcome = play(sketch.text() + event(2, "block = " + box({{20, 5}, {30, 15}})));
  ASSERT_EQ(count_arrived(outcome), 10);
  for (const engine::PersonOutcome& person : outcome.people)
    EXPECT_LT(length(person.position - Point{25, 10}), 7);
}

// A wall with a near gap at y = 2 and a far one at y = 38.
Sketch two_gaps(const std::string& crowd) {
  Sketch sketch;
  sketch.floor({{0, 0}, {40, 40}}, {{{20, -1}, {20.2, 1.5}}, {{20, 2.5}, {20.2, 36}}});
  sketch.crowd({{1, 0}, {15, 10}}, crowd + "\ngoals = " + box({{25, 0}, {39, 10}}));
  return sketch.add(entry("door", "near", "line = " + line({20.1, 1.5}, {20.1, 2.5})))
      .add(entry("door", "far", "line = " + line({20.1, 36}, {20.1, 40})));
}

TEST(OwnGoals, AreRoutedAfreshAsDoorsShutAndOpen) {
  const std::string text = two_gaps("count = 10").text() + event(1, "close = \"near\"");
  const Outcome diverted = play(text);
  EXPECT_EQ(count_arrived(diverted), 10);
  EXPECT_THAT(diverted.door_passes, testing::ElementsAre(0, 10));

  engine::Scenario shut_in =
      start_scenario(text + event(2, "close = \"far\"") + event(20, "open = \"near\""));
  play_to(shut_in, 100);
  EXPECT_EQ(count_with(shut_in.outcome(), Status::kNoRoute), 10);
  EXPECT_THAT(play_out(std::move(shut_in)).door_passes, testing::ElementsAre(10, 0));
}

TEST(OwnGoals, TakeALongerWayRoundAJamIfRoutingIsQuickest) {
  const std::string text = two_gaps("count = 250").text();
  const Outcome shortest = Trial(text, {"simulation.routing=shortest"}).run();
  const Outcome quickest = Trial(text, {"model.congestion_weight=1"}).run();
  ASSERT_EQ(count_arrived(shortest), 250);
  ASSERT_EQ(count_arrived(quickest), 250);
  EXPECT_EQ(shortest.door_passes[1], 0);
  EXPECT_LT(last_arrival(quickest), 0.85 * last_arrival(shortest));
}

TEST(OwnGoals, OpposedStreamsRoundACornerOnTheirOwnRightAndDoNotJam) {
  Sketch sketch;
  sketch.floor({{0, 0}, {100, 100}}, {{{-1, -1}, {70, 70}}});
  sketch.crowd({{0, 70}, {40, 100}}, "count = 300\ngoals = " + box({{70, 0}, {100, 10}}));
  sketch.crowd({{70, 0}, {100, 40}}, "count = 300\ngoals = " + box({{0, 70}, {10, 100}}));
  std::vector<double> berths(600, 100);
  const Outcome outcome = Trial(sketch.text()).run(1, [&](std::span<const engine::Pose> poses) {
    for (const engine::Pose& pose : poses) {
      berths[pose.person] = std::min(berths[pose.person], length(pose.position - Point{70, 70}));
    }
  });
  ASSERT_EQ(count_arrived(outcome), 600);
  const double inner = std::accumulate(berths.begin(), berths.begin() + 300, 0.0) / 300;
  const double outer = std::accumulate(berths.begin() + 300, berths.end(), 0.0) / 300;
  EXPECT_GT(outer, inner + 0.5);
  double metres = 0;
  double seconds = 0;
  for (const engine::PersonOutcome& person : outcome.people) {
    metres += person.distance;
    seconds += person.exit_time;
  }
  EXPECT_GT(metres / seconds, 1.0);
}

TEST(OwnGoals, AreFoundAgainByThoseWhoAreLuredFarOffTheirRoute) {
  Sketch sketch;
  sketch.floor({{0, 0}, {60, 70}}, {{{15, 10}, {50, 60}}});
  sketch.crowd({{1, 1}, {5, 5}}, "count = 3\ngoals = " + box({{55, 1}, {59, 5}}) +
                                     "\nbehaviours = { persistence = 45, seek = { point = \"POINT "
                                     "(3 68)\", weight = 10, range = 100 } }");
  const Trial trial(sketch.text());
  const std::vector<Person> people = trial.populate();
  double furthest = 0;
  expect_all_at_their_goals(people, trial.run(people, [&](std::span<const engine::Pose> poses) {
    for (const engine::Pose& pose : poses) furthest = std::max(furthest, pose.position.y);
  }));
  EXPECT_GT(furthest, 45);
}

TEST(OwnGoals, ServeSourcesLateCrowdsAndOtherModelsBesideExits) {
  for (const char* model : {"headway", "orca", "social-force", "continuum"}) {
    Sketch sketch;
    sketch.add(fmt::format("[simulation]\nmodel = \"{}\"\nmax_time = 200", model));
    sketch.floor({{0, 0}, {20, 12}}, {{{9, 3}, {11, 9}}}).exit({{19, 0}, {20, 12}});
    sketch.crowd({{0, 0}, {5, 12}}, "count = 5");
    sketch.add(entry("source", "door",
                     "rate = 1\ncount = 5\ngoals = \"anywhere\"\narea = " + box({{0, 0}, {3, 3}})));
    const Outcome outcome = play(
        sketch.text() +
        event(3, "crowd = { name = \"late\", count = 5, radius = 0.15, goals = \"anywhere\" }"));
    EXPECT_EQ(count_arrived(outcome), 15) << model;
    EXPECT_EQ(count_through(outcome, 0), 5) << model;
  }
}

TEST(OwnGoals, GiveOneHashOnAnyThreadsAndFromACopy) {
  const std::string text = two_gaps("count = 600").text();
  const auto hash_on = [&](int threads, bool copies) {
    return tbb::task_arena(threads).execute([&] {
      engine::Scenario scenario = start_scenario(text);
      play_to(scenario, 150);
      engine::Scenario copy = scenario;
      play_to(copies ? copy : scenario, 400);
      return (copies ? copy : scenario).outcome().state_hash;
    });
  };
  EXPECT_EQ(hash_on(1, false), hash_on(2, true));
}

TEST(OwnGoals, ShowInAPersonsReport) {
  engine::Scenario scenario = start_scenario(two_gaps("count = 1").text());
  play_to(scenario, 5);
  const engine::PersonReport report = report_person(scenario.simulation(), 0).value();
  EXPECT_GT(report.goal.value().x, 25);
  EXPECT_GT(report.abstract_route.size(), 2);
  play_to(scenario, 1000);
  EXPECT_EQ(report_person(scenario.simulation(), 0)->status, Status::kArrived);
}

TEST(OwnGoals, ComeFromAFileRowByRowOrAreRefused) {
  TemporaryFolder folder;
  const auto people_for = [&](const std::string& rows, const std::string& keys) {
    folder.write("goals.csv", "x,y\n" + rows);
    Sketch sketch;
    sketch.floor({{0, 0}, {20, 10}}, {{{15, -1}, {15.1, 11}}})
        .crowd({{0, 0}, {5, 5}}, "count = 2\n" + keys);
    return engine::prepare(engine::read_scene(folder.write("s.toml", sketch.text())), {}).people;
  };
  const std::string from_file = "goals = \"goals.csv\"\n";
  EXPECT_EQ(people_for("1,2\n3,4\n", from_file)[1].goal, (Point{3, 4}));
  const std::vector<std::array<std::string, 3>> faults{
      {"1,2\n", from_file, "has 2 people, and"},
      {"1,2\n30,4\n", from_file, "goals.csv:3: the position (30, 4) lies off"},
      {"1,2\n18,4\n", from_file, "cannot reach the goal at (18.00, 4.00)"},
      {"", "goals = " + box({{16, 0}, {20, 10}}), "its goals"},
      {"", "goals = " + box({{0, 0}, {0.1, 10}}), "no place for a body"},
      {"", "goals = \"area.wkt\"", "in the scene itself"},
      {"", "goals = 3", "give a CSV file"},
      {"", "goals = { are = 1 }", "area"},
      {"", from_file + "exits = []", "cannot be given with \"goals\""}};
  for (const auto& fault : faults) {
    EXPECT_THAT([&] { people_for(fault[0], fault[1]); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(fault[2])));
  }
}

}  // namespace
}  // namespace footfall::test
