// The import command itself: WKT, replacing files, and refusing what it cannot read.
#include <sys/stat.h>

#include <array>

#include "tests/importer/fixture.hpp"

namespace footfall::test {
namespace {

using ImportCommandTest = ImportTest;

constexpr const char* kRoomWkt = "POLYGON ((0 0, 8 0, 8 5, 0 5, 0 0))";

TEST_F(ImportCommandTest, ReportsPartsThatNoBodyCanPassBetween) {
  // Two rooms joined by a slit of 0.3 m, and a third apart.
  const engine::Scene read = import_text(
      "plan.wkt",
      "POLYGON ((0 0, 8 0, 8 2, 9 2, 9 0, 12 0, 12 5, 9 5, 9 2.3, 8 2.3, 8 5, 0 5, 0 0))\n"
      "POLYGON ((20 0, 22 0, 22 2, 20 2, 20 0))");
  EXPECT_NEAR(ground_of(read), 40 + 15 + 0.3 + 4, 1e-9);
  EXPECT_TRUE(said("in 3 disconnected parts"));
  EXPECT_TRUE(said("part 3: 4.0 m2 round (21 1)"));
  EXPECT_TRUE(read_file(folder.path() / "new.preview.png").starts_with("\x89PNG"));
  EXPECT_TRUE(empties());
}

TEST_F(ImportCommandTest, RepairsWhatIsClearAndLocatesWhatIsNot) {
  EXPECT_TRUE(
      refuses_text("bow.wkt", "POLYGON ((0 0, 8 6, 8 0, 0 6, 0 0))", "self-intersection at (4 3)"));
  EXPECT_TRUE(refuses_text("comma.wkt", "POLYGON ((0 0, 8 0 8 5, 0 5, 0 0))", "put a comma"));
  EXPECT_NEAR(ground_of(import_text("spike.wkt", "POLYGON ((0 0, 8 0, 12 0, 8 0, 8 5, 0 5))")), 40,
              1e-9);
  EXPECT_TRUE(said("Repaired the geometry"));
  EXPECT_TRUE(said("open from (0 5) to (0 0)"));
}

TEST_F(ImportCommandTest, ReplacesItsOwnFilesButNoEditedOnes) {
  import_text("plan.wkt", kRoomWkt);
  EXPECT_NEAR(ground_of(import("plan.wkt", {"--scale", "2"})), 160, 1e-9);
  for (const std::string file : {"new.toml", "new.ground.wkt"}) {
    const std::string edited = read_file(folder.path() / file) + "\n";
    folder.write(file, edited);
    EXPECT_EQ(try_import("plan.wkt").status, 2);
    EXPECT_TRUE(said(file + " has been edited"));
    EXPECT_EQ(read_file(folder.path() / file), edited);
    EXPECT_NEAR(ground_of(import("plan.wkt", {"--force"})), 40, 1e-9);
  }
  EXPECT_TRUE(refuses("new.ground.wkt", "is an input", {"--force"}));
}

TEST_F(ImportCommandTest, DrawsTheSamePreviewEachTime) {
  import_text("plan.wkt", kRoomWkt);
  const std::string first = read_file(folder.path() / "new.preview.png");
  import("plan.wkt");
  EXPECT_EQ(read_file(folder.path() / "new.preview.png"), first);
}

TEST_F(ImportCommandTest, LeavesNothingWhenAFileCannotBeWritten) {
  folder.write("plan.wkt", kRoomWkt);
  const Ended ended = Program(folder.path(), {"import", "plan.wkt", "--out", "out/new.toml"},
                              {.largest_file = 2000})
                          .wait();
  EXPECT_EQ(ended.status, 1);
  EXPECT_TRUE(files_in_out().empty());
}

TEST_F(ImportCommandTest, NamesWhatItCannotReadWithARemedy) {
  const std::array<std::array<const char*, 3>, 7> cases{{
      {"model.rvt", "Revit", "own file, which cannot be imported. Export"},
      {"renamed.dxf", "AC1032", "DWG drawing"},
      {"plan.pdf", "%PDF-1.7", "save the page as PNG"},
      {"hotel.yaml", "levels:", "YAML"},
      {"empty.dxf", "", "the file is empty"},
      {"cut.wkt", "POLYGON ((0 0, 8 0, 8", "line 1: expected"},
      {"wide.wkt", "POLYGON ((0 0, 30000 0, 0 9, 0 0))", "limit of 20 km"},
  }};
  for (const auto& [file, contents, words] : cases)
    EXPECT_TRUE(refuses_text(file, contents, words));
}

TEST_F(ImportCommandTest, ReadsOnlyLocalRegularFilesWithinTheLimit) {
  EXPECT_TRUE(refuses("/vsizip/plans.zip/plan.shp", "only local files"));
  ASSERT_EQ(mkfifo((folder.path() / "pipe.dxf").c_str(), 0600), 0);
  EXPECT_TRUE(refuses("pipe.dxf", "a device or a pipe"));
  std::filesystem::resize_file(folder.write("huge.gpkg", ""), 300 << 20);
  EXPECT_TRUE(refuses("huge.gpkg", "limit of 256 MiB"));
}

}  // namespace
}  // namespace footfall::test
