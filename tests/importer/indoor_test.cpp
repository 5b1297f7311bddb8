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
      .line("'highway':'steps','level':'1;2','incline':'up'", {{30, 3}, {34, 3}, {34, 7}})
      .line("'highway':'steps','level':'0;1','incline':'up'", {{19, 2}, {27, 2}})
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
  EXPECT_TRUE(said("turn. Add a [[stair]]"));
  EXPECT_TRUE(said("Add a [[lift]]"));
  EXPECT_TRUE(said("on level1, with a way out"));
  EXPECT_TRUE(empties());
}

}  // namespace
}  // namespace footfall::test
