// The path planners that crowds name.
#pragma once

#include <map>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "engine/planners/path_finder.hpp"

namespace footfall::engine {

// A planner's answer. It has no line if there is none.
struct FoundPath {
  Polyline line;
  std::vector<mesh::Disc> discs;  // of a corridor, for which the line has only its ends
};

// The planners that a scene's crowds name, on each of its floors. Each builds what it needs when it
// is first asked, and runs that share them take turns.
class CrowdPlanners {
 public:
  CrowdPlanners(const Scene& scene, std::vector<std::string>& warnings);

  // For a crowd that has a planner, on a floor that is no flight. In the user's coordinates.
  [[nodiscard]] std::vector<FoundPath> find(int crowd, int floor, double radius,
                                            std::span<const PathQuery> trips) const;

 private:
  struct Walkers {
    std::string planner;
    std::vector<std::string> terrains;
  };

  std::vector<Walkers> crowds_;
  std::map<std::pair<std::string, int>, std::unique_ptr<paths::PathFinder>> finders_;
  bool has_coarse_cells_ = false;
  mutable std::mutex turn_;
};

}  // namespace footfall::engine
