// Openings hold everyone to their capacity, and a run says which did.

#include <gmock/gmock.h>

#include "engine/output/results/summary.hpp"
#include "tests/support/building.hpp"

namespace footfall::test {
namespace {

using testing::HasSubstr;

// A doorway 1 m wide, which passes 0.91 a second.
Sketch two_rooms() {
  Sketch sketch;
  sketch.floor({{0, 0}, {20, 10}}, {{{10, -1}, {10.2, 4.5}}, {{10, 5.5}, {10.2, 11}}});
  return sketch.add(entry("measure", "door", "line = " + line({10.1, 4}, {10.1, 6})));
}

double door_flow(const engine::Outcome& outcome) {
  std::vector<double> times;
  std::vector<bool> has_passed(outcome.people.size());
  for (const engine::Crossing& crossing : outcome.crossings) {
    if (!has_passed[crossing.person]) times.push_back(crossing.time);
    has_passed[crossing.person] = true;
  }
  return flow_of({times.begin() + 10, times.end() - 10});
}

TEST(Capacities, HoldUnderEveryModel) {
  for (const std::string_view model : engine::kModelNames) {
    Sketch sketch = two_rooms().exit({{19, 0}, {20, 10}}).crowd({{0, 0}, {9, 10}}, "count = 100");
    const engine::Outcome outcome =
        play(sketch.add(fmt::format("[simulation]\nmodel = '{}'", model)).text());
    EXPECT_NEAR(door_flow(outcome), 0.91, 0.05) << model;
  }
}

TEST(Capacities, HoldForPeopleWithGoalsOrAPlanner) {
  const std::string goals = "goals = " + box({{14, 1}, {19, 9}});
  for (const std::string& keys :
       {goals, std::string("planner = 'corridor'"), goals + "\nplanner = 'auto'"}) {
    Sketch sketch = two_rooms().exit({{19, 0}, {20, 10}});
    EXPECT_NEAR(door_flow(play(sketch.crowd({{0, 0}, {9, 10}}, "count = 100\n" + keys).text())),
                0.91, 0.05)
        << keys;
  }
}

TEST(Capacities, SlowPeopleDownAndStopNobodyAtTheLine) {
  const Trial trial(
      two_rooms().exit({{19, 0}, {20, 10}}).crowd({{0, 0}, {9, 10}}, "count = 100").text());
  std::vector<int> steps_at_line(100);
  static_cast<void>(trial.run(1, [&](std::span<const engine::Pose> poses) {
    for (const engine::Pose& pose : poses) {
      if (pose.position.x > 10.05 && pose.position.x < 10.1) ++steps_at_line[pose.person];
    }
  }));
  EXPECT_LE(std::ranges::max(steps_at_line), 10) << "steps over the last 5 cm";
}

TEST(Capacities, DoNotSlowSomeoneAlone) {
  const Trial trial(
      two_rooms().exit({{19, 0}, {20, 10}}).crowd({{0, 0}, {9, 10}}, "count = 1").text());
  const std::vector people{walker({5, 5})};
  const engine::Outcome outcome = trial.run(people);
  EXPECT_NEAR(last_arrival(outcome), 14 / 1.34, 0.15);
  EXPECT_THAT(outcome.openings, testing::IsEmpty());
}

TEST(Capacities, AreReportedWithTheQueueEvenIfAnEventHasTakenTheOpeningAway) {
  Sketch sketch = two_rooms().exit({{19, 0}, {20, 10}}).crowd({{0, 0}, {9, 10}}, "count = 100");
  const engine::Outcome whole = play(sketch.text());
  ASSERT_EQ(whole.openings.size(), 1);
  EXPECT_EQ(whole.openings[0].passed, 100);
  EXPECT_NEAR(whole.openings[0].longest_queue, 95, 8);
  EXPECT_NEAR(whole.openings[0].longest_wait, 100, 10);
  EXPECT_EQ(whole.squeezes, 0);

  const engine::Outcome widened =
      play(sketch.add(event(50, "unblock = " + box({{10, 0}, {10.2, 10}}))).text());
  ASSERT_THAT(widened.openings, testing::Not(testing::IsEmpty()));
  EXPECT_NEAR(widened.openings[0].passed, 50 * 0.91, 3);
  EXPECT_LT(last_arrival(widened), 75);
}

// Beyond the door the way leads `aside` to the left in 4 m. `margin` moves the lattice.
double share_of_a_narrow_door(double degrees, double margin, double aside) {
  Sketch sketch(degrees);
  sketch
      .floor({{-10 - margin, -5 - margin}, {20, 5}}, {{{0, -7}, {10, -0.75}},
                                                      {{0, 0.75}, {10, 7}},
                                                      {{10, -7}, {10.2, -0.37}},
                                                      {{10, 0.37}, {10.2, 7}}})
      .exit({{14.2, aside}, {20, 5}})
      .crowd({{-10, -5}, {0, 5}}, "count = 120")
      .add(entry("measure", "door", "line = " + line({10.1, -1}, {10.1, 1}, sketch)));
  return door_flow(play(sketch.add("[simulation]\nprofile = 'measured'").text())) / (2.1 * 0.74);
}

TEST(Capacities, AreReachedAtANarrowDoorThatEndsACorridor) {
  for (const double aside : {0.0, 1.0}) {
    for (const double degrees : {0, 27, 45, 118}) {
      for (const double margin : {0.0, 0.17, 0.33}) {
        EXPECT_NEAR(share_of_a_narrow_door(degrees, margin, aside), 1, 0.1)
            << aside << " m aside, " << degrees << " degrees, margin " << margin;
      }
    }
  }
}

// Dog-leg flights, with 50 people a metre of their width on each upper storey. Its door faces the
// newel, or lies `aside` from there. Half landing n is floor 2 n + 1.
std::string stairwell(int storeys, double width = 1.2, double door = 0.9, double aside = 0) {
  const double across = 2 * width + 0.2;
  const double middle = 0.5 * across + aside;
  const std::string storey_ground = fmt::format(
      "'POLYGON (({0} {4}, {0} {2}, 1.4 {2}, 1.4 0, {0} 0, {0} {3}, {1} {3}, {1} -5, -15 -5, -15 "
      "8, "
      "{1} 8, {1} {4}, {0} {4}))'",
      1.2 - width, 1 - width, across, middle - 0.5 * door, middle + 0.5 * door);
  std::string text;
  for (int storey = 0; storey <= storeys; ++storey) {
    const std::string name = fmt::format("storey{}", storey);
    text += entry("floor", name,
                  fmt::format("elevation = {}\nwalkable = {}", 3.56 * storey, storey_ground));
    if (storey > 0) {
      text +=
          entry("crowd", name,
                fmt::format("floor = '{}'\ncount = {}\narea = {}", name, std::lround(50 * width),
                            box({{-15, -5}, {std::min(-1.0, 0.2 - width), 8}})));
    }
    if (storey == storeys) break;
    const std::string half = fmt::format("half{}", storey);
    text += entry("floor", half,
                  fmt::format("elevation = {}\nwalkable = {}", 3.56 * storey + 1.78,
                              box({{4.19, 0}, {4.19 + width, across}})));
    const auto flight = [&](const std::string& lower, const std::string& upper, double foot,
                            double head, double y) {
      return entry(
          "stair", "below " + upper,
          fmt::format(
              "lower = {{ floor = '{}', edge = {} }}\nupper = {{ floor = '{}', edge = {} }}", lower,
              line({foot, y}, {foot, y + width}), upper, line({head, y}, {head, y + width})));
    };
    text += flight(name, half, 1.4, 4.19, 0) +
            flight(half, fmt::format("storey{}", storey + 1), 4.19, 1.4, width + 0.2);
  }
  return "format = 1\n" + text +
         entry("exit", "out",
               "floor = 'storey0'\narea = " + box({{1.1 - width, 0}, {1.5 - width, across}}));
}

// While the stair is full. The doors are as wide as it is, and so pass more.
double stairwell_flow(const std::string& profile, double width, double aside) {
  const engine::Outcome outcome =
      Trial(stairwell(4, width, width, aside), {"simulation.profile=" + profile}).run(1);
  EXPECT_EQ(outcome.squeezes, 0) << profile;
  std::vector<double> times;
  for (const auto& person : outcome.people) times.push_back(person.exit_time);
  std::ranges::sort(times);
  return flow_of({times.begin() + 20, times.end() - 20});
}

TEST(Landings, KeepTheirLanesWhereverTheDoorIsSoThatMeasuredIsTheQuicker) {
  for (const double width : {1.0, 1.2, 1.5, 2.0}) {
    for (const double aside : {-0.45 * width, 0.0, 0.45 * width}) {
      SCOPED_TRACE(fmt::format("{} m wide, with the door {} m aside", width, aside));
      const double design = stairwell_flow("design", width, aside);
      EXPECT_NEAR(design / (1.015 * (width - 0.3)), 1, 0.07);
      EXPECT_GT(stairwell_flow("measured", width, aside), 1.05 * design);
    }
  }
}

TEST(Landings, AboveAFullFlightNeitherPackNorMakePeopleSqueeze) {
  constexpr int kStoreys = 8;
  constexpr int kSeeds = 3;
  for (const std::string profile : {"design", "measured"}) {
    const Trial trial(stairwell(kStoreys), {"simulation.profile=" + profile});
    // On half landings 2 to 5 from 60 to 160 s, when the stair is full.
    double sightings = 0;
    for (int seed = 1; seed <= kSeeds; ++seed) {
      int step = 0;
      const engine::Outcome outcome = trial.run(seed, [&](std::span<const engine::Pose> poses) {
        if (++step <= 600 || step > 1600) return;
        for (const engine::Pose& pose : poses) {
          if (pose.floor % 2 == 1 && pose.floor >= 5 && pose.floor <= 11) ++sightings;
        }
      });
      ASSERT_EQ(count_arrived(outcome), 60 * kStoreys);
      EXPECT_EQ(outcome.squeezes, 0) << profile << ", seed " << seed;
    }
    const double density = sightings / (kSeeds * 1000 * 4 * 1.2 * 2.6);
    RecordProperty(profile, fmt::format("{:.2f}", density));
    EXPECT_GT(density, 2.5) << profile;
    EXPECT_LT(density, profile == "design" ? 4.2 : 4.8) << profile;
  }
}

TEST(Squeezes, AreCountedAndWarnedOfWithTheirPlace) {
  Sketch sketch;
  sketch.floor({{100, 0}, {120, 0.9}})
      .exit({{119.5, 0}, {120, 0.9}})
      .exit({{100, 0}, {100.5, 0.9}});
  const std::string chair = "population = 'wheelchair'\nspeed = 0.8\n";
  sketch.add(entry("crowd", "a", chair + "positions = [[102, 0.45]]\nexits = ['exit0']"));
  sketch.add(entry("crowd", "b", chair + "positions = [[118, 0.45]]\nexits = ['exit1']"));
  const Trial trial(sketch.text());
  const engine::Outcome outcome = trial.run();
  EXPECT_EQ(count_arrived(outcome), 2);
  EXPECT_EQ(outcome.squeezes, 1);
  ASSERT_EQ(outcome.squeeze_places.size(), 1);
  EXPECT_NEAR(outcome.squeeze_places[0].point.x, 110, 0.6);
  EXPECT_THAT(outcome_warnings(trial.scene, outcome),
              testing::ElementsAre(HasSubstr("each other once")));
}

TEST(Standing, SomeoneWhoFillsACorridorIsNotPushedAlongIt) {
  Sketch sketch;
  sketch.floor({{0, 0}, {30, 0.9}}).exit({{29.5, 0}, {30, 0.9}});
  sketch.add(entry("crowd", "late",
                   "population = 'wheelchair'\npositions = [[12, 0.45]]\npremovement = 300"));
  const engine::Outcome outcome = play(
      sketch.crowd({{0, 0}, {10, 0.9}}, "count = 12").add("[simulation]\nmax_time = 200").text());
  EXPECT_NEAR(outcome.people[0].position.x, 12, 1.01);
}

TEST(GroupWays, AreThoseThatAllCanTake) {
  const auto play_with = [](const std::string& helper_start) {
    Sketch sketch;
    // The near gap is too narrow for the chair, and so is the door of the cupboard in the corner.
    sketch.floor({{0, 0}, {20, 20}}, {{{10, -1}, {10.2, 2}},
                                      {{10, 2.6}, {10.2, 17}},
                                      {{-1, 5}, {2, 5.2}},
                                      {{2, 5}, {2.2, 7}},
                                      {{0.6, 7}, {2.2, 7.2}}});
    sketch.exit({{19, 0}, {20, 4}})
        .add(entry("measure", "near", "line = " + line({10.1, 2}, {10.1, 2.6})));
    sketch.add(
        entry("crowd", "chair", "population = 'wheelchair'\npositions = [[6, 2]]\ngroup = 'pair'"));
    return play(
        sketch.add(entry("crowd", "helper", "group = 'pair'\npositions = " + helper_start)).text());
  };
  const engine::Outcome together = play_with("[[5, 2]]");
  EXPECT_EQ(count_arrived(together), 2);
  EXPECT_THAT(together.crossings, testing::IsEmpty());
  EXPECT_NEAR(together.people[0].exit_time, together.people[1].exit_time, 5);
  EXPECT_EQ(count_arrived(play_with("[[1, 6]]")), 2) << "from where the chair could not get out";
}

TEST(Continuum, FourWhoSwapPlacesKeepTheirDistance) {
  Sketch sketch;
  sketch.floor({{-7, -7}, {7, 7}}).add("[simulation]\nmodel = 'continuum'");
  int crowds = 0;
  for (const engine::Point start : {engine::Point{5, 0}, {0, 5}, {-5, 0}, {0, -5}}) {
    sketch.add(entry("crowd", fmt::format("c{}", crowds++),
                     fmt::format("positions = [[{}, {}]]\nspeed = 1.3\ngoals = {}", start.x,
                                 start.y, box(engine::Box{start * -1, start * -1}.grown(0.13)))));
  }
  const Trial trial(sketch.text());
  double closest = 1;
  const engine::Outcome outcome = trial.run(1, [&](std::span<const engine::Pose> poses) {
    for (std::size_t one = 0; one < poses.size(); ++one) {
      for (const engine::Pose& other : poses.first(one))
        closest = std::min(closest, length(other.position - poses[one].position));
    }
  });
  EXPECT_EQ(count_arrived(outcome), 4);
  EXPECT_GT(closest, 0.25);
}

}  // namespace
}  // namespace footfall::test
