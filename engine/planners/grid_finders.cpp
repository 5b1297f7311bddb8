#include "engine/planners/grid_finders.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "engine/planners/grid/cell_map.hpp"
#include "engine/planners/planner_options.hpp"

namespace footfall::engine::paths {
namespace {

// With no points, it is not found.
Path path_along(std::span<const Point> points, const CellPath& found) {
  Path path{!points.empty(), 0, {}, found.expanded, found.micros};
  path.points.reserve(points.size());
  for (std::size_t index = 0; index < points.size(); ++index) {
    path.points.push_back({points[index].x, points[index].y});
    if (index > 0) path.length += length(points[index] - points[index - 1]);
  }
  return path;
}

// `point_of` gives the centre of a cell.
template <typename PointOf>
void explain_search(std::span<const Cell> trace, const Hierarchy* hierarchy, double cell,
                    PointOf point_of, Explanation& explanation) {
  explanation.cell = cell;
  for (const Cell expanded : trace) explanation.expanded.push_back(point_of(expanded));
  if (hierarchy == nullptr) return;
  for (const Level& level : hierarchy->levels()) {
    LevelOutline outline{point_of({0, 0}) - Point{cell, cell} * 0.5,
                         level.side * cell,
                         level.across,
                         level.down,
                         {}};
    for (const auto& [near, far] : level.cells) {
      outline.transitions.push_back((point_of(near) + point_of(far)) * 0.5);
    }
    explanation.levels.push_back(std::move(outline));
  }
}

// Coarser cells may shut an ordinary door (m).
constexpr double kCoarseCell = 0.25;

}  // namespace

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

PlanFinder::PlanFinder(PlanGround ground, const PlannerOptions& options, BackendPointer backend)
    : ground_(std::move(ground)),
      settings_(settings_from(options)),
      smooths_(options.smooth),
      cell_(options.cell.value_or(usual_cell(ground_.extent))),
      backend_(std::move(backend)) {
  settings_.largest_size = 1;
  if (!options.cell && cell_ > kCoarseCell && options.on_warning) {
    options.on_warning(
        fmt::format("the plan is large, so its cells are {:g} apart, and gaps may count as shut "
                    "unless they are "
                    "{:.2g} wider than the agent. Give a smaller cell to find those.",
                    cell_, 3 * cell_));
  }
}

void PlanFinder::set_obstacles(const Area& obstacles) {
  if (map() != nullptr) PathFinder::set_obstacles(obstacles);
  obstacles_ = obstacles;
  forget_grids();
}

PlanFinder::AgentGrid& PlanFinder::grid_for(const PathAgent& agent) {
  require_valid(agent);
  // A point takes one cell.
  const std::pair key(agent.radius.value_or((agent.size.value_or(1) - 1) * cell_ / 2),
                      agent.terrains);
  if (const auto known = grids_.find(key); known != grids_.end()) return known->second;
  PlanLattice lattice(ground_.less(obstacles_, agent.terrains), ground_.extent,
                      settings_.tessellation, cell_, key.first);
  return grids_.try_emplace(key, std::move(lattice), settings_, backend_).first->second;
}

std::vector<Path> PlanFinder::find(std::span<const PathQuery> queries, const PathAgent& agent,
                                   Explanation* explanation) {
  AgentGrid& grid = grid_for(agent);
  const PlanLattice& lattice = grid.lattice;
  const auto cell_of = [&](PathPoint point) {
    return lattice.cell_near({point.x, point.y}).value_or(Cell{kNone, kNone});
  };
  std::vector<CellQuery> ends(queries.size());
  std::vector<double> micros(queries.size());
  tbb::parallel_for(std::size_t{0}, queries.size(), [&](std::size_t index) {
    micros[index] = micros_for([&] {
      ends[index] = {cell_of(queries[index].start), cell_of(queries[index].goal)};
    });
  });

  std::vector<Cell> trace;
  const std::vector<CellPath> found =
      grid.planner.find(ends, {}, explanation != nullptr ? &trace : nullptr);
  std::vector<Path> paths(queries.size());
  tbb::parallel_for(std::size_t{0}, queries.size(), [&](std::size_t index) {
    std::vector<Point> points;
    micros[index] += micros_for([&] {
      if (found[index].corners.empty()) return;
      const auto add = [&](Point point) {
        if (points.empty() || point != points.back()) points.push_back(point);
      };
      add({queries[index].start.x, queries[index].start.y});
      for (const Cell cell : found[index].corners) add(lattice.point_of(cell));
      add({queries[index].goal.x, queries[index].goal.y});
      if (points.front() == points.back()) points.resize(1);
      if (smooths_) lattice.straighten(points);
    });
    paths[index] = path_along(points, found[index]);
    paths[index].micros += micros[index];
  });
  if (explanation != nullptr) {
    explain_search(
        trace, grid.planner.hierarchy_for({}), cell_,
        [&](Cell cell) { return lattice.point_of(cell); }, *explanation);
  }
  return paths;
}

}  // namespace footfall::engine::paths
