#include "engine/planning/landmarks.hpp"

#include <algorithm>

#include "engine/planning/graph_search.hpp"

namespace footfall::engine {

Landmarks::Landmarks(const AbstractGraph& graph, const Traveller& traveller, int seed)
    : costs_(graph.transitions.size()), backwards_(graph.jumps_to.empty() ? -1 : 0) {
  GraphSearch search;
  std::vector<float> nearest(graph.transitions.size());
  // Each is as far as can be from those before it, and the first from the seed.
  for (int landmark = -1, at = seed; landmark < kCount; ++landmark) {
    const GoalEntry goal{at, kernels::kNone, 0};
    search.run(graph, traveller, {&goal, 1}, PlainGuide());
    for (const int transition : search.reached()) {
      const float cost = search.hops()[transition].cost;
      nearest[transition] = landmark <= 0 ? cost : std::min(nearest[transition], cost);
      if (landmark >= 0) costs_[transition][landmark] = cost;
    }
    at = static_cast<int>(std::ranges::max_element(nearest) - nearest.begin());
  }
}

Landmarks::Costs Landmarks::costs_from(std::span<const GoalEntry> entries) const {
  Costs costs{};
  if (costs_.empty() || entries.empty()) return costs;
  costs.fill(kernels::kFar);
  for (const GoalEntry& entry : entries) {
    for (int landmark = 0; landmark < kCount; ++landmark) {
      costs[landmark] = std::min(costs[landmark], entry.cost + costs_[entry.transition][landmark]);
    }
  }
  return costs;
}

}  // namespace footfall::engine
