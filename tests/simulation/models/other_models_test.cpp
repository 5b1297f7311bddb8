// The models other than headway get everyone out, with all that a scene may hold.

#include <gmock/gmock.h>

#include "tests/support/building.hpp"
#include "tests/support/files.hpp"
#include "tests/support/step_checker.hpp"
#include "tests/support/surface_checker.hpp"

namespace footfall::test {
namespace {

using engine::Outcome;
using engine::Point;
using engine::Pose;

engine::Scene scene_under(const std::string& model, const std::string& file,
                          std::vector<std::string> overrides) {
  overrides.push_back("simulation.model=" + model);
  return engine::read_scene(source_path(file), overrides);
}

// On one floor. Only a step that starts near a wall is put to the exact test, which is slow.
void expect_all_out_through_no_wall(const engine::Scene& scene) {
  const StepChecker checker((Shape(scene.floors[0].walkable)));
  engine::Scenario scenario = start_scenario(scene);
  struct Track {
    Point last;
    Point anchor;
    double clearance = -1;
  };
  std::vector<Track> tracks;
  while (!scenario.finished()) {
    for (const Pose& pose : scenario.simulation().poses()) {
      tracks.resize(std::max<std::size_t>(tracks.size(), pose.person + 1));
      Track& track = tracks[pose.person];
      if (length(pose.position - track.anchor) >= track.clearance) {
        ASSERT_TRUE(track.clearance < 0 || checker.stays_on_floor(track.last, pose.position));
        track.anchor = pose.position;
        track.clearance = checker.distance_to_wall(pose.position);
      }
      track.last = pose.position;
    }
    scenario.step();
  }
  EXPECT_EQ(count_arrived(scenario.outcome()), std::ssize(tracks)) << scene.name;
}

Sketch room_with_a_door(double width, int people, double degrees = 0) {
  Sketch sketch(degrees);
  sketch.floor({{0, 0}, {11, 6}},
               {{{6, -1}, {6.2, 3 - width / 2}}, {{6, 3 + width / 2}, {6.2, 7}}});
  return sketch.exit({{10, 0}, {11, 6}}).crowd({{0, 0}, {5, 6}}, fmt::format("count = {}", people));
}

class OtherModel : public testing::TestWithParam<std::string> {
 protected:
  static Trial trial_of(const Sketch& sketch, std::vector<std::string> overrides = {}) {
    overrides.insert(overrides.begin(),
                     {"simulation.model=" + GetParam(), "simulation.max_time=300"});
    return Trial(sketch.text(), overrides);
  }
};
INSTANTIATE_TEST_SUITE_P(Models, OtherModel, testing::Values("orca", "social-force", "continuum"),
                         [](const auto& it) { return it.param.substr(0, it.param.find('-')); });

// bench/models.py runs them at full size.
TEST_P(OtherModel, EmptiesTheStandardRoomsWithoutCrossingAWall) {
  for (const std::string seed : {"simulation.seed=1", "simulation.seed=2"}) {
    expect_all_out_through_no_wall(
        scene_under(GetParam(), "scenes/bottleneck.toml", {seed, "crowd.people.count=80"}));
    expect_all_out_through_no_wall(
        scene_under(GetParam(), "scenes/verification/left-turn.toml", {seed}));
  }
  for (const char* file : {"scenes/verification/small-room.toml", "scenes/verification/cabins.toml",
                           "scenes/office.toml"}) {
    expect_all_out_through_no_wall(scene_under(GetParam(), file, {}));
  }
}

TEST_P(OtherModel, ClearsTheNarrowestDoorsAtAnyAngle) {
  for (const int degrees : {0, 23, 45}) {
    expect_all_out_through_no_wall(trial_of(room_with_a_door(0.5, 25, degrees)).scene);
    const Trial tight = trial_of(room_with_a_door(0.42, 1, degrees));
    EXPECT_LT(last_arrival(tight.run(std::vector{walker(Sketch(degrees).place({3, 1}))})), 10);
  }
}

TEST_P(OtherModel, CopesWithStairsLiftsGatesGroupsSmokeAndEvents) {
  const Outcome outcome = play_checked(start_scenario(scene_under(
      GetParam(), "tests/cuda_check/scenes/storeys.toml", {"simulation.max_time=200"})));
  EXPECT_EQ(count_arrived(outcome), std::ssize(outcome.people));
}

// Two flights side by side, 5 cm apart. The landing's size moves the lattice under them.
std::string switchback(Point growth) {
  const auto floor = [](const char* name, int elevation, const engine::Box& area) {
    return entry("floor", name, fmt::format("elevation = {}\nwalkable = {}", elevation, box(area)));
  };
  const auto stair = [](const char* name, double x, const char* near, const char* far) {
    return entry(
        "stair", name,
        fmt::format("{} = {{ floor = 'landing', edge = {} }}\n"
                    "{} = {{ floor = '{}', edge = {} }}",
                    near, line({x, 1.5}, {x + 2, 1.5}), far, far, line({x, 4.5}, {x + 2, 4.5})));
  };
  return floor("landing", 2, {Point{} - growth, {4.05, 1.5}}) +
         floor("upper", 4, {{0, 4.5}, {2, 6}}) + floor("lower", 0, {{2.05, 4.5}, {4.05, 6}}) +
         stair("first", 0, "lower", "upper") + stair("second", 2.05, "upper", "lower") +
         entry("exit", "out", "floor = 'lower'\narea = " + box({{2.05, 5.5}, {4.05, 6}})) +
         entry("crowd", "one", "floor = 'upper'\ncount = 1\nspeed = 0.75");
}

TEST_P(OtherModel, AWalkerRoundsTheWallBetweenTwoFlightsWithoutDithering) {
  for (const double wider : {0.01, 0.13, 0.25, 0.37}) {
    for (const double deeper : {0.0, 0.12, 0.24, 0.36}) {
      const Outcome outcome =
          play(switchback({wider, deeper}) +
               fmt::format("[simulation]\nmodel = '{}'\nmax_time = 21", GetParam()));
      EXPECT_EQ(count_arrived(outcome), 1) << wider << " " << deeper;
    }
  }
}

TEST_P(OtherModel, OpposedCrowdsOfMixedSizesGetPastEachOther) {
  Sketch sketch;
  sketch.floor({{0, 0}, {14, 1.6}}).exit({{13, 0}, {14, 2}}).exit({{0, 0}, {1, 2}});
  sketch.crowd({{1, 0}, {6, 2}}, "count = 12\nexits = ['exit0']");
  sketch.crowd({{8, 0}, {13, 2}}, "count = 8\nexits = ['exit1']\nradius = 0.3");
  const Trial trial = trial_of(sketch);
  for (const int seed : {1, 2, 3}) EXPECT_EQ(count_arrived(trial.run(seed)), 20);
}

TEST_P(OtherModel, TwoWhoMeetWhereOnlyOneFitsSqueezePastSoonAfterTheirPatienceEnds) {
  Sketch sketch;
  sketch.floor({{0, 0}, {8, 0.5}}).exit({{7, 0}, {8, 1}}).exit({{0, 0}, {1, 1}});
  sketch.crowd({{1, 0}, {3, 1}}, "count = 1\nexits = ['exit0']");
  sketch.crowd({{5, 0}, {7, 1}}, "count = 1\nexits = ['exit1']");
  const Outcome outcome = trial_of(sketch, {"model.patience=3"})
                              .run(std::vector{walker({2, 0.25}), walker({6, 0.25}, 1)});
  EXPECT_EQ(count_arrived(outcome), 2);
  EXPECT_GT(last_arrival(outcome), 7);
  EXPECT_LT(last_arrival(outcome), 17);
}

TEST_P(OtherModel, ThoseWhoWaitStayPutAndNobodyFeelsThemThroughAWall) {
  Sketch sketch;
  sketch.floor({{0, 0}, {12, 4}}, {{{-1, 1}, {10, 1.05}}}).exit({{11, 0}, {12, 4}});
  const Trial trial =
      trial_of(sketch.crowd({{0, 0}, {1, 1}}, "count = 1"), {"simulation.max_time=6"});
  std::vector people{walker({0.5, 0.78})};
  const engine::Polyline alone = trial.follow(people).path;
  for (int index = 0; index < 28; ++index) {
    people.push_back(walker({1 + 0.42 * (index % 14), index < 14 ? 1.27 : 1.7}));
    people.back().premovement = 100;
  }
  const Trial::Walk beside = trial.follow(people);
  ASSERT_EQ(beside.path.size(), alone.size());
  EXPECT_LT(length(beside.path.back() - alone.back()), 1e-3);
  for (int index = 1; index <= 28; ++index) EXPECT_LT(beside.outcome.people[index].distance, 1e-3);
}

TEST_P(OtherModel, BodiesKeepApartInAQueueAtAnyStepAndPartFromOneSpot) {
  for (const std::string dt : {"0.1", "0.25"}) {
    double nearest = 1;
    const Outcome outcome =
        trial_of(room_with_a_door(1.2, 50), {"simulation.dt=" + dt}).run(1, [&](auto poses) {
          for (const Pose& one : poses) {
            for (const Pose& other : poses) {
              if (&one < &other) nearest = std::min(nearest, length(one.position - other.position));
            }
          }
        });
    EXPECT_EQ(count_arrived(outcome), 50);
    EXPECT_GT(nearest, 0.24) << "with dt = " << dt;
  }
  const Outcome piled = trial_of(room_with_a_door(1, 1), {"simulation.max_time=2"})
                            .run(std::vector(2, walker({2, 3})));
  EXPECT_GT(length(piled.people[0].position - piled.people[1].position), 0.35);
}

TEST_P(OtherModel, AnEventSwitchesToItWithNobodyStopping) {
  Sketch sketch;
  sketch.floor({{0, 0}, {20, 3}}).exit({{19, 0}, {20, 3}});
  sketch.crowd({{0, 1}, {1, 2}}, "count = 1\nspeed = 1");
  const Outcome unswitched = play(sketch.text());
  sketch.add(event(5, fmt::format("set = {{ 'simulation.model' = '{}' }}", GetParam())));
  EXPECT_NEAR(last_arrival(play(sketch.text())), last_arrival(unswitched), 0.11);

  const std::string room = room_with_a_door(1, 20).text();
  const std::string switched =
      room + event(0, fmt::format("set = {{ 'simulation.model' = '{}' }}", GetParam()));
  EXPECT_NE(play(switched).state_hash, play(room).state_hash);
}

TEST(SocialForce, AWalkerGathersSpeedOverTheRelaxationTime) {
  Sketch sketch;
  sketch.floor({{0, 0}, {20, 6}}).exit({{19, 0}, {20, 6}}).crowd({{0, 0}, {2, 6}}, "count = 1");
  const Trial trial(sketch.text(), {"simulation.model=social-force", "simulation.dt=0.01"});
  const engine::Polyline path = trial.follow(std::vector{walker({2, 3})}).path;
  for (const double time : {0.5, 1.0, 4.0}) {
    EXPECT_NEAR(path[std::lround(time * 100)].x - 2,
                1.34 * (time - 0.5 * (1 - std::exp(-time / 0.5))), 0.02);
  }
}

// The stream is too far off to touch, so only the field can tell the two cases apart.
TEST(Continuum, AWalkerJoinsACrowdThatGoesTheirWayAndGoesRoundOneThatDoesNot) {
  Sketch sketch;
  // The stream is still far from the end of its corridor, where it would queue.
  sketch.floor({{0, 0}, {40, 8}}, {{{8, 2}, {32, 5}}})
      .exit({{39, 0}, {40, 8}})
      .exit({{0, 0}, {1, 8}});
  sketch.crowd({{2, 0}, {3, 1}}, "count = 1\nexits = ['exit0']");
  sketch.crowd({{2, 0}, {3, 1}}, "count = 1\nexits = ['exit1']");
  const Trial trial(sketch.text(), {"simulation.model=continuum", "simulation.max_time=5"});
  const auto side_taken = [&](int stream) {
    std::vector people{walker({4, 2.8})};
    for (int index = 0; index < 42; ++index) {
      const int row = index / 3;
      people.push_back(walker({13 + 0.6 * row, 0.4 + 0.6 * (index % 3)}, stream));
    }
    return trial.follow(people).path.back().y;
  };
  EXPECT_LT(side_taken(0), 2);
  EXPECT_GT(side_taken(1), 4.5);
}

}  // namespace
}  // namespace footfall::test
