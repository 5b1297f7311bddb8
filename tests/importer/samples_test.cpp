// Importing real plans from the shared data.
#include "engine/geometry/wkt.hpp"
#include "tests/importer/fixture.hpp"

namespace footfall::test {
namespace {

class ImportSampleTest : public ImportTest {
 protected:
  void SetUp() override {
    if (!shared_path("data/plans")) GTEST_SKIP() << "FOOTFALL_DATA holds no plans";
  }

  static std::string sample(const std::string& name) {
    return absolute(*shared_path("data/plans") / name);
  }
};

TEST_F(ImportSampleTest, TheEventSitesDrawingGivesItsPublishedArea) {
  const engine::Area published =
      engine::read_area(read_file(sample("SiB2023_entrance_jupedsim.wkt")));
  const std::string drawing = sample("SiB2023_entrance_jupedsim.dxf");
  EXPECT_NEAR(ground_of(import(drawing)) / square_metres(published), 1, 0.001);
  EXPECT_NEAR(ground_of(import(drawing, {"--layer", "obstacles=entranceGates"})),
              square_metres(published), 1);
}

TEST_F(ImportSampleTest, RealPlansEmpty) {
  for (const char* name : {"ISO-Office.dxf", "mf_underground.scenario", "gare-de-l-est.geojson"}) {
    import(sample(name));
    EXPECT_TRUE(empties()) << name;
  }
}

TEST_F(ImportSampleTest, TheHotelsLobbyIsItsLargestPart) {
  const engine::Scene read = import(sample("hotel_L1.png"), {"--scale", "0.0557"});
  const auto at_pixel = [](double x, double y) { return engine::Point{x, 845 - y} * 0.0557; };
  EXPECT_TRUE(is_ground(read, at_pixel(330, 633)));   // under the word "Lobby"
  EXPECT_FALSE(is_ground(read, at_pixel(500, 400)));  // outdoors
  EXPECT_FALSE(is_ground(read, at_pixel(170, 170)));  // a table
  EXPECT_TRUE(empties());
}

TEST_F(ImportSampleTest, TheHotelsRoomsOpenOntoItsCorridor) {
  const engine::Scene read = import(sample("hotel_L2.png"), {"--scale", "0.0555"});
  EXPECT_TRUE(said("in 2 parts"));  // the maintenance room has no door
  EXPECT_FALSE(is_ground(read, engine::Point{190, 778 - 640} * 0.0555));  // a bed
}

TEST_F(ImportSampleTest, TheHouseHasItsTrueSizeAndItsOuterDoorsOpen) {
  const engine::Scene read = import(sample("floorplan.dxf"));
  // The drawing labels the garage 21'2 x 20'10.
  const auto garage = std::ranges::find_if(
      read.rooms, [](const engine::Room& room) { return room.zone.name == "2 CAR GARAGE"; });
  ASSERT_NE(garage, read.rooms.end());
  EXPECT_NEAR(garage->walkable_area / (254 * 250 * 0.0254 * 0.0254), 1, 0.03);
  EXPECT_TRUE(said("in 1 part"));
  ASSERT_TRUE(empties());
  // The front door, the garage's, and two that slide; but none of the eight windows.
  const engine::Scene edited = confirmed();
  ASSERT_EQ(edited.exits.size(), 4);
  EXPECT_TRUE(contains(edited.exits[0].area, engine::Point{-246, 46} * 0.0254));
}

TEST_F(ImportSampleTest, TheHotelsThreePicturesBecomeOneBuildingWithNothingTyped) {
  try_import(sample("hotel_L1.png"),
             {sample("hotel_L2.png"), sample("hotel_L3.png"), "--scale", "0.0556", "--load", "10"});
  EXPECT_FALSE(said("out of register"));
  EXPECT_TRUE(said("35 of 35 rooms have a way out"));
  ASSERT_TRUE(empties());
  const engine::Scene read = confirmed();
  EXPECT_EQ(read.doors.size(), 2 + 15 + 15);
  // The building file marks this corner of the lift shaft on each picture.
  const engine::Point corner = engine::Point{274.9, 845 - 304.3} * 0.0556;
  for (const engine::Floor& floor : std::span(read.floors).first(3)) {
    EXPECT_FALSE(contains(floor.walkable, corner + engine::Point{0.15, -0.15}));
    EXPECT_TRUE(contains(floor.walkable, corner + engine::Point{-0.3, 0.3}));
  }
  EXPECT_EQ(read.floors.size(), 3 + 2 + 4);  // with two landings and four flights
  ASSERT_EQ(read.exits.size(), 1);
  EXPECT_EQ(read.exits[0].floor, 0);
}

}  // namespace
}  // namespace footfall::test
