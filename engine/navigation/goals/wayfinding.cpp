// Builds what route searches need: reachability, landmarks and gateways.
#include "engine/navigation/goals/wayfinding.hpp"

#include <algorithm>
#include <set>

#include "engine/base/disjoint_sets.hpp"
#include "engine/navigation/graph/graph_builder.hpp"
#include "engine/navigation/navigation.hpp"

namespace footfall::engine {
namespace {

// A smaller graph is searched quickly enough as it is, and without landmarks.
constexpr std::size_t kLargeGraph = 4000;
// Twice the spacing makes a search four times as quick, and people cut across the zigzags anyway.
constexpr int kWideSpacing = 2 * kTransitionSpacing;

// Beyond so many people times zones, searching the coarse graph would take longer than the run.
constexpr double kMostZoneVisits = 1e8;

// A transition on the island with the most transitions.
int seed_of_landmarks(const Navigation& navigation, int body, const Reachability& reachability) {
  const kernels::Ground ground = navigation.plan.host_ground();
  std::vector<int> counts(navigation.plan.region_tiles[body].size());
  int seed = 0;
  for (int index = 0, most = 0; index < navigation.wayfinding.graph.first_port; ++index) {
    const Transition& it = navigation.wayfinding.graph.transitions[index];
    if (entry_node(ground, body, it, it.clusters[0]) == kNone) continue;
    const int island = reachability.island_of(region_among_all(ground, body, end_of(it, 0)));
    if (++counts[island] <= most) continue;
    most = counts[island];
    seed = index;
  }
  return seed;
}

std::vector<float> open_shares(const Plan& plan, int body) {
  const kernels::Ground ground = plan.host_ground();
  std::vector<float> shares(ground.tile_count, 1);
  for (int tile = 0; tile < ground.tile_count; ++tile) {
    if (body_tile(ground, body, tile).first_node == kOpenNodes) continue;
    const auto solid = std::ranges::count(std::span(nodes_of(ground, body, tile), kTileNodes),
                                          kernels::kSolid, &kernels::Node::region);
    shares[tile] -= static_cast<float>(solid) / kTileNodes;
  }
  return shares;
}

// The value for Gateway::passage.
int passage_between(const Plan& plan, int body, NodeRef from, NodeRef to) {
  const kernels::Ground ground = plan.host_ground();
  const kernels::Vec2 near = plan.point_of(from);
  const kernels::Bin& bin = bin_at(ground, ground.surfaces[plan.surface_of(from)], near);
  for (std::uint32_t item = bin.barriers; item < bin.walls; ++item) {
    const kernels::Barrier& barrier = ground.barriers[ground.bin_items[item]];
    if (barrier.is_passage && stops(barrier, body) && may_cross(barrier, near) &&
        crosses(barrier.edge, near, plan.point_of(to))) {
      return ground.bin_items[item];
    }
  }
  return kernels::ride_to(plan.surface_of(to));
}

void add_gateways(Navigation& navigation) {
  Wayfinding& wayfinding = navigation.wayfinding;
  const AbstractGraph& graph = navigation.wayfinding.graph;
  for (const Transition& it : graph.transitions) {
    for (const int side : {0, 1}) {
      wayfinding.gateways.push_back(
          {it.clusters[side], it.clusters[1 - side], it.nodes[side], it.nodes[1 - side], kNone});
    }
    wayfinding.points.push_back(navigation.plan.point_of(end_of(it, 0)));
  }
  for (std::size_t port = 0; port < graph.jumps_to.size(); ++port) {
    wayfinding.first_jump.push_back(static_cast<std::int32_t>(wayfinding.gateways.size()));
    const Transition& to = graph.transitions[graph.first_port + port];
    for (const Jump& jump : graph.jumps_to[port]) {
      const Transition& from = graph.transitions[jump.from];
      wayfinding.gateways.push_back(
          {from.clusters[0], to.clusters[0], from.nodes[0], to.nodes[0],
           passage_between(navigation.plan, jump.body, end_of(from, 0), end_of(to, 0))});
    }
  }
}

// The value for Gateway::opening.
int line_crossed(const Plan& plan, int opening, NodeRef from, NodeRef to) {
  const kernels::Ground ground = plan.host_ground();
  const kernels::Bin& bin =
      bin_at(ground, ground.surfaces[plan.surface_of(from)], plan.point_of(from));
  for (std::uint32_t item = bin.openings; item < bin.measures; ++item) {
    const kernels::OpeningEdge& line = ground.opening_edges[ground.bin_items[item]];
    if (line.opening == opening && crosses(line.edge, plan.point_of(from), plan.point_of(to))) {
      return ground.bin_items[item];
    }
  }
  return kNone;
}

// A route on the coarse graph has a stop wherever it makes a pass or enters a tile.
void add_arc_gateways(const Plan& plan, int body, Wayfinding& wayfinding) {
  Wayfinding::ForBody& own = wayfinding.bodies.at(body);
  const CoarseGraph& graph = own.passes->graph();
  for (const CoarseGraph::Arc& arc : graph.arcs()) {
    const NodeRef from{graph.tile_of(arc.from), arc.from_node};
    const NodeRef to{graph.tile_of(arc.to), arc.to_node};
    const Pass* pass = own.passes->on(arc);
    const bool is_stop = pass != nullptr || arc.takes_passage || from.tile != to.tile;
    own.arc_gateways.push_back(is_stop ? static_cast<int>(wayfinding.gateways.size()) : kNone);
    if (!is_stop) continue;
    wayfinding.arc_passes.push_back(pass);
    wayfinding.gateways.push_back(
        {from.tile, to.tile, static_cast<std::uint16_t>(from.node),
         static_cast<std::uint16_t>(to.node),
         arc.takes_passage ? passage_between(plan, body, from, to) : kNone,
         pass != nullptr && !arc.takes_passage ? line_crossed(plan, pass->opening, from, to)
                                               : kNone});
  }
}

}  // namespace

Reachability::Reachability(const Plan& plan, const AbstractGraph& graph, int body) {
  const kernels::Ground ground = plan.host_ground();
  DisjointSets sets(plan.region_tiles[body].size());
  for (const Transition& it : std::span(graph.transitions).first(graph.first_port)) {
    if (entry_node(ground, body, it, it.clusters[0]) == kNone) continue;
    sets.join(region_among_all(ground, body, end_of(it, 0)),
              region_among_all(ground, body, end_of(it, 1)));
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

void add_wayfinding(const Scene& scene, Navigation& navigation) {
  if (std::ranges::none_of(navigation.bodies.fields, &kernels::Field::has_own_goals)) return;
  Wayfinding& wayfinding = navigation.wayfinding;
  const bool is_large = navigation.graph.transitions.size() > kLargeGraph;
  wayfinding.graph = is_large
                         ? build_graph(navigation.plan, navigation.bodies, kWideSpacing, nullptr)
                         : navigation.graph;
  for (std::size_t index = 0; index < navigation.routes.size(); ++index) {
    const kernels::Field& field = navigation.bodies.fields[index];
    if (!field.has_own_goals || wayfinding.bodies.contains(field.body)) continue;
    Wayfinding::ForBody own{{navigation.plan, wayfinding.graph, field.body},
                            {},
                            open_shares(navigation.plan, field.body),
                            nullptr};
    if (is_large) {
      own.landmarks = {wayfinding.graph, navigation.routes[index].traveller,
                       seed_of_landmarks(navigation, field.body, own.reachability)};
    }
    wayfinding.bodies.emplace(field.body, std::move(own));
  }
  for (const kernels::Field& field : navigation.bodies.fields) {
    if (!field.has_own_goals || wayfinding.bodies.at(field.body).passes ||
        !heeds_crowding(field, scene.settings.routing == Routing::kQuickest) ||
        !may_hold_queue(scene, navigation.plan, navigation.bodies)) {
      continue;
    }
    wayfinding.bodies.at(field.body).passes =
        std::make_shared<RoutePasses>(scene, navigation.plan, navigation.bodies, field.body);
  }
  add_gateways(navigation);
  double people = 0;
  for (const Crowd& crowd : scene.crowds)
    people += crowd.goals ? static_cast<double>(headcount(crowd)) : 0;
  for (const auto& [body, own] : wayfinding.bodies) {
    if (own.passes && people * own.passes->graph().size() <= kMostZoneVisits) {
      add_arc_gateways(navigation.plan, body, wayfinding);
    }
  }
}

}  // namespace footfall::engine
