#pragma once

#include <optional>
#include <vector>

#include "engine/planners/regions/line_graph.hpp"

namespace footfall::engine::regions {

struct Goal {
  Place place;
  float cost = 0;  // of going on from there
};

// The part of a route that lies in one leaf. It ends at a gateway or else at a goal.
struct Stretch {
  std::int32_t leaf = kNone;
  std::int32_t gateway = kNone;
  std::int32_t goal = kNone;
  float length = 0;  // expected
  float cost_beyond = kNoWay;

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
