// Single path queries with an explanation, for the viewer's Path tab.

#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/planners/path_finder.hpp"
#include "engine/planners/planner_options.hpp"

namespace footfall::engine {

struct PathChoices {
  std::string planner = "astar";
  // Mesh planners ignore the next four, except that a grid of waypoints takes `cell` as its
  // spacing.
  paths::Tessellation grid = paths::Tessellation::kSquare;
  std::optional<double> cell;  // m
  bool smooths = false;
  bool is_low_quality = false;
  bool has_waypoint_grid = false;
  double radius = 0.2;                 // m
  std::set<std::string> barred_kinds;  // of terrain; those that the scene lacks are ignored

  // Nothing for a planner on a mesh.
  [[nodiscard]] std::optional<paths::Method> method() const;
  [[nodiscard]] bool lays_cells() const;

  friend bool operator==(const PathChoices&, const PathChoices&) = default;
};

struct PathQuestion {
  std::shared_ptr<const Scene> scene;
  int floor = 0;
  PathChoices choices;
  Point start;
  Point goal;

  friend bool operator==(const PathQuestion&, const PathQuestion&) = default;
};

struct PathAnswer : paths::Explanation {
  std::string failure;           // why there is no path, for the user to read
  std::string warning;           // of the planner
  double preparing_seconds = 0;  // spent on the grid or the mesh and its graph, whenever that was
};

// Answers one question after another, and keeps only the grid and the answer of the last. It reads
// nothing but the scene, so it may work beside a run. One thread at a time may use it.
class PathStudy {
 public:
  // Gives the same pointer while nothing that bears on the answer has changed.
  std::shared_ptr<const PathAnswer> answer(const PathQuestion& question);

 private:
  // All that a path depends on in a scene, which most events leave alone.
  struct Ground {
    Area open;
    std::vector<Area> barred;
    std::vector<Area> regions;

    friend bool operator==(const Ground&, const Ground&) = default;
  };

  static Ground ground_of(const PathQuestion& question);
  void prepare_finder();
  [[nodiscard]] PathAgent agent() const;
  [[nodiscard]] std::string fault_of_end(std::string_view name, Point end) const;
  [[nodiscard]] std::string why_not_found() const;
  PathAnswer search();

  PathQuestion asked_;
  Ground ground_;
  std::unique_ptr<paths::PathFinder> finder_;
  std::string warning_;
  double preparing_seconds_ = 0;
  std::shared_ptr<const PathAnswer> answer_;
};

}  // namespace footfall::engine
