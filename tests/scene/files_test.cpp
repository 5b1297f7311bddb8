// Tests the files that a scene names: floors and positions.
#include "tests/support/files.hpp"

#include "engine/base/text_file.hpp"
#include "engine/geometry/area.hpp"
#include "engine/scene/reading/positions_file.hpp"
#include "tests/scene/hall.hpp"

namespace footfall::test {
namespace {

using namespace engine;
using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(FloorFile, ReadsWktAndMapsAtAScale) {
  TemporaryFolder folder;
  folder.write("PLAN.WKT", "\uFEFFpolygon ((0 0, 0 20,\r\n40 20, 40 0, 0 0))\r\n");
  folder.write("level.map", "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.GT\r\nS@W");
  const auto read = [&](const std::string& file, const std::string& scale) {
    return read_hall("", {"floor.ground.file=" + file, "floor.ground.scale=" + scale},
                     folder.path())
        .floors[0]
        .walkable;
  };
  EXPECT_EQ(read("PLAN.WKT", "0.5"), read_hall("").floors[0].walkable);
  EXPECT_EQ(read("level.map", "2"), (Area{{{{0, 0}, {4, 0}, {4, 2}, {2, 2}, {2, 4}, {0, 4}}}}));
}

TEST(FloorFile, FaultsNameTheFileAndItsLine) {
  TemporaryFolder folder;
  folder.write("broken.wkt", "POLYGON ((0 0,\n4 0,\n4 ?, 0 0))");
  folder.write("binary.wkt", "abc\0\0\0"s);
  folder.write("plan.dxf", "0\nSECTION");
  folder.write("ragged.map", "type octile\nheight 2\nwidth 3\nmap\n...\n..\n");
  folder.write("letter.map", "type octile\nheight 1\nwidth 3\nmap\n.x.\n");
  folder.write("boast.map", "type octile\nheight 2000000000\nwidth 2000000000\nmap\n");
  std::filesystem::resize_file(folder.write("huge.wkt", ""), (256U << 20U) + 1);
  for (const Fault& fault : Faults{{"broken.wkt", "broken.wkt:3: expected a finite number"},
                                   {"Broken.wkt", "did you mean \"broken.wkt\"?"},
                                   {"binary.wkt", "not UTF-8 text"},
                                   {"plan.dxf", "not supported"},
                                   {"ragged.map", "ragged.map:6: the row has 2 cells"},
                                   {"letter.map", "letter.map:5: unknown cell in column 2"},
                                   {"boast.map", "ends after 0 rows"},
                                   {"huge.wkt", "limit of 256 MiB"},
                                   {".", "is a folder"},
                                   {"/dev/null", "is a device"}}) {
    EXPECT_THAT(hall_refusal("", {"floor.ground.file=" + fault.input}, folder.path()),
                HasSubstr(fault.message));
  }
}

std::vector<double> figures_of(const std::string& csv) {
  std::vector<std::string> warnings;
  std::vector<double> figures;
  for (const GivenPosition& row : parse_positions(decode_text(csv, "a.csv"), "a.csv", warnings)) {
    figures.insert(figures.end(), {row.point.x, row.point.y, row.appear_time});
  }
  return figures;
}

TEST(Positions, EveryLayoutGivesTheCleanResult) {
  for (const char* csv : {
           "x,y\n1.5,-2\n1234.25,4.125\n",
           "\uFEFFX;Y\r\n1,5;-2\r\n;\r\n\r\n1.234,25;4,125",
           "sep=;\nStarts, by x and y;;\n\nx (m);y [m];\n1,5;\u22122;\n1 234,25;4,125;\n",
           "x_m\ty_m\n1,5\t-2\n1234,25\t4,125\n",
           "\"x\",\"y\"\n\"1,5\",\"-2\"\n\"1234,25\",\"4,125\"\n",
           "note, Y , pos_x, x_goal\n\"a, \"\"b\"\"\nc\", -2, 1.5, 9\n#7, 4.125, \"1,234.25\"\n",
           "x (cm),y (mm),t\n150,-2000,\nx (cm),y (mm),t\n123425,4125,0\n",
           "# x y\n1.5e0   -2\n# a remark\n  1234.25 4.125\n",
           "Starts\n1.5, -2\n1234.25, 4.125\n",
           "1,5;-2\n1234,25;4,125\n",
       }) {
    EXPECT_THAT(figures_of(csv), ElementsAre(1.5, -2, 0, 1234.25, 4.125, 0)) << csv;
  }
  EXPECT_THAT(figures_of("t (min),y,x\n2,3,4"), ElementsAre(4, 3, 120));
  EXPECT_THAT(figures_of("4,3,2"), ElementsAre(4, 3, 2));
}

TEST(Positions, FaultsAndAmbiguitiesAreRefused) {
  for (const Fault& fault : Faults{{"", "the file is empty"},
                                   {"x,y\n1,2\n\n3,nan", "a.csv:4: y = \"nan\""},
                                   {"x,y\n1,2\n3", "a.csv:3: y is missing"},
                                   {"x,y\n#N/A,2", "a.csv:2: x = \"#N/A\""},
                                   {"x,y\n1,5,2,5", "has 4 columns where 2"},
                                   {"x,y,t\n1,2,-3", "t = -3 is out of range"},
                                   {"x;y\n1,5;2\n1.234;2", "a.csv:3: \"1.234\" is ambiguous"},
                                   {"x,y\n\"1,234\",2", "ambiguous"},
                                   {"x,y,X\n1,2,3", "could be the column x"},
                                   {"x_in,y_in\n1,2", "unit"},
                                   {"lat,lon\n1,2", "a.csv:1: \"lat,lon\" is neither a header"},
                                   {"1,oops\n1,2", "a.csv:1: "},
                                   {"1,5,2,5", "no header"},
                                   {"1,5,5\n2,7,7\n3,4,4", "x or an id"}}) {
    EXPECT_THAT(refusal([&] { figures_of(fault.input); }), HasSubstr(fault.message));
  }
}

TEST(Positions, AreMovedOffWallsButNotFromAfar) {
  TemporaryFolder folder;
  folder.write("near.csv", "x,y\n0.01,5\n0,5\n20.03,10.03\n");
  const Scene scene = read_hall("", {"crowd.staff.positions=near.csv"}, folder.path());
  const auto& rows = std::get<GivenPositions>(scene.crowds[0].start).rows;
  EXPECT_EQ(rows.at(0).point, (Point{0.01, 5}));
  EXPECT_EQ(rows.at(1).point, (Point{0.005, 5}));
  EXPECT_TRUE(contains(grow(scene.floors[0].walkable, -0.001), rows.at(2).point));
  EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("near.csv:3: this position and 1 more")));

  folder.write("far.csv", "x,y\n1,1\n-0.2,5\n");
  EXPECT_THAT(hall_refusal("", {"crowd.staff.positions=far.csv"}, folder.path()),
              HasSubstr("far.csv:3: the position (-0.2, 5) lies off"));
}

}  // namespace
}  // namespace footfall::test
