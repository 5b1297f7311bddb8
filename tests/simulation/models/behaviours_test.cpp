#include <gmock/gmock.h>

#include "footfall/error.hpp"
#include "tests/support/building.hpp"

namespace footfall::test {
namespace {

using engine::Outcome;
using engine::Point;
using engine::Polyline;
using engine::Pose;

// People cross it from west to east. Its north-east corner is screened off.
Sketch plaza(const std::string& earlier_crowds = {}) {
  Sketch sketch;
  sketch.floor({{0, 0}, {24, 14}}, {{{16, 11}, {22, 11.05}}, {{16, 11}, {16.05, 15}}});
  return sketch.exit({{23, 0}, {24, 10}}).add(earlier_crowds);
}

std::string plaza_with(const std::string& behaviours, int people = 1,
                       const std::string& earlier_crowds = {}) {
  const std::string keys = fmt::format("count = {}\nbehaviours = {{ {} }}", people, behaviours);
  return plaza(earlier_crowds).crowd({{1, 2}, {6, 8}}, keys).text();
}

double nearest_approach(const Polyline& path, Point point) {
  double nearest = 1e9;
  for (const Point at : path) nearest = std::min(nearest, length(at - point));
  return nearest;
}

class Reynolds : public testing::TestWithParam<std::string_view> {
 protected:
  static Trial trial_of(const std::string& text) {
    return Trial(text, {fmt::format("simulation.model={}", GetParam()), "simulation.max_time=200",
                        "model.continuum_interval=1"});
  }

  // Alone, they would keep to y = 5.
  static Polyline walk_with(const std::string& behaviours) {
    const Trial::Walk walk = trial_of(plaza_with(behaviours)).follow(std::vector{walker({2, 5})});
    EXPECT_EQ(count_arrived(walk.outcome), 1) << behaviours;
    return walk.path;
  }

