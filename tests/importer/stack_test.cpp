// Importing several files as the storeys of one building.
#include "tests/importer/fixture.hpp"
#include "tests/importer/office.hpp"

namespace footfall::test {
namespace {

class ImportStackTest : public ImportTest {
 protected:
  engine::Scene import_storeys(const std::vector<std::string>& drawings, Arguments options = {}) {
    for (std::size_t level = 0; level < drawings.size(); ++level) {
      const std::string file = fmt::format("level {}.dxf", level);
      folder.write(file, drawings[level]);
      if (level > 0) options.push_back(file);
    }
    return import("level 0.dxf", options);
  }
};

TEST_F(ImportStackTest, StoreysAreLinedUpAndEmptyByTheStairThatTheyShow) {
  for (unsigned seed = 0; seed < 4; ++seed) {
    std::vector<std::string> drawings;
    for (int level = 0; level < 3; ++level) {
      Draughtsman pen = Draughtsman::seeded(seed);
      pen.origin =
          pen.origin + (level == 1 ? engine::Point{6.0 + 40 * seed, -0.37} : engine::Point{0, 0});
      drawings.push_back(pen.file(office_storey(pen, level, seed)));
    }
    const engine::Scene read = import_storeys(drawings, {"--storey-height", "3.2"});
    EXPECT_TRUE(said(fmt::format("level 1.dxf was moved by (-{} 0.37) m", 6 + 40 * seed)));
    EXPECT_TRUE(said("level 2.dxf was not moved"));
    EXPECT_FALSE(said("out of register"));
    EXPECT_FALSE(said("disconnected"));
    EXPECT_TRUE(said("12 of 12 rooms have a way out"));
    EXPECT_LT(
        length(bounds(read.floors.at(1).walkable).high - bounds(read.floors.at(2).walkable).high),
        0.001);
    EXPECT_EQ(read.floors.at(2).elevation, 6.4);
    EXPECT_EQ(read.exits.size(), 1);
    EXPECT_TRUE(empties());
  }
}

TEST_F(ImportStackTest, AFloorThatIsSetBackStaysWhereItIsDrawn) {
  const Draughtsman pen = Draughtsman::seeded(1);
  const std::string core =
      pen.box("walls", {18, 13}, {22, 17}) + pen.box("walls", {18.2, 13.2}, {21.8, 16.8});
  import_storeys({pen.file(pen.box("walls", {0, 0}, {40, 30}) + core),
                  pen.file(pen.box("walls", {10, 8}, {30, 22}) + core)});
  EXPECT_TRUE(said("level 1.dxf was not moved"));
  EXPECT_FALSE(said("out of register"));
}

TEST_F(ImportStackTest, WarnsOfAFloorThatIsMirroredTurnedOrOutOfScale) {
  const Draughtsman pen;
  const std::string ground = pen.file(office_storey(pen, 0, 2));
  const auto with_upper = [&](const Draughtsman& other) {
    import_storeys({ground, pen.file(office_storey(other, 1, 2))}, {"--scale", "m"});
  };
  with_upper({.is_mirrored = true});
  EXPECT_TRUE(
      said("seems out of register with level 0.dxf, and would fit better mirrored left to right"));
  with_upper({.angle = 0.5});
  EXPECT_TRUE(said("seems out of register"));
  with_upper({.unit = 0.7});
  EXPECT_TRUE(said("seems out of register"));
}

TEST_F(ImportStackTest, StraightAndQuarterTurnStairsWorkOnceConfirmed) {
  for (const unsigned seed : {0U, 1U}) {
    const Draughtsman pen = Draughtsman::seeded(seed);
    const std::string shell =
        pen.box("walls", {0, 0}, {14, 12}) + pen.box("rooms", {9, 1}, {13, 11});
    const std::string door = pen.swing("doors", {10, 0}, {1, 0}, {0, 1});
    std::string turning = pen.treads("stairs", {2, 3}, 1.2, 9);
    for (int i = 0; i < 9; ++i)
      turning += pen.line("stairs", {3.2 + 0.28 * i, 5.24}, {3.2 + 0.28 * i, 6.44});
    for (const auto& [treads, shape] :
         {std::pair(pen.treads("stairs", {2, 3}, 1.2, 18), "straight"),
          {pen.treads("stairs", {2, 2}, 1.2, 9) + pen.treads("stairs", {2, 5.5}, 1.2, 9),
           "straight"},
          {turning, "quarter-turn"}}) {
      import_storeys({pen.file(shell + door + treads), pen.file(shell)}, {"--force"});
      EXPECT_TRUE(said(fmt::format("a {} stair", shape)));
      EXPECT_TRUE(said("1 stair to confirm"));
      EXPECT_TRUE(empties());
      EXPECT_EQ(confirmed().exits.size(), 1);
    }
  }
}

TEST_F(ImportStackTest, AStairArrivesThroughAVoidThatIsLongerThanItsTreads) {
  const Draughtsman pen = Draughtsman::seeded(5);
  const std::string shell = pen.box("walls", {0, 0}, {14, 12}) + pen.box("rooms", {9, 1}, {13, 11});
  const std::string stair = pen.treads("stairs", {0, 8}, 1.2, 10) +
                            pen.treads("stairs", {1.3, 8}, 1.2, 10) +
                            pen.line("walls", {2.5, 8}, {2.5, 12});
  import_storeys({pen.file(shell + stair + pen.swing("doors", {10, 0}, {1, 0}, {0, 1})),
                  pen.file(shell + stair),
                  pen.file(shell + pen.box("void", {0, 7.75}, {2.5, 12}))});
  EXPECT_TRUE(said("from level 0 to level 2"));
  EXPECT_TRUE(empties());
  EXPECT_EQ(confirmed().exits.size(), 1);
}

TEST_F(ImportStackTest, FilesKeepSafeDistinctNamesAndNeedNotShareLayers) {
  const std::string hall = dxf_box("walkable", 0, 0, 9, 6);
  folder.write("1. OG.dxf", dxf_file(hall));
  folder.write("1_og.dxf", dxf_file(hall + dxf_box("kiosk", 2, 2, 3, 3)));
  const engine::Scene read =
      import("1. OG.dxf", {"1_og.dxf", "1. OG.dxf", "--layer", "obstacles=kiosk"});
  EXPECT_EQ(read.floors.at(0).name, "1. OG");
  EXPECT_EQ(read.floors.at(2).name, "1. OG-2");
  EXPECT_EQ(ground_of(read, 0), 54);
  EXPECT_EQ(ground_of(read, 1), 53);
  EXPECT_TRUE(exists(folder.path() / "new.1_OG.wkt"));

  EXPECT_TRUE(refuses("1. OG.dxf", "none of the files has such a layer",
                      {"1_og.dxf", "--layer", "walls=x"}));
  folder.write("cut.dxf", dxf_file(hall).substr(0, 150));
  EXPECT_TRUE(refuses("1. OG.dxf", "cut.dxf: ", {"cut.dxf"}));
  EXPECT_TRUE(
      refuses("1. OG.dxf", "metres from 1 to 100", {"1_og.dxf", "--storey-height", "3500"}));
  EXPECT_TRUE(refuses("1. OG.dxf", "is for several files", {"--storey-height", "3"}));
}

}  // namespace
}  // namespace footfall::test
