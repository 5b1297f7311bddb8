#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <random>

#include "engine/geometry/area.hpp"
#include "tests/support/building.hpp"
#include "tests/support/surface_checker.hpp"

namespace footfall::engine {
namespace {

using namespace test;

// A flight from x = 0 up to x = 8, 10 m along the slope, with 10 m of floor at each end.
struct Climb {
  std::string kind = "stair";
  std::string keys{};
  double width = 2;
  Sketch frame{};

  [[nodiscard]] std::string text(bool goes_up, const std::string& crowd) const {
    const auto end = [&](const char* floor, double x) {
      return fmt::format("{{ floor = \"{}\", edge = {} }}", floor, line({x, 0}, {x, width}, frame));
    };
    const std::string foot = "floor = \"low\"\narea = ";
    const std::string head = "floor = \"high\"\narea = ";
    return entry("floor", "low", "walkable = " + frame.box({{-10, -3}, {3, 5}})) +
           entry("floor", "high", "elevation = 6\nwalkable = " + frame.box({{8, -3}, {18, 5}})) +
           entry(kind, "flight",
                 fmt::format("lower = {}\nupper = {}\n{}", end("low", 0), end("high", 8), keys)) +
           entry("measure", "foot",
                 "floor = \"flight\"\nline = " + line({0.01, -1}, {0.01, 9}, frame)) +
           entry("measure", "head",
                 "floor = \"flight\"\nline = " + line({7.99, -1}, {7.99, 9}, frame)) +
           entry("exit", "out",
                 goes_up ? head + frame.box({{17, -3}, {18, 5}})
                         : foot + frame.box({{-10, -3}, {-9, 5}})) +
           entry("crowd", "all",
                 (goes_up ? foot + frame.box({{-9, -3}, {-1, 5}})
                          : head + frame.box({{9, -3}, {17, 5}})) +
                     "\n" + crowd);
  }

