#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/planners/grid/cell_search.hpp"
#include "engine/planners/grid/clusters.hpp"
#include "engine/planners/grid/hierarchy.hpp"

namespace footfall::engine::paths {

// Finds abstract paths, and leaves the hierarchy as it is. One thread may use it at a time.
class HierarchySearch {
 public:
  // Both ends must be free. Returns the segments to refine, or nothing.
  std::vector<kernels::PathSegment> find(const Hierarchy& hierarchy, const Member& member,
                                         CellQuery query, Effort& effort);

 private:
  // One end of a query, as it is joined to each level in turn.
  struct Climb {
    Cell cell;
    std::vector<GoalEntry> base_entries;
    std::vector<GoalEntry> entries;  // to the level that it has reached
    std::array<GraphSearch, kMostLevels> searches;
  };

  [[nodiscard]] std::optional<kernels::PathSegment> direct_way(CellQuery query, Effort& effort);
  void climb(Climb& end, Cell cell, int top, Effort& effort);
  int meet(int top, float most_cost, Effort& effort);
  void descend(const Climb& end, int level, int transition);
  void unfold(int level, int from, int cluster, int to);
  [[nodiscard]] std::vector<kernels::PathSegment> list_segments() const;

  const Hierarchy* hierarchy_ = nullptr;
  Member member_{};
  std::optional<ClusterScratch> scratch_;
  Climb start_{};
  Climb goal_{};
  std::vector<std::int32_t> route_;  // of the first level's transitions
};

}  // namespace footfall::engine::paths
