// Tests reading and writing well-known text.
#include "engine/geometry/wkt.hpp"

#include <gmock/gmock.h>

#include "engine/geometry/area.hpp"

namespace footfall::engine {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Wkt, EverySpellingGivesTheSameArea) {
  const Area expected{{{{0, 0}, {4, 0}, {4, 3}, {0, 3}}}};
  for (const char* text : {
           "POLYGON ((0 0, 4 0, 4 3, 0 3, 0 0))",
           "polygon((4 3,4 0,0 0,0 3,4 3))",
           " Polygon Z ((0 0 1, 2 0 1, 2 0 1, +4e0 0 1,\r\n 4. 3 1, -0 3 1, 0 0 1))\n",
           "SRID=25832;MULTIPOLYGON (((0 0, 3 0, 3 3, 0 3, 0 0)), ((1 0, 4 0, 4 3, 1 3, 1 0)))",
           "GEOMETRYCOLLECTION (POLYGON EMPTY, MULTIPOLYGON (((0 0, 4 0, 4 3, 0 3, 0 0))))",
           "POLYGON ((0 0, 4 0, 4 3, 0 0))\nPOLYGON ((0 0, 0 3, 4 3, 0 0))",
       }) {
    EXPECT_EQ(read_area(text), expected) << text;
  }
  EXPECT_EQ(read_area("POLYGON ((0 0, 8 0, 8 6, 0 6, 0 0))", 0.5), expected);
}

TEST(Wkt, WritesWhatReadsBackExactly) {
  const Area area = grow(read_area("MULTIPOLYGON (((0 0, 4 0, 4 3, 0 0)), ((9 0, 19 0, 19 9, 9 0), "
                                   "(15 1, 18 1, 18 4, 15 1)))"),
                         0.1);
  EXPECT_EQ(read_area(to_wkt(area)), area);
  EXPECT_TRUE(read_area(to_wkt(Area())).empty());
}

TEST(Wkt, HolesMayOverlapEachOtherAndTheOutline) {
  EXPECT_EQ(
      square_metres(read_area("POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0), (0 1, 2 1, 2 3, 0 3, 0 1), "
                              "(1 2, 3 2, 3 4, 1 4, 1 2))")),
      81 - 7);
  EXPECT_EQ(square_metres(read_area("POLYGON ((0 0, 2 0, 1 2, 3 2, 2 0, 4 0, 4 4, 0 4, 0 0))")),
            14);
}

TEST(Wkt, HairlinesBetweenPartsAreClosed) {
  // The second part's corners are rounded off the slanted edge that they were drawn on.
  EXPECT_EQ(
      read_area("MULTIPOLYGON (((0 0, 9 0, 9 3, 0 0)), ((1 0.3334, 2 0.6667, 2 5, 1 5, 1 0.3334)))")
          .size(),
      1U);
  EXPECT_EQ(to_wkt(read_area("MULTIPOLYGON (((0 0, 1 0, 1 1, 0 1, 0 0)), ((1.0004 0, 2 0, 2 1, "
                             "1.0004 1, 1.0004 0)))")),
            "POLYGON ((0 0, 2 0, 2 1, 0 1, 0 0))");
}

TEST(Wkt, ThinWallsThatWereDrawnStay) {
  EXPECT_EQ(
      read_area(
          "MULTIPOLYGON (((0 0, 1 0, 1 1, 0 1, 0 0)), ((1.001 0, 2 0, 2 1, 1.001 1, 1.001 0)))")
          .size(),
      2U);
  const Area area = read_area(
      "MULTIPOLYGON (((0 0, 4 0, 4 4, 0 4, 0 0), (2 1, 2.0001 1, 2.0001 3, 2 3, 2 1)), "
      "((4 0, 5 0, 5 4, 4 4, 4 0)))");
  EXPECT_FALSE(contains(area, {2.00005, 2}));
}

TEST(Wkt, FaultsAreNamed) {
  std::string deep;
  for (int i = 0; i < 100'000; ++i) deep += "GEOMETRYCOLLECTION (";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "found the end of the text"},
      {"POLYGON ((0 0, 4 4, 4 0, 0 4, 0 0))", "self-intersection at (2 2)"},
      {"POLYGON ((0 0, 4 0, 4 3, 0 3))", "repeat its first point, 0 0"},
      {"POLYGON ((0 0, 4 0, 0 0))", "fewer than three corners"},
      {"POLYGON ((0 0, 4 0, 8 0, 0 0))", "encloses nothing"},
      {"POLYGON ((0 0, NaN 0, 4 3, 0 0))", "finite number but found \"NaN 0"},
      {"POLYGON ((0 0, 1e999 0, 4 3, 0 0))", "finite number"},
      {"POLYGON ((0 0, 1e300 0, 4 3, 0 0))", "past the limit"},
      {"POLYGON ((0 0, 4 0 4 3, 0 3, 0 0))", "put a comma between points"},
      {"POLYGON ((0 0, 4 0, 4 3, 0 0)", "expected ',' or ')'"},
      {"POLYGON ((0 0, 4 0, 4 3, 0 0)) and more", "\"and more\""},
      {"POLYGON ((0 0, 4 0, 4 3, 0 0), (7 7, 8 7, 8 8, 7 7))", "lies outside its polygon"},
      {"GEOMETRYCOLLECTION (LINESTRING (0 0, 1 1))", "found \"LINESTRING"},
      {deep, "limit of 32 deep"}};
  for (const auto& fault : cases) {
    EXPECT_THAT([&] { read_area(fault.first); }, ThrowsMessage<WktError>(HasSubstr(fault.second)));
  }
}

TEST(Wkt, ReadsOneLine) {
  EXPECT_EQ(read_polyline("LineString Z (1 2 0, 1 2 0, 3 4 0)"), (Polyline{{1, 2}, {3, 4}}));
  EXPECT_THROW(read_polyline("LINESTRING (1 2, 1 2)"), WktError);
  EXPECT_THROW(read_polyline("MULTILINESTRING ((0 0, 1 1), (2 2, 3 3))"), WktError);
  EXPECT_THROW(read_polyline("POLYGON ((0 0, 4 0, 4 3, 0 0))"), WktError);
}

}  // namespace
}  // namespace footfall::engine
