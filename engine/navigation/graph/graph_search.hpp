// Dijkstra's algorithm and A* on the abstract graph.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/navigation/containers.hpp"
#include "engine/navigation/graph/abstract_graph.hpp"
#include "kernels/ground.hpp"

namespace footfall::engine {

// The policy of a GraphSearch. This one gives Dijkstra's algorithm over the whole graph. Other
// guides derive from it and replace the functions that they need.
struct PlainGuide {
  static bool may_cross(int /*cluster*/) { return true; }
  static float slowness(int /*cluster*/) { return 1; }
  // What a step from one transition to the next adds to its length. `cluster` is kNone for a Jump.
  static float extra_cost(int /*cluster*/, int /*from*/, int /*to*/) { return 0; }
  // The A* heuristic: the cost between a transition and the search's target.
  static float estimate(int /*transition*/) { return 0; }
  // Called as each hop becomes final; false ends the search. `bound` includes the estimate.
  static bool goes_on(int /*transition*/, const Hop& /*hop*/, float /*bound*/) { return true; }
};

// Ends the search once nothing can beat the best route found to one of the start's transitions.
struct MeetingGuide : PlainGuide {
  const AbstractGraph& graph;
  int start_cluster;
  std::span<const GoalEntry> entries;  // from the start
  float best_cost;                     // m of walking
  int best = kernels::kNone;

  bool goes_on(int transition, const Hop& hop, float bound) {
    if (bound >= best_cost) return false;
    const auto& [near, far] = graph.transitions[transition].clusters;
    if (hop.cluster == start_cluster || (near != start_cluster && far != start_cluster))
      return true;
    const auto entry = std::ranges::find(entries, transition, &GoalEntry::transition);
    if (entry != entries.end() && hop.cost + entry->cost < best_cost) {
      best_cost = hop.cost + entry->cost;
      best = transition;
    }
    return true;
  }
};

// Searches backwards from goals. It keeps its memory, so a search costs only what it reaches.
class GraphSearch {
 public:
  // Returns how many transitions it expanded.
  template <typename Guide>
  int run(const AbstractGraph& graph, const Traveller& traveller, std::span<const GoalEntry> goals,
          Guide&& guide) {
    start_on(graph);
    for (const GoalEntry& goal : goals) {
      const float factor = goal.cluster == kernels::kNone ? 1 : guide.slowness(goal.cluster);
      offer(goal.transition, {goal.cost * factor, goal.cluster, kernels::kNone}, guide);
    }
    int expanded = 0;
    while (!open_.empty()) {
      const std::uint64_t key = open_.take();
      const auto index = static_cast<std::int32_t>(key);
      const auto bound = std::bit_cast<float>(static_cast<std::uint32_t>(key >> 32));
      if (is_final_[index] != 0) continue;
      is_final_[index] = 1;
      if (!guide.goes_on(index, hops_[index], bound)) break;
      ++expanded;
      expand(graph, traveller, index, guide);
    }
    return expanded;
  }

  [[nodiscard]] const std::vector<Hop>& hops() const& { return hops_; }
  [[nodiscard]] std::vector<Hop> hops() && { return std::move(hops_); }

  // The transitions that the last search gave a cost.
  [[nodiscard]] std::span<const std::int32_t> reached() const { return reached_; }
  [[nodiscard]] bool is_final(int transition) const { return is_final_[transition] != 0; }

 private:
  void start_on(const AbstractGraph& graph) {
    constexpr Hop kNoHop{kernels::kFar, kernels::kNone, kernels::kNone};
    for (const std::int32_t transition : reached_) {
      hops_[transition] = kNoHop;
      is_final_[transition] = 0;
    }
    reached_.clear();
    open_.clear();
    hops_.resize(graph.transitions.size(), kNoHop);
    is_final_.resize(graph.transitions.size());
  }

  template <typename Guide>
  void offer(std::int32_t transition, const Hop& hop, Guide& guide) {
    Hop& known = hops_[transition];
    if (hop.cost >= known.cost || is_final_[transition] != 0) return;
    if (known.cost == kernels::kFar) reached_.push_back(transition);
    known = hop;
    // Floats that are not negative are in the order of their bits.
    const std::uint64_t bound = std::bit_cast<std::uint32_t>(hop.cost + guide.estimate(transition));
    open_.push(bound << 32 | static_cast<std::uint32_t>(transition));
  }

  template <typename Guide>
  void expand(const AbstractGraph& graph, const Traveller traveller, std::int32_t index,
              Guide& guide) {
    const Hop hop = hops_[index];
    const Transition& transition = graph.transitions[index];
    const bool is_port = index >= graph.first_port;
    if (is_port) {
      for (const Jump& jump : graph.jumps_to[index - graph.first_port]) {
        if (jump.body != traveller.body) continue;
        offer(jump.from,
              {hop.cost + jump.cost + guide.extra_cost(kernels::kNone, jump.from, index),
               kernels::kNone, index},
              guide);
      }
    }
    for (int side = 0; side < (is_port ? 1 : 2); ++side) {
      const std::int32_t crossed = transition.clusters[side];
      // Whatever lies across the cluster that it was reached through has been offered already.
      if (crossed == hop.cluster || !guide.may_cross(crossed)) continue;
      const Cluster& cluster = graph.clusters[crossed];
      const std::int32_t* ends = cluster.transitions.data();
      const float factor = guide.slowness(crossed);
      for (const AbstractEdge& way : graph.tables[cluster.table].from(transition.ranks[side])) {
        if (!way.admits(traveller)) continue;
        offer(ends[way.to],
              {hop.cost + way.cost * factor + guide.extra_cost(crossed, ends[way.to], index),
               crossed, index},
              guide);
      }
    }
  }

  std::vector<Hop> hops_;
  std::vector<std::uint8_t> is_final_;
  std::vector<std::int32_t> reached_;
  MinHeap<std::uint64_t> open_;  // the bound in the high half, the transition in the low
};

// The cost to go from every transition. `slowness`, unless empty, multiplies each cluster's costs.
inline std::vector<Hop> search_from_goals(const AbstractGraph& graph, const Traveller& traveller,
                                          std::span<const GoalEntry> goals,
                                          std::span<const float> slowness = {}) {
  struct SlowedGuide : PlainGuide {
    std::span<const float> factors;
    [[nodiscard]] float slowness(int tile) const { return factors.empty() ? 1 : factors[tile]; }
  };
  GraphSearch search;
  search.run(graph, traveller, goals, SlowedGuide{{}, slowness});
  return std::move(search).hops();
}

}  // namespace footfall::engine
