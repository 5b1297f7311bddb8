// Importing OpenStreetMap indoor maps.
#include "tests/importer/fixture.hpp"
#include "tests/importer/geojson.hpp"

namespace footfall::test {
namespace {

using ImportIndoorTest = ImportTest;

// A corridor on two levels, with two rooms off the lower, of which one has a door.
GeoJson indoor_school() {
  GeoJson map({10, 60}, kDegreesPerMetreAt60);
  map.box("'indoor':'corridor','level':'0'", {0, 0}, {20, 4})
      .box("'tags':{'indoor':'area','level':'1-2'}", {26, -5}, {46, 9})
      .box("'indoor':'room','level':'0'", {0, 4}, {6, 9})
      .box("'indoor':'room','level':'0'", {6, 4}, {10, 9})
      .point("'door':'hinged','level':'0','width':'100 cm'", {3, 4})
      .point("'entrance':'main','level':'0','width':'1.8'", {0, 2})
      .point("'amenity':'bench','level':'7'", {5, 2});
  return map;
}

TEST_F(ImportIndoorTest, LevelsAreFloorsAndRoomsOpenOnlyAtDoors) {
  const engine::Scene read = import_text("school.geojson", indoor_school().text());
  ASSERT_EQ(read.floors.size(), 3);
  EXPECT_EQ(read.floors[2].name, "level2");
  EXPECT_EQ(read.floors[2].elevation, 7);
  EXPECT_NEAR(ground_of(read, 2), 280, 0.05);
  // Less half a wall round each room and along the corridor; plus the door and the porch.
  EXPECT_NEAR(ground_of(read, 0), 80 - 0.5 + 5.9 * 4.9 + 3.9 * 4.9 + 0.1 + 1.8, 0.05);
  EXPECT_TRUE(said("in 4 disconnected parts, 3 with no way out"));
  EXPECT_NEAR(square_metres(read.exits.at(0).area), 1.8 * 0.5, 0.01);
  import_text("school.geojson",
              indoor_school().point("'entrance':'yes','level':'2'", {30, 9}).text(),
              {"--layer", "walkable=room"});
  EXPECT_TRUE(said("Entrances on level2 became exits"));
  EXPECT_TRUE(said("in 3 disconnected parts"));
}

TEST_F(ImportIndoorTest, StraightStepsBecomeFlightsAndTheRestAreNamed) {
  GeoJson map = indoor_school();
  map.line("'highway':'steps','level':'0;1','incline':'up'", {{-0.6, 2}, {27, 2}})
      .line("'highway':'steps','level':'0;1','width':'2'", {{26, 1}, {20, 1.2}})
      .line("'highway':'steps','level':'0;1','incline':'up','conveying':'backward'",
            {{20, 3.2}, {26, 3.2}})
      .line("'highway':'steps','level':'1;2'", {{30, 0}, {36, 0}})
      .line("'highway':'steps','level':'1;2','incline':'up'", {{30, 3}, {36, 3}, {30, 4}})
      .line("'highway':'steps','level':'0;1','incline':'up'", {{19, 3.5}, {27, 0}})
      .point("'highway':'elevator','level':'0;1'", {18, 2});
  const engine::Scene read = import_text("school.geojson", map.text());
  ASSERT_EQ(read.floors.size(), 5);
  const engine::Flight& stair = read.floors[3].flight.value();
  EXPECT_NEAR(run_of(stair).x, 6, 0.01);
  EXPECT_NEAR(length(stair.lower.edge.b - stair.lower.edge.a), 2, 0.01);
  EXPECT_FALSE(read.floors[4].flight.value().goes_up);
  EXPECT_TRUE(said("have no incline tag"));
  EXPECT_TRUE(said("run into other steps"));
  EXPECT_TRUE(said("run through an exit"));
  EXPECT_TRUE(said("turn too tightly. Add a [[stair]]"));
  EXPECT_TRUE(said("Add a [[lift]]"));
  EXPECT_TRUE(said("on level1, with a way out"));
  EXPECT_TRUE(empties());
}

// A hall of 10 m square with an entrance, and one level up another from `east` to 30 m.
GeoJson two_halls(double east = 18) {
  GeoJson map({10, 60}, kDegreesPerMetreAt60);
  map.box("'indoor':'area','level':'0'", {0, 0}, {10, 10})
      .box("'indoor':'area','level':'1'", {east, 0}, {30, 10})
      .point("'entrance':'main','level':'0'", {0, 5});
  return map;
}

std::vector<engine::Flight> flights_of(const engine::Scene& scene) {
  std::vector<engine::Flight> flights;
  for (const engine::Floor& floor : scene.floors) {
    if (floor.flight) flights.push_back(*floor.flight);
  }
  return flights;
}

constexpr const char* kRising = "'highway':'steps','level':'0;1','incline':'up'";

std::string rising_and(const char* more) { return fmt::format("{},{}", kRising, more); }

TEST_F(ImportIndoorTest, BarredAndEntryOnlyDoorsAreNoExits) {
  const auto exits_with = [&](const std::string& tags) {
    return import_text("map.geojson", two_halls().point("'level':'0'," + tags, {5, 0}).text())
        .exits.size();
  };
  for (const char* tags :
       {"'entrance':'yes','access':'no'", "'entrance':'yes','exit':'no'", "'entrance':'entrance'",
        "'entrance':'service','foot':'no'", "'entrance':'yes','locked':'yes'",
        "'entrance':'yes','disused':'yes'", "'entrance':'Yes','access':'No'"}) {
    EXPECT_EQ(exits_with(tags), 1) << tags;
  }
  for (const char* tags : {"'entrance':'emergency','access':'no'", "'entrance':'exit'",
                           "'entrance':'yes','access':'no','foot':'yes'"}) {
    EXPECT_EQ(exits_with(tags), 2) << tags;
  }
}

TEST_F(ImportIndoorTest, BarredDoorsAndStepsStayShutIndoors) {
  GeoJson map = two_halls();
  map.box("'indoor':'room','level':'0'", {0, 10}, {6, 15})
      .point("'door':'yes','access':'no','level':'0'", {3, 10})
      .line("'highway':'footway','indoor':'yes','level':'0'", {{3, 8}, {3, 12}})
      .line(rising_and("'access':'no'"), {{10, 5}, {18, 5}});
  EXPECT_TRUE(flights_of(import_text("map.geojson", map.text())).empty());
  EXPECT_TRUE(said("3 disconnected parts, 2 with no way out"));
}

TEST_F(ImportIndoorTest, EscalatorsFitBesideAStair) {
  for (const auto& [tags, apart, width] :
       {std::tuple("'x':1", 1.2, 1.3), {"'x':1", 0.8, 1.0}, {"'width':'2'", 1.2, 2.0}}) {
    GeoJson map = two_halls();
    map.line(rising_and("'conveying':'forward'"), {{10, 5 + apart}, {18, 5 + apart}})
        .line(rising_and("'conveying':'backward'"), {{10, 5 - apart}, {18, 5 - apart}})
        .line(rising_and(tags), {{10, 5}, {18, 5}});
    const auto flights = flights_of(import_text("map.geojson", map.text()));
    ASSERT_EQ(flights.size(), 3) << last.errors;
    std::vector<double> widths;
    widths.reserve(flights.size());
    for (const engine::Flight& flight : flights) widths.push_back(length(flight.lower.edge));
    std::ranges::sort(widths);
    EXPECT_NEAR(widths[0], 1, 0.01);
    EXPECT_NEAR(widths[2], width, 0.01);
    EXPECT_TRUE(empties());
  }
}

TEST_F(ImportIndoorTest, AnEscalatorThatGoesUpIsNoWayDown) {
  import_text("map.geojson",
              two_halls().line(rising_and("'conveying':'forward'"), {{10, 5}, {18, 5}}).text());
  EXPECT_TRUE(said("on level1, with no exit"));
}

TEST_F(ImportIndoorTest, StepsMayBeOneWayAndASlopingFootwayIsARamp) {
  const auto flight_with = [&](const std::string& tags) {
    return flights_of(import_text("map.geojson", two_halls().line(tags, {{3, 5}, {19, 5}}).text()))
        .at(0);
  };
  const engine::Flight steps = flight_with(rising_and("'oneway':'yes'"));
  EXPECT_TRUE(steps.goes_up && !steps.goes_down);
  flight_with("'highway':'footway','indoor':'yes','incline':'up','level':'0;1'");
  EXPECT_NE(read_file(made).find("[[ramp]]"), std::string::npos);
  EXPECT_TRUE(empties());
}

TEST_F(ImportIndoorTest, AnEscalatorWithNoDirectionStandsStill) {
  const auto flights = flights_of(import_text(
      "map.geojson", two_halls().line(rising_and("'conveying':'yes'"), {{10, 5}, {18, 5}}).text()));
  ASSERT_EQ(flights.size(), 1);
  EXPECT_TRUE(flights[0].goes_up && flights[0].goes_down);
}

TEST_F(ImportIndoorTest, FlightsInLineAndTheirLandingAreOneStair) {
  const auto steps = [](const char* levels, const char* incline) {
    return fmt::format("'highway':'steps','level':'{}','incline':'{}'", levels, incline);
  };
  const auto with_flights = [&](const char* lower, const char* upper, double landing_end) {
    return two_halls()
        .line(steps(upper, "down"), {{18, 5}, {landing_end, 5}})
        .line(steps(lower, "up"), {{10, 5}, {13, 5}});
  };
  const engine::Polyline landing{{13, 5}, {15, 5}};
  for (const GeoJson& map :
       {with_flights("0;1", "0;1", 15).line("'highway':'footway','level':'0;1'", landing),
        with_flights("0;1", "0;1", 15).line("'highway':'footway','level':'0.5'", landing),
        with_flights("0;1", "0;1", 15).line("'highway':'footway'", landing),
        with_flights("0;1", "0;1", 15).box("'indoor':'area','level':'0;1'", {13, 4}, {15, 6}),
        with_flights("0;0.5", "0.5;1", 15).line("'highway':'footway'", landing),
        with_flights("0;1", "0;1", 13)}) {
    const engine::Scene read = import_text("map.geojson", map.text());
    ASSERT_EQ(read.floors.size(), 3) << map.text() << last.errors;
    EXPECT_NEAR(run_of(flights_of(read).at(0)).x, 8, 0.01);
    EXPECT_NEAR(ground_of(read, 1), 120, 0.1);
  }
  EXPECT_TRUE(empties());
}

TEST_F(ImportIndoorTest, TwoStairsFromOneFootStayTwo) {
  GeoJson map = two_halls();
  map.line(kRising, {{10, 2}, {18, 2}})
      .line("'highway':'footway'", {{10, 2}, {10, 6}})
      .line(kRising, {{10, 6}, {18, 6}});
  EXPECT_EQ(flights_of(import_text("map.geojson", map.text())).size(), 2);
}

TEST_F(ImportIndoorTest, StepsThatTurnHaveALandingHalfWayUp) {
  const auto dogleg = [](double apart) {
    return two_halls(0).line(kRising, {{10, 2}, {14, 2}, {14, 2 + apart}, {10, 2 + apart}});
  };
  for (const GeoJson& map :
       {dogleg(2), dogleg(1.3), two_halls(0).line(kRising, {{10, 2}, {14, 2}, {14, 6}}),
        two_halls(0).line(kRising, {{10, 2}, {14, 2}, {17.2, 4.4}}),
        two_halls(0)
            .line(kRising, {{10, 2}, {13, 2}})
            .line("'highway':'footway','level':'0;1'", {{13, 2}, {14, 2}, {14, 4}})
            .line("'highway':'footway','level':'0;1'", {{13, 4}, {14, 4}})
            .line(kRising, {{13, 4}, {10, 4}})}) {
    const engine::Scene read = import_text("map.geojson", map.text());
    ASSERT_EQ(flights_of(read).size(), 2) << map.text() << last.errors;
    EXPECT_NEAR(read.floors.at(2).elevation, 1.75, 0.01);
    EXPECT_TRUE(said("in 2 parts on 2 floors"));
    EXPECT_NE(read_file(made).find("walkable = \"POLYGON"), std::string::npos);
    EXPECT_TRUE(said("on level1, with a way out"));
    EXPECT_TRUE(empties()) << map.text();
  }
}

TEST_F(ImportIndoorTest, StepsAreRepeatedAndTakeLevelsFromTheirEnds) {
  GeoJson map = two_halls();
  map.box("'indoor':'area','level':'2-4'", {18, 0}, {30, 10})
      .line("'highway':'steps'", {{18, 5}, {10, 5}})
      .line("'highway':'steps','level':'1;2','repeat_on':'2;3','incline':'up'",
            {{22, 2}, {26, 2}, {26, 4}, {22, 4}});
  EXPECT_EQ(flights_of(import_text("map.geojson", map.text())).size(), 7) << last.errors;
  EXPECT_TRUE(said("on level4, with a way out"));
  EXPECT_TRUE(empties());
}

TEST_F(ImportIndoorTest, StraightFlightsMayLieOneAboveAnother) {
  GeoJson map = two_halls(0);
  map.box("'indoor':'area','level':'2'", {-5, 0}, {35, 10})
      .line(rising_and("'repeat_on':'1'"), {{3, 2}, {9, 2}});
  EXPECT_EQ(flights_of(import_text("map.geojson", map.text())).size(), 2) << last.errors;
  EXPECT_TRUE(said("on level2, with a way out"));
  EXPECT_TRUE(empties());
}

TEST_F(ImportIndoorTest, ALiftServesTheLevelsThatItIsOn) {
  GeoJson map = two_halls(0);
  map.point("'highway':'elevator','level':'0-2'", {8, 8}).line(kRising, {{10, 2}, {16, 2}});
  const engine::Scene read = import_text("map.geojson", map.text());
  ASSERT_EQ(read.lifts.size(), 1);
  EXPECT_EQ(read.lifts[0].stops.size(), 2);
  EXPECT_TRUE(empties());
  import_text("map.geojson",
              two_halls(0).point("'highway':'elevator','level':'0-2'", {8, 8}).text());
  EXPECT_TRUE(said("with no exit; its lift takes only crowds with lifts = true"));
}

TEST_F(ImportIndoorTest, WhatHasNoLevelTakesThatOfWhatItTouches) {
  GeoJson map = two_halls(0);
  map.line(kRising, {{10, 2}, {16, 2}})
      .box("'indoor':'room','level':'0;1'", {0, 10}, {6, 15})
      .point("'indoor':'door'", {3, 10})
      .box("'indoor':'room','level':'1'", {7, 10}, {12, 15})
      .point("'door':'hinged','width':'1,200 mm'", {8.5, 10.1})
      .box("'indoor':'room'", {20, 10}, {25, 15})
      .point("'door':'hinged','level':'1'", {22, 10})
      .point("'entrance':'yes'", {5, 0});
  const engine::Scene read = import_text("map.geojson", map.text());
  EXPECT_TRUE(said("in 2 parts on 2 floors; 2 exits"));
  EXPECT_FALSE(said("no exit"));
  EXPECT_FALSE(said("Entrances on level1"));
  // Each room is less half its wall, as is the hall beside it, and has its door.
  EXPECT_NEAR(ground_of(read, 1) + 6 * 1.5,
              300 + 5.9 * 4.9 + 2 * 4.9 * 4.9 - 0.05 * 16.3 + 0.1 * (0.9 + 1.2 + 0.9), 0.05);
}

}  // namespace
}  // namespace footfall::test
