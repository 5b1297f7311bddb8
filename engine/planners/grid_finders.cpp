// The path finders that plan on cells: a map's own, or ones laid over polygons.
#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "engine/planners/algorithms.hpp"
#include "engine/planners/grid/cell_map.hpp"
#include "engine/planners/grid/lattices.hpp"
#include "engine/planners/path_finder.hpp"
#include "engine/planners/planner_options.hpp"

namespace footfall::engine::paths {
namespace {

Path path_along(std::span<const Point> points, const CellPath& found) {
  Path path{false, 0, {}, found.expanded, found.micros};
  write_line(points, 0, path);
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

// Plans on a map's own cells.
class MapFinder final : public PathFinder {
 public:
  MapFinder(CellMap map, const GridSettings& settings, BackendPointer backend)
      : planner_(std::move(map), settings, std::move(backend)) {}

  std::vector<Path> find(std::span<const PathQuery> queries, const PathAgent& agent,
                         Explanation* explanation) override {
    require_valid(agent);
    // A disc counts as the square round it, and stands at that square's middle cell.
    const int margin = static_cast<int>(std::ceil(std::max(agent.radius.value_or(0) - 0.5, 0.0)));
    const CellAgent square{agent.size.value_or(2 * margin + 1), terrains_named(agent.terrains)};
    const auto cell_of = [&](PathPoint point) {
      const bool is_on_map =
          point.x >= 0 && point.y >= 0 && point.x < kWidestMap && point.y < kWidestMap;
      return is_on_map
                 ? Cell{static_cast<int>(point.x) - margin, static_cast<int>(point.y) - margin}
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

  void edit(std::span<const CellEdit> edits) override { planner_.edit(edits); }
  [[nodiscard]] const CellMap* map() const override { return &planner_.map(); }
  [[nodiscard]] bool moves_by_cells(const PathAgent& /*agent*/) const override {
    return !planner_.settings().smooths;
  }

 private:
  GridPlanner planner_;
};

// Plans on cells that it lays over polygons, afresh for each radius and set of terrains.
class PlanFinder : public PathFinder {
 public:
  PlanFinder(PlanGround ground, const PlannerOptions& options, BackendPointer backend)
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

  std::vector<Path> find(std::span<const PathQuery> queries, const PathAgent& agent,
                         Explanation* explanation) override {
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
        if (!smooths_) return;
        drop_needless_turns(points, [&](Point a, Point b) { return lattice.is_clear({a, b}); });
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

  void set_obstacles(const Area& obstacles) override {
    if (map() != nullptr) PathFinder::set_obstacles(obstacles);
    obstacles_ = obstacles;
    forget_grids();
  }

 protected:
  void forget_grids() { grids_.clear(); }

 private:
  struct AgentGrid {
    AgentGrid(PlanLattice laid, const GridSettings& settings, BackendPointer backend)
        : lattice(std::move(laid)),
          planner(CellMap(lattice.free()), settings, std::move(backend)) {}

    PlanLattice lattice;
    GridPlanner planner;
  };

  AgentGrid& grid_for(const PathAgent& agent) {
    require_valid(agent);
    // A point takes one cell.
    const std::pair key(agent.radius.value_or((agent.size.value_or(1) - 1) * cell_ / 2),
                        agent.terrains);
    if (const auto known = grids_.find(key); known != grids_.end()) return known->second;
    PlanLattice lattice(ground_.less(obstacles_, agent.terrains), ground_.extent,
                        settings_.tessellation, cell_, key.first);
    return grids_.try_emplace(key, std::move(lattice), settings_, backend_).first->second;
  }

  PlanGround ground_;
  Area obstacles_;
  GridSettings settings_;
  bool smooths_;
  double cell_;
  BackendPointer backend_;
  std::map<std::pair<double, std::vector<std::string>>, AgentGrid> grids_;
};

// Lays hexagons or triangles over the outline of a map's cells.
class RetiledMapFinder final : public PlanFinder {
 public:
  RetiledMapFinder(CellMap map, const PlannerOptions& options, BackendPointer backend)
      : PlanFinder({{{0, 0}, {1.0 * map.width(), 1.0 * map.height()}},
                    [this](auto terrains) {
                      return trace_outline(map_.cells_of(terrains_named(terrains)), 1);
                    },
                    nullptr},
                   options, std::move(backend)),
        map_(std::move(map)) {}

  void edit(std::span<const CellEdit> edits) override {
    for (const auto& [cell, terrain] : edits) map_.set_terrain(cell, terrain);
    forget_grids();
  }
  [[nodiscard]] const CellMap* map() const override { return &map_; }

 private:
  CellMap map_;
};

}  // namespace

std::unique_ptr<PathFinder> grid_finder_for(CellMap map, const PlannerOptions& options,
                                            BackendPointer backend) {
  const GridSettings settings = settings_from(options);
  if (settings.tessellation != Tessellation::kSquare)
    return std::make_unique<RetiledMapFinder>(std::move(map), options, std::move(backend));
  return std::make_unique<MapFinder>(std::move(map), settings, std::move(backend));
}

std::unique_ptr<PathFinder> grid_finder_for(PlanGround ground, const PlannerOptions& options,
                                            BackendPointer backend) {
  return std::make_unique<PlanFinder>(std::move(ground), options, std::move(backend));
}

}  // namespace footfall::engine::paths
