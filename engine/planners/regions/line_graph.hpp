// The graph of gateways, and the routes and border statistics that it gives.
#pragma once

#include <optional>
#include <vector>

#include "engine/planners/regions/crossings.hpp"

namespace footfall::engine::regions {

// One region on a route. The route's first has no gateway to come from, and its last none to go to.
struct Leg {
  std::int32_t region;
  std::int32_t from;
  std::int32_t to;
};

struct Route {
  Statistics length;
  std::vector<Leg> legs;
};

// Gateways are its nodes, and to cross a region is an edge. A larger region's edges are the best
// chains of those within it, so a search takes the largest regions that hold neither of its ends.
// Many threads may ask it at once.
class LineGraph {
 public:
  explicit LineGraph(Division division);

  [[nodiscard]] const Division& division() const { return division_; }
  // Empty for a region with too many gateways, which searches go into.
  [[nodiscard]] const Crossings& crossings(int region) const { return crossings_[region]; }
  [[nodiscard]] const Statistics& crossing(const Leg& leg) const;

  // The route of least expected length. It adds the gateways that it expands to `expanded`.
  std::optional<Route> route(Place start, Place goal, std::vector<std::int32_t>& expanded) const;
  // The same legs, leaf by leaf.
  [[nodiscard]] std::vector<Leg> through_leaves(std::span<const Leg> legs) const;

 private:
  class Search;

  void chain_crossings(int region);

  Division division_;
  std::vector<Crossings> crossings_;  // by region
};

// The shortest way through a drawn area, from any point of one border to any of another or the
// same. A border is named by the smallest drawn area beyond it, which is kNone if there is none.
struct BorderCrossing {
  int area = kNone;
  int from = kNone;
  int to = kNone;
  Statistics length;
};

// Each pair of borders that a way within the area joins, once, in the order of the areas.
std::vector<BorderCrossing> cross_borders(const LineGraph& graph);

struct Goal {
  Place place;
  float cost = 0;  // m, of going on from there
};

// The part of a route that lies in one leaf. It ends at a gateway or else at a goal.
struct Stretch {
  std::int32_t leaf = kNone;
  std::int32_t gateway = kNone;
  std::int32_t goal = kNone;
  float length = 0;            // m, expected
  float cost_beyond = kNoWay;  // m

  [[nodiscard]] float cost() const { return length + cost_beyond; }
};

// The route between two places, whose end is goal 0; empty if there is none.
std::vector<Stretch> stretches_between(const LineGraph& graph, Place start, Place goal);

// The routes of least expected length from everywhere to the best of some goals, on a graph that
// outlives them.
class GoalWays {
 public:
  GoalWays(const LineGraph& graph, std::vector<Goal> goals);

  // It has no leaf if there is no route.
  [[nodiscard]] Stretch from(Place start) const;
  [[nodiscard]] const Stretch& after(int gateway) const { return onwards_[gateway]; }
  [[nodiscard]] Place place_of(int goal) const { return goals_[goal].place; }

 private:
  const LineGraph* graph_;
  std::vector<Goal> goals_;
  mesh::Lists goals_in_;          // by leaf
  std::vector<Stretch> onwards_;  // by gateway
};

}  // namespace footfall::engine::regions
