// Level of detail, held against runs of the same scenes in which everyone is exact.

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <tbb/task_arena.h>

#include <nlohmann/json.hpp>

#include "engine/run/session/inspection.hpp"
#include "engine/run/session/recording.hpp"
#include "engine/run/session/session.hpp"
#include "engine/simulation/state.hpp"
#include "tests/support/files.hpp"
#include "tests/support/play.hpp"
#include "tests/support/random_plan.hpp"
#include "tests/support/shape.hpp"
#include "tests/support/trial.hpp"

namespace footfall::test {
namespace {

using engine::Box;
using engine::Outcome;
using engine::Point;
using engine::Scenario;

std::string focus_entry(const Box& box, const Sketch& sketch = Sketch()) {
  return fmt::format("\n[[focus]]\nname = 'focus'\narea = {}\n", sketch.box(box));
}

// Five blocks by five, with streets of 6 m and an exit in the far corner.
Sketch town(const std::string& crowd_keys, Sketch sketch = Sketch()) {
  std::vector<Box> blocks;
  blocks.reserve(25);
  for (int row = 0; row < 5; ++row) {
    for (int column = 0; column < 5; ++column) {
      const Point low{6.0 + 20 * column, 6.0 + 20 * row + column % 2};
      blocks.push_back({low, low + Point{14, 13}});
    }
  }
  return sketch.floor({{0, 0}, {106, 106}}, blocks)
      .exit({{100, 100}, {106, 106}})
      .crowd({{0, 0}, {60, 60}}, crowd_keys);
}

constexpr Box kTownCentre{{45, 45}, {80, 80}};

// Checks everyone who comes into the slots, against GEOS and against all who are there.
class EntryWatch {
 public:
  explicit EntryWatch(const Scenario& scenario) { look(scenario, false); }

  void look(const Scenario& scenario, bool checks = true) {
    const engine::State& state = scenario.simulation().state();
    const std::vector<engine::Pose> poses = scenario.simulation().poses();
    std::vector<bool> is_exact(state.total);
    for (const engine::Pose& pose : poses) {
      is_exact[pose.person] = true;
      if (!checks || was_exact_[pose.person]) continue;
      ++entries;
      if (scenario.scene() != scene_) read_floor(scenario);
      ASSERT_TRUE(floor_->covers(pose.position)) << pose.person;
      ASSERT_GT(walls_->distance(pose.position), 0.199) << pose.person;
      for (const engine::Pose& other : poses) {
        if (other.person == pose.person || length(other.position - pose.position) > 0.399) continue;
        FAIL() << pose.person << " appears within " << other.person;
      }
    }
    was_exact_ = std::move(is_exact);
    ASSERT_EQ(std::ssize(poses) + state.detail->count() + state.log.counters.read(1)[0].arrived,
              state.total);
  }

  Outcome play_out(Scenario& scenario) {
    while (!scenario.finished() && !testing::Test::HasFailure()) {
      scenario.step();
      if (scenario.simulation().steps() % scenario.model()->steps_per_readback == 0) look(scenario);
    }
    return scenario.outcome();
  }

  int entries = 0;

 private:
  void read_floor(const Scenario& scenario) {
    scene_ = scenario.scene();
    floor_ = Shape(scene_->floors.front().walkable);
    walls_ = floor_->outline();
  }

