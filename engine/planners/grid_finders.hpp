#pragma once

#include <chrono>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "engine/planners/grid/plan_lattice.hpp"
#include "engine/planners/path_finder.hpp"

namespace footfall::engine::paths {

template <typename Work>
double micros_for(const Work& work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began)
      .count();
}

// Plans on a map's own cells.
class MapFinder final : public PathFinder {
 public:
  MapFinder(CellMap map, const GridSettings& settings, BackendPointer backend)
      : planner_(std::move(map), settings, std::move(backend)) {}

  std::vector<Path> find(std::span<const PathQuery> queries, const PathAgent& agent,
                         Explanation* explanation) override;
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
  PlanFinder(PlanGround ground, const PlannerOptions& options, BackendPointer backend);

  std::vector<Path> find(std::span<const PathQuery> queries, const PathAgent& agent,
                         Explanation* explanation) override;
  void set_obstacles(const Area& obstacles) override;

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

  AgentGrid& grid_for(const PathAgent& agent);

  PlanGround ground_;
  Area obstacles_;
  GridSettings settings_;
  bool smooths_;
  double cell_;
  BackendPointer backend_;
  std::map<std::pair<double, std::vector<std::string>>, AgentGrid> grids_;
};

}  // namespace footfall::engine::paths
