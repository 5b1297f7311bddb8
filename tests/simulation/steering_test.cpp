// People get past each other, and nobody waits for ever.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>

#include "tests/support/trial.hpp"

namespace footfall::test {
namespace {

using engine::Point;
using engine::Pose;

Sketch counterflow(double width, int each_way) {
  Sketch sketch;
  sketch.floor({{0, 0}, {40, width}}).exit({{39, 0}, {40, width}}).exit({{0, 0}, {1, width}});
  sketch.crowd({{2, 0}, {18, width}}, fmt::format("count = {}\nexits = ['exit0']", each_way));
  return sketch.crowd({{22, 0}, {38, width}},
                      fmt::format("count = {}\nexits = ['exit1']", each_way));
}

double closest_pair(std::span<const Pose> poses) {
  double closest = 100;
  for (std::size_t a = 0; a < poses.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      closest = std::min(closest, length(poses[a].position - poses[b].position));
    }
  }
  return closest;
}

TEST(Steering, TwoWhoMeetExactlyHeadOnPassOnTheRight) {
  const Trial trial(counterflow(4, 1).text());
  double closest = 100;
  const auto outcome = trial.run(std::vector{walker({10, 2}, 0), walker({30, 2}, 1)},
                                 [&](std::span<const Pose> poses) {
                                   if (poses.size() < 2 || closest_pair(poses) >= closest) return;
                                   closest = closest_pair(poses);
                                   if (closest < 1) {
                                     EXPECT_LT(poses[0].position.y, poses[1].position.y);
                                   }
                                 });
  EXPECT_GT(closest, 0.38);
  EXPECT_LT(outcome.steps, 240);
}

TEST(Steering, CounterflowClearsEvenWhereThereIsNoRoomToPass) {
  for (const auto& [width, each_way] :
       {std::pair{0.5, 1}, {0.6, 8}, {1.0, 12}, {2.0, 40}, {4.0, 128}}) {
    const Trial trial(counterflow(width, each_way).text(), {"simulation.max_time=400"});
    for (int seed = 1; seed <= 5; ++seed) {
      EXPECT_EQ(count_arrived(trial.run(seed)), 2 * each_way) << width << " m, seed " << seed;
    }
  }
}

TEST(Steering, TwoCrowdsSwapRoomsThroughOneDoor) {
  Sketch sketch(10);
  sketch.floor({{0, 0}, {20, 8}}, {{{10, -1}, {10.1, 3.6}}, {{10, 4.4}, {10.1, 9}}});
  sketch.exit({{19, 0}, {20, 8}}).exit({{0, 0}, {1, 8}});
  sketch.crowd({{2, 0}, {9, 8}}, "count = 50\nexits = ['exit0']");
  sketch.crowd({{11, 0}, {18, 8}}, "count = 50\nexits = ['exit1']");
  const Trial trial(sketch.text(), {"simulation.max_time=900"});
  for (int seed = 1; seed <= 5; ++seed) EXPECT_EQ(count_arrived(trial.run(seed)), 100) << seed;
}

// The wide people cannot use the west door, so they walk east while the others walk west.
TEST(Steering, CounterflowIsNoSlowerForSharingASetOfExits) {
  const auto steps_with = [](const std::string& wide_exits) {
    Sketch sketch;
    sketch.floor({{0, 0}, {60, 1.2}}, {{{2, 0.5}, {2.1, 2}}});
    sketch.exit({{0, 0}, {1, 1.2}}).exit({{59, 0}, {60, 1.2}});
    sketch.crowd({{3, 0}, {14, 1.2}}, "count = 10\nradius = 0.3\n" + wide_exits);
    return Trial(sketch.crowd({{15, 0}, {26, 1.2}}, "count = 10").text()).run().steps;
  };
  EXPECT_LT(steps_with(""), 1.4 * steps_with("exits = ['exit1']"));
}

TEST(Steering, WalkersGetThroughAStandingCrowd) {
  for (const double width : {0.6, 4.0}) {
    Sketch sketch;
    sketch.floor({{0, 0}, {30, width}}).exit({{29, 0}, {30, width}});
    sketch.crowd({{0, 0}, {8, width}}, "count = 10");
    sketch.crowd({{12, 0}, {18, width}}, "density = 2.5\npremovement = 1000");
    const Trial trial(sketch.text(), {"simulation.max_time=400"});
    for (int seed = 1; seed <= 3; ++seed) {
      EXPECT_EQ(count_arrived(trial.run(seed)), 10) << width << " m, seed " << seed;
    }
  }
}

// The walker starts against two posts, too close together to pass, with the exit straight beyond.
TEST(Steering, NobodyStaysInANotch) {
  for (int degrees = 0; degrees < 90; degrees += 3) {
    Sketch sketch(degrees);
    sketch.floor({{0, 0}, {10, 8}}, {{{3, 3.55}, {5, 3.6}}, {{3, 4.4}, {5, 4.45}}});
    sketch.exit({{0, 3}, {1, 5}}).crowd({{6, 0}, {9, 8}}, "count = 1\nradius = 0.45");
    const Trial trial(sketch.text(), {"simulation.max_time=60"});
    EXPECT_EQ(count_arrived(trial.run(std::vector{walker(sketch.place({5.3, 4}), 0, 0.45F)})), 1)
        << "at " << degrees << " degrees";
  }
}

// Someone who stands in the door sends the walker into the corner beside it. Slowed there, they
// keep a lane round the bend across the corridor, which leads them back into the corner.
TEST(Steering, NobodyStaysBehindTheNibOfADoor) {
  for (const double x : {0.0, 0.05, 0.1, 0.15, 0.2}) {
    Sketch sketch;
    sketch.floor({{0, 0}, {8, 7}}, {{{-1, 3}, {1.9 + x, 3.12}},
                                    {{2.82 + x, 3}, {9, 3.12}},
                                    {{3 + x, -1}, {9, 3.01}},
                                    {{-1, 4.65}, {3.1 + x, 8}},
                                    {{5.1 + x, 4.65}, {9, 8}}});
    sketch.exit({{7, 3.2}, {8, 4.6}}).crowd({{0.3, 1.4}, {0.6, 1.7}}, "count = 1");
    sketch.add(fmt::format("[[crowd]]\nname = 'late'\npremovement = 15\npositions = [[{}, 2.78]]\n",
                           2 + x));
    const Trial trial(sketch.text(), {"simulation.max_time=40"});
    for (int seed = 1; seed <= 10; ++seed) {
      EXPECT_EQ(count_arrived(trial.run(seed)), 2) << "moved by " << x << ", seed " << seed;
    }
  }
}

TEST(Steering, AFastWalkerOvertakes) {
  const Trial trial(counterflow(3, 1).text());
  std::vector people{walker({2, 1.5}), walker({6, 1.55})};
  people[1].speed = 0.5;
  EXPECT_LT(trial.run(people).people[0].exit_time, 1.15 * 37 / 1.34);
}

TEST(Steering, AQueueKeepsItsDistanceInBothProfiles) {
  Sketch sketch;
  sketch.floor({{0, 0}, {16, 10}}, {{{10, -1}, {10.2, 4.6}}, {{10, 5.4}, {10.2, 11}}});
  sketch.exit({{15, 0}, {16, 10}}).crowd({{0, 0}, {8, 10}}, "count = 120");
  std::vector<std::int64_t> steps;
  for (const std::string profile : {"design", "measured"}) {
    double closest = 100;
    const auto outcome =
        Trial(sketch.text(), {"simulation.profile=" + profile}).run(1, [&](auto poses) {
          closest = std::min(closest, closest_pair(poses));
        });
    EXPECT_EQ(count_arrived(outcome), 120) << profile;
    EXPECT_GT(closest, 0.24) << profile;
    steps.push_back(outcome.steps);
  }
  EXPECT_GT(steps[0], steps[1]) << "design is the cautious one";
}

TEST(Steering, NobodySqueezesInAOneWayQueueAtADoor) {
  for (const double width : {0.6, 1.0, 2.0}) {
    Sketch sketch;
    sketch.floor({{0, 0}, {14, 10}},
                 {{{10, -1}, {10.3, 5 - width / 2}}, {{10, 5 + width / 2}, {10.3, 11}}});
    const Trial trial(
        sketch.exit({{13, 0}, {14, 10}}).crowd({{1, 1}, {9, 9}}, "count = 150").text());
    for (int seed = 1; seed <= 4; ++seed) {
      EXPECT_EQ(trial.run(seed).squeezes, 0) << width << " m, seed " << seed;
    }
  }
}

TEST(Steering, NobodySqueezesWhereTwoCrowdsMeetInAWideCorridor) {
  Sketch sketch;
  sketch.floor({{-27, 0}, {27, 4}}).exit({{26.5, 0}, {27, 4}}).exit({{-27, 0}, {-26.5, 4}});
  sketch.crowd({{-16, 0}, {-1, 4}}, "density = 2\nexits = ['exit0']");
  sketch.crowd({{1, 0}, {16, 4}}, "density = 2\nexits = ['exit1']");
  const Trial trial(sketch.text(), {"simulation.max_time=45"});
  for (int seed = 1; seed <= 20; ++seed) EXPECT_EQ(trial.run(seed).squeezes, 0) << "seed " << seed;
}

TEST(Steering, SmallBodiesKeepTheSameShareOfTheirSize) {
  Sketch sketch;
  sketch.floor({{0, 0}, {30, 3}}).exit({{29, 0}, {30, 3}}).exit({{0, 0}, {1, 3}});
  sketch.crowd({{4, 0}, {14, 3}}, "count = 70\nradius = 0.15\nexits = ['exit0']");
  sketch.crowd({{16, 0}, {26, 3}}, "count = 70\nradius = 0.15\nexits = ['exit1']");
  double closest = 100;
  std::ignore = Trial(sketch.text()).run(1, [&](auto poses) {
    closest = std::min(closest, closest_pair(poses));
  });
  EXPECT_GT(closest, 0.6 * 0.3);
}

TEST(Steering, CorridorSpeedFollowsWeidmann) {
  for (const double density : {0.5, 1.0, 2.0, 3.0, 4.0, 5.0}) {
    Sketch sketch;
    sketch.floor({{0, 0}, {120, 5}}).exit({{119, 0}, {120, 5}});
    sketch.crowd({{0, 0}, {90, 5}}, fmt::format("density = {}", density));
    std::vector<std::vector<Pose>> frames;
    int step = 0;
    std::ignore = Trial(sketch.text(), {"simulation.max_time=20"}).run(1, [&](auto poses) {
      if (step++ % 100 == 0) frames.emplace_back(poses.begin(), poses.end());
    });
    double advance = 0;
    int people = 0;
    for (const Pose& pose : frames[2]) {
      const Point before = frames[1][pose.person].position;
      if (before.x < 30 || before.x > 55) continue;
      advance += pose.position.x - before.x;
      ++people;
    }
    EXPECT_NEAR(advance / people / 10, 1.34 * (1 - std::exp(-1.913 * (1 / density - 1 / 5.4))),
                0.15)
        << "at " << density << " per m2";
  }
}

}  // namespace
}  // namespace footfall::test
