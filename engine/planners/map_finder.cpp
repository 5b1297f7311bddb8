#include "engine/planners/map_finder.hpp"

#include <algorithm>
#include <cmath>

#include "engine/planners/found_paths.hpp"
#include "engine/planners/letters.hpp"
#include "engine/planners/planner_options.hpp"

namespace footfall::engine::paths {

std::vector<Path> MapFinder::find(std::span<const PathQuery> queries, const PathAgent& agent,
                                  Explanation* explanation) {
  require_valid(agent);
  // A disc counts as the square round it, and stands at that square's middle cell.
  const int margin = static_cast<int>(std::ceil(std::max(agent.radius.value_or(0) - 0.5, 0.0)));
  const CellAgent square{agent.size.value_or(2 * margin + 1), terrains_named(agent.terrains)};
  const auto cell_of = [&](PathPoint point) {
    const bool is_on_map =
        point.x >= 0 && point.y >= 0 && point.x < kWidestMap && point.y < kWidestMap;
    return is_on_map ? Cell{static_cast<int>(point.x) - margin, static_cast<int>(point.y) - margin}
                     : Cell{kNone, kNone};
  };
  const auto point_of = [&](Cell cell) {
    return Point{cell.x + margin + 0.5, cell.y + margin + 0.5};
  };

  std::vector<CellQuery> ends;
  ends.reserve(queries.size());
  for (const PathQuery& query : queries)
    ends.push_back({cell_of(query.start), cell_of(query.goal)});
  std::vector<Cell> trace;
  std::vector<Path> paths;
  paths.reserve(queries.size());
  std::vector<Point> points;
  for (const CellPath& found :
       planner_.find(ends, square, explanation != nullptr ? &trace : nullptr)) {
    points.resize(found.corners.size());
    std::ranges::transform(found.corners, points.begin(), point_of);
    paths.push_back(path_along(points, found));
  }
  if (explanation != nullptr) {
    explain_search(trace, planner_.hierarchy_for(square), 1, point_of, *explanation);
  }
  return paths;
}

}  // namespace footfall::engine::paths
