// Chooses the landmarks and finds the costs to them.
#include "engine/navigation/graph/landmarks.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "engine/navigation/graph/graph_search.hpp"

namespace footfall::engine {

Landmarks::Landmarks(const AbstractGraph& graph, const Traveller& traveller, int seed)
    : costs_(graph.transitions.size()), backwards_(graph.jumps_to.empty() ? -1 : 0) {
  GraphSearch search;
  std::vector<float> nearest(graph.transitions.size());
  // Each is as far as can be from those before it, and the first from the seed.
  for (int landmark = -1, at = seed; landmark < kCount; ++landmark) {
    if (landmark >= 0) places_[landmark] = at;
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

Landmarks Landmarks::slowed(const AbstractGraph& graph, const Traveller& traveller,
                            std::span<const float> slowness) const {
  Landmarks result = *this;
  if (costs_.empty()) return result;
  std::array<std::vector<Hop>, kCount> hops;
  tbb::parallel_for(0, kCount, [&](int landmark) {
    const GoalEntry goal{places_[landmark], kernels::kNone, 0};
    hops[landmark] = search_from_goals(graph, traveller, {&goal, 1}, slowness);
  });
  for (std::size_t transition = 0; transition < costs_.size(); ++transition) {
    for (int landmark = 0; landmark < kCount; ++landmark) {
      const float cost = hops[landmark][transition].cost;
      result.costs_[transition][landmark] = cost < kernels::kFar ? cost : 0;
    }
  }
  return result;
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
