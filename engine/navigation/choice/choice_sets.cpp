// Choice sets: the few ways that are worth weighing from each zone.
#include <algorithm>
#include <compare>
#include <set>

#include "engine/navigation/choice/network_steps.hpp"
#include "kernels/ways.hpp"

namespace footfall::engine {
namespace {

using kernels::kFar;

// A way is worth offering up to this factor and so many metres over the best one with queues.
constexpr float kWorstFactor = 1.3F;
constexpr float kWorstExtra = 20;

struct Label {
  float cost;
  int zone;
  int candidate;

  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the zero that <=> compares with
  friend auto operator<=>(const Label&, const Label&) = default;
};

// Dijkstra's algorithm from the ends of all ways at once, which lets each zone keep the first few
// to reach it. A way that one zone keeps is also kept by all the zones that it leads through.
void rank_ways(const CoarseGraph& graph, const Assignment& assignment, std::vector<Label> ends,
               std::span<const float> bounds, int most, std::vector<Candidate>& candidates) {
  std::vector<int> kept(static_cast<std::size_t>(graph.size()) * most, kNone);
  // The rank that the label would have, or `most` if it is of no use.
  const auto rank_of = [&](const Label& label) {
    if (!bounds.empty() && (bounds[label.zone] >= kFar ||
                            label.cost > kWorstFactor * bounds[label.zone] + kWorstExtra)) {
      return most;
    }
    const int* own = &kept[static_cast<std::size_t>(label.zone) * most];
    int rank = 0;
    for (; rank < most && own[rank] != kNone; ++rank) {
      if (own[rank] == label.candidate) return most;
    }
    return rank;
  };
  for (MinHeap<Label> open(std::greater<>(), std::move(ends)); !open.empty();) {
    const Label label = open.take();
    const int rank = rank_of(label);
    if (rank == most) continue;
    kept[static_cast<std::size_t>(label.zone) * most + rank] = label.candidate;
    int& best = candidates[label.candidate]
                    .tiles.try_emplace(graph.tile_of(label.zone), rank)
                    .first->second;
    best = std::min(best, rank);
    candidates[label.candidate].has_rival |= rank > 0;
    // Nobody leaves a flight to get onto it.
    const int pass = candidates[label.candidate].pass;
    const int flight = pass != kNone ? graph.passes()[pass].flight : kNone;
    for (const CoarseGraph::Arc& arc : graph.arcs_to(label.zone)) {
      if (graph.surface_of(arc.from) == flight) continue;
      const Label next{label.cost + arc.cost, arc.from, label.candidate};
      if (rank_of(next) < most && assignment.governing(graph, arc.passes) == kNone) open.push(next);
    }
  }
}

// The ways to the single gates of a bank, within the range at which people tell them apart.
void add_gates(const CoarseGraph& graph, const Assignment& assignment,
               std::span<const CoarseGraph::Arc* const> arcs, bool heeds_crowding,
               std::vector<Candidate>& candidates) {
  std::map<int, std::vector<Label>> gates;
  for (const CoarseGraph::Arc* arc : arcs) {
    gates[assignment.governing(graph, arc->passes)].push_back({0, arc->from, 0});
  }
  for (auto& [pass, ends] : gates) {
    Candidate& gate = candidates.emplace_back(Candidate{pass, kNone, {}, heeds_crowding});
    std::set<int> reached;
    for (MinHeap<Label> open(std::greater<>(), std::move(ends)); !open.empty();) {
      const Label label = open.take();
      if (label.cost > kernels::kGateRange || !reached.insert(label.zone).second) continue;
      gate.tiles[graph.tile_of(label.zone)] = 0;
      for (const CoarseGraph::Arc& arc : graph.arcs_to(label.zone)) {
        if (assignment.governing(graph, arc.passes) == kNone)
          open.push({label.cost + arc.cost, arc.from, 0});
      }
    }
  }
}

}  // namespace

std::vector<Candidate> list_candidates(const Demand& demand, const Assignment& assignment,
                                       int field, int most, bool keeps_all) {
  const Assignment::Routes& routes = assignment.routes[field];
  if (routes.free_costs.empty()) return {};
  const CoarseGraph& graph = *demand.graph;
  std::vector<Candidate> candidates;
  std::vector<Label> free_ends;
  std::vector<Label> loaded_ends;
  const auto add_end = [&](int zone, float free, float loaded) {
    const int candidate = static_cast<int>(candidates.size()) - 1;
    free_ends.push_back({free, zone, candidate});
    loaded += assignment.penalty(graph, candidates.back().pass);
    if (loaded < kFar && demand.heeds_crowding) loaded_ends.push_back({loaded, zone, candidate});
  };

  for (int index = 0; index < std::ssize(demand.endings); ++index) {
    candidates.push_back({demand.endings[index].pass, index, {}});
    for (const auto& [zone, cost] : demand.endings[index].zones) add_end(zone, cost, cost);
  }
  std::map<int, std::vector<const CoarseGraph::Arc*>> by_pass;
  for (const CoarseGraph::Arc& arc : graph.arcs()) {
    const int pass = assignment.governing(graph, arc.passes);
    if (pass != kNone && routes.free_costs[arc.to] < kFar)
      by_pass[whole_of(graph.passes(), pass)].push_back(&arc);
  }
  for (const auto& [pass, arcs] : by_pass) {
    // Nobody goes into a room only to come out again.
    float progress = 0;
    for (const CoarseGraph::Arc* arc : arcs) {
      progress += routes.free_costs[arc->from] - routes.free_costs[arc->to];
    }
    const bool is_ride = graph.passes()[pass].stop != kNone;
    if (!routes.is_taken[pass] && (is_ride || (progress <= 0 && !keeps_all))) continue;
    candidates.push_back({pass, kNone, {}});
    for (const CoarseGraph::Arc* arc : arcs) {
      add_end(arc->from, arc->cost + routes.free_costs[arc->to],
              arc->cost + routes.loaded_costs[arc->to]);
    }
  }

  const std::span<const float> bounds = keeps_all ? std::span<const float>() : routes.loaded_costs;
  rank_ways(graph, assignment, std::move(free_ends), bounds, demand.heeds_crowding ? most : 1,
            candidates);
  rank_ways(graph, assignment, std::move(loaded_ends), bounds, most, candidates);
  for (std::size_t whole = 0, count = candidates.size(); whole < count; ++whole) {
    const int pass = candidates[whole].pass;
    if (pass == kNone || graph.passes()[pass].gates == 0 || candidates[whole].tiles.empty())
      continue;
    add_gates(graph, assignment, by_pass[pass], demand.heeds_crowding, candidates);
  }
  return candidates;
}

}  // namespace footfall::engine
