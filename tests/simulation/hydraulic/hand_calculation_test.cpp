#include "engine/simulation/hydraulic/hand_calculation.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/building.hpp"

namespace footfall::test {
namespace {

using engine::HandCalculation;
using engine::HandOpening;
using ::testing::Contains;
using ::testing::HasSubstr;

HandCalculation by_hand(const std::string& text) {
  const engine::Scene scene = engine::parse_scene(text, "trial.toml");
  const engine::Prepared prepared = engine::prepare(scene, {});
  return calculate_by_hand(scene, prepared.model, prepared.people);
}

HandOpening row_named(const HandCalculation& hand, std::string_view name) {
  for (const HandOpening& row : hand.openings) {
    if (row.opening.name == name) return row;
  }
  return {};
}

std::string storey(std::string_view name, const engine::Box& outline, double elevation,
                   const std::string& keys = "") {
  return entry("floor", name,
               fmt::format("walkable = {}\nelevation = {}\n{}", box(outline), elevation, keys));
}

std::string placed(std::string_view list, std::string_view name, std::string_view floor,
                   const engine::Box& area, const std::string& keys = "") {
  return entry(list, name, fmt::format("floor = \"{}\"\narea = {}\n{}", floor, box(area), keys));
}

// A hall of 30 by 20 m, with exits of 1 m in the west wall and of 2 m in the east one.
Sketch hall_with_two_exits(double degrees = 0) {
  return Sketch(degrees)
      .floor({{0, 0}, {30, 20}})
      .exit({{0, 9.5}, {0.2, 10.5}})
      .exit({{29.8, 9}, {30, 11}});
}

constexpr engine::Box kWholeHall{{0.5, 0.5}, {29.5, 19.5}};

// Eight floors of 300 people above a ground floor, 3.66 m apart. At each end is a stair 1.118 m
// wide with steps of 178 by 279 mm, and 2.8 m from its foot a door of 0.914 m to the street. The
// alarm is at 30 s, and people take 60 s more to set off. They walk at the method's 0.85 k: 1.19
// m/s on the level, and 0.92 m/s along the stair. Each stair takes half of them, which is 1,200.
//
//   Door    effective width 0.914 - 0.3 = 0.614 m; capacity 1.3 x 0.614 = 0.798 a second
//           flow time 1200 / 0.798 = 1503.4 s
//   Stair   effective width 1.118 - 0.3 = 0.818 m; capacity 1.08 / 1.064 x 0.818 = 0.830 a second
//           flow time 1200 / 0.830 = 1445.3 s
//   First   5.5 m to the stair, 4.6 s; 6.81 m down it, 7.4 s; 2.8 m to the door, 2.4 s
//
// By the door, 90 + 14.4 + 1503.4 = 1607.8 s. By the stair, 90 + 4.6 + 1445.3 + 9.8 = 1549.7 s.
TEST(HandCalculation, MatchesAWorkedOneForANineStoreyOffice) {
  const engine::Box plan{{0, 0}, {60, 20}};
  std::string text = "format = 1\n" + storey("ground", plan, 0);
  for (int level = 1; level <= 8; ++level) {
    const std::string name = fmt::format("level {}", level);
    const std::string keys = "count = 150\npremovement = 60\nspeed = 1.19\nspeed_down = 0.92";
    text += storey(name, plan, 3.66 * level) +
            placed("crowd", name + " west", name, {{14.1, 5}, {29, 15}}, keys) +
            placed("crowd", name + " east", name, {{31, 5}, {45.9, 15}}, keys);
  }
  const auto stair = [](std::string_view name, double foot, double head) {
    return entry(
        "staircase", name,
        fmt::format(
            "floors = [\"ground\", \"level *\"]\nshape = \"straight\"\narea = {}\nfoot = {}",
            box({{std::min(foot, head), 9}, {std::max(foot, head), 10.118}}),
            line({foot, 9}, {foot, 10.118})));
  };
  text += stair("west", 3, 8.737) + stair("east", 57, 51.263) +
          placed("exit", "west door", "ground", {{0, 9.102}, {0.2, 10.016}}) +
          placed("exit", "east door", "ground", {{59.8, 9.102}, {60, 10.016}});

  const HandCalculation hand = by_hand(text + "[simulation]\nalarm = 30\n");
  ASSERT_EQ(hand.why_not, "");
  EXPECT_NEAR(hand.total, 1607.8, 1.5);
  EXPECT_EQ(hand.openings.at(hand.governing.value()).opening.kind, engine::Opening::Kind::kExit);
  for (const std::string side : {"west", "east"}) {
    const HandOpening door = row_named(hand, side + " door");
    EXPECT_NEAR(door.opening.width, 0.914, 1e-3);
    EXPECT_NEAR(door.effective_width, 0.614, 1e-3);
    EXPECT_NEAR(door.opening.capacity, 0.798, 1e-3);
    EXPECT_EQ(door.people, 1200);
    EXPECT_NEAR(door.first_arrival, 104.4, 1);
    EXPECT_NEAR(door.flow_time, 1503.4, 0.5);
    EXPECT_NEAR(door.idle_time + door.travel_beyond, 0, 0.5);

    const HandOpening flight = row_named(hand, side + " 1");
    EXPECT_NEAR(flight.effective_width, 0.818, 1e-3);
    EXPECT_NEAR(flight.opening.capacity, 0.830, 1e-3);
    EXPECT_EQ(flight.people, 1200);
    EXPECT_NEAR(flight.first_arrival, 94.6, 1);
    EXPECT_NEAR(flight.travel_beyond, 9.8, 0.5);
    EXPECT_NEAR(flight.total, 1549.7, 1.5);
  }
  for (const HandOpening& row : hand.openings) {
    EXPECT_NEAR(row.first_arrival + row.flow_time + row.idle_time + row.travel_beyond, row.total,
                1e-6);
  }
}

// The exits pass 0.91 and 2.21 a second.
TEST(HandCalculation, SharesPeopleByCapacityByDistanceOrAsGiven) {
  const auto with = [](const std::string& keys) {
    return by_hand(hall_with_two_exits().crowd(kWholeHall, "count = 600\n" + keys).text());
  };
  const HandCalculation quickest = with("");
  EXPECT_NEAR(row_named(quickest, "exit0").people, 600 * 0.91 / 3.12, 2);
  EXPECT_NEAR(quickest.total, 600 / 3.12, 2);

  const HandCalculation nearest = with("exit_choice = \"nearest\"");
  EXPECT_NEAR(row_named(nearest, "exit0").people, 300, 10);
  EXPECT_EQ(nearest.openings.at(nearest.governing.value()).opening.name, "exit0");
  EXPECT_THAT(nearest.notes, Contains(HasSubstr("shortest route")));

  const HandCalculation given = with("exits = { exit0 = 0.1, exit1 = 0.9 }");
  EXPECT_EQ(row_named(given, "exit1").people, 540);
  EXPECT_NEAR(given.total, 540 / 2.21, 2);
}

TEST(HandCalculation, SharesOutASampleOfALargeCrowd) {
  const HandCalculation hand = by_hand(Sketch()
                                           .floor({{0, 0}, {100, 80}})
                                           .exit({{0, 38}, {0.2, 42}})
                                           .exit({{99.8, 34}, {100, 46}})
                                           .crowd({{1, 1}, {99, 79}}, "count = 12001")
                                           .text());
  EXPECT_EQ(row_named(hand, "exit0").people + row_named(hand, "exit1").people, 12001);
  EXPECT_NEAR(hand.total, 12001 / (1.3 * (3.7 + 11.7)), 4);
}

// The first 100 are long gone when the other 400 set off, and share the exits in their turn.
TEST(HandCalculation, CountsTheTimeForWhichAnExitWaitsForALaterWave) {
  const HandCalculation hand = by_hand(hall_with_two_exits()
                                           .crowd(kWholeHall, "count = 100")
                                           .crowd(kWholeHall, "count = 400\npremovement = 600")
                                           .text());
  EXPECT_NEAR(hand.total, 600 + 400 / 3.12, 2);
  const HandOpening& row = hand.openings.at(hand.governing.value());
  EXPECT_NEAR(row.idle_time, hand.total - row.first_arrival - row.people / row.opening.capacity, 1);
}

// From (38, 2) round the end of a wall at (20, 15) to the exit's corner at (0.2, 3).
TEST(HandCalculation, GivesALoneWalkerTheTautLineAtAnyAngle) {
  const double taut = std::hypot(18, 13) + std::hypot(19.8, 12);
  for (const double degrees : {0, 22, 45, 70}) {
    const HandCalculation hand =
        by_hand(Sketch(degrees)
                    .floor({{0, 0}, {40, 25}}, {{{19.9, -1}, {20.1, 15}}})
                    .exit({{0, 1}, {0.2, 3}})
                    .crowd({{3, 1}, {6, 4}}, "count = 3")
                    .crowd({{37.9, 1.9}, {38.1, 2.1}}, "count = 1\nspeed = 0.8\npremovement = 20")
                    .text());
    EXPECT_FALSE(hand.governing) << degrees;
    EXPECT_EQ(hand.longest_walk.crowd, 1);
    EXPECT_NEAR(hand.longest_walk.distance, taut, 0.04 * taut) << degrees;
    EXPECT_NEAR(hand.total, 20 + hand.longest_walk.distance / 0.8, 0.01);
  }
}

TEST(HandCalculation, TakesTheEventsAtTheStartAndNotesTheLaterOnes) {
  const std::string hall = hall_with_two_exits(30).crowd(kWholeHall, "count = 300").text();
  const HandCalculation at_once = by_hand(hall + event(0, "close = \"exit1\""));
  EXPECT_NEAR(at_once.total, 300 / 0.91, 2);
  EXPECT_EQ(at_once.openings.size(), 1);

  const HandCalculation later = by_hand(hall + event(20, "close = \"exit1\""));
  EXPECT_NEAR(later.total, 300 / 3.12, 2);
  EXPECT_THAT(later.notes, Contains(HasSubstr("events from 20 s on")));
}

TEST(HandCalculation, KeepsPeopleToTheExitsThatTheyKnowUnlessThoseAreClosed) {
  const std::string hall =
      hall_with_two_exits().crowd(kWholeHall, "count = 300\nfamiliarity = { exit1 = 0.2 }").text();
  EXPECT_NEAR(by_hand(hall).total, 240 / 0.91, 2);

  const HandCalculation closed = by_hand(hall + event(0, "close = \"exit0\"\nannounced = false"));
  EXPECT_NEAR(closed.total, 300 / 2.21, 2);
  EXPECT_THAT(closed.notes, Contains(HasSubstr("unannounced")));
}

TEST(HandCalculation, KeepsTheMethodsCapacitiesForAMeasuredRun) {
  const HandCalculation hand = by_hand(hall_with_two_exits()
                                           .crowd(kWholeHall, "count = 300")
                                           .add("[simulation]\nprofile = \"measured\"\n")
                                           .text());
  EXPECT_NEAR(hand.total, 300 / 3.12, 2);
  EXPECT_THAT(hand.notes, Contains(HasSubstr("measured profile")));
}

TEST(HandCalculation, SaysWhyItDoesNotApply) {
  const std::string middle = "area = " + box({{14, 9}, {16, 11}});
  const auto why_not = [](const std::string& keys, const std::string& more) {
    const HandCalculation hand =
        by_hand(hall_with_two_exits().crowd(kWholeHall, "count = 10\n" + keys).text() + more);
    EXPECT_TRUE(hand.openings.empty());
    return hand.why_not;
  };
  EXPECT_EQ(why_not("via = [\"desk\"]", entry("waypoint", "desk", middle)),
            "the people of \"crowd0\" go by way of waypoints");
  EXPECT_EQ(why_not("refuges = [\"lobby\"]", entry("refuge", "lobby", middle)),
            "the people of \"crowd0\" make for a refuge");
  EXPECT_EQ(why_not("", entry("source", "train", middle + "\nrate = 1\ncount = 5")),
            "the people of \"train\" come from a source during the run");
  EXPECT_EQ(why_not("", event(0, "close = [\"exit0\", \"exit1\"]") + event(9, "open = \"exit0\"")),
            "10 people have no way out at the start");
}

std::string one_room() {
  return Sketch()
      .floor({{0, 0}, {12, 10}})
      .exit({{11.8, 4.4}, {12, 5.6}})
      .crowd({{0, 0}, {11, 10}}, "count = 120")
      .text();
}

std::string turned_hall_with_late_starters() {
  return hall_with_two_exits(25)
      .crowd(kWholeHall, "count = 400\npremovement = { uniform = [30, 90] }")
      .text();
}

// Four rooms with doors of 0.9 m onto a corridor, which has one exit of 1.6 m at its end.
std::string classrooms() {
  std::vector<engine::Box> walls;
  for (const double left : {0, 8, 16, 24}) {
    walls.push_back({{left, 2.4}, {left + 1, 2.6}});
    walls.push_back({{left + 1.9, 2.4}, {left + 8, 2.6}});
    walls.push_back({{left + 7.8, 2.5}, {left + 8, 10}});
  }
  return Sketch()
      .floor({{0, 0}, {32, 10}}, walls)
      .exit({{31.8, 0.4}, {32, 2}})
      .crowd({{0, 3}, {32, 10}}, "count = 140")
      .text();
}

std::string four_storeys_with_a_dog_leg() {
  const engine::Box plan{{0, 0}, {24, 12}};
  std::string text = "format = 1\n" + storey("ground", plan, 0);
  for (int level = 1; level <= 3; ++level) {
    const std::string name = fmt::format("level {}", level);
    text += storey(name, plan, 3.2 * level) +
            placed("crowd", name, name, {{7, 0}, {24, 12}}, "count = 50");
  }
  return text + placed("exit", "street", "ground", {{8, 0}, {10, 0.2}}) +
         entry("staircase", "stair",
               fmt::format("floors = [\"ground\", \"level *\"]\narea = {}\nfoot = {}",
                           box({{0, 4}, {4, 6.5}}), line({4, 4}, {4, 5.2})));
}

// So few that nobody queues, among long racks.
std::string warehouse() {
  std::vector<engine::Box> racks;
  for (const double y : {6, 14, 22, 30}) racks.push_back({{8, y}, {72, y + 3}});
  return Sketch()
      .floor({{0, 0}, {80, 40}}, racks)
      .exit({{39, 0}, {41, 0.2}})
      .crowd({{0, 0}, {80, 40}}, "count = 25\npremovement = 45")
      .text();
}

TEST(HandCalculation, IsWithinFifteenPerCentOfTheDesignProfileInFiveBuildings) {
  int number = 0;
  for (const std::string& text : {one_room(), turned_hall_with_late_starters(), classrooms(),
                                  four_storeys_with_a_dog_leg(), warehouse()}) {
    const engine::Outcome outcome = play(text);
    ASSERT_EQ(count_arrived(outcome), std::ssize(outcome.people));
    const double hand = by_hand(text).total;
    EXPECT_NEAR(last_arrival(outcome), hand, 0.15 * hand) << text;
    RecordProperty(fmt::format("building{}", ++number),
                   fmt::format("{:.1f} s by hand, {:.1f} s run", hand, last_arrival(outcome)));
  }
}

}  // namespace
}  // namespace footfall::test
