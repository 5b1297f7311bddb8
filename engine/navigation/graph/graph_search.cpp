#include "engine/navigation/graph/graph_search.hpp"

namespace footfall::engine {
namespace {

constexpr Hop kNoHop{kernels::kFar, kernels::kNone, kernels::kNone};

struct SlowedGuide : PlainGuide {
  std::span<const float> factors;

  [[nodiscard]] float slowness(int cluster) const { return factors.empty() ? 1 : factors[cluster]; }
};

}  // namespace

void GraphSearch::start_on(const AbstractGraph& graph) {
  for (const std::int32_t transition : reached_) {
    hops_[transition] = kNoHop;
    is_final_[transition] = 0;
  }
  reached_.clear();
  open_.clear();
  hops_.resize(graph.transitions.size(), kNoHop);
  is_final_.resize(graph.transitions.size());
}

std::vector<Hop> search_from_goals(const AbstractGraph& graph, const Traveller& traveller,
                                   std::span<const GoalEntry> goals,
                                   std::span<const float> slowness) {
  GraphSearch search;
  search.run(graph, traveller, goals, SlowedGuide{{}, slowness});
  return std::move(search).hops();
}

}  // namespace footfall::engine
