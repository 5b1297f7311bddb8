// Finds paths, singly or for a file of queries.

#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "footfall/run.hpp"

// Paths on a map of cells or on a plan of polygons. Everything throws InputError for a fault in the
// files, the options or the agent. Callbacks are optional, and are called on the calling thread.
namespace footfall {

/// On a map, cell (x, y) holds the points up to (x + 1, y + 1), and y is the row.
struct PathPoint {
  double x = 0;
  double y = 0;
};

struct PathQuery {
  PathPoint start;
  PathPoint goal;
};

/// With neither a size nor a radius, it is a point; for a planner on a map's cells it takes one.
struct PathAgent {
  /// The side of a square, in cells. On a map, its position is its cell of the least x and y.
  std::optional<int> size;
  std::optional<double> radius;
  /// The kinds it may enter. A map has "ground", "swamp", "trees" and "water", and the default is
  /// the first two. A scene has "ground" and its own kinds, and the default is all.
  std::vector<std::string> terrains;
};

struct Path {
  bool found = false;
  double length = 0;              ///< In cells on a map, and in m on a plan.
  std::vector<PathPoint> points;  ///< Its ends, and where it turns.
  std::int64_t expanded = 0;      ///< Nodes, by the searches before refinement.
  double micros = 0;              ///< Microseconds of one thread, with its share of refinement.
};

/// A path's length as estimated from the statistics of the regions on the way, without finding it.
struct PathEstimate {
  bool found = false;  ///< Exactly when there is a path.
  double length = 0;
  double deviation = 0;
};

struct PlannerOptions {
  /// "auto"; on cells "bfs", "dijkstra", "greedy", "astar", "jps", "hpa" or "haa"; on a mesh
  /// "navmesh", "tra", "hna", "regions", "waypoints", "visibility" or "corridor".
  std::string planner = "auto";
  /// Pulls each path on cells taut, so that it runs at any angle, as those on a mesh do.
  bool smooth = false;
  /// "square", or for the four searches from "bfs" to "astar", "hex" or "triangle".
  std::string grid = "square";
  /// The distance between the centres of the cells that are laid over a plan.
  std::optional<double> cell;
  /// Of a scene; the first by default.
  std::optional<std::string> floor;
  /// For "hpa" and "haa": the side of a cluster in cells, and the number of levels.
  std::optional<int> cluster;
  std::optional<int> levels;
  /// For "haa": "high", the default, or "low" for a smaller graph and longer paths.
  std::optional<std::string> quality;
  /// Where paths are refined and smoothed. It never changes them. kAuto takes the CPU.
  Backend backend = Backend::kAuto;
  /// One per core by default. It never changes the paths.
  std::optional<int> threads;
  std::function<void(std::string_view)> on_warning;
  /// Where "waypoints" has its nodes: "mesh", the default; "grid", `cell` apart; or the name of a
  /// CSV file of x and y.
  std::optional<std::string> waypoints;
  /// In place of the file's contents. The file then need not exist, but its extension still counts.
  std::optional<std::string> text{};
  /// For a scene, as in SceneOptions.
  std::vector<std::string> overrides{};
};

struct CellChange {
  int x = 0;
  int y = 0;
  char letter = '@';  ///< As in a .map file.
};

/// Builds what an agent needs at its first query, and keeps it. One thread may use it at a time.
class Planner {
 public:
  /// From a Moving AI .map, WKT in a .wkt, or a scene.
  explicit Planner(const std::filesystem::path& file, const PlannerOptions& options = {});
  /// From the letters of a .map file, row after row with nothing between them.
  Planner(int width, int height, std::string_view letters, const PlannerOptions& options = {});
  ~Planner();
  Planner(Planner&& other) noexcept;
  Planner& operator=(Planner&& other) noexcept;

  /// An end that is blocked, off the map or cut off from the other gives a path that is not found.
  Path find(const PathQuery& query, const PathAgent& agent = {});
  /// The same paths, found in parallel and refined as one batch.
  std::vector<Path> find_all(std::span<const PathQuery> queries, const PathAgent& agent = {});

  /// For the planner "regions" only.
  PathEstimate estimate(const PathQuery& query, const PathAgent& agent = {});

  /// For a map. Repairs what lies near the cells; later paths are those of a new planner.
  void change_cells(std::span<const CellChange> changes);

  /// For a plan or a scene. Blocks a polygon, and returns a number by which to remove it again.
  /// Later paths are those of a new planner.
  int add_obstacle(std::span<const PathPoint> corners);
  void remove_obstacle(int obstacle);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

struct PathFileOptions {
  PlannerOptions planner;
  /// What it gives replaces what the rows of the queries say of their agents.
  PathAgent agent;
  /// A Moving AI .scen, an HAA* .scenario, or a CSV file of sx,sy,gx,gy. Required, as is `out`.
  std::filesystem::path queries;
  std::filesystem::path out;
  /// Adds a column with each path as WKT.
  bool paths = false;
  /// Called once the input is accepted, before anything is written, and then every so often.
  std::function<void(std::int64_t answered, std::int64_t queries)> on_progress;
  /// Asked as often. Returning true ends the work, with the rows that are done.
  std::function<bool()> cancelled;
  /// Adds the columns of `Planner::estimate`.
  bool estimates = false;
  /// For the planner "regions": a CSV file for the statistics of a scene's regions, if not empty.
  std::filesystem::path statistics;
};

struct PathFileReport {
  std::string planner;
  std::int64_t queries = 0;
  std::int64_t answered = 0;
  std::int64_t found = 0;
  double mean_micros = 0;
};

/// Answers a file of queries with a CSV file, which replaces an earlier one only once it is ready.
/// Throws another std::exception than InputError for a failure such as a full disk.
PathFileReport find_paths(const std::filesystem::path& map, const PathFileOptions& options);

}  // namespace footfall
