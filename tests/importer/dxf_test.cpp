// Importing DXF drawings.
#include <numbers>

#include "tests/importer/dxf.hpp"
#include "tests/importer/fixture.hpp"

namespace footfall::test {
namespace {

using ImportDxfTest = ImportTest;
using std::numbers::pi;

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

// Enough of them that they are united in halves, and cut out with no overlay.
TEST_F(ImportDxfTest, HundredsOfLooseLinesAndColumnsKeepTheirAreas) {
  constexpr int kCells = 16;
  std::string plan = dxf_box("walls", -3, -3, 200, 70);
  for (int row = 0; row <= kCells; ++row) {
    for (int cell = 0; cell < kCells; ++cell) {
      const double across = 4.0 * row;
      const double along = 4.0 * cell;
      plan += dxf_line("walls", {along + 0.02, across}, {along + 4, across}) +
              dxf_line("walls", {across, along + 0.02}, {across, along + 4}) +
              dxf_box("walls", 100 + along, across, 103 + along, across + 3) +
              dxf_box("columns", 101 + along, across + 1, 101.5 + along, across + 1.5);
    }
  }
  const engine::Scene read = import_text("plan.dxf", dxf_file(plan));
  constexpr double kPlaces = kCells * (kCells + 1);
  EXPECT_NEAR(ground_of(read),
              203 * 73 - kPlaces * (0.25 + 0.004 * (8 + 12)) - 0.002 * 2 * (203 + 73), 0.6);
  EXPECT_TRUE(said(fmt::format("in {} parts", 1 + kCells * kCells + kPlaces)));
  EXPECT_FALSE(is_ground(read, {133.2, 33.2}));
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

TEST_F(ImportDxfTest, AnArcOfOverHalfATurnHasItsAreaAtAnyAngle) {
  const double angle = 4 * std::atan(10);
  const double expected = 20 + 10.1 * 10.1 * (angle - std::sin(angle)) / 2;  // 340 m2
  for (const double turn : {0.0, 0.3, pi / 2, 2.5, pi, 4.0}) {
    const auto corner = [turn](double x, double y) {
      return fmt::format("10|{}|20|{}|", x * std::cos(turn) - y * std::sin(turn),
                         x * std::sin(turn) + y * std::cos(turn));
    };
    const std::string rotunda = "0|LWPOLYLINE|8|walkable|70|1|" + corner(-2, 0) + "42|10|" +
                                corner(2, 0) + corner(2, 5) + corner(-2, 5);
    EXPECT_NEAR(ground_of(import_text("plan.dxf", dxf_file(rotunda))), expected, 0.06) << turn;
  }
}

TEST_F(ImportDxfTest, ALargeCircleIsTrueToAMillimetreHoweverItIsScaled) {
  for (const std::string& plan : {dxf_file("0|CIRCLE|8|walkable|40|200|"),
                                  dxf_file("0|INSERT|8|walkable|2|dot|41|200000|42|-200000|",
                                           dxf_block("dot", "0|CIRCLE|8|0|40|1|"), 4)}) {
    double worst = 0;
    for_each_edge(import_text("plan.dxf", plan).floors.at(0).walkable,
                  [&](const engine::Segment& edge) {
                    worst = std::max(worst, std::abs(length(middle_of(edge)) - 200));
                  });
    EXPECT_LT(worst, 0.0012);
  }
}

TEST_F(ImportDxfTest, AClosedSplineCurvesThroughItsFitPoints) {
  // Through a square's corners at radius r, its Bezier handles are r / 2 long and it holds 3.05 r2.
  const std::string spline =
      "0|SPLINE|8|walkable|70|1|71|3|11|10|21|0|11|0|21|10|11|-10|21|0|11|0|21|-10|";
  EXPECT_NEAR(ground_of(import_text("plan.dxf", dxf_file(spline))), 305, 0.05);
}

TEST_F(ImportDxfTest, APolylinesWidthIsStretchedWithItsBlockAndMayChange) {
  const std::string plan = dxf_file(
      dxf_box("walkable", 0, 0, 20, 10) + "0|INSERT|8|obstacles|2|wall|10|1|20|1|41|5|42|2|" +
          "0|LWPOLYLINE|8|obstacles|10|1|20|6|40|1|41|1|10|5|20|6|40|0.5|41|0.5|10|9|20|6|",
      dxf_block("wall", "0|LWPOLYLINE|8|0|43|0.25|10|0|20|0|10|2|20|0|"));
  EXPECT_NEAR(ground_of(import_text("plan.dxf", plan)), 200 - 10 * 0.5 - 4 - 2, 0.001);
}

TEST_F(ImportDxfTest, ReadsMeshesFacesAndMultilines) {
  const auto vertex = [](int flags, int x, int y) {
    return fmt::format("0|VERTEX|70|{}|10|{}|20|{}|", flags, x, y);
  };
  const std::string faces = "0|POLYLINE|8|obstacles|70|64|" + vertex(192, 1, 1) +
                            vertex(192, 3, 1) + vertex(192, 1, 3) +
                            "0|VERTEX|70|128|71|1|72|-2|73|3|0|SEQEND|";
  const std::string grid = "0|POLYLINE|8|obstacles|70|16|71|2|72|2|" + vertex(64, 5, 1) +
                           vertex(64, 8, 1) + vertex(64, 5, 2) + vertex(64, 8, 2) + "0|SEQEND|";
  const std::string face = "0|3DFACE|8|obstacles|10|10|20|1|11|12|21|1|12|12|22|3|13|10|23|3|";
  const auto corner = [](int x) {  // of two lines 0.2 m apart
    return fmt::format("11|{}|21|6|12|1|22|0|13|0|23|1|74|2|41|0.1|41|0|74|2|41|-0.1|41|0|", x);
  };
  const std::string wall = "0|MLINE|8|obstacles|71|1|72|2|73|2|" + corner(2) + corner(12);
  const engine::Scene read = import_text(
      "plan.dxf", dxf_file(dxf_box("walkable", 0, 0, 20, 10) + faces + grid + face + wall));
  EXPECT_NEAR(ground_of(read), 200 - 2 - 3 - 4 - 10 * 0.2, 0.001);
}

TEST_F(ImportDxfTest, FindsABlockInAnyLetterCase) {
  for (const auto& [name, called] : {std::pair("Desk", "DESK"), {"Стол", R"(\U+0441ТОЛ)"}}) {
    const std::string plan = dxf_file(
        dxf_box("walkable", 0, 0, 20, 10) + fmt::format("0|INSERT|8|obstacles|2|{}|", called),
        dxf_block(name, dxf_box("0", 4, 2, 10, 6)));
    EXPECT_NEAR(ground_of(import_text("plan.dxf", plan)), 176, 1e-6);
  }
}

TEST_F(ImportDxfTest, AClipCutsAnObstacleButDrawsNoWall) {
  const std::string unit_matrix = "40|1|40|0|40|0|40|0|40|0|40|1|40|0|40|0|40|0|40|0|40|1|40|0|";
  std::string objects =
      "0|SECTION|2|OBJECTS|0|DICTIONARY|5|A1|3|ACAD_FILTER|360|A2|0|DICTIONARY|5|A2|3|SPATIAL|360|"
      "A3|0|SPATIAL_FILTER|5|A3|70|2|10|0|20|0|10|7|20|9|71|1|" +
      unit_matrix + unit_matrix + "0|ENDSEC|";
  std::ranges::replace(objects, '|', '\n');
  const std::string plan =
      objects + dxf_file(dxf_box("walkable", 0, 0, 20, 10) + "0|INSERT|360|A1|8|kiosk|2|b|",
                         dxf_block("b", dxf_box("0", 4, 2, 10, 6) + dxf_box("0", 12, 2, 14, 6)));
  EXPECT_NEAR(ground_of(import_text("plan.dxf", plan, {"--layer", "obstacles=kiosk"})), 188, 1e-6);
  EXPECT_NEAR(ground_of(import("plan.dxf", {"--layer", "walls=kiosk"})), 200 - 10 * 0.004, 0.001);
  EXPECT_TRUE(said("in 1 part"));
}

TEST_F(ImportDxfTest, DecodesNamesAsTheFileDeclares) {
  const auto plan = [](const char* version, const char* page, const char* layer) {
    std::string text = dxf_file(dxf_box("walkable", 0, 0, 20, 10) + dxf_box(layer, 4, 2, 10, 6));
    return text.insert(text.find("9\n"),
                       fmt::format("9\n$ACADVER\n1\n{}\n9\n$DWGCODEPAGE\n3\n{}\n", version, page));
  };
  for (const auto& [text, name] :
       {std::pair(plan("AC1015", "ANSI_1251", "\xD1\xF2\xE5\xED\xFB"), "СТЕНЫ"),
        {plan("AC1009", "dos850", "S\x84ule"), "Säule"},
        {plan("AC1018", "ANSI_932", "\x95\xC7"), "壁"},
        {plan("AC1021", "ANSI_1251", "Стены"), "Стены"},
        {"\xEF\xBB\xBF" + plan("AC1015", "ANSI_1252", "Säule"), "Säule"},
        {plan("AC1015", "ANSI_1252", R"(\U+015Aciany)"), "ściany"},
        {plan("AC1015", "ANSI_1252", R"(\M+195C7)"), "壁"}}) {
    const Arguments layer{"--layer", fmt::format("obstacles={}", name)};
    EXPECT_NEAR(ground_of(import_text("plan.dxf", text, layer)), 176, 1e-6) << name;
  }
  EXPECT_TRUE(refuses_text("plan.dxf", plan("AC1015", "ANSI_1252", "\x81"),
                           "line 62 cannot be read in the code page"));
}

TEST_F(ImportDxfTest, ReadsACrowdsFormattedText) {
  import_text("plan.dxf",
              dxf_file(dxf_box("walkable", 0, 0, 50, 50) + dxf_box("crowds", 0, 0, 50, 50) +
                       dxf_box("exits", 0, 0, 1, 1) +
                       R"(0|MTEXT|8|crowds|10|3|20|3|3|{\fArial;\C1;num|1|ber=1,200}\P\Lv0=1|)"));
  EXPECT_NE(read_file(made).find("count = 1200\nspeed = 1\n"), std::string::npos);
}

TEST_F(ImportDxfTest, TheFuzzersSeedsAreReadOrRefusedAsTheirNamesSay) {
  for (const auto& seed :
       std::filesystem::directory_iterator(source_path("tests/importer/seeds"))) {
    const bool is_refused = seed.path().filename().string().starts_with("refused-");
    EXPECT_EQ(try_import(seed.path()).status, is_refused ? 2 : 0) << seed << last.errors;
  }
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

}  // namespace
}  // namespace footfall::test
