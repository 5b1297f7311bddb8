// Path finding in the user's coordinates, on a map, a plan or a scene. Errors are InputError.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/planners/grid/grid_planner.hpp"
#include "engine/planners/mesh/mesh_planner.hpp"
#include "engine/scene/scene.hpp"
#include "footfall/path.hpp"

namespace footfall::engine::paths {

// One level of a hierarchy, for drawing.
struct LevelOutline {
  Point origin;
  double side = 0;  // m, of a cluster
  int across = 0;
  int down = 0;
  std::vector<Point> transitions;
};

// How one query was answered.
struct Explanation {
  Path path;
  double cell = 0;  // m; 0 on a mesh
  std::vector<Point> expanded;
  std::vector<LevelOutline> levels;
  std::shared_ptr<const mesh::Sketch> sketch;  // null on cells
  std::vector<Segment> channel;                // the edges that the search chose
  std::vector<mesh::Disc> discs;               // along a corridor
};

// A floor of polygons.
struct PlanGround {
  Box extent;
  // Where an agent with these terrains may be. Throws InputError for an unknown terrain.
  std::function<Area(std::span<const std::string> terrains)> allowed;
  // The parts of its scene that planners need; null for a map.
  std::shared_ptr<const Scene> scene;
  int floor = 0;

  [[nodiscard]] Area less(const Area& obstacles, std::span<const std::string> terrains) const;
};

// Work is spread over the calling thread's TBB arena.
class PathFinder {
 public:
  PathFinder() = default;
  virtual ~PathFinder() = default;
  PathFinder(const PathFinder&) = delete;
  PathFinder& operator=(const PathFinder&) = delete;

  // `explanation` may be given for a single query. All of it but its path is filled in.
  virtual std::vector<Path> find(std::span<const PathQuery> queries, const PathAgent& agent,
                                 Explanation* explanation) = 0;

  virtual void edit(std::span<const CellEdit> edits);
  // Cuts obstacles out of a plan's ground, in place of those set before.
  virtual void set_obstacles(const Area& obstacles);

  // Null unless it was made from a map.
  [[nodiscard]] virtual const CellMap* map() const { return nullptr; }
  // Whether the agent's paths go from cell to cell of that map.
  [[nodiscard]] virtual bool moves_by_cells(const PathAgent& /*agent*/) const { return false; }

  Explanation explain(const PathQuery& query, const PathAgent& agent);

  std::vector<std::filesystem::path> inputs;  // of the scene that it was made from, if any
};

using BackendPointer = std::shared_ptr<kernels::Backend>;

std::unique_ptr<PathFinder> finder_for(const std::filesystem::path& file,
                                       const PlannerOptions& options, BackendPointer backend);
std::unique_ptr<PathFinder> finder_for(CellMap map, const PlannerOptions& options,
                                       BackendPointer backend);
std::unique_ptr<PathFinder> finder_for(const Scene& scene, const PlannerOptions& options,
                                       BackendPointer backend);

// These plan on cells, even if the options name a planner on a mesh.
std::unique_ptr<PathFinder> grid_finder_for(CellMap map, const PlannerOptions& options,
                                            BackendPointer backend);
std::unique_ptr<PathFinder> grid_finder_for(PlanGround ground, const PlannerOptions& options,
                                            BackendPointer backend);

// Only the planner "regions" answers the next three. They throw for any other.
void require_regions(const PathFinder& finder);
PathEstimate estimate_path(PathFinder& finder, const PathQuery& query, const PathAgent& agent);
// The ways between the borders of each drawn region, as the text of a CSV file.
std::string region_statistics(PathFinder& finder, const PathAgent& agent);

}  // namespace footfall::engine::paths
