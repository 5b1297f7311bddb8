// Tests the tracing of a grid's outline.
#include "engine/geometry/grid.hpp"

#include <gtest/gtest.h>

#include <random>

#include "engine/geometry/area.hpp"
#include "engine/geometry/edge_index.hpp"
#include "engine/geometry/geos.hpp"

namespace footfall::engine {
namespace {

Grid random_grid(unsigned seed) {
  std::mt19937 random(seed);
  Grid grid{.width = 23, .height = 17, .open = {}};
  for (int i = 0; i < grid.width * grid.height; ++i) {
    grid.open.push_back(random() % 100 < 40 + seed ? 1 : 0);
  }
  return grid;
}

TEST(Grid, OutlineIsValidAndEqualsTheUnionOfTheCells) {
  for (unsigned seed = 0; seed < 50; seed += 2) {
    const Grid grid = random_grid(seed);
    std::vector<Area> cells;
    for (int y = 0; y < grid.height; ++y) {
      for (int x = 0; x < grid.width; ++x) {
        const Point low{x * 0.5, y * 0.5};
        if (!grid.is_open(x, y)) continue;
        cells.push_back({{{low, low + Point{0.5, 0}, low + Point{0.5, 0.5}, low + Point{0, 0.5}}}});
      }
    }
    const Area area = trace_outline(grid, 0.5);
    EXPECT_EQ(GEOSisValid_r(geos::context(), geos::make_multipolygon(area).get()), 1) << seed;
    EXPECT_TRUE(area == unite(cells)) << seed;
    const OutlineSize size = measure_outline(grid, 0.5);
    EXPECT_EQ(size.vertices, std::ssize(EdgeIndex(area).edges())) << seed;
    EXPECT_EQ(size.bounds.high, bounds(area).high) << seed;
  }
}

TEST(EdgeIndex, AgreesWithASearchOfEveryEdge) {
  const Area area = grow(trace_outline(random_grid(30), 1), -0.1);
  const EdgeIndex index(area);
  std::mt19937 random(1);
  std::uniform_real_distribution<double> coordinate(-2, 24);
  for (int i = 0; i < 1000; ++i) {
    const Point point{coordinate(random), coordinate(random)};
    ASSERT_EQ(index.encloses(point), contains(area, point));
    double least = 100;
    for_each_edge(area,
                  [&](const Segment& edge) { least = std::min(least, distance(edge, point)); });
    const auto found = index.nearest(point, 0.3);
    ASSERT_EQ(found ? length(*found - point) : -1, least <= 0.3 ? least : -1);
  }
}

}  // namespace
}  // namespace footfall::engine
