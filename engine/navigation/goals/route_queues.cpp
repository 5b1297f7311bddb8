// Finds the passes along a route, and adds up the waits at them.
#include "engine/navigation/goals/route_queues.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "engine/navigation/choice/queue_forecast.hpp"
#include "engine/navigation/navigation.hpp"

namespace footfall::engine {
namespace {

constexpr std::int32_t kNotJoined = kNone - 1;

using kernels::kSpans;

template <typename Visit>
void for_each_pass(const Navigation& navigation, const Journey& journey, Visit visit) {
  const RoutePasses* passes = navigation.wayfinding.bodies.at(journey.body).passes.get();
  if (passes == nullptr) return;
  const Wayfinding& wayfinding = navigation.wayfinding;
  if (wayfinding.names_openings(journey.gateways)) {
    for (const std::int32_t index : journey.gateways) {
      if (const Pass* pass = wayfinding.arc_passes[index - wayfinding.first_arc_gateway()])
        visit(*pass);
    }
    return;
  }
  NodeRef at = journey.start;
  const auto go_to = [&](NodeRef next) {
    if (const Pass* pass = passes->between(std::exchange(at, next), next)) visit(*pass);
  };
  for (const std::int32_t index : journey.gateways) {
    const kernels::Gateway& gateway = navigation.wayfinding.gateways[index];
    go_to({gateway.near_tile, gateway.near_node});
    go_to({gateway.far_tile, gateway.far_node});
  }
  go_to(journey.goal);
}

kernels::Moment arrival_at(const Plan& plan, const Pass& pass, kernels::Vec2 start, float idle) {
  kernels::Vec2 place = pass.hub;
  if (pass.stop == kNone) {
    const Opening& opening = plan.openings[pass.opening];
    place = to_vec2(middle_of(opening.line) - plan.grid.origins[opening.floor]);
  }
  return kernels::moment_of(idle + kernels::length(place - start) / kernels::kOrdinarySpeed);
}

}  // namespace

RoutePasses::RoutePasses(const Scene& scene, const Plan& plan, const Bodies& bodies, int body)
    : graph_(scene, plan, bodies, body), within_(plan.grid.tiles.size()) {
  tbb::parallel_for(0, static_cast<int>(within_.size()), [&](int tile) { fill_tile(tile); });
}

float RoutePasses::interval_of(int pass) const {
  if (pass == kNotJoined) return kernels::kFar;
  return pass == kNone ? 0 : graph_.passes()[pass].interval;
}

int RoutePasses::tightest_of(const PassList& passes) const {
  return std::ranges::max(passes, {}, [&](int pass) { return interval_of(pass); });
}

// The shortest paths to each zone, by relaxing the tile's arcs until nothing changes.
void RoutePasses::fill_tile(int tile) {
  const auto [first, end] = graph_.zones_in(tile);
  std::vector<CoarseGraph::Arc> arcs;
  for (int zone = first; zone < end; ++zone) {
    std::ranges::copy_if(graph_.arcs_to(zone), std::back_inserter(arcs),
                         [&](const auto& arc) { return graph_.tile_of(arc.from) == tile; });
  }
  if (std::ranges::all_of(arcs, [](const auto& arc) { return arc.passes[0] == kNone; })) return;
  const std::size_t count = end - first;
  within_[tile].assign(count * count, kNotJoined);
  for (std::size_t from = 0; from < count; ++from) {
    std::int32_t* row = &within_[tile][from * count];
    row[from] = kNone;
    std::vector<float> costs(count, kernels::kFar);
    costs[from] = 0;
    for (bool has_changed = true; std::exchange(has_changed, false);) {
      for (const CoarseGraph::Arc& arc : arcs) {
        const float cost = costs[arc.from - first] + arc.cost;
        if (cost >= costs[arc.to - first]) continue;
        costs[arc.to - first] = cost;
        row[arc.to - first] = tightest_of({row[arc.from - first], tightest_of(arc.passes), kNone});
        has_changed = true;
      }
    }
  }
}

const Pass* RoutePasses::between(NodeRef from, NodeRef to) const {
  if (from.tile == to.tile && within_[from.tile].empty()) return nullptr;
  const int start = graph_.zone_at(from);
  const int goal = graph_.zone_at(to);
  if (start == kNone || goal == kNone) return nullptr;
  int pass = kNotJoined;
  if (from.tile == to.tile) {
    const auto [first, end] = graph_.zones_in(from.tile);
    pass = within_[from.tile][(start - first) * (end - first) + goal - first];
  } else {
    for (const CoarseGraph::Arc& arc : graph_.arcs_to(goal)) {
      if (arc.from == start && interval_of(tightest_of(arc.passes)) < interval_of(pass)) {
        pass = tightest_of(arc.passes);
      }
    }
  }
  return pass > kNone ? &graph_.passes()[pass] : nullptr;
}

void RouteQueues::clear(const Navigation& navigation) {
  const bool is_needed = std::ranges::any_of(navigation.wayfinding.bodies, [](const auto& entry) {
    return entry.second.passes != nullptr;
  });
  work_.assign(is_needed ? server_count(navigation.plan) * std::size_t{kSpans} : 0, 0);
}

void RouteQueues::add(const Navigation& navigation, const Journey& journey, float people) {
  const kernels::Vec2 start = navigation.plan.point_of(journey.start);
  for_each_pass(navigation, journey, [&](const Pass& pass) {
    const int span = arrival_at(navigation.plan, pass, start, journey.idle).span;
    work_[pass.server * kSpans + span] += people * pass.interval;
  });
}

void RouteQueues::settle() {
  const std::size_t servers = work_.size() / kSpans;
  waits_.resize(servers * (kSpans + 1));
  for (std::size_t server = 0; server < servers; ++server) {
    find_waits(0, &work_[server * kSpans], &waits_[server * (kSpans + 1)]);
  }
  has_any_ = std::ranges::any_of(waits_, [](float wait) { return wait > kShortestQueue; });
}

float RouteQueues::wait_at(const Navigation& navigation, const Pass& pass, kernels::Vec2 start,
                           float idle) const {
  return value_at(&waits_[pass.server * std::size_t{kSpans + 1}],
                  arrival_at(navigation.plan, pass, start, idle));
}

std::vector<const Pass*> RouteQueues::queues_on(const Navigation& navigation,
                                                const Journey& journey) const {
  std::vector<const Pass*> found;
  if (!has_any_) return found;
  const kernels::Vec2 start = navigation.plan.point_of(journey.start);
  for_each_pass(navigation, journey, [&](const Pass& pass) {
    if (wait_at(navigation, pass, start, journey.idle) > kShortestQueue) found.push_back(&pass);
  });
  return found;
}

}  // namespace footfall::engine
