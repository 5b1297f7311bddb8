#include "engine/navigation/graph/reachability.hpp"

#include <algorithm>
#include <set>

#include "engine/base/disjoint_sets.hpp"
#include "engine/navigation/graph/graph_builder.hpp"

namespace footfall::engine {

Reachability::Reachability(const Plan& plan, const AbstractGraph& graph, int body) {
  const kernels::Ground ground = plan.host_ground();
  DisjointSets sets(plan.region_tiles[body].size());
  for (const Transition& it : std::span(graph.transitions).first(graph.first_port)) {
    if (entry_node(ground, body, it, it.clusters[0]) == kNone) continue;
    sets.join(region_among_all(ground, body, {it.clusters[0], it.nodes[0]}),
              region_among_all(ground, body, {it.clusters[1], it.nodes[1]}));
  }
  islands_ = std::move(sets).names();

  std::map<std::int32_t, std::set<std::int32_t>> next;
  for (const Shortcut& shortcut : plan.shortcuts) {
    if (shortcut.body != body) continue;
    next[islands_[region_among_all(ground, body, shortcut.from)]].insert(
        islands_[region_among_all(ground, body, shortcut.to)]);
  }
  for (const auto& entry : next) {
    std::set<std::int32_t> seen{entry.first};
    for (std::vector open{entry.first}; !open.empty();) {
      const auto beyond = next.find(open.back());
      open.pop_back();
      if (beyond == next.end()) continue;
      for (const std::int32_t island : beyond->second) {
        if (seen.insert(island).second) open.push_back(island);
      }
    }
    reached_[entry.first].assign(seen.begin(), seen.end());
  }
}

std::vector<std::int32_t> Reachability::islands_from(int island) const {
  const auto found = reached_.find(island);
  return found == reached_.end() ? std::vector{island} : found->second;
}

bool Reachability::leads(int from_region, int to_region) const {
  if (islands_[from_region] == islands_[to_region]) return true;
  const auto found = reached_.find(islands_[from_region]);
  return found != reached_.end() && std::ranges::binary_search(found->second, islands_[to_region]);
}

}  // namespace footfall::engine
