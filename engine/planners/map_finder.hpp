#pragma once

#include "engine/planners/path_finder.hpp"

namespace footfall::engine::paths {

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

}  // namespace footfall::engine::paths
