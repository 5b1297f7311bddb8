#include <numbers>

#include "tests/importer/fixture.hpp"

namespace footfall::test {
namespace {

using ImportDxfTest = ImportTest;
using std::numbers::pi;

// Here a bar stands for a line end.
std::string dxf_file(const std::string& entities, const std::string& blocks = "", int units = 6,
                     const std::string& tables = "") {
  std::string text = fmt::format(
      "0|SECTION|2|HEADER|9|$INSUNITS|70|{}|0|ENDSEC|0|SECTION|2|TABLES|{}0|ENDSEC|"
      "0|SECTION|2|BLOCKS|{}0|ENDSEC|0|SECTION|2|ENTITIES|{}0|ENDSEC|0|EOF|",
      units, tables, blocks, entities);
  std::ranges::replace(text, '|', '\n');
  return text;
}

std::string dxf_box(const char* layer, double west, double south, double east, double north) {
  return fmt::format(
      "0|LWPOLYLINE|8|{0}|90|4|70|1|10|{1}|20|{2}|10|{3}|20|{2}|10|{3}|20|{4}|10|{1}|20|{4}|",
      layer, west, south, east, north);
}

std::string dxf_line(const char* layer, engine::Point from, engine::Point to) {
  return fmt::format("0|LINE|8|{}|10|{}|20|{}|11|{}|21|{}|", layer, from.x, from.y, to.x, to.y);
}

std::string dxf_block(const std::string& name, const std::string& contents) {
  return fmt::format("0|BLOCK|8|0|2|{}|70|0|10|0|20|0|{}0|ENDBLK|8|0|", name, contents);
}

TEST_F(ImportDxfTest, CurvesAndBlocksHaveTheirAreas) {
  const std::string hall =  // 20 by 10, with half a disc on its east side
      "0|LWPOLYLINE|8|walkablearea|90|4|70|1|10|0|20|0|10|20|20|0|42|1|10|20|20|10|10|0|20|10|";
  const std::string obstacles =
      "0|CIRCLE|8|jps-obstacles|10|3|20|7|40|1|0|ARC|8|jps-obstacles|10|8|20|7|40|2|50|0|51|180|" +
      dxf_line("jps-obstacles", {6, 7}, {10, 7}) +
      "0|INSERT|8|jps-obstacles|2|pair|10|14|20|1|41|2|42|2|50|90|"
      "0|INSERT|8|jps-obstacles|2|desk|10|1|20|1|70|3|44|2|"
      "0|LWPOLYLINE|8|jps-obstacles|90|2|43|0.5|10|16|20|2|10|20|20|2|"
      "0|CIRCLE|67|1|8|jps-obstacles|10|22|20|5|40|1|";  // on paper, so it does not count
  const std::string blocks =
      dxf_block("desk", dxf_box("0", 0, 0, 1, 0.5)) +
      dxf_block("pair", "0|INSERT|8|0|2|desk|10|0|20|0|0|INSERT|8|0|2|desk|10|2|20|0|");
  const engine::Scene read = import_text(
      "plan.dxf", dxf_file(hall + dxf_box("walkablearea", 15, 7, 17, 8) + obstacles, blocks));
  EXPECT_NEAR(ground_of(read), 200 + pi * 25 / 2 - 2 - pi - pi * 4 / 2 - 2 * 2 - 3 * 0.5 - 2, 0.03);
  EXPECT_FALSE(is_ground(read, {13.5, 6}));
  EXPECT_TRUE(is_ground(read, {13.5, 4}));
}

TEST_F(ImportDxfTest, JoinsLooseLinesAcrossSmallGaps) {
  const auto sides = [](const char* layer) {
    return dxf_line(layer, {0, 0}, {4, 0}) + dxf_line(layer, {4.1, 0}, {10.02, 0}) +
           dxf_line(layer, {10, 0.05}, {10, 6}) + dxf_line(layer, {0, 6}, {9.97, 6}) +
           dxf_line(layer, {0, 6}, {9.97, 6}) + dxf_line(layer, {0, -0.1}, {0, 5.99});
  };
  EXPECT_NEAR(ground_of(import_text("plan.dxf", dxf_file(sides("jps-walkablearea")))), 60, 0.01);
  EXPECT_TRUE(said("the widest of 0.1 m"));
  EXPECT_NEAR(ground_of(import_text("plan.dxf", dxf_file(sides("0")))), 60, 0.15);
}

TEST_F(ImportDxfTest, KeepsADoorwaysWidthAndSuggestsAnExitInIt) {
  const engine::Scene read = import_text("plan.dxf",
                                         dxf_file("0|LWPOLYLINE|8|Mauer|90|6|10|5|20|0|10|10|20|0|"
                                                  "10|10|20|6|10|0|20|6|10|0|20|0|10|4|20|0|" +
                                                  dxf_line("Raster", {2, -5}, {2, 11})),
                                         {"--layer", "walls=mau*"});
  EXPECT_NEAR(ground_of(read), 60, 0.15);
  EXPECT_TRUE(said("Skipped 1 shape on the layer \"Raster\""));
  EXPECT_NE(read_file(made).find("POLYGON ((4 -0.3, 5 -0.3, 5 0.3, 4 0.3, 4 -0.3))"),
            std::string::npos);
  EXPECT_TRUE(empties());
  EXPECT_TRUE(refuses("plan.dxf", "Choose among \"Mauer\", \"Raster\"", {"--layer", "walls=x"}));
}

TEST_F(ImportDxfTest, FollowsJuPedSimsCrowdsAndJourneys) {
  const std::string entities =
      dxf_box("JPS-WalkableArea-1", 0, 0, 20, 10) + dxf_box("jps-exits", 0, 4, 1, 6) +
      dxf_box("jps-exits", 19, 4, 20, 6) + dxf_box("jps-distributions", 2, 2, 6, 8) +
      dxf_box("jps-obstacles-old", 8, 0, 9, 10) + dxf_box("exit signs", 9, 4, 10, 5) +
      "0|CIRCLE|8|jps-waypoints|10|10|20|8|40|1|"
      "0|MTEXT|8|jps-parameters|10|3|20|3|1|number=7\\Pradius=0.25\\Pv0=1,1|" +
      dxf_line("jps-journeys", {4, 5}, {10, 8}) + dxf_line("jps-journeys", {19.5, 5}, {10, 8});
  const engine::Scene read =
      import_text("plan.dxf", dxf_file(entities, "", 6, "0|LAYER|2|jps-obstacles-old|70|0|62|-7|"));
  EXPECT_NEAR(ground_of(read), 200, 1e-9);
  EXPECT_TRUE(said("hidden layer \"jps-obstacles-old\""));
  EXPECT_TRUE(said("ready to run, with 7 people"));
  ASSERT_EQ(read.exits.size(), 2);
  const engine::Crowd& crowd = read.crowds.at(0);
  EXPECT_EQ(crowd.radius.first, 0.25);
  EXPECT_EQ(crowd.speed.first, 1.1);
  EXPECT_EQ(crowd.via.size(), 1);
  EXPECT_TRUE(crowd.exits == std::vector{1});
}

TEST_F(ImportDxfTest, ReadsUnitsAndDoubtsAbsurdOnes) {
  const auto room = [](double side, int units) {
    return dxf_file(dxf_box("walkable", 0, 0, side, side), "", units);
  };
  EXPECT_NEAR(ground_of(import_text("feet.dxf", room(100, 2))), 30.48 * 30.48, 1e-6);
  EXPECT_EQ(last.errors, "");
  EXPECT_NEAR(ground_of(import_text("none.dxf", room(30000, 0))), 900, 1e-6);
  EXPECT_TRUE(said("warning: The drawing names no units"));
  EXPECT_NEAR(ground_of(import_text("tiny.dxf", room(30, 4))), 900, 1e-6);
  EXPECT_TRUE(said("would make it 0.03 m across"));
  EXPECT_TRUE(refuses_text("vast.dxf", room(30000, 6), "limit of 20 km. If the units are wrong"));
  EXPECT_NEAR(ground_of(import("vast.dxf", {"--scale", "mm"})), 900, 1e-6);
}

TEST_F(ImportDxfTest, TakesASplineThatHasOnlyFitPoints) {
  const std::string spline = "0|SPLINE|8|walkable|70|1|71|3|74|3|11|0|21|0|11|10|21|0|11|0|21|8|";
  EXPECT_NEAR(ground_of(import_text("plan.dxf", dxf_file(spline))), 40, 1e-9);
  EXPECT_TRUE(said("warning: Splines"));
}

TEST_F(ImportDxfTest, RefusesDamage) {
  EXPECT_TRUE(refuses_text("odd.dxf", dxf_file("0|SPLINE|5|2F|8|trees|71|3|10|0|20|0|"),
                           "the SPLINE 2F on layer \"trees\" cannot be read"));
  const std::string whole = dxf_file(dxf_box("walkable", 0, 0, 9, 9));
  EXPECT_TRUE(refuses_text("cut.dxf", whole.substr(0, whole.size() - 20), "cut short"));
  EXPECT_TRUE(
      refuses_text("bad.dxf", dxf_file("0|LINE|8|0|10|nan|"), "line 32: \"nan\" is no number"));
}

TEST_F(ImportDxfTest, RefusesBlocksThatExplode) {
  std::string blocks = dxf_block("b0", dxf_line("0", {0, 0}, {1, 0}));
  for (int depth = 1; depth <= 25; ++depth) {
    const std::string inner = fmt::format("0|INSERT|8|0|2|b{}|", depth - 1);
    blocks += dxf_block(fmt::format("b{}", depth), inner + inner);
  }
  blocks += dxf_block("loop", "0|INSERT|8|0|2|LOOP|");
  EXPECT_TRUE(refuses_text("a.dxf", dxf_file("0|INSERT|8|0|2|b25|", blocks), "5000000 vertices"));
  EXPECT_TRUE(refuses_text("b.dxf", dxf_file("0|INSERT|8|0|2|b0|70|30000|71|30000|", blocks),
                           "5000000 vertices"));
  EXPECT_TRUE(refuses_text("c.dxf", dxf_file("0|INSERT|8|0|2|loop|", blocks), "holds itself"));
}

TEST_F(ImportDxfTest, AHatchHasSeveralOutlinesAndIslandsInAnyOrder) {
  std::string hatch = "0|HATCH|8|obstacles|2|SOLID|70|1|91|4|";
  for (const auto& [low, high] : {std::pair(7, 13), {5, 15}, {9, 11}, {17, 19}}) {
    hatch += fmt::format(
        "92|2|72|0|73|1|93|4|10|{0}|20|{0}|10|{1}|20|{0}|10|{1}|20|{1}|10|{0}|20|{1}|97|0|", low,
        high);
  }
  EXPECT_NEAR(
      ground_of(import_text("plan.dxf", dxf_file(dxf_box("walkable", 0, 0, 30, 20) + hatch))),
      600 - (100 - 36 + 4) - 4, 1e-6);
}

TEST_F(ImportDxfTest, OpensADoorDrawnAmongTheWallsButKeepsACurvedWall) {
  const std::string walls = dxf_box("0", 0, 0, 20, 10) + dxf_line("0", {10, 0}, {10, 4}) +
                            dxf_line("0", {10, 5}, {10, 10}) +
                            "0|ARC|8|0|10|10|20|4|40|1|50|0|51|90|";
  import_text("plan.dxf", dxf_file(walls));
  EXPECT_FALSE(said("Opened"));
  for (const std::string& door : {dxf_line("0", {10, 4}, {11, 4}), dxf_box("0", 10, 4, 11, 4.04)}) {
    EXPECT_TRUE(is_ground(import_text("plan.dxf", dxf_file(walls + door)), {10.5, 4.02}));
    EXPECT_TRUE(said("in 1 part"));
  }
}

TEST_F(ImportDxfTest, KnowsWordsWithinALayersName) {
  std::string lines = dxf_box("AUSSENWÄNDE", 0, 0, 20, 10);
  for (const char* layer : {"InnerWalls", "Innentüren", "outdoor"}) {
    lines += dxf_line(layer, {5, 0}, {5, 5});
  }
  import_text("plan.dxf", dxf_file(lines));
  EXPECT_TRUE(said(R"(walls = "AUSSENWÄNDE", "InnerWalls"; ignore = "Innentüren".)"));
}

TEST_F(ImportDxfTest, ABlockOnAFrozenLayerIsHiddenWhole) {
  const std::string plan =
      dxf_file(dxf_box("walkable", 0, 0, 20, 10) + "0|INSERT|8|old|2|kiosk|10|1|20|1|",
               dxf_block("kiosk", dxf_box("obstacles", 0, 0, 2, 2)), 6, "0|LAYER|2|old|70|1|62|7|");
  EXPECT_NEAR(ground_of(import_text("plan.dxf", plan)), 200, 1e-6);
  EXPECT_TRUE(said("frozen layer"));
}

TEST_F(ImportDxfTest, DoubtsInchesGuessesCentimetresAndLocatesAStray) {
  import_text("plan.dxf", dxf_file(dxf_box("walkable", 0, 0, 20000, 9000), "", 1));
  EXPECT_TRUE(said("--scale mm"));
  EXPECT_NEAR(
      ground_of(import_text("plan.dxf", dxf_file(dxf_box("walkable", 0, 0, 3000, 1000), "", 0))),
      300, 1e-6);
  std::string lines = dxf_line("walls", {90000, 5}, {90002, 5});
  for (const double x : {0, 5, 10, 15}) lines += dxf_line("walls", {x, 0}, {x, 9});
  EXPECT_TRUE(refuses_text("stray.dxf", dxf_file(lines), "at (90001 5)"));
}

}  // namespace
}  // namespace footfall::test