  // Of twelve people who start in a block, after six seconds.
  static std::vector<Pose> flock_with(const std::string& behaviours) {
    const Trial trial = trial_of(plaza_with(behaviours, 12));
    std::vector<Pose> flock;
    int step = 0;
    EXPECT_EQ(count_arrived(trial.run(1,
                                      [&](std::span<const Pose> poses) {
                                        if (step++ == 60) flock.assign(poses.begin(), poses.end());
                                      })),
              12);
    return flock;
  }
};
INSTANTIATE_TEST_SUITE_P(Models, Reynolds, testing::ValuesIn(engine::kModelNames),
                         [](const auto& it) {
                           return std::string(it.param.substr(0, it.param.find('-')));
                         });

TEST_P(Reynolds, SeekPassesThePointIfItOutweighsTheRouteAndElseOnlyBendsIt) {
  EXPECT_LT(nearest_approach(walk_with("seek = { weight = 3, point = 'POINT (6 12)' }"), {6, 12}),
            1);
  const double bent =
      nearest_approach(walk_with("seek = { weight = 0.4, point = 'POINT (6 12)' }"), {6, 12});
  EXPECT_GT(bent, 3);
  EXPECT_LT(bent, 6.5);
}

TEST_P(Reynolds, FleeKeepsAwayFromAPointOnTheRoute) {
  EXPECT_GT(nearest_approach(walk_with("flee = { weight = 3, point = 'POINT (12 5)' }"), {12, 5}),
            2.5);
}

TEST_P(Reynolds, ArriveSlowsToAStopAndStaysUntilPersistenceRunsOut) {
  const Polyline path =
      walk_with("arrive = { weight = 4, point = 'POINT (8 9)' }, persistence = 10");
  const auto steps_within = [&](double distance) {
    return std::ranges::count_if(path, [&](Point at) {
      return length(at - Point{8, 9}) < distance;
    });
  };
  EXPECT_GT(steps_within(0.5), 85);
  EXPECT_LT(steps_within(0.5), 120);
  // In and out again, which would take 15 steps at full speed.
  EXPECT_GT(steps_within(1.5) - steps_within(0.5), 19);
}

TEST_P(Reynolds, APathIsFollowedRoundItsCornersEvenAwayFromTheExit) {
  const Polyline path =
      walk_with("path = { weight = 5, line = 'LINESTRING (3 3, 12 2, 12 8, 4 8, 4 12, 10 12)' }");
  for (const Point point : {Point{8, 2.5}, {12, 5}, {8, 8}, {4, 10}, {8, 12}}) {
    EXPECT_LT(nearest_approach(path, point), 1) << point.x << " " << point.y;
  }
}

TEST_P(Reynolds, FollowersKeepBehindTheirLeaderOnADetour) {
  const std::string guide =
      entry("crowd", "guide",
            "count = 1\nspeed = 0.8\narea = " + box({{7, 4}, {8, 6}}) +
                "\nbehaviours.path = { weight = 9, line = 'LINESTRING (8 5, 8 12, 14 12, 14 1)' }");
  double furthest = 0;
  int step = 0;
  const Outcome outcome = trial_of(plaza_with("leader = { weight = 5, crowd = 'guide' }", 5, guide))
                              .run(1, [&](std::span<const Pose> poses) {
                                if (++step < 120 || poses.empty() || poses[0].person != 0) return;
                                for (const Pose& pose : poses) {
                                  furthest =
                                      std::max(furthest, length(pose.position - poses[0].position));
                                }
                              });
  EXPECT_EQ(count_arrived(outcome), 6);
  EXPECT_LT(furthest, 5);
  for (const engine::PersonOutcome& person : outcome.people) {
    EXPECT_GE(person.exit_time, outcome.people[0].exit_time);
  }
}

TEST_P(Reynolds, SeparationSpreadsAFlockAndCohesionDrawsItIn) {
  const auto spacing = [](const std::vector<Pose>& flock) {
    double sum = 0;
    for (const Pose& one : flock) {
      double nearest = 1e9;
      for (const Pose& other : flock) {
        if (&one != &other) nearest = std::min(nearest, length(one.position - other.position));
      }
      sum += nearest;
    }
    return sum / static_cast<double>(flock.size());
  };
  const double plain = spacing(flock_with(""));
  EXPECT_GT(spacing(flock_with("separation = { weight = 2, range = 3 }")), 1.2 * plain);
  EXPECT_LT(spacing(flock_with("cohesion = 3")), 0.85 * plain);
}

TEST_P(Reynolds, AlignmentKeepsTogetherThoseWhoseRoutesPart) {
  const auto distance_with = [](const std::string& behaviours) {
    Sketch sketch;
    sketch.floor({{0, 0}, {20, 20}}).exit({{19, 0}, {20, 1}}).exit({{19, 19}, {20, 20}});
    sketch.crowd({{0, 0}, {2, 20}}, "count = 2\n" + behaviours);
    const Trial trial = trial_of(sketch.text());
    double distance = 0;
    int step = 0;
    EXPECT_EQ(count_arrived(trial.run(std::vector{walker({2, 9.5}), walker({2, 10.5})},
                                      [&](std::span<const Pose> poses) {
                                        if (step++ == 30)
                                          distance = poses[1].position.y - poses[0].position.y;
                                      })),
              2);
    return distance - 1;
  };
  EXPECT_LT(distance_with("behaviours.alignment = 3"), 0.5 * distance_with(""));
}

TEST_P(Reynolds, EveryoneGetsOutHoweverHardTheyAreDrawnElsewhere) {
  for (const char* behaviours :
       {"cohesion = 100, alignment = 100",
        "flee = { weight = 100, point = 'POINT (23 5)', range = 12 }",
        "arrive = { weight = 100, point = 'POINT (1 1)' }, separation = 50"}) {
    const Trial trial = trial_of(plaza_with(fmt::format("{}, persistence = 8", behaviours), 15));
    EXPECT_EQ(count_arrived(trial.run()), 15) << behaviours;
  }
}

TEST(BehaviourWeights, OfZeroChangeNothingAndNeitherDoesAPointBehindAWall) {
  const std::string plain = play(plaza_with("", 20)).state_hash;
  for (const char* behaviours :
       {"cohesion = 0, seek = { weight = 0, point = 'POINT (6 12)' }, persistence = 5",
        "flee = { weight = 9, point = 'POINT (16.3 13)', range = 9 }"}) {
    EXPECT_EQ(play(plaza_with(behaviours, 20)).state_hash, plain) << behaviours;
  }
}

TEST(BehaviourWeights, ComeWithACrowdThatAnEventAdds) {
  const auto walked = [](const std::string& more) {
    const std::string crowd = fmt::format("crowd = {{ name = 'late', count = 1, area = {}{} }}",
                                          box({{1, 1}, {2, 2}}), more);
    return play(plaza_with("", 3) + event(2, crowd)).people.at(3).distance;
  };
  EXPECT_GT(walked(", behaviours.seek = { weight = 4, point = 'POINT (3 12)' }"), walked("") + 5);
}

TEST(BehaviourWeights, AreRefusedWithThePlaceAndARemedy) {
  const std::string throng = entry("crowd", "throng", "count = 101");
  for (const auto& [behaviours, message] : std::vector<std::pair<std::string, std::string>>{
           {"cohesoin = 1", "did you mean \"cohesion\"?"},
           {"cohesion = -1", "from 0 to 100"},
           {"cohesion = { weight = 1, range = 50 }", "from 0.5 to 6 m"},
           {"seek = 1", "{ weight = 2, point = \"POINT (4 2)\" }"},
           {"seek = { point = 'POINT (1 1)' }", "\"weight\" is missing"},
           {"seek = { weight = 1 }", "\"point\" is missing"},
           {"flee = { weight = 1, point = 'LINESTRING (1 1, 2 2)' }", "a POINT"},
           {"flee = { weight = 1, point = 'POINT (1 1, 2 2)' }", "give just one"},
           {"arrive = { weight = 1, point = 'POINT (30 1)' }", "where people can stand"},
           {"path = { weight = 1, line = 'LINESTRING (14 13, 18 13)' }", "crosses a wall"},
           {"leader = { weight = 1, crowd = 'crowd0' }", "before their followers"},
           {"leader = { weight = 1, crowd = 'throng' }", "limit of 100 leaders"},
       }) {
    const std::string text = plaza_with(behaviours, 1, throng);
    EXPECT_THAT([&] { engine::parse_scene(text, "plaza.toml"); },
                testing::ThrowsMessage<InputError>(testing::AllOf(
                    testing::ContainsRegex("plaza.toml:[0-9]+: crowd.crowd0.behaviours"),
                    testing::HasSubstr(message))));
  }
}

}  // namespace
}  // namespace footfall::test
