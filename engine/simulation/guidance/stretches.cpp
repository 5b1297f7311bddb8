// Finds where a planned path ends, by someone's flow field or their own route.
#include "engine/simulation/guidance/stretches.hpp"

#include "engine/navigation/graph/graph_builder.hpp"

namespace footfall::engine {
namespace {

using kernels::Vec2;

// The nearest to a node among those of its region from which a field starts, and the cost to it.
std::pair<Vec2, float> nearest_seed(const Navigation& navigation, int field, NodeRef from) {
  const kernels::Node* nodes =
      nodes_of(navigation.plan.host_ground(), navigation.bodies.fields[field].body, from.tile);
  const Vec2 start = navigation.plan.point_of(from);
  std::pair best(start, kernels::kFar);
  const IndexRange range = navigation.seeds_in(field, from.tile);
  for (int index = range.first; index < range.end; ++index) {
    const kernels::Seed& seed = navigation.seeds[index];
    if (nodes[seed.node].region != nodes[from.node].region) continue;
    const Vec2 point = navigation.plan.point_of({from.tile, seed.node});
    const float cost =
        kernels::length(point - start) + seed.flow.cost + (nodes[seed.node].squeeze > 0 ? 1.0F : 0);
    if (cost < best.second) best = {point, cost};
  }
  return best;
}

}  // namespace

std::optional<StretchEnd> end_by_field(const Navigation& navigation, int field,
                                       const std::vector<Hop>& hops, int floor, Vec2 point) {
  const kernels::Ground ground = navigation.plan.host_ground();
  const AbstractGraph& graph = navigation.graph;
  const int body = navigation.bodies.fields[field].body;
  const kernels::Footing footing = footing_at(ground, ground.surfaces[floor], body, point);
  if (footing.tile == kNone) return {};
  const NodeRef own{footing.tile, kernels::index_in_tile(footing.cell)};
  auto [seed, least] = nearest_seed(navigation, field, own);
  int best = kNone;
  for (const int index : graph.clusters[own.tile].transitions) {
    const int node = entry_node(ground, body, graph.transitions[index], own.tile);
    if (node == kNone || hops[index].cluster == own.tile ||
        region_among_all(ground, body, {own.tile, node}) != footing.region) {
      continue;
    }
    const float cost =
        hops[index].cost + kernels::length(navigation.plan.point_of({own.tile, node}) - point);
    if (cost >= least) continue;
    least = cost;
    best = index;
  }
  if (least >= kernels::kFar) return {};
  if (best == kNone) return StretchEnd{seed};

  while (hops[best].cluster != kNone && hops[best].next != kNone) best = hops[best].next;
  const Transition& last = graph.transitions[best];
  const int tile = hops[best].cluster;
  if (tile == kNone) {
    return StretchEnd{navigation.plan.point_of({last.clusters[0], last.nodes[0]}), hops[best].cost};
  }
  return StretchEnd{nearest_seed(navigation, field, {tile, last.nodes[last.side_in(tile)]}).first};
}

std::optional<StretchEnd> end_by_route(const Navigation& navigation, const kernels::OwnRoute& route,
                                       std::span<const std::int32_t> stops, int first_stop,
                                       int floor) {
  if (route.kind != kernels::OwnRoute::kPlanned) return {};
  StretchEnd end{route.goal, 0, route.count};
  int tile = route.goal_tile;
  Vec2 next = route.goal;
  float beyond = 0;
  for (int stop = route.count - 1; stop >= first_stop; --stop) {
    const kernels::Gateway& gateway = navigation.wayfinding.gateways[stops[stop]];
    const Vec2 point = navigation.plan.point_of({gateway.far_tile, gateway.far_node});
    beyond += kernels::length(std::exchange(next, point) - point);
    if (gateway.passage == kNone) continue;
    end = {navigation.plan.point_of({gateway.near_tile, gateway.near_node}), beyond, stop};
    tile = gateway.near_tile;
  }
  if (navigation.plan.grid.tiles[tile].surface != floor) return {};
  return end;
}

Vec2 with_room(const Navigation& navigation, int body, int floor, Vec2 point) {
  constexpr int kPushes = 30;
  constexpr float kSpare = 0.004F;  // for a door's leaf, and the rounding of far coordinates
  const kernels::Ground ground = navigation.plan.host_ground();
  const float wanted = navigation.bodies.classes[body].radius + 2 * kSpare;
  const kernels::Bin& bin = bin_at(ground, ground.surfaces[floor], point);
  Vec2 place = point;
  for (int push = 0; push < kPushes; ++push) {
    Vec2 nearest{wanted, 0};
    for (std::uint32_t item = bin.barriers; item < bin.walls; ++item) {
      const kernels::Barrier& barrier = ground.barriers[ground.bin_items[item]];
      if (!stops(barrier, body) || !(barrier.is_wall || barrier.is_passage)) continue;
      const Vec2 offset = offset_from(barrier.edge, place);
      if (dot(offset, offset) < dot(nearest, nearest)) nearest = offset;
    }
    if (kernels::length(nearest) > wanted - kSpare) break;
    place = place + unit_or(nearest, {0, 0}) * (wanted - kernels::length(nearest));
  }
  return is_barred(ground, bin, body, point, place) ? point : place;
}

}  // namespace footfall::engine
