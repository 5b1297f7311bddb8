// The choice of a drawing's units.
#include "tests/importer/dxf.hpp"
#include "tests/importer/fixture.hpp"

namespace footfall::test {
namespace {

using ImportUnitsTest = ImportTest;

enum class DoorStyle { kGapInLine, kGapInThickWall, kSwing };

// A row of rooms, 110 m by 20 m, drawn in units of `unit` metres.
std::string row_of_rooms(double unit, DoorStyle style, double door = 0.9) {
  const auto line = [unit](const char* layer, engine::Point from, engine::Point to) {
    return dxf_line(layer, from * (1 / unit), to * (1 / unit));
  };
  std::string entities = dxf_box("walls", 0, 0, 110 / unit, 20 / unit);
  for (int room = 0; room < 11; ++room) {
    const double x = 10.0 * room;
    entities += line("walls", {x, 0}, {x, 8});
    if (style == DoorStyle::kGapInLine) {
      entities += line("walls", {x, 8}, {x + 2, 8}) + line("walls", {x + 2 + door, 8}, {x + 10, 8});
    } else if (style == DoorStyle::kGapInThickWall) {
      entities += dxf_box("walls", (x + door) / unit, 8 / unit, (x + 10) / unit, 8.2 / unit);
    } else {
      entities += line("doors", {x, 8}, {x, 8 + door}) +
                  fmt::format("0|ARC|8|doors|10|{}|20|{}|40|{}|50|0|51|90|", x / unit, 8 / unit,
                              door / unit);
    }
  }
  return entities;
}

double across(const engine::Scene& scene) {
  const engine::Box box = bounds(scene.floors.at(0).walkable);
  return box.high.x - box.low.x;
}

TEST_F(ImportUnitsTest, DoorsAndWallsShowTheScaleOfADrawingWithNoUnits) {
  for (const DoorStyle style :
       {DoorStyle::kGapInLine, DoorStyle::kGapInThickWall, DoorStyle::kSwing}) {
    for (const double unit : {0.001, 0.01, 0.0254, 0.3048, 1.0}) {
      EXPECT_NEAR(across(import_text("plan.dxf", dxf_file(row_of_rooms(unit, style), "", 0))), 110,
                  0.1)
          << last.errors;
      EXPECT_TRUE(said("110 m across, with doors of about 0.9 m"));
    }
  }
}

TEST_F(ImportUnitsTest, DoorsOverruleWrongUnits) {
  for (const auto& [unit, declared] :
       {std::pair(0.01, 4), {0.001, 1}, {0.001, 5}, {0.01, 6}, {0.0254, 4}, {1.0, 2}}) {
    const std::string plan = dxf_file(row_of_rooms(unit, DoorStyle::kGapInLine), "", declared);
    EXPECT_NEAR(across(import_text("plan.dxf", plan)), 110, 0.1) << last.errors;
    EXPECT_TRUE(said("instead, so it is 110 m across"));
  }
}

TEST_F(ImportUnitsTest, RightUnitsStandThoughTheOpeningsAreUnusual) {
  for (const auto& [unit, declared] : {std::pair(1.0, 6), {0.001, 4}, {0.01, 5}}) {
    for (const double door : {0.55, 3.0, 6.5}) {
      const std::string plan =
          dxf_file(row_of_rooms(unit, DoorStyle::kGapInLine, door), "", declared);
      EXPECT_NEAR(across(import_text("plan.dxf", plan)), 110, 0.1) << last.errors;
    }
  }
}

TEST_F(ImportUnitsTest, ReadsUnitsAndDoubtsAbsurdOnes) {
  const auto room = [](double side, int units) {
    return dxf_file(dxf_box("walkable", 0, 0, side, side), "", units);
  };
  EXPECT_NEAR(ground_of(import_text("feet.dxf", room(100, 2))), 30.48 * 30.48, 1e-6);
  EXPECT_EQ(last.errors, "");
  EXPECT_NEAR(ground_of(import_text("none.dxf", room(30000, 0))), 900, 1e-6);
  EXPECT_TRUE(said("warning: The drawing names no units"));
  EXPECT_NEAR(ground_of(import_text("tiny.dxf", room(30, 4))), 900, 1e-6);
  EXPECT_TRUE(said("would make it 0.03 m across"));
  EXPECT_NEAR(ground_of(import_text("vast.dxf", room(30000, 6))), 900, 1e-6);
  EXPECT_TRUE(said("It was taken in millimetres instead"));
  EXPECT_NEAR(ground_of(import("vast.dxf", {"--scale", "cm"})), 90000, 1e-6);
  EXPECT_TRUE(refuses("vast.dxf", "limit of 20 km. If the units are wrong", {"--scale", "m"}));
}

TEST_F(ImportUnitsTest, DoubtsInchesGuessesCentimetresAndLocatesAStray) {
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
