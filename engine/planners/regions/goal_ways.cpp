// Splits routes into stretches leaf by leaf, and finds the routes to a set of goals.
#include "engine/planners/mesh/containers.hpp"
#include "engine/planners/regions/line_graph.hpp"

namespace footfall::engine::regions {

std::vector<Stretch> stretches_between(const LineGraph& graph, Place start, Place goal) {
  std::vector<std::int32_t> expanded;
  const std::optional<Route> route = graph.route(start, goal, expanded);
  if (!route) return {};
  const Division& division = graph.division();
  const auto length_of = [&](const Leg& leg) {
    if (leg.from != kNone && leg.to != kNone) return graph.crossing(leg).mean;
    if (leg.from == leg.to) return route->length.mean;
    return approach(division, graph.crossings(leg.region),
                    Viewpoint(division, leg.from == kNone ? start : goal),
                    division.regions[leg.region].rank_of(std::max(leg.from, leg.to)))
        .mean;
  };
  const std::vector<Leg> legs = graph.through_leaves(route->legs);
  std::vector<Stretch> stretches(legs.size());
  float beyond = 0;
  for (std::size_t index = legs.size(); index-- > 0;) {
    const Leg& leg = legs[index];
    stretches[index] = {leg.region, leg.to, leg.to == kNone ? 0 : kNone, length_of(leg), beyond};
    beyond = stretches[index].cost();
  }
  return stretches;
}

GoalWays::GoalWays(const LineGraph& graph, std::vector<Goal> goals)
    : graph_(&graph), goals_(std::move(goals)), onwards_(graph.division().gateways.size()) {
  const Division& division = graph.division();
  mesh::BestFirst search;
  search.start(onwards_.size());
  const auto offer = [&](int gateway, const Stretch& onward) {
    if (!search.improves(gateway, onward.cost())) return;
    search.offer(gateway, onward.cost(), kNone);
    onwards_[gateway] = onward;
  };
  std::vector<mesh::Lists::Entry> entries;
  entries.reserve(goals_.size());
  for (int goal = 0; goal < std::ssize(goals_); ++goal) {
    const Viewpoint viewpoint(division, goals_[goal].place);
    const int leaf = viewpoint.leaf();
    entries.emplace_back(leaf, goal);
    const std::vector<std::int32_t>& gateways = division.regions[leaf].gateways;
    for (int rank = 0; rank < std::ssize(gateways); ++rank) {
      const Statistics way = approach(division, graph.crossings(leaf), viewpoint, rank);
      offer(gateways[rank], {leaf, kNone, goal, way.mean, goals_[goal].cost});
    }
  }
  goals_in_ = mesh::Lists(division.regions.size(), entries);

  for (int gateway = search.take(); gateway != kNone; gateway = search.take()) {
    for (const int leaf : division.gateways[gateway].leaves) {
      if (leaf == onwards_[gateway].leaf) continue;
      const std::vector<std::int32_t>& others = division.regions[leaf].gateways;
      const Statistics* row = &graph.crossing({leaf, gateway, others.front()});
      for (std::size_t rank = 0; rank < others.size(); ++rank) {
        offer(others[rank], {leaf, gateway, kNone, row[rank].mean, onwards_[gateway].cost()});
      }
    }
  }
}

// The ends are tried in the order of their straight distances, so that few need a closer look.
Stretch GoalWays::from(Place start) const {
  const Division& division = graph_->division();
  const int leaf = division.leaf_of[start.triangle];
  thread_local std::vector<Stretch> bounds;
  bounds.clear();
  const auto straight = [&](Point end) { return static_cast<float>(length(end - start.point)); };
  for (const int goal : goals_in_[leaf]) {
    bounds.push_back({leaf, kNone, goal, straight(goals_[goal].place.point), goals_[goal].cost});
  }
  for (const int gateway : division.regions[leaf].gateways) {
    if (onwards_[gateway].leaf == leaf) continue;
    bounds.push_back({leaf, gateway, kNone, straight(division.gateways[gateway].middle()),
                      onwards_[gateway].cost()});
  }
  std::optional<Viewpoint> viewpoint;
  Stretch best;
  while (!bounds.empty()) {
    const auto least = std::ranges::min_element(bounds, {}, &Stretch::cost);
    Stretch tried = std::exchange(*least, bounds.back());
    bounds.pop_back();
    if (tried.cost() >= best.cost()) break;
    if (tried.gateway == kNone) {
      tried.length = static_cast<float>(length_within(division, start, goals_[tried.goal].place));
    } else {
      if (!viewpoint) viewpoint.emplace(division, start);
      tried.length = approach(division, graph_->crossings(leaf), *viewpoint,
                              division.regions[leaf].rank_of(tried.gateway))
                         .mean;
    }
    if (tried.cost() < best.cost()) best = tried;
  }
  return best;
}

}  // namespace footfall::engine::regions
