// The doors, rooms, stairs and voids of a drawing, and the exits that are proposed for it.
#include "tests/importer/fixture.hpp"
#include "tests/importer/office.hpp"

namespace footfall::test {
namespace {

using ImportSymbolsTest = ImportTest;

TEST_F(ImportSymbolsTest, AnOfficeRunsAsWrittenAtAnyAngleAndInAnyUnit) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    const Draughtsman pen = Draughtsman::seeded(seed);
    const engine::Scene read = import_text("plan.dxf", pen.file(office_storey(pen, 0, seed)));
    EXPECT_TRUE(said("4 of 4 rooms have a way out\n"));
    EXPECT_TRUE(said("ready to run"));
    ASSERT_EQ(read.doors.size(), kOfficeRooms) << last.output;
    for (const engine::Door& door : read.doors) {
      EXPECT_NEAR(length(door.line.back() - door.line.front()), 0.9, 0.03) << seed;
    }
    ASSERT_EQ(read.rooms.size(), kOfficeRooms);
    EXPECT_EQ(read.rooms[2].zone.name, "0.03");
    EXPECT_EQ(read.rooms[2].people, std::ceil(read.rooms[2].walkable_area / 10));
    ASSERT_EQ(read.exits.size(), 1);
    EXPECT_TRUE(contains(read.exits[0].area, pen.placed({24.15, 7})));
    EXPECT_TRUE(said("a dog-leg stair at"));
    EXPECT_TRUE(said("1.20 m wide, with 22 treads over 5.6 m"));
  }
  EXPECT_TRUE(empties());
}

TEST_F(ImportSymbolsTest, TreadsAmongTheWallsAreNoSolidButShelvesAre) {
  const Draughtsman pen = Draughtsman::seeded(1);
  std::string plan = office_storey(pen, 0, 1, "A-WALL");
  for (int row = 0; row < 7; ++row) plan += pen.box("A-FURN", {6.0 + row, 10}, {6.4 + row, 13});
  const engine::Scene read = import_text("plan.dxf", pen.file(plan));
  EXPECT_TRUE(said("1 stair to confirm"));
  EXPECT_TRUE(said("in 1 part"));
  EXPECT_TRUE(is_ground(read, pen.placed({0.6, 8.4 + 3 * 0.28})));
  EXPECT_FALSE(is_ground(read, pen.placed({8.2, 11})));
}

TEST_F(ImportSymbolsTest, WithoutOutlinesTheWallsBoundTheRooms) {
  const Draughtsman pen = Draughtsman::seeded(4);
  const std::string plan =
      pen.file(office_storey(pen, 0, 4) + pen.text("A-ANNO-TEXT", {12, 11}, "%%uOpen office"));
  const engine::Scene read =
      import_text("plan.dxf", plan, {"--layer", "ignore=A-AREA", "--load", "5"});
  std::set<std::string> names;
  for (const engine::Room& room : read.rooms) names.insert(room.zone.name);
  EXPECT_EQ(names, (std::set<std::string>{"0.01", "0.02", "0.03", "0.04", "Open office"}));
  EXPECT_EQ(read.rooms.at(0).people, std::ceil(read.rooms.at(0).walkable_area / 5));
  EXPECT_TRUE(import("plan.dxf", {"--layer", "ignore=A-AREA"}).crowds.empty());
  EXPECT_TRUE(said("They hold nobody unless --load is given"));
}

TEST_F(ImportSymbolsTest, FoundationsAndOutlinesAreNoWallsAndAVoidIsAHole) {
  const Draughtsman pen;
  const std::string office = office_storey(pen, 0, 0);
  const double whole = ground_of(import_text("plan.dxf", pen.file(office)));
  const engine::Scene read =
      import_text("plan.dxf", pen.file(office + pen.box("S-FNDN-WALL", {0.2, 0.2}, {23.8, 13.8}) +
                                       pen.box("Site-Walls$0$S-FOOTING", {1, 1}, {23, 13}) +
                                       pen.box("A-FLOR-OTLN", {-0.3, -0.3}, {24.3, 14.3}) +
                                       pen.box("Slab", {-4, -4}, {28, 18}) +
                                       pen.box("A-FLOR-VOID", {10, 10}, {14, 12}) +
                                       pen.line("A-FLOR-VOID", {10, 10}, {14, 12})));
  EXPECT_NEAR(ground_of(read), whole - 8, 0.01);
  EXPECT_FALSE(is_ground(read, {12, 11.5}));
  EXPECT_EQ(read.exits.size(), 1);
  EXPECT_FALSE(said("Skipped"));
}

