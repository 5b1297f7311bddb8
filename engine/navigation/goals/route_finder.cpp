// A* searches for the route of one person with a goal of their own.
#include <algorithm>

#include "engine/navigation/graph/graph_builder.hpp"
#include "engine/navigation/navigation.hpp"
#include "kernels/cpu/vector_stages.hpp"

namespace footfall::engine {
namespace {

// People count only this share of the queue that they are in, which keeps them from changing to and
// fro.
constexpr float kOwnQueueShare = 0.85F;

// Lists the costs between a node and its tile's transitions, and returns that to `other`.
float enter_graph(const Navigation& navigation, int body, NodeRef at, NodeRef other,
                  std::vector<GoalEntry>& entries) {
  const kernels::Ground ground = navigation.plan.host_ground();
  const bool is_open = body_tile(ground, body, at.tile).first_node == kOpenNodes;
  kernels::cpu::TileCosts solved;
  const kernels::Seed seed{at.node, {0, 0, 0}};
  if (!is_open)
    kernels::cpu::solve_within_tile(ground, nodes_of(ground, body, at.tile), {&seed, 1}, solved);
  const auto cost_to = [&](int node) {
    return is_open ? kernels::length(navigation.plan.point_of({at.tile, node}) -
                                     navigation.plan.point_of(at))
                   : solved[node];
  };
  entries.clear();
  for (const int transition : navigation.wayfinding.graph.clusters[at.tile].transitions) {
    const int node =
        entry_node(ground, body, navigation.wayfinding.graph.transitions[transition], at.tile);
    if (node != kNone && cost_to(node) < kernels::kFar) {
      entries.push_back({transition, at.tile, cost_to(node) + 0.5F * ground.cell});
    }
  }
  return other.tile == at.tile ? cost_to(other.node) : kernels::kFar;
}

// What the queues cost one person, in metres of walking.
class QueueCosts {
 public:
  QueueCosts(const Navigation& navigation, const Journey& journey, const RouteCosts& costs)
      : navigation_(navigation),
        journey_(journey),
        costs_(costs),
        passes_(costs.queues != nullptr ? navigation.wayfinding.bodies.at(journey.body).passes.get()
                                        : nullptr),
        start_(navigation.plan.point_of(journey.start)) {
    if (passes_ != nullptr) own_ = costs.queues->queues_on(navigation, journey);
  }

  [[nodiscard]] float between(NodeRef from, NodeRef to) const {
    return at(passes_ != nullptr ? passes_->between(from, to) : nullptr);
  }

  [[nodiscard]] float at(const Pass* pass) const {
    if (pass == nullptr) return 0;
    const float share = std::ranges::count(own_, pass) > 0 ? kOwnQueueShare : 1;
    return share * costs_.queue_weight * kernels::kOrdinarySpeed *
           costs_.queues->wait_at(navigation_, *pass, start_, journey_.idle);
  }

  // From the transition's node in a tile to `to`, with the link before it.
  [[nodiscard]] float from_transition(int index, int tile, NodeRef to) const {
    if (passes_ == nullptr) return 0;
    const Transition& it = navigation_.wayfinding.graph.transitions[index];
    const NodeRef near = node_of(index, tile);
    const bool has_link =
        it.clusters[1] != kNone && navigation_.plan.grid.tiles[tile].first_bin != 0;
    return between(near, to) + (has_link ? between(node_of(index, it.beyond(tile)), near) : 0);
  }

  [[nodiscard]] float of_step(int tile, int from, int to) const {
    if (passes_ == nullptr) return 0;
    if (tile != kNone) return from_transition(from, tile, node_of(to, tile));
    const std::vector<Transition>& all = navigation_.wayfinding.graph.transitions;
    return between(node_of(from, all[from].clusters[0]), node_of(to, all[to].clusters[0]));
  }

