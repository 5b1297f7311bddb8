// Staircases, against flights drawn one by one and by who gets out.

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <random>

#include "engine/geometry/area.hpp"
#include "engine/output/results/trajectories.hpp"
#include "tests/scene/hall.hpp"
#include "tests/support/building.hpp"
#include "tests/support/files.hpp"
#include "tests/support/surface_checker.hpp"

namespace footfall::test {
namespace {

using engine::Box;
using engine::Point;
using testing::HasSubstr;

// Floors "a", "b" and "c", 3 m apart, with an exit on the lowest.
std::string three_slabs(const std::string& keys = {}) {
  std::string text;
  for (const int storey : {0, 1, 2}) {
    text += entry("floor", std::string(1, "abc"[storey]),
                  fmt::format("elevation = {}\nwalkable = {}\n{}", 3 * storey,
                              box({{0, 0}, {12, 12}}), keys));
  }
  return text + entry("exit", "out", "area = " + box({{0, 0}, {2, 0.5}}));
}

std::string staircase_in(const Box& area, const std::string& foot, const std::string& keys = {},
                         const std::string& floors = "'a', 'b'") {
  return entry(
      "staircase", "s",
      fmt::format("floors = [{}]\narea = {}\nfoot = {}\n{}", floors, box(area), foot, keys));
}

std::string drawn_flight(const std::string& name, const std::string& lower, const std::string& foot,
                         const std::string& upper, const std::string& head) {
  return entry(
      "stair", name,
      fmt::format("lower = {{ floor = '{}', edge = {} }}\nupper = {{ floor = '{}', edge = {} }}",
                  lower, foot, upper, head));
}

std::string drawn_landing(double elevation, const Box& area) {
  return entry("floor", "s landing 1",
               fmt::format("elevation = {}\nwalkable = {}", elevation, box(area)));
}

const std::string kUpstairs = entry("crowd", "up", "floor = 'b'\ncount = 25");

// `holes` are cut from the drawn floors. Floor "c" is not served, so it is not compared.
void expect_same_building(const std::string& staircase, const std::string& drawn,
                          const std::string& holes) {
  const std::string own = three_slabs() + kUpstairs + staircase;
  const std::string theirs = three_slabs("obstacles = [" + holes + "]") + kUpstairs + drawn;
  const engine::Scene made = engine::parse_scene(own, "made.toml");
  const engine::Scene expected = engine::parse_scene(theirs, "drawn.toml");
  EXPECT_THAT(made.warnings, testing::IsEmpty());
  ASSERT_EQ(made.floors.size(), expected.floors.size());
  for (std::size_t i = 0; i < made.floors.size(); ++i) {
    EXPECT_EQ(made.floors[i].name, expected.floors[i].name);
    EXPECT_NEAR(made.floors[i].elevation, expected.floors[i].elevation, 1e-9);
    if (made.floors[i].name == "c") continue;
    EXPECT_EQ(made.floors[i].walkable, expected.floors[i].walkable) << made.floors[i].name;
  }
  const engine::Outcome outcome = play(own);
  EXPECT_EQ(count_arrived(outcome), 25);
  EXPECT_EQ(outcome.state_hash, play(theirs).state_hash);
}

TEST(Staircases, ADogLegIsTwoFlightsAndAHalfLanding) {
  const Box area{{4, 4}, {6.5, 8.2}};
  const std::string landing = drawn_landing(1.5, {{4, 7}, {6.5, 8.2}});
  const auto flights = [&](double up, double back) {
    return landing +
           drawn_flight("s 1a", "a", line({up, 4}, {up + 1.2, 4}), "s landing 1",
                        line({up, 7}, {up + 1.2, 7})) +
           drawn_flight("s 1b", "s landing 1", line({back, 7}, {back + 1.2, 7}), "b",
                        line({back, 4}, {back + 1.2, 4}));
  };
  const std::string side = line({4, 4}, {6.5, 4});
  expect_same_building(staircase_in(area, side), flights(4, 5.3), box(area));
  expect_same_building(staircase_in(area, side, "turn = 'left'"), flights(5.3, 4), box(area));
  expect_same_building(staircase_in(area, line({6.5, 4}, {5.3, 4})), flights(5.3, 4), box(area));
}

TEST(Staircases, AQuarterTurnHasOnePitchAndLeavesItsInnerCorner) {
  // Up towards the west for 3 m, and then to the left for 2 m.
  const std::string drawn =
      drawn_landing(1.8, {{4, 7}, {5, 8}}) +
      drawn_flight("s 1a", "a", line({8, 7}, {8, 8}), "s landing 1", line({5, 7}, {5, 8})) +
      drawn_flight("s 1b", "s landing 1", line({4, 7}, {5, 7}), "b", line({4, 5}, {5, 5}));
  const std::string ell = "'POLYGON ((4 5, 5 5, 5 7, 8 7, 8 8, 4 8, 4 5))'";
  expect_same_building(staircase_in({{4, 5}, {8, 8}}, line({8, 5}, {8, 8}),
                                    "shape = 'quarter-turn'\nturn = 'left'\nwidth = 1"),
                       drawn, ell);
  expect_same_building(entry("staircase", "s",
                             "floors = ['b', 'a']\nshape = 'quarter-turn'\narea = " + ell +
                                 "\nfoot = " + line({8, 7}, {8, 8})),
                       drawn, ell);
}

TEST(Staircases, AStraightOneHasALandingOnlyIfAsked) {
  const Box area{{4, 3}, {5.5, 9}};
  const std::string foot = line({4, 9}, {5.5, 9});
  const std::string head = line({4, 3}, {5.5, 3});
  expect_same_building(staircase_in(area, foot, "shape = 'straight'"),
                       drawn_flight("s 1", "a", foot, "b", head), box(area));
  expect_same_building(
      staircase_in(area, foot, "shape = 'straight'\nlanding = 1"),
      drawn_landing(1.5, {{4, 5.5}, {5.5, 6.5}}) +
          drawn_flight("s 1a", "a", foot, "s landing 1", line({4, 6.5}, {5.5, 6.5})) +
          drawn_flight("s 1b", "s landing 1", line({4, 5.5}, {5.5, 5.5}), "b", head),
      box(area));
}

TEST(Staircases, MakeGroundOfTheFootprintBehindTheFoot) {
  const Box shaft{{4, 2}, {6.5, 8.2}};
  const std::string text = three_slabs("obstacles = [" + box(shaft) + "]") + kUpstairs +
                           staircase_in(shaft, line({4, 4}, {6.5, 4}));
  const engine::Scene scene = engine::parse_scene(text, "shaft.toml");
  EXPECT_NEAR(square_metres(scene.floors[1].walkable), 144 - 2.5 * 4.2, 1e-9);
  EXPECT_EQ(count_arrived(play(text)), 25);
}

// As a drawing gives it: turned, moved, and rounded to the centimetre or not at all.
std::string traced(const Sketch& frame, const std::vector<Point>& points, int decimals) {
  std::vector<std::string> texts;
  texts.reserve(points.size());
  for (const Point point : points) {
    texts.push_back(
        fmt::format("{0:.{2}f} {1:.{2}f}", frame.place(point).x, frame.place(point).y, decimals));
  }
  return fmt::format(fmt::runtime(points.size() == 2 ? "'LINESTRING ({})'" : "'POLYGON (({}))'"),
                     fmt::join(texts, ", "));
}

TEST(Staircases, LetEveryoneOutAtAnyAngleInAnyShapeAndEitherHand) {
  for (int seed = 0; seed < (is_thorough() ? 1200 : 36); ++seed) {
    std::mt19937 random(seed);
    const auto between = [&](double low, double high) {
      return std::uniform_real_distribution(low, high)(random);
    };
    const Sketch frame(between(0, 360),
                       random() % 2 == 0 ? Point{} : Point{512'345.6, 5'432'109.8});
    const double width = between(0.9, 1.8);
    const int shape = seed % 3;
    const double breadth =
        std::array{2 * width + between(0, 0.5), width + between(2, 3), width}[shape];
    const double top = 3 + width + between(2.5, 4);
    const std::vector<Point> corners{
        {3, 3}, {3 + breadth, 3}, {3 + breadth, top}, {3, top}, {3, 3}};
    const int decimals = random() % 2 == 0 ? 2 : 9;
    // The well is floor, or a hole that was drawn on its own.
    const std::string hole =
        shape != 1 && random() % 2 == 0 ? "obstacles = [" + traced(frame, corners, 3) + "]" : "";
    const std::string text =
        entry("floor", "level 0",
              fmt::format("walkable = {}\n{}\nstoreys = 3\nstorey_height = {}\ncopy = 'room'",
                          frame.box({{0, 0}, {11, 12}}), hole, between(2.6, 3.6))) +
        entry("room", "all", "count = 8\narea = " + frame.box({{0, 0}, {11, 12}})) +
        entry("exit", "out", "area = " + frame.box({{0, 0}, {2, 0.5}})) +
        entry(
            "staircase", "s",
            fmt::format("floors = ['level *']\narea = {}\nfoot = {}\nshape = '{}'\nwidth = {}\n{}",
                        traced(frame, corners, decimals),
                        traced(frame, {corners[0], corners[1]}, decimals),
                        std::array{"dog-leg", "quarter-turn", "straight"}[shape], width,
                        shape == 2      ? ""
                        : seed % 2 == 0 ? "turn = 'left'"
                                        : "turn = 'right'")) +
        "[simulation]\nmax_time = 200\n";
    SCOPED_TRACE(text);
    const engine::Scene scene = engine::parse_scene(text, "turned.toml");
    EXPECT_THAT(scene.warnings, testing::IsEmpty());
    ASSERT_EQ(count_arrived(play_checked(start_scenario(scene))), 24);
  }
}

TEST(Staircases, InAWellThatMisfitsLeaveNobodyCirclingBeforeThem) {
  // The well is the footprint to the millimetre, so one of its corners is just beside a post.
  const Trial trial(R"toml(simulation.max_time = 200
exit = { name = "out", area = "POLYGON ((0 0, 1.371 1.456, 1.007 1.799, -0.364 0.343, 0 0))" }
room = { name = "all", count = 8, area = "POLYGON ((-9 0, 9 0, 9 17, -9 17, -9 0))" }
[[floor]]
name = "level 0"
walkable = "POLYGON ((0 0, 7.54 8.009, -1.198 16.235, -8.738 8.225, 0 0))"
obstacles = ["POLYGON ((-0.128 4.241, 0.703 5.123, -2.573 8.207, -3.404 7.324, -0.128 4.241))"]
storeys = 3
storey_height = 3.09
copy = "room"
[[staircase]]
name = "s"
floors = "*"
area = """POLYGON ((-0.128042 4.240708, 0.702878 5.123367, -2.572621 8.206865,
                    -3.403541 7.324206, -0.128042 4.240708))"""
foot = "LINESTRING (-0.128042 4.240708, 0.702878 5.123367)"
shape = "straight"
)toml");
  for (int seed = 1; seed <= 8; ++seed) EXPECT_EQ(count_arrived(trial.run(seed)), 24) << seed;
}

std::string with_two_staircases(const std::string& keys = {}) {
  return three_slabs() + entry("crowd", "top", "floor = 'c'\ncount = 60") +
         staircase_in({{1, 5}, {3.5, 9.2}}, line({1, 5}, {3.5, 5}), keys, "'*'") +
         entry("staircase", "far",
               "floors = ['a', 'b', 'c']\narea = " + box({{8, 4}, {10.5, 8.2}}) +
                   "\nfoot = " + line({8, 8.2}, {10.5, 8.2})) +
         entry("measure", "top", "floor = 's 2b'\nline = " + line({2.3, 5.5}, {3.5, 5.5}));
}

TEST(Staircases, CloseAndOpenByTheirNamesAndTrapNobodyOnALanding) {
  const std::vector<double> usual = crossing_times(play(with_two_staircases()), 0);
  ASSERT_GT(usual.back(), 16);

  engine::Scenario scenario = start_scenario(with_two_staircases() + event(12, "close = 's'"));
  play_to(scenario, 120);
  const int landing = scenario.scene()->staircases[0].landings[1];
  ASSERT_GT(std::ranges::count(scenario.simulation().poses(), landing, &engine::Pose::floor), 0);
  const engine::Outcome closed = play_out(scenario);
  EXPECT_EQ(count_arrived(closed), 60);
  for (const engine::Crossing& crossing : closed.crossings) {
    // Those who turn back cross it the other way.
    EXPECT_TRUE(crossing.time < 14 || crossing.direction != closed.crossings[0].direction);
  }

  EXPECT_THAT(play(with_two_staircases("open = false")).crossings, testing::IsEmpty());
  const std::vector<double> late =
      crossing_times(play(with_two_staircases("open = false") + event(5, "open = 's'")), 0);
  ASSERT_THAT(late, testing::Not(testing::IsEmpty()));
  EXPECT_GT(late.front(), 5);
}

TEST(Staircases, FourOfThemServeAHundredStoreys) {
  std::string text =
      entry("floor", "level 1",
            "storeys = 100\nstorey_height = 3.5\nwalkable = " + box({{0, 0}, {20, 9}}));
  for (const double x : {1, 6, 11, 16}) {
    text += entry("staircase", fmt::format("s{}", x),
                  fmt::format("floors = 'level *'\narea = {}\nfoot = {}", box({{x, 4}, {x + 3, 9}}),
                              line({x, 4}, {x + 3, 4})));
  }
  const engine::Scene scene = engine::parse_scene(text, "tall.toml");
  EXPECT_EQ(scene.floors.size(), 100 + 4 * 99 * 3);
  EXPECT_EQ(scene.floors.at(scene.staircases.at(3).landings.back()).elevation, 98.5 * 3.5);

  // Its trajectories take more files than a process may usually have open.
  rlimit limit{};
  ASSERT_EQ(getrlimit(RLIMIT_NOFILE, &limit), 0);
  if (limit.rlim_max < 4096) return;
  limit.rlim_cur = 1024;
  ASSERT_EQ(setrlimit(RLIMIT_NOFILE, &limit), 0);
  const TemporaryFolder folder;
  EXPECT_NO_THROW(engine::TrajectoryRecorder(folder.path(), scene, 1));
}

TEST(Staircases, AreRefusedWithARemedy) {
  const Box area{{4, 4}, {6.5, 8.2}};
  const std::string side = line({4, 4}, {6.5, 4});
  for (const Fault& fault :
       Faults{{staircase_in(area, side, "", "'a'"), "a staircase needs two floors or more"},
              {staircase_in(area, side, "", "'a', 'x*'"), "no floor has a name like this"},
              {staircase_in(area, side, "", "'a', '*'"), R"(lists "a" twice)"},
              {staircase_in(area, line({4, 3}, {6.5, 3})), "lies off the staircase's"},
              {staircase_in(area, line({4, 4}, {6, 6})), "runs askew"},
              {staircase_in(area, side, "width = 1.5"), "room for flights 1.25 m wide"},
              {staircase_in(area, side, "landing = 4"), "leaves under 0.4 m for a flight"},
              {staircase_in(area, side, "landing = 3.6"), "too steep"},
              {staircase_in(area, side, "shape = 'dogleg'"), R"(did you mean "dog-leg"?)"},
              {staircase_in(area, side, "shape = 'quarter-turn'"), R"("turn" is missing)"},
              {staircase_in(area, side, "shape = 'straight'\nturn = 'left'"), "does not turn"},
              {staircase_in(area, line({4, 4}, {5, 4}), "turn = 'left'"), "turns the other way"},
              {staircase_in({{4, 4}, {4.8, 8}}, line({4, 4}, {4.8, 4})), "only 0.35 m wide"},
              {staircase_in({{4, 0}, {6.5, 4}}, line({4, 0}, {6.5, 0})),
               R"(on floor "a" there is no ground in front of its bottom step, at (4.60, 0.00))"},
              {staircase_in({{4, 6}, {5, 12}}, line({4, 6}, {5, 6}), "shape = 'straight'"),
               R"(on floor "b" there is no ground in front of its top step)"},
              {entry("staircase", "s",
                     "floors = ['a', 'b']\nfoot = " + side +
                         "\narea = 'POLYGON ((4 4, 6.5 4, 5 9, 4 4))'"),
               "would leave this footprint"},
              {staircase_in(area, side) + drawn_landing(9, area), R"(its part "s landing 1")"},
              {staircase_in(area, side, "", "'a', 's landing 1'") + drawn_landing(0, area),
               "at one height"}}) {
    EXPECT_THAT(refusal([&] { engine::parse_scene(three_slabs() + fault.input, "a.toml"); }),
                HasSubstr(fault.message));
  }
}

}  // namespace
}  // namespace footfall::test
