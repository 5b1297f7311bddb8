// Tests measures and set operations on areas.
#include "engine/geometry/area.hpp"

#include <gtest/gtest.h>

#include <array>
#include <future>
#include <numbers>

#include "engine/geometry/wkt.hpp"

namespace footfall::engine {
namespace {

Area courtyard() {
  return read_area("POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0), (4 4, 6 4, 6 6, 4 6, 4 4))");
}

TEST(Area, MeasuresLeaveOutHoles) {
  EXPECT_EQ(square_metres(courtyard()), 96);
  EXPECT_EQ(bounds(courtyard()).high, (Point{10, 10}));
}

TEST(Area, KeepsMillimetresAtSurveyCoordinates) {
  const Area area = read_area(
      "POLYGON ((395000 5268000, 395000.001 5268000, 395000.001 5268001, 395000 5268001, "
      "395000 5268000))");
  EXPECT_NEAR(square_metres(area), 0.001, 1e-9);
}

TEST(Area, ContainsItsOutlineButNotItsHoles) {
  const Area area = courtyard();
  for (const Point point : {Point{1, 4}, {0, 0}, {10, 5}, {5, 10}, {4, 5}, {5, 6}}) {
    EXPECT_TRUE(contains(area, point)) << point.x << ' ' << point.y;
  }
  for (const Point point : {Point{5, 5}, {-1, 4}, {11, 10}, {-1, 0}}) {
    EXPECT_FALSE(contains(area, point)) << point.x << ' ' << point.y;
  }
  EXPECT_TRUE(contains(area, interior_point(area)));
}

TEST(Area, TheSameGroundHasOneForm) {
  const std::array halves{
      read_area("POLYGON ((0 0, 0 10, 5 10, 5 6, 4 6, 4 4, 5 4, 5 0, 0 0))"),
      read_area("POLYGON ((10 10, 5 10, 5 6, 6 6, 6 4, 5 4, 5 0, 10 0, 10 10))")};
  EXPECT_EQ(to_wkt(unite(halves)),
            "POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0), (4 4, 4 6, 6 6, 6 4, 4 4))");
  EXPECT_EQ(unite(halves), courtyard());
}

TEST(Area, OperationsKeepOnlyPolygons) {
  const Area beside = read_area("POLYGON ((10 0, 12 0, 12 2, 10 2, 10 0))");
  EXPECT_TRUE(intersect(courtyard(), beside).empty());
  EXPECT_EQ(subtract(courtyard(), beside), courtyard());
  EXPECT_TRUE(subtract(beside, beside).empty());
}

TEST(Area, OperationsAcceptEmptyAreas) {
  EXPECT_TRUE(unite({}).empty());
  EXPECT_TRUE(intersect({}, courtyard()).empty());
  EXPECT_TRUE(subtract({}, courtyard()).empty());
  EXPECT_EQ(subtract(courtyard(), {}), courtyard());
  EXPECT_TRUE(clip({}, bounds(courtyard())).empty());
  EXPECT_TRUE(clip(courtyard(), Box{}).empty());
  EXPECT_TRUE(grow({}, 1).empty());
}

TEST(Area, ClipsToABox) {
  EXPECT_EQ(clip(courtyard(), {{-5, 4.5}, {50, 5.5}}).size(), 2U);
  EXPECT_EQ(square_metres(clip(courtyard(), {{-5, 4.5}, {50, 5.5}})), 8);
  EXPECT_EQ(square_metres(clip(courtyard(), {{1, 1}, {2, 3}})), 2);
  EXPECT_TRUE(clip(courtyard(), {{4, 4}, {6, 6}}).empty());
}

TEST(Area, GrowsWithRoundCornersAndShrinks) {
  const Area square = read_area("POLYGON ((0 0, 2 0, 2 2, 0 2, 0 0))");
  const Area grown = grow(square, 1);
  EXPECT_EQ(grown[0][0].size(), 4U * 9);
  EXPECT_NEAR(square_metres(grown), 12 + std::numbers::pi, 0.03);
  EXPECT_EQ(square_metres(grow(square, -0.5)), 1);
  EXPECT_TRUE(grow(square, -1.5).empty());
}

TEST(Area, WorksFromSeveralThreads) {
  const Area area = courtyard();
  const auto work = [&] { return subtract(area, grow(area, -0.3)); };
  std::array<std::future<Area>, 4> results;
  for (auto& result : results) result = std::async(std::launch::async, work);
  for (auto& result : results) EXPECT_EQ(result.get(), work());
}

}  // namespace
}  // namespace footfall::engine