  [[nodiscard]] double time_on_it(bool goes_up, const std::string& crowd) const {
    const Outcome outcome = play(text(goes_up, "count = 1\n" + crowd));
    return std::abs(crossing_times(outcome, 1).at(0) - crossing_times(outcome, 0).at(0));
  }
};

TEST(Flights, AStairIsWalkedAtItsOwnSpeedAlongTheSlopeAtAnyAngle) {
  for (const double degrees : {0.0, 17.0, 45.0, 200.0}) {
    const Climb climb{.frame = Sketch(degrees, {4e5, 5e6})};
    EXPECT_NEAR(climb.time_on_it(true, "speed_up = 1\nspeed_down = 0.1"), 10, 0.25) << degrees;
    EXPECT_NEAR(climb.time_on_it(false, "speed_down = 0.5"), 20, 0.5) << degrees;
  }
}

TEST(Flights, StairSpeedsFollowThePopulationOrTheSpeedOnTheLevel) {
  EXPECT_NEAR(Climb().time_on_it(true, "speed = 1.34"), 8 / 0.61, 0.3);
  EXPECT_NEAR(Climb().time_on_it(false, "speed = 1.34"), 8 / 0.69, 0.3);
  EXPECT_NEAR(Climb().time_on_it(true, "population = \"rimea-over-50\""), 8 / 0.42, 0.4);
  EXPECT_THAT(Climb().time_on_it(false, "population = \"imo-men-under-30\""),
              testing::AllOf(testing::Gt(10 / 1.27), testing::Lt(10 / 0.75)));
}

TEST(Flights, RampsAndEscalatorsSetTheirOwnPace) {
  EXPECT_NEAR((Climb{"ramp", "speed_factor = 0.8"}.time_on_it(true, "speed = 1.25")), 10, 0.25);
  EXPECT_NEAR((Climb{"escalator", "direction = \"up\""}.time_on_it(true, "")), 20, 0.4);
  const Climb walked{"escalator", "direction = \"down\"\nspeed = 0.75\nwalk = true"};
  EXPECT_NEAR(walked.time_on_it(false, "speed_down = 0.5"), 8, 0.25);
}

// The SFPE method's, for 2 m at a pitch of 3 in 4.
TEST(Flights, AStairPassesItsCapacityUpAndDown) {
  for (const bool goes_up : {false, true}) {
    const Outcome outcome = play(Climb().text(goes_up, "count = 200"));
    EXPECT_NEAR(flow_of(crossing_times(outcome, goes_up ? 1 : 0)), 1.7 / 1.064, 0.1) << goes_up;
  }
}

TEST(Flights, AFullEscalatorKeepsItsSpeed) {
  const Outcome outcome =
      play(Climb{"escalator", "direction = \"up\"", 1}.text(true, "count = 150"));
  const std::vector<double> on = crossing_times(outcome, 0);
  const std::vector<double> off = crossing_times(outcome, 1);
  ASSERT_EQ(off.size(), 150);
  EXPECT_NEAR(off[100] - on[on.size() - 50], 20, 2);
  EXPECT_NEAR(flow_of(off), 1.2, 0.35);
}

TEST(Flights, CrowdsKeepToTheSurfacesAtAnyAngleAndWidth) {
  std::mt19937 random(5);
  for (int turn = 0; turn < 16 && !HasFailure(); ++turn) {
    const auto between = [&](double low, double high) {
      return std::uniform_real_distribution(low, high)(random);
    };
    const Climb climb{"stair", "", between(0.5, 2.5),
                      Sketch(between(0, 360), {between(0, 9), between(0, 9)})};
    const std::string text =
        climb.text(turn % 2 == 0, "count = 40\nradius = { uniform = [0.16, 0.22] }");
    EXPECT_EQ(count_arrived(play_checked(start_scenario(text))), 40) << text;
  }
}

// A flight 1.2 m wide that turns anticlockwise round the origin, with a room at each end.
std::string curve_text(double inner, double turn, double rise, const std::string& crowd,
                       double degrees) {
  const Sketch foot(degrees, {0, 0});
  const Sketch head(degrees + turn, {0, 0});
  const double outer = inner + 1.2;
  const auto end = [&](const char* floor, const Sketch& frame) {
    return fmt::format("{{ floor = \"{}\", edge = {} }}", floor,
                       line({inner, 0}, {outer, 0}, frame));
  };
  return entry("floor", "low", "walkable = " + foot.box({{inner, -4}, {inner + 4, 0}})) +
         entry("floor", "high",
               fmt::format("elevation = {}\nwalkable = {}", rise,
                           head.box({{inner, 0}, {inner + 8, 8}}))) +
         entry("stair", "curve",
               fmt::format("lower = {}\nupper = {}\ncurved = true", end("low", foot),
                           end("high", head))) +
         entry("measure", "foot", "line = " + line({inner - 1, -0.01}, {outer + 1, -0.01}, foot)) +
         entry("exit", "out", "area = " + foot.box({{inner, -4}, {inner + 4, -3}})) +
         entry("crowd", "all", "floor = \"high\"\n" + crowd);
}

// The SFPE method's k is 1 for risers of 190 mm on treads of 254 mm.
TEST(Flights, ACurvedStairIsASectorThatPassesWhatAStraightOneDoes) {
  constexpr double kTurn = 150 * std::numbers::pi / 180;
  const std::string text = curve_text(1, 150, 1.6 * kTurn * 190 / 254, "count = 100", 20);
  EXPECT_NEAR(square_metres(start_scenario(text).scene()->floors[2].walkable),
              kTurn / 2 * (2.2 * 2.2 - 1), 0.02);
  EXPECT_NEAR(flow_of(crossing_times(play(text), 0)), 0.9 / 1.064, 0.06);
}

TEST(Flights, PeopleGetRoundACurveHoweverTight) {
  std::mt19937 random(7);
  for (const double inner : {0.02, 0.05, 0.1, 0.2, 0.4, 2.0}) {
    for (const double turn : {60.0, 120.0, 170.0}) {
      const double degrees = std::uniform_real_distribution(0.0, 360.0)(random);
      const std::string text = curve_text(inner, turn, 0.6, "count = 12", degrees);
      EXPECT_EQ(count_arrived(play_checked(start_scenario(text))), 12) << text;
    }
  }
}

TEST(Flights, CrowdsPassEachOtherOnAStair) {
  const std::string text =
      Climb().text(true, "count = 50\nexits = \"out\"") +
      entry("exit", "below", "area = " + box({{-10, -3}, {-9, 5}})) +
      entry("crowd", "down", "floor = \"high\"\ncount = 50\nexits = \"below\"");
  const Outcome outcome = play_checked(start_scenario(text));
  EXPECT_EQ(count_arrived(outcome), 100);
  EXPECT_LT(last_arrival(outcome), 200);
}

// The gap to the person ahead is least where the pace drops, and no less for the join.
TEST(Flights, PeopleSeeEachOtherAcrossAJoin) {
  Scenario scenario = start_scenario(Climb{.width = 0.6}.text(true, "count = 30\nspeed_up = 0.1"));
  double least = 9;
  int pairs = 0;
  for (int step = 0; step < 600; ++step) {
    scenario.step();
    const std::vector<Pose> poses = scenario.simulation().poses();
    for (const Pose& on : poses) {
      for (const Pose& before : poses) {
        if (on.floor != 2 || before.floor != 0 || before.position.x > 0) continue;
        least = std::min(least, length(on.position - before.position));
        pairs += length(on.position - before.position) < 0.6 ? 1 : 0;
      }
    }
  }
  EXPECT_GT(pairs, 100);
  EXPECT_GT(least, 0.24);
}

TEST(Flights, PeopleAboveBelowAndBesideDoNotAffectAWalker) {
  const std::string alone = Climb().text(false, "count = 1");
  const std::string bystanders =
      entry("crowd", "beside", "premovement = 999\ncount = 20\narea = " + box({{0.3, 2}, {3, 5}})) +
      entry("floor", "attic", "elevation = 9\nwalkable = " + box({{-10, -3}, {18, 5}})) +
      entry("exit", "roof", "floor = \"attic\"\narea = " + box({{17, -3}, {18, 5}})) +
      entry("crowd", "above", "floor = \"attic\"\ncount = 300");
  const std::string limit = "[simulation]\nmax_time = 60\n";
  const PersonOutcome expected = play(limit + alone).people[0];
  const PersonOutcome found = play(limit + alone + bystanders).people[0];
  EXPECT_EQ(found.exit_time, expected.exit_time);
  EXPECT_NEAR(found.distance, expected.distance, 0.01);
}

TEST(Flights, ADoorOrALineMayLieOnTheEdgeItselfOnEitherSurface) {
  for (const std::string floor : {"floor = \"high\"\n", "floor = \"flight\"\n"}) {
    const std::string on_edge = floor + "line = " + line({8, 0}, {8, 2});
    const Outcome outcome =
        play(Climb().text(false, "count = 60") + entry("measure", "edge", on_edge) +
             entry("door", "cap", on_edge + "\nmax_flow = 0.5"));
    EXPECT_THAT(outcome.door_passes, testing::ElementsAre(60));
    EXPECT_NEAR(flow_of(crossing_times(outcome, 2)), 0.5, 0.015);

    const auto one_way = [&](const char* way) {
      return Climb().text(false, "count = 9") +
             entry("door", "d", fmt::format("{}\none_way = \"{}\"", on_edge, way));
    };
    EXPECT_EQ(count_arrived(play(one_way("right-to-left"))), 9);
    EXPECT_THROW(start_scenario(one_way("left-to-right")), InputError);
  }
}

// A flight in the middle of two floors, from whose foot people turn back towards the exit.
std::string hairpin(int variant, const std::string& kind, const std::string& keys) {
  const Sketch frame(variant % 2 == 0 ? 0 : 9.1 * variant);
  const double shift = 0.013 * variant;
  const auto edge = [&](double x) { return line({x + shift, 4}, {x + shift, 5.2}, frame); };
  return fmt::format("[simulation]\nseed = {}\nmax_time = 400\n", variant) +
         entry("floor", "low", "walkable = " + frame.box({{0, 0}, {20, 10}})) +
         entry("floor", "high", "elevation = 3\nwalkable = " + frame.box({{0, 0}, {20, 10}})) +
         entry("exit", "east", "area = " + frame.box({{19.5, 4}, {20, 6}})) +
         entry("crowd", "all", "floor = \"high\"\ncount = 40") +
         entry("door", "foot",
               fmt::format("line = {}\n{}", edge(8), kind == "stair" ? "service_time = 1" : "")) +
         entry(kind, "flight",
               fmt::format("lower = {{ floor = \"low\", edge = {} }}\nupper = {{ floor = \"high\", "
                           "edge = {} }}\n{}",
                           edge(8), edge(13), keys));
}

TEST(Flights, PeopleWhoTurnBackAtTheFootNeitherStickNorGoThroughAgain) {
  for (int variant = 0; variant < 16; ++variant) {
    for (const std::string& text :
         {hairpin(variant, "stair", ""), hairpin(variant, "escalator", "direction = \"down\"")}) {
      const Outcome outcome = play(text);
      EXPECT_EQ(count_arrived(outcome), 40) << text;
      EXPECT_THAT(outcome.door_passes, testing::ElementsAre(40)) << text;
    }
  }
}

TEST(Flights, NobodyHopsToAndFroAtTheEdgeOfThickSmoke) {
  for (int variant = 0; variant < 8; ++variant) {
    const std::string smoke =
        "floor = \"flight\"\nextinction = 10\narea = " + box({{-99, -99}, {99, 99}});
    for (const PersonOutcome& person :
         play(hairpin(variant, "ramp", "") + entry("hazard", "smoke", smoke)).people) {
      EXPECT_EQ(person.status, Status::kArrived);
      EXPECT_LT(person.distance, 45);
    }
  }
}

TEST(Flights, UnblockingGroundAtAFlightLeavesTheFlightAsItWas) {
  const std::string area = "floor = \"low\"\n{}block = " + box({{-2, -1}, {2, 3}});
  const Outcome outcome =
      play(Climb().text(false, "count = 20") + event(1, fmt::format(fmt::runtime(area), "")) +
           event(2, fmt::format(fmt::runtime(area), "un")));
  EXPECT_EQ(count_arrived(outcome), 20);
}

TEST(Flights, ABeltCarriesThoseWhoHaveLostTheirRoute) {
  const Outcome outcome = play("[simulation]\nmax_time = 90\n" +
                               Climb{"escalator", "direction = \"up\""}.text(true, "count = 1") +
                               event(15, "close = \"out\""));
  EXPECT_EQ(outcome.people[0].status, Status::kNoRoute);
  EXPECT_EQ(outcome.people[0].floor, 1);
}

TEST(Flights, ThoseOnAStairThatIsClosedLeaveItAndTheRestWait) {
  Scenario scenario =
      start_scenario(Climb().text(false, "count = 60") + event(10, "close = \"flight\"") +
                     event(80, "open = \"flight\""));
  play_to(scenario, 790);
  const Outcome waiting = scenario.outcome();
  EXPECT_GT(count_arrived(waiting), 5);
  EXPECT_GT(count_with(waiting, Status::kNoRoute), 5);
  for (const PersonOutcome& person : waiting.people) {
    EXPECT_EQ(person.floor, person.status == Status::kArrived ? 0 : 1);
  }
  EXPECT_EQ(count_arrived(play_out(scenario)), 60);
}

TEST(Flights, AWheelchairTakesTheLongRampWhileOthersTakeTheStair) {
  const std::string text =
      Climb().text(false, "count = 20") +
      entry("ramp", "ramp",
            fmt::format("lower = {{ floor = \"low\", edge = {} }}\nupper = {{ floor = \"high\", "
                        "edge = {} }}\nspeed_factor = 0.2",
                        line({-1, 3.5}, {-1, 4.8}), line({8, 3.5}, {8, 4.8}))) +
      entry("measure", "on ramp", "floor = \"ramp\"\nline = " + line({4, 3}, {4, 5})) +
      entry("crowd", "chair", "floor = \"high\"\ncount = 1\npopulation = \"wheelchair\"");
  const Outcome outcome =
      play_checked(start_scenario("[simulation]\nrouting = \"shortest\"\n" + text));
  EXPECT_EQ(count_arrived(outcome), 21);
  for (const Crossing& crossing : outcome.crossings)
    EXPECT_EQ(crossing.measure == 2, crossing.person == 20);
  EXPECT_EQ(crossing_times(outcome, 2).size(), 1);
}

TEST(Flights, AWayThatSomeoneCannotUseIsRefusedBeforeTheRun) {
  const auto expect_refusal = [](const std::string& text, const std::string& message) {
    EXPECT_THAT([&] { start_scenario(text); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(message)));
  };
  const std::string chair = "count = 1\npopulation = \"wheelchair\"";
  expect_refusal(Climb().text(false, chair),
                 "takes no stairs, so it needs a [[ramp]] or a [[lift]]");
  expect_refusal(Climb{"ramp", "", 0.75}.text(false, chair), "0.76 m wide");
  expect_refusal(Climb{"escalator", "direction = \"up\""}.text(false, "count = 1"),
                 "leads the right way");
  EXPECT_EQ(count_arrived(play(Climb{"ramp", "", 0.8}.text(false, chair))), 1);
}

}  // namespace
}  // namespace footfall::engine