TEST_F(ImportSymbolsTest, AFloorsOutlineCountsWhereWallsAreFew) {
  const std::string deck = dxf_box("A-FLOR-OTLN", 0, 0, 30, 20) + dxf_box("A-WALL", 10, 10, 11, 11);
  EXPECT_NEAR(ground_of(import_text("plan.dxf", dxf_file(deck))), 599, 0.02);
}

TEST_F(ImportSymbolsTest, AWallThatIsDrawnThroughADoorIsCut) {
  const Draughtsman pen = Draughtsman::seeded(4);
  const std::string walls = pen.box("walls", {0, 0}, {12, 6}) + pen.box("walls", {6, 0}, {6.2, 6});
  const engine::Scene read =
      import_text("plan.dxf", pen.file(walls + pen.swing("doors", {6, 2}, {0, 1}, {-1, 0}) +
                                       pen.swing("doors", {2, 0}, {1, 0}, {0, 1}) +
                                       pen.swing("doors", {9, 3}, {1, 0}, {0, 1})));
  EXPECT_TRUE(said("in 1 part"));
  EXPECT_TRUE(said("1 inner door and 1 outer door"));
  EXPECT_TRUE(is_ground(read, pen.placed({6.1, 2.5})));
  EXPECT_TRUE(said("which hangs in no doorway"));
  EXPECT_TRUE(empties());
  import_text("plan.dxf", pen.file(walls + pen.swing("fittings", {6, 2}, {0, 1}, {-1, 0})));
  EXPECT_TRUE(said("in 2 parts"));
}

TEST_F(ImportSymbolsTest, ARoomWithNoWayOutIsNamedAndEmptied) {
  const Draughtsman pen;
  const std::string store =
      pen.box("A-WALL", {20, 11}, {23, 13}) + pen.box("A-AREA", {20, 11}, {23, 13}) +
      "0|ATTRIB|8|A-AREA-IDEN|10|21|20|12|40|0.2|1|Store|" + pen.box("A-AREA", {8, 13.9}, {9, 14}) +
      pen.box("A-AREA", {0, 0}, {24, 5.85});
  const engine::Scene read = import_text("plan.dxf", pen.file(office_storey(pen, 0, 0) + store));
  EXPECT_TRUE(said("4 of 6 rooms have a way out"));
  EXPECT_TRUE(said("The room Store at (21.5 12) has no way out, so it was left empty"));
  EXPECT_TRUE(said("has no space for a person"));
  EXPECT_TRUE(said("which runs round other rooms"));
  EXPECT_FALSE(said("disconnected"));
  EXPECT_EQ(read.crowds.size(), kOfficeRooms);
  EXPECT_TRUE(empties());
}

TEST_F(ImportSymbolsTest, TheHeaderNamesMoreThanIsPrinted) {
  std::string plan = dxf_box("walkable", 0, 0, 40, 10);
  for (int x = 1; x <= 30; ++x) plan += dxf_line("obstacles", {1.0 * x, 2}, {1.0 * x, 3});
  import_text("plan.dxf", dxf_file(plan));
  EXPECT_TRUE(said("There are 18 more such"));
  const std::string text = read_file(made);
  for (int x = 1; x <= 30; ++x) EXPECT_NE(text.find(fmt::format("({} 2)", x)), std::string::npos);
}

TEST_F(ImportSymbolsTest, NoExitIsProposedBehindADesk) {
  for (unsigned seed = 0; seed < 3; ++seed) {
    const Draughtsman pen = Draughtsman::seeded(seed * 4);
    // A counter stands before the south wall, a row of desks against the north one, and a store to
    // the west.
    for (const char* layer : {"furniture", "reception"}) {
      import_text(
          "plan.dxf",
          pen.file(pen.box("walls", {-4.2, -0.2}, {20.2, 8.2}) + pen.box("walls", {0, 0}, {20, 8}) +
                   pen.box("walls", {-4, 0}, {-0.2, 8}) + pen.box(layer, {1, 1.2}, {19, 1.9}) +
                   pen.box(layer, {1, 7.2}, {19, 8})));
      ASSERT_TRUE(empties());
      const engine::Scene edited = confirmed();
      ASSERT_EQ(edited.exits.size(), 1);
      const engine::Point exit = interior_point(edited.exits[0].area);
      EXPECT_LT(distance(engine::Segment{pen.placed({20, 2}), pen.placed({20, 7})}, exit), 0.6)
          << layer << seed;
    }
  }
}

}  // namespace
}  // namespace footfall::test
