#include <gmock/gmock.h>

#include <cmath>

#include "engine/studies/verify/references.hpp"
#include "engine/studies/verify/runner.hpp"
#include "engine/studies/verify/test_case.hpp"
#include "tests/output/readers.hpp"
#include "tests/support/files.hpp"

namespace footfall::engine::verification {
namespace {

using testing::ElementsAre;
using testing::IsNan;

// Each path gives a person's position at a time.
Film film_of(const std::vector<std::function<Point(double)>>& paths, int frames, double interval) {
  Film film{interval, {}};
  for (int frame = 0; frame < frames; ++frame) {
    std::vector<Pose>& poses = film.frames.emplace_back();
    for (std::uint32_t person = 0; person < paths.size(); ++person) {
      poses.push_back({person, 0, paths[person](frame * interval)});
    }
  }
  return film;
}

std::vector<Pose> standing_at(const Polyline& points) {
  std::vector<Pose> poses;
  for (const Point point : points) {
    poses.push_back({static_cast<std::uint32_t>(poses.size()), 0, point});
  }
  return poses;
}

TEST(VerifyFlow, LeavesOutTheFirstAndLastTenth) {
  // Of 11 crossings, the 2nd to the 10th count: 8 gaps in 4 s.
  const Values times{0, 10, 10.5, 11, 11.5, 12, 12.5, 13, 13.5, 14, 40};
  EXPECT_EQ(steady_period(times).from, 10);
  EXPECT_EQ(steady_period(times).to, 14);
  EXPECT_EQ(steady_flow(times), 2);
  EXPECT_EQ(whole_flow(times), 0.25);
  EXPECT_THAT(steady_flow({}), IsNan());
  EXPECT_THAT(steady_flow({3}), IsNan());
}

TEST(VerifyFlow, GivesThePublishedFigureForRecordedCrossings) {
  const auto file = test::shared_path("data/crowds/experiments/bottleneck_300/nt_gap.csv");
  if (!file) GTEST_SKIP() << "the recordings are not under FOOTFALL_DATA";
  const std::vector<test::Row> rows = test::read_csv(*file);
  Values times;
  for (const test::Row& row : std::span(rows).subspan(1)) times.push_back(std::stod(row[0]));
  EXPECT_NEAR(steady_flow(times), 7.162, 0.002);
  EXPECT_NEAR(whole_flow(times), 6.695, 0.002);
}

TEST(VerifyFlow, CountsEachPersonOnceAndNoTimeWhileAnyoneRemains) {
  Scene scene;
  scene.measures = {{"a", "", 0, {}}, {"b", "", 0, {}}};
  Record record{std::make_shared<Scene>(scene), {}, {}, {}};
  record.outcome.people.resize(2);
  record.outcome.people[1].status = Status::kArrived;
  record.outcome.people[1].exit_time = 9;
  record.outcome.crossings = {
      {0, 1, 1, 1}, {0, 1, 2, -1}, {0, 1, 3, 1}, {0, 0, 4, 1}, {1, 1, 7, 1}};
  EXPECT_THAT(crossing_times(record, "a"), ElementsAre(1, 4));
  EXPECT_THAT(times_between(record, "a", "b"), ElementsAre(IsNan(), 6));
  EXPECT_THAT(exit_times(record), ElementsAre(9));
  EXPECT_THAT(evacuation_time(record), IsNan());
}

TEST(VerifyFilm, AveragesDensityOverFramesAndSpeedOverPeople) {
  // In the box of 4 m2, one stands throughout, and one passes at (0.6, 0.8) m/s from 1 s to 3.4 s.
  const Film film = film_of({[](double) {
                               return Point{1, 1};
                             },
                             [](double t) {
                               return Point{0.6 * t - 0.55, 0.8 * t - 0.75};
                             }},
                            40, 0.2);
  const std::vector<Tally> tallies = tally(film, {{{0, 0}, {2, 2}}}, 0.4);
  const Traffic traffic = traffic_during(tallies, {1, 6});  // 26 frames, 13 of them with both
  EXPECT_NEAR(traffic.density, 39.0 / 26 / 4, 1e-9);
  EXPECT_NEAR(traffic.speed, 1.0 / 3, 1e-9);
  EXPECT_NEAR(traffic.advance, 0.6 / 3, 1e-9);
  EXPECT_NEAR(traffic_at_densities(tallies, 0.4, 0.6).speed, 0.5, 1e-9);
  EXPECT_THAT(traffic_at_densities(tallies, 1, 2).speed, IsNan());

  const Traffic lane = traffic_during(tally(film, {{{0, 0}, {2, 2}}, 0, true}, 0.4), {1, 3});
  EXPECT_NEAR(lane.density, 1, 1e-9);
  EXPECT_NEAR(lane.speed, 0.3, 1e-9);
  EXPECT_EQ(traffic_during(tally(film, {{{0, 0}, {2, 2}}, 1}, 0.4), {}).density, 0);
}

TEST(VerifyFilm, FindsThePeakDensityWhereverItIs) {
  Film film{1, std::vector<std::vector<Pose>>(30)};
  // Only the square from (2.5, 0.5) holds all four, and they stay for half of 10 s.
  std::fill_n(film.frames.begin() + 12, 5,
              standing_at({{2.6, 0.6}, {4.4, 0.6}, {2.6, 2.4}, {4.4, 2.4}}));
  EXPECT_EQ(peak_density(film, {{{0, 0}, {6, 4}}}), 0.5);
}

TEST(VerifyFilm, IgnoresCloseApproachesInDenseCrowdsOnly) {
  Polyline points{{10, 0}, {10, 0.35}};
  for (int i = 0; i < 16; ++i) points.push_back({i * 0.02, 0});  // 16 in 3.14 m2 are over 5 per m2
  std::vector<Person> people(points.size(), {.start = {}, .radius = 0.2F});
  people[0].radius = 0.3F;
  const Film film{1, {standing_at(points)}};
  EXPECT_NEAR(closest_approach(film, people, 5), 0.7, 1e-6);
  EXPECT_NEAR(closest_approach(film, people, 6), 0.05, 1e-6);
}

TEST(VerifyFilm, TellsJitterFromTurning) {
  const auto share = [](const std::function<Point(double)>& path) {
    return shaking_share(film_of({path}, 11, 1));
  };
  EXPECT_EQ(share([](double t) { return t < 5 ? Point{t, 0} : Point{5, t - 5}; }), 0);
  // Of ten moves, the first two follow no turn.
  EXPECT_EQ(share([](double t) { return Point{t, std::fmod(t, 2)}; }), 0.8);
  EXPECT_EQ(share([](double t) { return Point{std::fmod(t, 2), 0}; }), 0.8);
  EXPECT_EQ(share([](double t) { return Point{t, 0.1 * std::fmod(t, 2)}; }), 0);
}

TEST(VerifyFilm, GivesLanesAnOrderOfOneAndShufflesOneOfZero) {
  const auto poses = standing_at({{0, 1}, {1, 1}, {2, 1}, {0, 3}, {1, 3}, {2, 3}});
  std::vector<int> crowds{0, 0, 0, 1, 1, 1};
  Values orders;
  do {
    std::vector<Person> people(crowds.size());
    for (std::size_t i = 0; i < crowds.size(); ++i) people[i].crowd = crowds[i];
    orders.push_back(lane_order(poses, people, {{-1, 0}, {4, 4}}));
  } while (std::next_permutation(crowds.begin(), crowds.end()));
  EXPECT_EQ(orders.front(), 1);
  EXPECT_NEAR(mean(orders), 0, 1e-9);
}

TEST(VerifyFilm, SeesACutCornerAndAStepOutside) {
  const Area bend{{{{0, 0}, {4, 0}, {4, 4}, {2, 4}, {2, 2}, {0, 2}}}};
  const auto count = [&](Point from, Point to) {
    return moves_through_walls({1, {standing_at({from}), standing_at({to})}}, bend);
  };
  EXPECT_EQ(count({1.9, 1.5}, {2.5, 2.1}), 0);
  EXPECT_EQ(count({1.5, 1.9}, {2.1, 2.5}), 1);
  EXPECT_EQ(count({1, 3}, {1, 3.5}), 1);
}

TEST(VerifyStatistics, MatchHandCalculations) {
  EXPECT_EQ(variance({2, 4, 9}), 13);
  EXPECT_NEAR(distance_from({0.9, 0.1, 0.2, 0.3}, [](double x) { return x; }), 0.45, 1e-9);
  EXPECT_NEAR(distance_from({0.8, 0.9}, [](double x) { return x; }), 0.8, 1e-9);
  EXPECT_NEAR(weidmann_speed(1), 1.06, 0.005);
  EXPECT_NEAR(weidmann_speed(4), 0.16, 0.005);
  EXPECT_EQ(weidmann_speed(6), 0);
}

TEST(VerifyStatistics, NeverPassWhatWasNotMeasured) {
  for (const auto sum_up : {lowest, highest, variance}) {
    for (const Limit& limit : {at_least(0), at_most(9), near(1, 9)}) {
      EXPECT_FALSE(limit.admits(sum_up({1, kNoValue, 2})));
      EXPECT_FALSE(limit.admits(sum_up({})));
    }
  }
  EXPECT_FALSE(above(kNoValue).admits(1));
  EXPECT_FALSE(above(1).admits(1));
  EXPECT_TRUE(at_least(1).admits(1));
}

}  // namespace
}  // namespace footfall::engine::verification
