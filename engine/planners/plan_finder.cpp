#include "engine/planners/plan_finder.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include "engine/planners/found_paths.hpp"
#include "engine/planners/planner_options.hpp"

namespace footfall::engine::paths {
namespace {

// Coarser cells may shut an ordinary door (m).
constexpr double kCoarseCell = 0.25;

}  // namespace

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
