#include "tests/scene/hall.hpp"
#include "tests/support/building.hpp"

namespace footfall::engine {
namespace {

using namespace test;

const std::string kUpper =
    entry("floor", "upper", "elevation = 3\nwalkable = " + box({{0, 0}, {12, 10}}));

std::string flight(const std::string& lower, const std::string& upper,
                   const std::string& kind = "stair") {
  return kUpper + entry(kind, "main",
                        fmt::format("lower = {{ floor = \"ground\", edge = {} }}\nupper = {{ floor "
                                    "= \"upper\", edge = {} }}",
                                    lower, upper));
}

TEST(BuildingRefusals, NameThePlaceAndTheRemedy) {
  const std::string foot = line({17, 0}, {17, 2});
  const std::string head = line({12, 0}, {12, 2});
  const std::string area = "area = " + box({{2, 2}, {4, 4}}) + "\n";
  const std::string door = "line = " + line({5, 0}, {5, 10}) + "\n";
  const Faults faults{
      {flight(line({22, 0}, {22, 2}), head),
       "hall.toml:17: stair.main.lower.edge = \"LINESTRING (22 0, 22 2)\": 100 % of the edge has "
       "no ground"},
      {flight(foot, line({12.05, 0}, {12.05, 2})), "hall.toml:18: stair.main.upper.edge"},
      {flight(head, head),
       "hall.toml:15: stair.main: seen from above, each edge must lie at least 0.4 m"},
      {flight(line({13, 0}, {13, 2}), head), "too steep"},
      {flight("\"LINESTRING (17 0, 16 1, 17 2)\"", head), "an edge must be straight"},
      {flight(foot, head, "escalator"), "\"direction\" is missing"},
      {flight(foot, head) + entry("ramp", "upper", ""), "has this name already"},
      {flight(foot, head) + entry("lift", "l", area + "floors = [\"ground\", \"main\"]"),
       "not a level floor"},
      {kUpper + entry("lift", "l", area + "floors = \"ground\""), "needs two floors or more"},
      {kUpper + entry("lift", "l",
                      "floors = [\"ground\", \"upper\"]\narea = " + box({{14, 2}, {16, 4}})),
       "the landing lies off the walkable area of floor \"upper\""},
      {entry("door", "d", "line = " + line({50, 0}, {50, 1})), "hall.toml:13: door.d.line"},
      {flight(foot, head) + entry("ramp", "twin",
                                  "lower.edge = " + line({17, 1}, {17, 3}) +
                                      "\nupper = { floor = \"upper\", edge = " + head + " }"),
       "it leaves floor \"ground\" where \"main\" does"},
      {entry("door", "d", "line = " + line({20, 4}, {20, 6})), "ground on one side only"},
      {entry("door", "d", door + "one_way = true"), "say which way"},
      {entry("door", "d", door + "open = \"no\""), "expected true or false"},
      {entry("door", "d", door + "max_flow = 0"), "out of range"},
      {entry("door", "d", door + "max_flow = 1\nservice_time = 1"), "remove one of the two"},
      {entry("door", "west", door) + event(1, "close = \"west\""), "rename all but one"},
      {event(1, "close = \"lobby\""), "hall.toml:13: event.close = \"lobby\": unknown door, exit"},
      {event(1, "close = \"west\"\nuntil = 9"), "add \"every\""},
      {event(1, "every = 9\ncrowd = { name = \"b\", count = 1 }"), "use a [[source]]"},
      {"[simulation]\nmax_time = 1e6\n" + event(1, "close = \"west\"\nevery = 0.1"),
       "past the limit of 1000000 events"},
      {"population = \"imo-pasengers\"", "did you mean \"imo-passengers\"?"},
      {"premovement = \"day\"", "imo-day"},
      {"via = \"shop\"", "unknown waypoint"},
      {"laps = 2", "needs two waypoints"},
      {"exits = { east = 1 }", "crowd.staff.exits.east = 1: unknown exit"},
      {"exits = { west = 0 }", "names no exit"},
      {entry("source", "s", area + "rate = 1"), "\"count\" or \"end\""},
      {entry("source", "s", area + "schedule = [[9, 1], [5, 1]]"), "out of order"},
      {entry("source", "s", area + "schedule = [9, 1]"), "expected [time, value] pairs"},
      {entry("source", "staff", area + "schedule = [[9, 1]]"), "a crowd has this name"},
      {entry("hazard", "h", area + "extinction = -1"), "out of range"},
      {entry("hazard", "h", area + "extinction = 1\nreach = 3"), "add \"spread\""},
  };
  for (const auto& [input, message] : faults)
    EXPECT_THAT(hall_refusal(input), testing::HasSubstr(message));
  EXPECT_THAT(hall_refusal(flight(foot, head), {"floor.upper.elevation=-3"}),
              testing::HasSubstr("swap \"lower\" and \"upper\""));
}

TEST(BuildingWarnings, ADoorThatNobodyHasToPassGetsOne) {
  const auto warnings = [](Point from, Point to) {
    return read_hall(entry("door", "d", "line = " + line(from, to))).warnings;
  };
  EXPECT_THAT(warnings({5, 0.3}, {5, 9.7}), testing::IsEmpty());
  EXPECT_THAT(warnings({5, 0}, {5, 9}),
              testing::ElementsAre(testing::HasSubstr("ends in the open at (5, 9)")));
  EXPECT_THAT(warnings({0.3, 0}, {0.3, 10}),
              testing::ElementsAre(testing::HasSubstr("lies in exit \"west\"")));
}

}  // namespace
}  // namespace footfall::engine