  std::vector<bool> was_exact_;
  std::shared_ptr<const engine::Scene> scene_;
  std::optional<Shape> floor_;
  std::optional<Shape> walls_;
};

void expect_alike(const Outcome& rough, const Outcome& exact, double tolerance) {
  ASSERT_EQ(count_arrived(rough), count_arrived(exact));
  for (std::size_t id = 0; id < exact.people.size(); ++id) {
    const engine::PersonOutcome& it = rough.people[id];
    EXPECT_NEAR(it.exit_time / exact.people[id].exit_time, 1, tolerance) << id;
    EXPECT_NEAR(it.distance / exact.people[id].distance, 1, tolerance) << id;
    EXPECT_EQ(it.start_time, exact.people[id].start_time) << id;
    EXPECT_EQ(it.exit, exact.people[id].exit) << id;
  }
}

TEST(Focus, KeepsUncongestedArrivalsWithinATenth) {
  const Sketch sketch =
      town("count = 30\npremovement = { uniform = [0, 20] }", Sketch(25, {4e5, 5.6e6}));
  Scenario scenario = start_scenario(sketch.text() + focus_entry(kTownCentre, sketch));
  EntryWatch watch(scenario);
  const Outcome rough = watch.play_out(scenario);
  expect_alike(rough, play_out(start_scenario(sketch.text())), 0.1);
  EXPECT_GT(watch.entries, 10);
  for (const engine::PersonOutcome& person : rough.people) EXPECT_GT(person.approximated_time, 10);
}

TEST(Focus, HoldsEveryoneWhoIsInItAndNobodyFarFromIt) {
  Scenario scenario = start_scenario(town("count = 100").text() + focus_entry(kTownCentre));
  const auto is_in = [](const Box& box, Point it) {
    return it.x > box.low.x && it.y > box.low.y && it.x < box.high.x && it.y < box.high.y;
  };
  for (int step = 7; step < 900; step += 17) {
    play_to(scenario, step);
    std::vector<bool> is_exact(100);
    for (const engine::Pose& pose : scenario.simulation().poses()) {
      is_exact[pose.person] = true;
      EXPECT_TRUE(is_in(kTownCentre.grown(15), pose.position)) << step;
    }
    const Outcome outcome = scenario.outcome();
    for (std::size_t id = 0; id < is_exact.size(); ++id) {
      EXPECT_TRUE(is_exact[id] || !is_in(kTownCentre, outcome.people[id].position)) << step;
    }
  }
}

// They come far faster than the door lets them go, so the queue outgrows the focus.
TEST(Focus, LetsPeopleInOnlyWhereThereIsRoom) {
  const std::string scene = Sketch()
                                .floor({{0, 0}, {70, 3}}, {{{60, 0}, {60.2, 2}}})
                                .exit({{69, 0}, {70, 3}})
                                .crowd({{0, 0}, {45, 3}}, "count = 200")
                                .text();
  Scenario scenario = start_scenario(scene + focus_entry({{58, 0}, {62, 3}}));
  EntryWatch watch(scenario);
  const Outcome rough = watch.play_out(scenario);
  EXPECT_EQ(count_arrived(rough), 200);
  EXPECT_GE(watch.entries, 200);
  EXPECT_NEAR(1.0 * rough.steps / play_out(start_scenario(scene)).steps, 1, 0.15);
}

TEST(Focus, LosesNobodyOnAwkwardPlansWhileItMoves) {
  for (int seed = 1; seed <= (is_thorough() ? 200 : 4); ++seed) {
    SCOPED_TRACE(seed);
    const RandomPlan plan = random_plan(seed);
    Scenario scenario = start_scenario(plan.scene_text() + "count = 40\n");
    const auto round = [](Point it) {
      return std::vector<engine::Zone>{{"view", 0, Shape::line(it, it).grown(1, 2).area()}};
    };
    scenario.focus_on(round(plan.far_start));
    EntryWatch watch(scenario);
    for (int move = 0; move < 6; ++move) {
      for (int step = 0; step < 13 && !scenario.finished(); ++step) {
        scenario.step();
        watch.look(scenario);
      }
      scenario.focus_on(round(scenario.outcome().people[move].position));
      watch.look(scenario);
    }
    if (seed % 2 == 0) scenario.focus_on({});
    watch.look(scenario);
    EXPECT_EQ(count_arrived(watch.play_out(scenario)), 40);
  }
}

TEST(Focus, IsNotHeldBackByEventsThatComeEverySecondOrByNarrowRegions) {
  const Sketch sketch = Sketch()
                            .floor({{0, 0}, {60, 40}}, {{{20, 8}, {24, 12}},
                                                        {{20, 26}, {24, 30}},
                                                        {{40, 8}, {44, 12}},
                                                        {{40, 26}, {44, 30}}})
                            .exit({{59, 15}, {60, 25}})
                            .crowd({{2, 5}, {8, 35}}, "count = 12\nspeed = 1.3\nexits = ['exit0']")
                            .exit({{0, 39}, {1, 40}});
  std::string scene = sketch.text() + focus_entry({{0, 0}, {1, 1}});
  for (int lane = 0; lane < 30; ++lane) {
    scene += fmt::format("[[region]]\nname = 'r{}'\narea = {}\n", lane,
                         sketch.box({{2.0 * lane, 0}, {2.0 * lane + 2, 40}}));
  }
  const Outcome exact = play_out(start_scenario(sketch.text()));
  expect_alike(play_out(start_scenario(scene)), exact, 0.1);
  scene +=
      "[[event]]\nat = 1\nevery = 2\nclose = 'exit1'\n[[event]]\nat = 2\nevery = 2\nopen = "
      "'exit1'\n";
  expect_alike(play_out(start_scenario(scene)), exact, 0.1);
}

// The door changes the partition, and with it the side that looks shorter from before a block.
TEST(Focus, TurnsNobodyToAndFroForEver) {
  std::vector<Box> blocks;
  for (const double x : {100, 220, 340, 460}) {
    for (const double y : {60, 200}) blocks.push_back({{x, y}, {x + 40, y + 40}});
  }
  const std::string scene = Sketch()
                                .floor({{0, 0}, {600, 300}}, blocks)
                                .exit({{599, 140}, {600, 160}})
                                .crowd({{200, 60}, {219, 100}}, "count = 60\nspeed = 0.5")
                                .text();
  Scenario scenario = start_scenario(
      scene + focus_entry({{0, 0}, {10, 6}}) +
      "[[door]]\nname = 'd'\nline = 'LINESTRING (5 0, 5 6)'\n"
      "[[event]]\nat = 5\nevery = 10\nclose = 'd'\n[[event]]\nat = 10\nevery = 10\nopen = 'd'\n");
  play_to(scenario, 1500);
  for (const engine::PersonOutcome& person : scenario.outcome().people)
    EXPECT_GT(person.position.x, 225);
}

TEST(Focus, FollowsEvents) {
  const Sketch sketch;
  const std::string scene =
      town("count = 40").text() + focus_entry(kTownCentre) +
      fmt::format(
          "[[event]]\nat = 5\nblock = {}\n[[event]]\nat = 12\nclose = 'exit0'\n"
          "[[event]]\nat = 20\nexit = {{ name = 'new', area = {} }}\n",
          sketch.box({{18, 18}, {48, 30}}), sketch.box({{100, 0}, {106, 6}}));
  Scenario scenario = start_scenario(scene);
  EntryWatch watch(scenario);
  while (scenario.simulation().steps() < 190) {
    scenario.step();
    watch.look(scenario);
  }
  for (const engine::PersonOutcome& person : scenario.outcome().people) {
    EXPECT_EQ(person.status, engine::Status::kNoRoute);
  }
  EXPECT_EQ(count_through(watch.play_out(scenario), 1), 40);
}

TEST(Focus, StillCountsAtLinesAndDoorsAndHeedsSlowGroundAndWaypoints) {
  const Sketch sketch;
  const std::string scene =
      Sketch()
          .floor({{0, 0}, {150, 4}})
          .exit({{149, 0}, {150, 4}})
          .crowd({{0, 0}, {20, 4}}, "count = 8\nspeed = 1.3\nvia = ['kiosk']")
          .add("[[measure]]\nname = 'line'\nline = 'LINESTRING (40 0, 40 4)'\n")
          .add("[[door]]\nname = 'door'\nline = 'LINESTRING (60 0, 60 4)'\n")
          .add("[[terrain]]\nname = 'mud'\nspeed_factor = 0.3\narea = " +
               sketch.box({{80, 0}, {90, 4}}) + "\n")
          .add("[[waypoint]]\nname = 'kiosk'\nwait = 20\narea = " +
               sketch.box({{115, 0}, {120, 4}}) + "\n")
          .text();
  const Outcome rough = play_out(start_scenario(scene + focus_entry({{0, 0}, {1, 1}})));
  expect_alike(rough, play_out(start_scenario(scene)), 0.1);
  EXPECT_EQ(rough.crossings.size(), 8);
  EXPECT_THAT(rough.door_passes, testing::ElementsAre(8));
  for (const engine::PersonOutcome& person : rough.people) EXPECT_GT(person.approximated_time, 40);
}

TEST(Focus, LeadsPeopleToStairsAndOnFromThem) {
  const std::string scene = R"toml(
floor = [{ name = "ground", walkable = "POLYGON ((0 0, 90 0, 90 10, 0 10, 0 0))" },
         { name = "upper", elevation = 3, walkable = "POLYGON ((0 0, 40 0, 40 10, 0 10, 0 0))" }]
exit = [{ name = "east", area = "POLYGON ((89 0, 90 0, 90 10, 89 10, 89 0))" }]
crowd = [{ name = "few", floor = "upper", count = 5, area = "POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0))" }]
[[stair]]
name = "main"
lower = { floor = "ground", edge = "LINESTRING (45 0, 45 2)" }
upper = { floor = "upper", edge = "LINESTRING (40 0, 40 2)" }
)toml";
  const Outcome rough = play_out(start_scenario(scene + focus_entry({{0, 9}, {1, 10}})));
  expect_alike(rough, play_out(start_scenario(scene)), 0.1);
  for (const engine::PersonOutcome& person : rough.people) EXPECT_GT(person.approximated_time, 25);
}

TEST(Focus, BringsPeopleToGoalsOfTheirOwn) {
  const Sketch sketch;
  const std::string scene =
      town("count = 25\ngoals = " + sketch.box({{80, 80}, {106, 106}})).text() +
      "[[event]]\nat = 15\nblock = " + sketch.box({{90, 0}, {95, 6}});
  Scenario scenario = start_scenario(scene + focus_entry(kTownCentre));
  EntryWatch watch(scenario);
  const Outcome rough = watch.play_out(scenario);
  const Outcome exact = play_out(start_scenario(scene));
  expect_alike(rough, exact, 0.1);
  EXPECT_GT(watch.entries, 10);
  for (std::size_t id = 0; id < exact.people.size(); ++id) {
    EXPECT_GT(rough.people[id].approximated_time, 0);
    EXPECT_LT(length(rough.people[id].position - exact.people[id].position), 0.8);
  }
}

TEST(Focus, GivesThoseWhoWalkByAPlannerANewPathAsTheyEnter) {
  for (const std::string& goals :
       {std::string(), "goals = " + Sketch().box({{80, 80}, {106, 106}})}) {
    const std::string scene = town("count = 12\nplanner = 'regions'\n" + goals).text();
    const Outcome rough = play_out(start_scenario(scene + focus_entry(kTownCentre)));
    expect_alike(rough, play_out(start_scenario(scene)), 0.1);
    EXPECT_GT(rough.people.front().approximated_time, 0);
  }
}

TEST(Focus, LeavesThoseWhoDependOnEachOtherExact) {
  for (const char* keys : {"group_size = 2", "behaviours = { cohesion = 0.2 }"}) {
    const std::string scene = town(std::string("count = 4\n") + keys).text();
    EXPECT_EQ(play_out(start_scenario(scene + focus_entry(kTownCentre))).state_hash,
              play_out(start_scenario(scene)).state_hash)
        << keys;
  }
}

TEST(Focus, GivesOneHashOnAnyThreadsAndFromASnapshot) {
  const std::string scene = town("count = 60").text() + focus_entry(kTownCentre);
  Scenario scenario = start_scenario(scene);
  play_to(scenario, 333);
  const std::string hash =
      tbb::task_arena(1).execute([&] { return play_out(start_scenario(scene)).state_hash; });
  EXPECT_EQ(play_out(scenario).state_hash, hash);
}

TEST(Focus, IsFlaggedInTheResults) {
  TemporaryFolder folder;
  RunOptions options;
  options.out = folder.path() / "out";
  options.backend = Backend::kCpu;
  options.trajectories = true;
  options.scene.overrides = {"simulation.max_time=5"};
  const auto summary_of = [&](const std::string& scene) {
    run_scene(folder.write("town.toml", scene), options);
    return nlohmann::json::parse(read_file(options.out / "summary.json"));
  };
  const std::string scene = town("count = 10").text();
  EXPECT_TRUE(summary_of(scene).at("level_of_detail").is_null());
  const nlohmann::json summary = summary_of(scene + focus_entry({{100, 0}, {106, 6}}));
  EXPECT_EQ(summary["level_of_detail"].dump(),
            R"({"approximated_people":10,"approximated_share":1.0,"focus":["focus"]})");
  EXPECT_EQ(summary["remaining_by_reason"]["walking"], 10);
  EXPECT_THAT(summary["warnings"].dump(), testing::HasSubstr("only approximated"));
  EXPECT_THAT(read_file(options.out / "people.csv"),
              testing::ContainsRegex("distance,approximated_time\n1,crowd0,0,,,[0-9.]+,5\n"));
  EXPECT_EQ(engine::Recording(options.out).frame(0).scene->focus.size(), 1);
}

TEST(Focus, OfAViewOutlastsAResetAndShowsThoseOutsideIt) {
  TemporaryFolder folder;
  engine::Session session(folder.write("town.toml", town("count = 10").text()), {}, Backend::kCpu);
  session.focus_on({{"view", 0, Shape::line({103, 3}, {103, 3}).grown(1).area()}});
  for (int step = 0; step < 25; ++step) session.step();
  const engine::PersonReport person = report_person(session.simulation(), 3).value();
  EXPECT_NEAR(person.distance, 2.5 * person.free_speed, 0.01);
  session.reset();
  EXPECT_THAT(session.frame().out_of_focus, testing::ElementsAre(10));
  EXPECT_TRUE(session.has_departed_from_scene());
  session.focus_on({});
  EXPECT_EQ(session.simulation().poses().size(), 10);
  session.reset();
  EXPECT_FALSE(session.has_departed_from_scene());
}

}  // namespace
}  // namespace footfall::test
