#include <gmock/gmock.h>

#include <cmath>

#include "engine/output/results/summary.hpp"
#include "engine/simulation/air/probe.hpp"
#include "kernels/stages/air_samples.hpp"
#include "tests/support/building.hpp"
#include "tests/support/fds_writer.hpp"
#include "tests/support/files.hpp"

namespace footfall::engine {
namespace {

using namespace test;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kSoot = "SOOT EXTINCTION COEFFICIENT";

class Fires : public testing::Test {
 protected:
  // A room of 20 m by 10 m, with one person who stands for 100 s just short of the exit.
  static Sketch room(const std::string& keys = "premovement = 100") {
    return Sketch()
        .floor({{0, 0}, {20, 10}})
        .exit({{19, 0}, {20, 10}})
        .add(entry("crowd", "c", "positions = [[19.5, 5]]\n" + keys));
  }
  FdsWriter& one_mesh() { return fds.mesh(FdsWriter::even(0, 20, 20), FdsWriter::even(0, 10, 10)); }
  static AirSample air(const std::string& text, Point point, double time, int floor = 0) {
    return sample_air(*Trial(text).model, std::array{FloorPoint{floor, point}}, time)[0];
  }
  static std::string refusal(const std::string& text) {
    try {
      Trial{text};
    } catch (const InputError& error) {
      return error.what();
    }
    return "none";
  }
  std::vector<std::string> warnings(const std::string& keys = {}) {
    return parse_scene(room().add(fds.entry(keys)).text(), "trial.toml").warnings;
  }

