#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "engine/planning/graph_search.hpp"
#include "engine/planning/landmarks.hpp"
#include "engine/planning/reachability.hpp"
#include "kernels/courses.hpp"

namespace footfall::engine {

struct Navigation;

// What routes between any two places need. It is empty unless a crowd has goals of its own.
struct Wayfinding {
  struct ForBody {
    Reachability reachability;
    Landmarks landmarks;
  };

  std::map<int, ForBody> bodies;
  // One from each side of each transition, and then one for each Jump.
  std::vector<kernels::Gateway> gateways;
  std::vector<std::int32_t> first_jump;  // the gateway of each port's first
  std::vector<kernels::Vec2> points;     // by transition
};

// The rest of the navigation must be complete.
Wayfinding make_wayfinding(const Navigation& navigation);

// What a search for a route goes by.
struct RouteCosts {
  std::span<const float> slowness;  // by tile, or empty
  const Landmarks* landmarks;       // for those costs, or for some like them
};

// Finds one person's abstract route. One thread may use it at a time.
class RouteFinder {
 public:
  // Returns its gateways, or nothing if there is no way.
  std::optional<std::vector<std::int32_t>> find(const Navigation& navigation, int field,
                                                NodeRef start, NodeRef goal,
                                                const RouteCosts& costs);

 private:
  GraphSearch search_;
  std::vector<GoalEntry> starts_;
  std::vector<GoalEntry> goals_;
};

}  // namespace footfall::engine
