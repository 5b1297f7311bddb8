// Routes between any two places, for people with goals of their own.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/navigation/goals/route_queues.hpp"
#include "engine/navigation/graph/graph_search.hpp"
#include "engine/navigation/graph/landmarks.hpp"
#include "kernels/path_followers.hpp"

namespace footfall::engine {

// Who of one body class can get where. An island is ground that the lattice joins; passages lead
// from one to another, perhaps one way only.
class Reachability {
 public:
  Reachability(const Plan& plan, const AbstractGraph& graph, int body);

  // A region is among all those of the body class.
  [[nodiscard]] int island_of(int region) const { return islands_[region]; }

  // Ascending, and with the island itself.
  [[nodiscard]] std::vector<std::int32_t> islands_from(int island) const;
  [[nodiscard]] bool leads(int from_region, int to_region) const;

 private:
  std::vector<std::int32_t> islands_;
  std::map<std::int32_t, std::vector<std::int32_t>> reached_;  // for those with passages
};

// What routes between any two places need. It is empty unless a crowd has goals of its own.
struct Wayfinding {
  struct ForBody {
    Reachability reachability;
    Landmarks landmarks;
    std::vector<float> open_shares;             // by tile: the share of its nodes that is open
    std::shared_ptr<const RoutePasses> passes;  // null unless queues may affect their routes
    // By arc of their graph: its gateway, if it is a stop. Empty where that graph is not searched.
    std::vector<std::int32_t> arc_gateways{};
  };

  AbstractGraph graph;  // on a large plan, with fewer transitions than that of the flow fields
  std::map<int, ForBody> bodies;
  // One from each side of each transition, then one for each Jump, and then those of arcs.
  std::vector<kernels::Gateway> gateways;
  std::vector<std::int32_t> first_jump;  // the gateway of each port's first
  std::vector<const Pass*> arc_passes;   // for those last, the pass of each, or null
  std::vector<kernels::Vec2> points;     // m, by transition

  // Whether the route with these gateways was found on a coarse graph, and so names its openings.
  [[nodiscard]] bool names_openings(std::span<const std::int32_t> route) const {
    return !route.empty() && route.front() >= first_arc_gateway();
  }
  [[nodiscard]] std::ptrdiff_t first_arc_gateway() const {
    return std::ssize(gateways) - std::ssize(arc_passes);
  }
};

// The rest of the navigation must be complete.
void add_wayfinding(const Scene& scene, Navigation& navigation);

// The costs that a search for a route uses.
struct RouteCosts {
  std::span<const float> slowness;  // by tile, or empty
  const Landmarks* landmarks;       // for those costs, or for some like them
  // The factor on the A* heuristic. Above 1, it keeps a search from trying each of the
  // many ways that are all but equal.
  float heuristic_weight;
  const RouteQueues* queues = nullptr;  // null unless there are any to avoid
  float queue_weight = 0;               // what a second of queueing counts for
};

// Finds one person's abstract route. One thread may use it at a time.
class RouteFinder {
 public:
  // Returns its gateways, or nothing if there is no way. Those of `journey` are their route so far.
  std::optional<std::vector<std::int32_t>> find(const Navigation& navigation, int field,
                                                const Journey& journey, const RouteCosts& costs);

  [[nodiscard]] int last_expanded() const { return expanded_; }

 private:
  std::optional<std::vector<std::int32_t>> search_tiles(const Navigation& navigation, int field,
                                                        const Journey& journey,
                                                        const RouteCosts& costs);

  int expanded_ = 0;
  GraphSearch search_;
  std::vector<GoalEntry> starts_;
  std::vector<GoalEntry> goals_;
};

}  // namespace footfall::engine
