// Lists each area's edges, and the areas near each cell of a grid over each surface.

#include "engine/output/report/area_finder.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "engine/geometry/area.hpp"
#include "engine/navigation/plan/tile_grid.hpp"

namespace footfall::report {
namespace {

using engine::Point;
using engine::to_vec2;

// Round a surface's areas, so that rounding leaves none of them outside its grid (m).
constexpr double kFinderMargin = 1;
constexpr double kFinderCellsPerArea = 9;
// Areas may overlap, and then each is listed in most cells.
constexpr int kLongestFinderSide = 128;

// Also gives the number of their cells.
std::pair<std::vector<kernels::FinderGrid>, int> finder_grids(std::span<const engine::Zone> areas,
                                                              std::span<const Point> origins) {
  std::vector<engine::Box> boxes(origins.size());
  std::vector<int> counts(origins.size());
  for (const engine::Zone& zone : areas) {
    const engine::Box own = bounds(zone.area).grown(kFinderMargin);
    boxes[zone.floor].add(own.low);
    boxes[zone.floor].add(own.high);
    ++counts[zone.floor];
  }
  std::vector<kernels::FinderGrid> grids(origins.size());
  int cells = 0;
  for (std::size_t surface = 0; surface < origins.size(); ++surface) {
    if (counts[surface] == 0) continue;
    const int side = std::min(static_cast<int>(std::sqrt(kFinderCellsPerArea * counts[surface])),
                              kLongestFinderSide);
    const Point size = boxes[surface].high - boxes[surface].low;
    grids[surface] = {to_vec2(boxes[surface].low - origins[surface]),
                      to_vec2({side / size.x, side / size.y}), side, cells};
    cells += side * side;
  }
  return {std::move(grids), cells};
}

}  // namespace

kernels::AreaFinder lay_out_areas(std::span<const engine::Zone> areas,
                                  std::span<const Point> origins, kernels::Arena& arena) {
  const auto [grids, cells] = finder_grids(areas, origins);
  std::vector<std::vector<std::int32_t>> by_cell(cells);
  std::vector<std::int32_t> first_edge{0};
  std::vector<kernels::Edge> edges;
  for (int area = 0; area < std::ssize(areas); ++area) {
    const kernels::FinderGrid& grid = grids[areas[area].floor];
    const auto local = [&](Point point) { return to_vec2(point - origins[areas[area].floor]); };
    const engine::Box box = bounds(areas[area].area);
    const kernels::Cell low = finder_cell(grid, local(box.low));
    const kernels::Cell high = finder_cell(grid, local(box.high));
    for (int y = low.y; y <= std::min(high.y, grid.side - 1); ++y) {
      for (int x = low.x; x <= std::min(high.x, grid.side - 1); ++x) {
        by_cell[grid.first_cell + y * grid.side + x].push_back(area);
      }
    }
    for_each_edge(areas[area].area, [&](const engine::Segment& edge) {
      edges.push_back({local(edge.a), local(edge.b)});
    });
    first_edge.push_back(static_cast<std::int32_t>(edges.size()));
  }
  std::vector<std::int32_t> first_nearby{0};
  std::vector<std::int32_t> nearby;
  for (const std::vector<std::int32_t>& own : by_cell) {
    nearby.insert(nearby.end(), own.begin(), own.end());
    first_nearby.push_back(static_cast<std::int32_t>(nearby.size()));
  }
  return {arena.copy_of(grids), arena.copy_of(first_nearby), arena.copy_of(nearby),
          arena.copy_of(first_edge), arena.copy_of(edges)};
}

}  // namespace footfall::report