  TemporaryFolder folder;
  FdsWriter fds{folder.path()};
};

double tilted(Point point, double z, double time) {
  return 1 + 0.1 * point.x + 0.2 * point.y + z + 0.01 * time;
}

TEST_F(Fires, AreInterpolatedOverEvenAndStretchedMeshesAndUnevenTimes) {
  fds.mesh(FdsWriter::even(-10, -2, 8), FdsWriter::even(0, 10, 40))
      .slice({kSoot, tilted, {2, 2}, false, {0, 7, 9, 60}});
  fds.mesh({-2, -1.9, -1, 3, 10}, {0, 1, 5, 10})
      .slice({kSoot, tilted, {0, 10}, false, {0, 33, 60}});
  const Trial trial(
      room().add(fds.entry("offset = [10, 0, -0.8]\nheight = 0.8\nstart = 5")).text());
  EXPECT_THAT(trial.scene.warnings, IsEmpty());
  for (const double time : {0.0, 3.3, 41.0, 500.0}) {
    for (const Point point : {Point{0.3, 0.2}, {7.99, 9.1}, {8, 5}, {8.05, 0.5}, {17.2, 7.7}}) {
      const double expected = tilted(point - Point{10, 0}, 1.6, std::min(time + 5, 60.0));
      EXPECT_NEAR(sample_air(*trial.model, std::array{FloorPoint{0, point}}, time)[0].extinction,
                  expected, 1e-4);
    }
  }
}

TEST_F(Fires, CellsAreNotBlended) {
  one_mesh().slice({kSoot, tilted, {3, 3}, true});
  const std::string text = room().add(fds.entry()).text();
  for (const Point point : {Point{3.01, 4.01}, {3.99, 4.99}}) {
    EXPECT_NEAR(air(text, point, 0).extinction, tilted({3.5, 4.5}, 2, 0), 1e-5);
  }
}

TEST_F(Fires, VisibilityAndOpticalDensityBecomeExtinction) {
  one_mesh().slice(
      {"SOOT VISIBILITY", [](Point point, double, double) { return point.x < 10 ? 4 : 30; }});
  EXPECT_FLOAT_EQ(air(room().add(fds.entry()).text(), {5, 5}, 0).extinction, 0.75F);
  EXPECT_FLOAT_EQ(air(room().add(fds.entry("visibility_factor = 8")).text(), {5, 5}, 0).extinction,
                  2);
  EXPECT_EQ(air(room().add(fds.entry()).text(), {15, 5}, 0).extinction, 0);
  one_mesh().slice({"SOOT OPTICAL DENSITY", FdsWriter::constant(2)});
  EXPECT_NEAR(air(room().add(fds.entry()).text(), {5, 5}, 0).extinction, 4.605, 1e-3);
  fds = FdsWriter(folder.path());
  one_mesh().slice({"SOOT DENSITY", FdsWriter::constant(1e-4)});
  EXPECT_NEAR(air(room().add(fds.entry()).text(), {5, 5}, 0).extinction, 0.87, 1e-5);
}

TEST_F(Fires, EachStoreyTakesItsOwnSliceAndAStairTheNearest) {
  const std::string building =
      room()
          .add(entry("floor", "first", "elevation = 3.2\nwalkable = " + box({{0, 0}, {20, 10}})))
          .add(entry("floor", "second", "elevation = 6.4\nwalkable = " + box({{0, 0}, {20, 10}})))
          .add(entry("stair", "stair",
                     "lower = { floor = \"first\", edge = " + line({4, 2}, {4, 4}) +
                         " }\nupper = { floor = \"second\", edge = " + line({10, 2}, {10, 4}) +
                         " }"))
          .text();
  const auto height = [](Point, double z, double) { return z; };
  one_mesh()
      .slice({kSoot, height, {1, 1}})
      .slice({kSoot, height, {2, 2}})
      .slice({kSoot, height, {10, 10}});
  const std::string text = building + fds.entry();
  EXPECT_FLOAT_EQ(air(text, {5, 8}, 0, 0).extinction, 1.6F);
  EXPECT_EQ(air(text, {5, 8}, 0, 1).extinction, 0) << "the smoke of another storey";
  EXPECT_FLOAT_EQ(air(text, {5, 8}, 0, 2).extinction, 8);
  EXPECT_FLOAT_EQ(air(text, {7, 3}, 0, 3).extinction, 8);
  const Scene scene = parse_scene(text, "trial.toml");
  EXPECT_THAT(scene.warnings, Contains(HasSubstr("no slice for \"first\"")));
  EXPECT_THAT(scene.fires[0].notes, Contains(HasSubstr("at z = 8 m, for \"second\"")));
}

// The four of FDS's own verification, in its units.
TEST_F(Fires, GiveTheDosesThatFdsDoes) {
  const std::array<std::string, 12> names{"OXYGEN",
                                          "CARBON DIOXIDE",
                                          "CARBON MONOXIDE",
                                          "NITRIC OXIDE",
                                          "NITROGEN DIOXIDE",
                                          "HYDROGEN CYANIDE",
                                          "HYDROGEN CHLORIDE",
                                          "HYDROGEN BROMIDE",
                                          "HYDROGEN FLUORIDE",
                                          "SULFUR DIOXIDE",
                                          "ACROLEIN",
                                          "FORMALDEHYDE"};
  const std::vector<std::pair<std::array<double, 12>, double>> cases{
      {{9.772709, 3.430594, 3241.86}, 0.5994},
      {{9.021848, 1.918864, 2455.82, 134.87, 0, 265.33}, 0.97403},
      {{20.9, 0, 0, 0, 1.14, 0, 68.33, 68.33, 52.15, 7.19, 2.70, 13.49}, 0.0082584},
      {{10.305454, 0.746276, 1660.45, 89.34, 0.57, 203.96, 34.17, 34.17, 26.07, 3.60, 1.35, 6.74},
       0.51369}};
  for (const auto& [gases, expected] : cases) {
    fds = FdsWriter(folder.path());
    one_mesh();
    for (std::size_t gas = 0; gas < names.size(); ++gas) {
      fds.slice({names[gas] + " VOLUME FRACTION",
                 FdsWriter::constant(gases[gas] * (gas < 2 ? 1e-2 : 1e-6))});
    }
    const Outcome outcome = play(room("premovement = 99.9").add(fds.entry()).text());
    ASSERT_NEAR(outcome.people[0].exit_time, 100, 1e-6);
    EXPECT_NEAR(outcome.doses[0].fed, expected, 0.001 * expected);
    EXPECT_EQ(outcome.tenability.value().fed.people, expected > 0.3 ? 1 : 0);
    EXPECT_FALSE(outcome.tenability.value().visibility.is_assessed);
  }
}

TEST(Doses, OwnPowersMatchTheLibrarys) {
  for (int step = -700; step <= 700; ++step) {
    const float x = 0.0937F * static_cast<float>(step);
    EXPECT_NEAR(kernels::exponential(x) / std::exp(double{x}), 1, 1e-6);
    EXPECT_NEAR(kernels::logarithm(std::exp(x)), x, 1e-5);
  }
}

TEST_F(Fires, HeatOvercomesPeopleWhoThenEndTheRun) {
  one_mesh().slice({"TEMPERATURE", FdsWriter::constant(200)});
  const Outcome outcome = play(room().add(fds.entry()).text());
  const double expected = 60 * 5e7 * std::pow(200, -3.4);
  EXPECT_NEAR(outcome.doses[0].incapacitated_time.value(), expected, 0.01);
  EXPECT_NEAR(outcome.doses[0].highest_temperature.value(), 200, 0.01);
  EXPECT_EQ(outcome.people[0].status, Status::kOvercome);
  EXPECT_FALSE(outcome.people[0].start_time);
  EXPECT_EQ(outcome.tenability.value().overcome, 1);
  EXPECT_LT(static_cast<double>(outcome.steps) * 0.1, expected + 3);
}

TEST_F(Fires, ThoseWhoAreOvercomeStayInTheWay) {
  // The fumes are gone when the others pass.
  const std::string text =
      Sketch()
          .floor({{0, 0}, {30, 1.6}})
          .exit({{29, 0}, {30, 1.6}})
          .add(entry("crowd", "first", "positions = [[20, 0.8]]\npremovement = 50"))
          .crowd({{0, 0}, {12, 1.6}}, "count = 40\npremovement = 10")
          .add(entry("hazard", "fumes",
                     "extinction = [[0, 1], [8, 1], [8, 0]]\ngases = { hcn = 400 }\narea = " +
                         box({{19, 0}, {21, 1.6}})))
          .text();
  const Trial trial(text);
  double nearest = 1;
  const Outcome outcome = trial.run(1, [&](std::span<const Pose> poses) {
    for (const Pose& pose : poses.subspan(1))
      nearest = std::min(nearest, length(pose.position - Point{20, 0.8}));
  });
  EXPECT_EQ(outcome.people[0].status, Status::kOvercome);
  EXPECT_EQ(outcome.people[0].distance, 0);
  EXPECT_EQ(count_arrived(outcome), 40);
  EXPECT_GT(nearest, 0.28);
}

TEST_F(Fires, ExposureIsTheIntegralAlongTheWay) {
  const auto puffs = [](Point point, double, double time) {
    return 2 + std::sin(0.5 * point.x + 0.3 * time) + 0.1 * point.y;
  };
  std::vector<float> times;
  for (int frame = 0; frame <= 300; ++frame) times.push_back(0.25F * static_cast<float>(frame));
  fds.mesh(FdsWriter::even(0, 20, 80), FdsWriter::even(0, 10, 4))
      .slice({kSoot, puffs, {2, 2}, false, times});
  const Trial trial(room("").crowd({{0, 0}, {12, 10}}, "count = 30").add(fds.entry()).text());
  std::vector<double> sums(31);
  double time = 0;
  const Outcome outcome = trial.run(1, [&](std::span<const Pose> poses) {
    for (const Pose& pose : poses) sums[pose.person] += 0.1 * puffs(pose.position, 0, time);
    time += 0.1;
  });
  for (int person = 1; person <= 30; ++person) {
    EXPECT_NEAR(outcome.people[person].exposure, sums[person], 0.01 * sums[person]);
  }
}

TEST_F(Fires, TheAvailableTimeIsThatOfTheFirstLimit) {
  fds.mesh(FdsWriter::even(0, 15, 15), FdsWriter::even(0, 10, 10))
      .slice(
          {kSoot, [](Point point, double, double time) { return point.x < 6 ? 0.004 * time : 0; }})
      .slice({"TEMPERATURE", [](Point point, double, double time) {
                return point.y < 5 ? 20 + 0.25 * time : 20;
              }});
  const Trial trial(room().add(fds.entry()).text());
  EXPECT_THAT(trial.scene.warnings, Contains(HasSubstr("no slice for 25 % of")));
  const std::vector<FloorPoint> points{
      {0, {2, 2}}, {0, {9, 2}}, {0, {9, 8}}, {0, {17, 2}}, {0, {1e7, 2}}};
  const std::vector<AvailableTime> times =
      available_times(*trial.model, trial.scene.tenability, points, 400);
  EXPECT_NEAR(times[0].time.value(), 75, 0.01);
  EXPECT_EQ(times[0].limit, Limit::kVisibility);
  EXPECT_NEAR(times[1].time.value(), 160, 0.01);
  EXPECT_EQ(times[1].limit, Limit::kTemperature);
  EXPECT_TRUE(!times[2].time && times[2].is_covered);
  EXPECT_FALSE(times[3].is_covered || times[4].is_covered);
}

TEST_F(Fires, ThatDoNotFitThePlanOrTheRunAreWarnedOf) {
  fds.mesh(FdsWriter::even(0, 24, 24), FdsWriter::even(0, 10, 10), {{{20, 0}, {24, 10}}})
      .slice({kSoot, FdsWriter::constant(0), {2, 2}, false, {0, 60}});
  EXPECT_THAT(warnings(), IsEmpty());
  EXPECT_THAT(warnings("offset = [-2, 0]"), Contains(HasSubstr("may not line up")));
  EXPECT_THAT(warnings("height = 3"), Contains(HasSubstr("far from `height`")));
  EXPECT_THAT(refusal(room().add(fds.entry("offset = [50, 0]")).text()),
              HasSubstr("no slice lies over any floor"));
  const Trial trial(room().add(fds.entry()).text());
  EXPECT_THAT(outcome_warnings(trial.scene, trial.run()),
              Contains(HasSubstr("the fire ends at 60 s")));
}

TEST_F(Fires, DamagedFilesGetAClearAnswer) {
  for (const double x : {0, 10}) {
    fds.mesh(FdsWriter::even(x, x + 10, 10), FdsWriter::even(0, 10, 10))
        .slice({kSoot, tilted, {2, 2}, false, {0, 100, 200}})
        .slice({"TEMPERATURE", tilted})
        .slice({"VELOCITY", tilted});
  }
  const auto file = [&](int number) { return folder.path() / fmt::format("case_{}.sf", number); };
  const std::string text = room().add(fds.entry()).text();
  remove(file(3));
  EXPECT_THAT(warnings(), IsEmpty());
  resize_file(file(1), file_size(file(1)) - 200);
  EXPECT_THAT(warnings(), Contains(HasSubstr("case_1.sf (after 100 s) is cut short")));
  EXPECT_NEAR(air(text, {5, 5}, 150).extinction, tilted({5, 5}, 1.6, 100), 1e-4);
  remove(file(2));
  EXPECT_THAT(refusal(text), HasSubstr("case_2.sf: the slice file is missing"));
  remove(file(5));
  EXPECT_THAT(warnings(), Contains(HasSubstr("files of TEMPERATURE are missing")));

  const Trial loaded(text);
  resize_file(file(4), 300);
  EXPECT_THAT([&] { static_cast<void>(loaded.run()); },
              testing::ThrowsMessage<InputError>(HasSubstr("cut short")));
  EXPECT_THAT(refusal(text), HasSubstr("no whole frame"));
  folder.write("case_4.sf", std::string(4000, 'x'));
  EXPECT_THAT(refusal(text), HasSubstr("no slice file of FDS"));
  folder.write("case.smv", "GRID\n 4 four 4\n");
  EXPECT_THAT(refusal(text), HasSubstr("case.smv:2: expected a number of cells"));
}

TEST_F(Fires, AValueThatIsNoNumberIsRefused) {
  one_mesh().slice({kSoot, FdsWriter::constant(std::nan(""))});
  const Trial trial(room().add(fds.entry()).text());
  EXPECT_THAT([&] { static_cast<void>(trial.run()); },
              testing::ThrowsMessage<InputError>(HasSubstr("no number")));
}

// The figures are those that fdsreader 1.14 gives for these nodes and frames.
TEST_F(Fires, RealSlicesAreReadAsFdsreaderDoes) {
  const auto data = shared_path("data/fds");
  if (!data) GTEST_SKIP() << "FOOTFALL_DATA has no data/fds";
  const auto scene_with = [&](const Box& ground, const std::string& file) {
    return Sketch()
        .floor(ground)
        .add(entry("fire", "f", fmt::format("file = \"{}\"", (*data / file).string())))
        .text();
  };
  const std::string junction = scene_with({{0, 10}, {30, 13}}, "t_junction/t_junction.smv");
  EXPECT_THAT(parse_scene(junction, "trial.toml").warnings, IsEmpty());
  for (const auto& [x, expected] :
       {std::pair{1.75, 13.732455}, {9.25, 17.794600}, {16.75, 19.282928}, {24.25, 11.959750}}) {
    EXPECT_NEAR(air(junction, {x, 11.25}, 200.003815).extinction, expected, 1e-4);
  }
  const std::string hall = scene_with({{0, 0}, {10, 10}}, "visibility/visibility_adjustment.smv");
  EXPECT_NEAR(air(hall, {3.5, 4.5}, 40.760284).extinction, 3 / 2.178623, 1e-4);
  EXPECT_THAT(refusal(scene_with({{-1, -1}, {1, 1}}, "upright/hfg_slice.smv")),
              HasSubstr("all upright"));
}

}  // namespace
}  // namespace footfall::engine
