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

}  // namespace
}  // namespace footfall::test