  [[nodiscard]] NodeRef node_of(int transition, int tile) const {
    const Transition& it = navigation_.wayfinding.graph.transitions[transition];
    return {tile, it.nodes[it.side_in(tile)]};
  }

 private:
  const Navigation& navigation_;
  const Journey& journey_;
  const RouteCosts& costs_;
  const RoutePasses* passes_;
  kernels::Vec2 start_;
  std::vector<const Pass*> own_;
};

struct RouteGuide : MeetingGuide {
  std::span<const float> factors;
  std::span<const kernels::Vec2> points;
  kernels::Vec2 start;
  float per_top_speed;
  const Landmarks& landmarks;
  Landmarks::Costs from_start;
  float heuristic_weight;
  const QueueCosts& queue_costs;

  [[nodiscard]] float slowness(int cluster) const { return factors.empty() ? 1 : factors[cluster]; }
  [[nodiscard]] float extra_cost(int cluster, int from, int to) const {
    return queue_costs.of_step(cluster, from, to);
  }
  [[nodiscard]] float estimate(int transition) const {
    return heuristic_weight * std::max(landmarks.least_cost(from_start, transition),
                                       kernels::length(points[transition] - start) * per_top_speed);
  }
};

std::vector<std::int32_t> gateways_from(const Navigation& navigation, int body,
                                        const std::vector<Hop>& hops, int transition) {
  const AbstractGraph& graph = navigation.wayfinding.graph;
  std::vector<std::int32_t> gateways;
  for (; transition != kNone; transition = hops[transition].next) {
    const Hop& hop = hops[transition];
    if (transition < graph.first_port) {
      gateways.push_back(2 * transition + 1 - graph.transitions[transition].side_in(hop.cluster));
    } else if (hop.cluster == kNone) {
      const std::vector<Jump>& jumps = graph.jumps_to[hop.next - graph.first_port];
      const auto jump = std::ranges::find_if(
          jumps, [&](const Jump& it) { return it.from == transition && it.body == body; });
      gateways.push_back(navigation.wayfinding.first_jump[hop.next - graph.first_port] +
                         static_cast<std::int32_t>(jump - jumps.begin()));
    }
  }
  return gateways;
}

// A* on the coarse graph, from the goal back.
std::optional<std::vector<std::int32_t>> search_zones(const Navigation& navigation,
                                                      const Journey& journey,
                                                      const RouteCosts& costs) {
  const Wayfinding::ForBody& own = navigation.wayfinding.bodies.at(journey.body);
  const CoarseGraph& graph = own.passes->graph();
  const QueueCosts queue_costs(navigation, journey, costs);
  const int start = graph.zone_at(journey.start);
  const int goal = graph.zone_at(journey.goal);
  if (start == kNone || goal == kNone) return std::nullopt;
  const float per_top_speed = 1 / std::ranges::max(navigation.plan.terrain_speed);
  const auto estimate = [&](int zone) {
    return kernels::length(graph.middle_of(zone) - graph.middle_of(start)) * per_top_speed;
  };
  std::vector<float> to_go(graph.size(), kernels::kFar);
  std::vector<const CoarseGraph::Arc*> onward(graph.size());
  MinHeap<std::pair<float, int>> open;
  to_go[goal] = 0;
  for (open.emplace(estimate(goal), goal); !open.empty() && open.top().second != start;) {
    const auto [key, zone] = open.take();
    if (key > to_go[zone] + estimate(zone)) continue;
    const float slowness = costs.slowness.empty() ? 1 : costs.slowness[graph.tile_of(zone)];
    for (const CoarseGraph::Arc& arc : graph.arcs_to(zone)) {
      const float cost = to_go[zone] + arc.cost * (arc.takes_passage ? 1 : slowness) +
                         (arc.passes[0] == kNone ? 0 : queue_costs.at(own.passes->on(arc)));
      if (cost >= to_go[arc.from]) continue;
      to_go[arc.from] = cost;
      onward[arc.from] = &arc;
      open.emplace(cost + estimate(arc.from), arc.from);
    }
  }
  if (open.empty()) return std::nullopt;
  std::vector<std::int32_t> gateways;
  for (int zone = start; zone != goal; zone = onward[zone]->to) {
    const int gateway = own.arc_gateways[onward[zone] - graph.arcs().data()];
    if (gateway != kNone) gateways.push_back(gateway);
  }
  return gateways;
}

}  // namespace

// The abstract graph cannot tell two doors of one tile apart, but is far quicker to search. So it
// is asked first, and the coarse graph only if its route meets a queue.
std::optional<std::vector<std::int32_t>> RouteFinder::find(const Navigation& navigation, int field,
                                                           const Journey& journey,
                                                           const RouteCosts& costs) {
  if (costs.queues == nullptr ||
      navigation.wayfinding.bodies.at(journey.body).arc_gateways.empty()) {
    return search_tiles(navigation, field, journey, costs);
  }
  RouteCosts without_queues = costs;
  without_queues.queues = nullptr;
  auto shortest = search_tiles(navigation, field, journey, without_queues);
  if (!shortest) return std::nullopt;
  Journey by_shortest = journey;
  by_shortest.gateways = *shortest;
  if (costs.queues->queues_on(navigation, by_shortest).empty()) return shortest;
  if (auto quickest = search_zones(navigation, journey, costs)) return quickest;
  return shortest;
}

std::optional<std::vector<std::int32_t>> RouteFinder::search_tiles(const Navigation& navigation,
                                                                   int field,
                                                                   const Journey& journey,
                                                                   const RouteCosts& costs) {
  const kernels::Ground ground = navigation.plan.host_ground();
  const int body = navigation.bodies.fields[field].body;
  const Reachability& reachability = navigation.wayfinding.bodies.at(body).reachability;
  const NodeRef start = journey.start;
  const NodeRef goal = journey.goal;
  const std::span<const float> slowness = costs.slowness;
  const QueueCosts queue_costs(navigation, journey, costs);
  expanded_ = 0;
  if (!reachability.leads(region_among_all(ground, body, start),
                          region_among_all(ground, body, goal))) {
    return std::nullopt;
  }
  const float direct = enter_graph(navigation, body, start, goal, starts_);
  enter_graph(navigation, body, goal, start, goals_);
  const float own_slowness = slowness.empty() ? 1 : slowness[start.tile];
  for (GoalEntry& entry : starts_) entry.cost *= own_slowness;
  const Landmarks::Costs from_start = costs.landmarks->costs_from(starts_);
  for (GoalEntry& entry : starts_) {
    entry.cost += queue_costs.between(start, queue_costs.node_of(entry.transition, start.tile));
  }
  // The search multiplies these by the slowness itself.
  for (GoalEntry& entry : goals_) {
    entry.cost += queue_costs.from_transition(entry.transition, goal.tile, goal) /
                  (slowness.empty() ? 1 : slowness[goal.tile]);
  }
  const float direct_queues = direct < kernels::kFar ? queue_costs.between(start, goal) : 0;
  const float direct_cost = std::min(direct * own_slowness + direct_queues, kernels::kFar);
  RouteGuide guide{{{}, navigation.wayfinding.graph, start.tile, starts_, direct_cost},
                   slowness,
                   navigation.wayfinding.points,
                   navigation.plan.point_of(start),
                   1 / std::ranges::max(navigation.plan.terrain_speed),
                   *costs.landmarks,
                   from_start,
                   costs.heuristic_weight,
                   queue_costs};
  expanded_ =
      search_.run(navigation.wayfinding.graph, navigation.routes[field].traveller, goals_, guide);
  if (guide.best == kNone && direct >= kernels::kFar) return std::nullopt;
  return gateways_from(navigation, body, search_.hops(), guide.best);
}

}  // namespace footfall::engine
