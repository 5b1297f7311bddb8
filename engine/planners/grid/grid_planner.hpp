// The planner on a map of cells, and its settings.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/planners/grid/cell_search.hpp"
#include "engine/planners/grid/hierarchy.hpp"
#include "engine/planners/grid/lattices.hpp"
#include "engine/planners/grid/path_batch.hpp"

namespace footfall::engine::paths {

// Methods from kJps on, and smoothing, need squares.
struct GridSettings {
  Method method = Method::kJps;
  Tessellation tessellation = Tessellation::kSquare;
  bool smooths = false;
  std::optional<int> cluster;  // cells along a side
  std::optional<int> levels;
  bool is_low_quality = false;
  // kHaa has one graph for the agents up to this, and one for each larger size.
  int largest_size = 4;
};

struct CellEdit {
  Cell cell;
  unsigned terrain;
};

// Answers queries on a map by one method. What an agent needs is built when it is first asked for.
// Work is spread over the calling thread's TBB arena, and one thread may call at a time.
class GridPlanner {
 public:
  GridPlanner(CellMap map, const GridSettings& settings, std::shared_ptr<kernels::Backend> backend);
  ~GridPlanner();
  GridPlanner(const GridPlanner&) = delete;
  GridPlanner& operator=(const GridPlanner&) = delete;

  [[nodiscard]] const CellMap& map() const { return map_; }
  [[nodiscard]] const GridSettings& settings() const { return settings_; }

  // An end may lie anywhere. `trace`, for a single query, gets the cell of each expanded node.
  std::vector<CellPath> find(std::span<const CellQuery> queries, CellAgent agent,
                             std::vector<Cell>* trace = nullptr);

  // The cells must be on the map. Returns how many clusters were searched again.
  int edit(std::span<const CellEdit> edits);

  // Null for a method that has none.
  const Hierarchy* hierarchy_for(CellAgent agent);

 private:
  // The cells where one agent fits, and tables of them that are made when first needed.
  struct Room {
    BitGrid free;
    std::optional<Islands> islands;
    std::optional<BitGrid> columns;
    std::optional<BitGrid> convex;
  };
  struct Searchers;

  [[nodiscard]] CellAgent on_this_map(CellAgent agent) const;
  Room& room_for(CellAgent agent);
  Room& prepared_room_for(CellAgent agent);
  [[nodiscard]] HierarchyShape shape() const;

  CellMap map_;
  GridSettings settings_;
  std::map<CellAgent, Room> rooms_;
  std::map<CellAgent, Hierarchy> hierarchies_;
  std::unique_ptr<Searchers> searchers_;
  PathBatch batch_;
};

}  // namespace footfall::engine::paths
