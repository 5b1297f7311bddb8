// Builds a scene's Navigation: the plan, the graph, and each field's seeds and shortest routes.
#include "engine/navigation/navigation.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <map>

#include "engine/navigation/graph/graph_builder.hpp"
#include "engine/navigation/graph/graph_search.hpp"
#include "kernels/cpu/vector_stages.hpp"
#include "kernels/stages/move.hpp"

namespace footfall::engine {
namespace {

using kernels::Ground;
using kernels::Seed;

struct TileSeed {
  std::int32_t tile;
  std::int32_t exit;
  Seed seed;
};

// The nodes in a target, and those beside it, since an exit may be thinner than a cell.
std::vector<TileSeed> seeds_of(const Plan& plan, const Target& target) {
  const TileGrid& grid = plan.grid;
  const Ground ground = plan.host_ground();
  std::vector<TileSeed> seeds;
  const auto add = [&](int tile, int node, Point offset) {
    if (nodes_of(ground, target.body, tile)[node].region == kernels::kSolid) return;
    seeds.push_back({tile,
                     target.exit,
                     {node,
                      {static_cast<float>(length(offset)),
                       static_cast<std::int16_t>(std::lround(offset.x * kernels::kAimUnit)),
                       static_cast<std::int16_t>(std::lround(offset.y * kernels::kAimUnit))}}});
  };
  for (const NodeRef at : nodes_inside(grid, target.surface, target.aim)) add(at.tile, at.node, {});
  const double reach = 1.2 * grid.cell;
  for_each_edge(target.aim, [&](const Segment& edge) {
    for_each_square_near(edge, reach, grid.low(target.surface), grid.cell, [&](int x, int y) {
      const int tile = grid.tile(target.surface, x / kTileSide, y / kTileSide);
      if (tile == kNone) return;
      const Point node = grid.point_in(tile, x % kTileSide, y % kTileSide);
      const Point aim = nearest_point(edge, node);
      const kernels::Bin& bin = ground.bins[bin_of(ground, tile, {x, y})];
      if (length(aim - node) <= reach &&
          !is_barred(ground, bin, target.body, to_vec2(node), to_vec2(aim))) {
        add(tile, kernels::index_in_tile({x, y}), aim - node);
      }
    });
  });
  return seeds;
}

void add_seeds(Navigation& navigation, FieldRoutes& routes, std::vector<TileSeed> seeds) {
  const auto place = [](const TileSeed& it) { return std::pair(it.tile, it.seed.node); };
  std::ranges::stable_sort(
      seeds, {}, [&](const TileSeed& it) { return std::pair(place(it), it.seed.flow.cost); });
  const auto same_place = [&](const TileSeed& a, const TileSeed& b) {
    return place(a) == place(b);
  };
  seeds.erase(std::unique(seeds.begin(), seeds.end(), same_place), seeds.end());
  for (const TileSeed& seed : seeds) {
    append_to_range(routes.seeds, seed.tile, navigation.seeds, seed.seed);
    navigation.seed_exits.push_back(seed.exit);
  }
}

// The goals of a tile whose cluster is unchanged, with the new numbers of its transitions.
void keep_goals(const Navigation& earlier, const AbstractGraph& graph, int field, int tile,
                std::vector<GoalEntry>& goals) {
  const std::vector<GoalEntry>& known = earlier.routes[field].goals;
  for (auto goal = std::ranges::lower_bound(known, tile, {}, &GoalEntry::cluster);
       goal != known.end() && goal->cluster == tile; ++goal) {
    const Transition& transition = earlier.graph.transitions[goal->transition];
    const int rank = transition.ranks[transition.side_in(tile)];
    goals.push_back({graph.clusters[tile].transitions[rank], tile, goal->cost});
  }
}

// An `earlier` navigation must have the same seeds.
void find_routes(Navigation& navigation, int field, const Navigation* earlier) {
  const int body = navigation.bodies.fields[field].body;
  FieldRoutes& routes = navigation.routes[field];
  const Ground ground = navigation.plan.host_ground();
  const AbstractGraph& graph = navigation.graph;
  routes.can_leave.resize(navigation.plan.region_tiles[body].size());
  const auto connect = [&](int tile, int node) {
    if (nodes_of(ground, body, tile)[node].region == kernels::kSolid) return;
    routes.can_leave[region_among_all(ground, body, {tile, node})] = true;
  };

  kernels::cpu::TileCosts costs;
  for (const auto& [tile, range] : std::map(routes.seeds.begin(), routes.seeds.end())) {
    const auto seeds = range.of(navigation.seeds);
    for (const Seed& seed : seeds) connect(tile, seed.node);
    if (earlier != nullptr && is_cluster_unchanged(navigation.plan, graph, *earlier, tile)) {
      keep_goals(*earlier, graph, field, tile, routes.goals);
      continue;
    }
    kernels::cpu::solve_within_tile(ground, nodes_of(ground, body, tile), seeds, costs);
    for (const std::int32_t transition : graph.clusters[tile].transitions) {
      const int node = entry_node(ground, body, graph.transitions[transition], tile);
      if (node != kNone && costs[node] < kernels::kFar) {
        routes.goals.push_back({transition, tile, costs[node]});
      }
    }
  }

  routes.shortest = search_from_goals(graph, routes.traveller, routes.goals);
  for (std::size_t index = 0; index < graph.transitions.size(); ++index) {
    if (routes.shortest[index].cost >= kernels::kFar) continue;
    const Transition& transition = graph.transitions[index];
    connect(transition.clusters[0], transition.nodes[0]);
    if (transition.clusters[1] != kNone) connect(transition.clusters[1], transition.nodes[1]);
  }
}

// The regions that hold a seed of the field, with repeats.
std::vector<int> seeded_regions(const Navigation& navigation, int field) {
  const Ground ground = navigation.plan.host_ground();
  const int body = navigation.bodies.fields[field].body;
  std::vector<int> regions;
  for (const auto& [tile, range] : navigation.routes[field].seeds) {
    for (const Seed& seed : range.of(navigation.seeds)) {
      regions.push_back(region_among_all(ground, body, {tile, seed.node}));
    }
  }
  return regions;
}

// Without this, people would stand at each waypoint until the next readback had found them.
void add_standing_demand(const Itineraries& itineraries, Navigation& navigation) {
  const Bodies& bodies = navigation.bodies;
  navigation.standing_demand.resize(navigation.demand_bits / 32);
  for (std::size_t crowd = 0; crowd < itineraries.alone.size(); ++crowd) {
    std::vector<Itinerary> all = itineraries.alone[crowd];
    std::ranges::copy(itineraries.with_group[crowd], std::back_inserter(all));
    for (const Itinerary& itinerary : all) {
      for (const auto& [from, to] : itineraries.successions(itinerary)) {
        for (const int region : seeded_regions(navigation, from)) {
          const std::uint32_t bit = bodies.fields[to].first_demand + region;
          navigation.standing_demand[bit / 32] |= 1U << (bit % 32);
        }
      }
    }
  }
}

// All that follows from the plan, the graph and the seeds, but for the network.
void add_routes(const Scene& scene, const Itineraries& itineraries, Navigation& navigation,
                const Navigation* earlier) {
  for (kernels::Field& field : navigation.bodies.fields) {
    // Whole words, so that a field's bits can be scanned apart.
    field.first_demand = navigation.demand_bits;
    navigation.demand_bits += (navigation.plan.region_tiles[field.body].size() + 31) / 32 * 32;
  }
  tbb::parallel_for(0, static_cast<int>(navigation.routes.size()),
                    [&](int field) { find_routes(navigation, field, earlier); });
  add_standing_demand(itineraries, navigation);
  add_wayfinding(scene, navigation);
}

}  // namespace

kernels::Footing Navigation::footing_of(int body, int surface, Point point) const {
  const Point local = point - plan.grid.origins[surface];
  const Point offset = (local - plan.grid.low(surface)) * (1 / (plan.grid.cell * kTileSide));
  if (plan.grid.tile(surface, floor_int(offset.x), floor_int(offset.y)) == kNone)
    return {{0, 0}, kNone, kNone};
  return footing_at(plan.host_ground(), plan.grid.surfaces[surface], body, to_vec2(local));
}

// The lattice reaches into the tip of a wedge, and a body does not.
kernels::Footing Navigation::footing_of_goal(int body, int surface, Point point) const {
  constexpr int kPushes = 400;  // the walls of a wedge push mostly against each other
  const kernels::Footing footing = footing_of(body, surface, point);
  if (footing.tile == kNone) return footing;
  const Ground ground = plan.host_ground();
  const float radius = bodies.classes[body].radius;
  const kernels::Vec2 goal = to_vec2(point - plan.grid.origins[surface]);
  kernels::Vec2 centre = goal;
  for (int push = 0;
       push < kPushes && kernels::length(centre - goal) < kernels::goal_reach(radius) - 0.03F;
       ++push) {
    const kernels::Bin& bin = bin_at(ground, ground.surfaces[surface], centre);
    if (is_barred(ground, bin, body, goal, centre)) break;
    const kernels::Clearance clearance = clearance_at(ground, bin, body, centre, radius);
    if (clearance.distance > radius - kernels::kWallGive) return footing;
    centre = centre + clearance.normal * (radius - clearance.distance);
  }
  return {footing.cell, kNone, kNone};
}

bool Navigation::can_leave(int field, int surface, Point point) const {
  const kernels::Footing footing = footing_of(bodies.fields[field].body, surface, point);
  return footing.tile != kNone && routes[field].can_leave[footing.region];
}

bool Navigation::leads_on(int field, int from_field) const {
  return std::ranges::any_of(seeded_regions(*this, from_field),
                             [&](int region) { return routes[field].can_leave[region]; });
}

Point Navigation::point_of(NodeRef at) const {
  const kernels::Vec2 local = plan.point_of(at);
  return plan.grid.origins[plan.surface_of(at)] + Point{local.x, local.y};
}

Point Navigation::point_of_transition(int index) const {
  const Transition& it = graph.transitions[index];
  const Point near = point_of(end_of(it, 0));
  return it.clusters[1] == kNone ? near : (near + point_of(end_of(it, 1))) * 0.5;
}

Navigation make_navigation(const Scene& scene, Bodies bodies, const Itineraries& itineraries,
                           const Reach& reach, const Navigation* earlier,
                           std::vector<std::string>& warnings) {
  std::span<const Opening> known;
  if (earlier != nullptr) known = earlier->plan.openings;
  if (earlier != nullptr && !bodies.has_classes_of(earlier->bodies)) earlier = nullptr;
  Plan plan = make_plan(scene, bodies, reach, earlier != nullptr ? &earlier->plan : nullptr, known,
                        warnings);
  const std::vector<Target>& targets = plan.targets;
  Navigation navigation;
  navigation.graph = build_graph(plan, bodies, kTransitionSpacing, earlier);
  const auto destinations = static_cast<std::size_t>(plan.destinations);
  navigation.uses_exit.resize(bodies.goals.size() * destinations);
  for (std::size_t goal = 0; goal < bodies.goals.size(); ++goal) {
    for (const int exit : bodies.goals[goal]) {
      navigation.uses_exit[goal * destinations + exit] = 1;
    }
  }

  std::vector<std::vector<TileSeed>> target_seeds;
  target_seeds.reserve(targets.size());
  for (const Target& target : targets) target_seeds.push_back(seeds_of(plan, target));
  for (const kernels::Field& field : bodies.fields) {
    std::vector<TileSeed> seeds;
    for (std::size_t index = 0; index < targets.size(); ++index) {
      const Target& target = targets[index];
      if (target.body == field.body &&
          navigation.uses_exit[field.goal * destinations + target.exit] != 0) {
        seeds.insert(seeds.end(), target_seeds[index].begin(), target_seeds[index].end());
      }
    }
    FieldRoutes& routes = navigation.routes.emplace_back();
    routes.traveller = {bodies.classes[field.body].radius, bodies.classes[field.body].capability,
                        field.body};
    add_seeds(navigation, routes, std::move(seeds));
  }

  navigation.plan = std::move(plan);
  navigation.bodies = std::move(bodies);
  add_routes(scene, itineraries, navigation, nullptr);
  add_network(scene, itineraries, navigation);
  return navigation;
}

Navigation switch_doors(const Scene& scene, const Itineraries& itineraries,
                        const Navigation& earlier) {
  Navigation navigation;
  navigation.bodies = earlier.bodies;
  navigation.plan = switch_leaves(scene, earlier.bodies, earlier.plan);
  navigation.graph = build_graph(navigation.plan, earlier.bodies, kTransitionSpacing, &earlier);
  navigation.uses_exit = earlier.uses_exit;
  // No leaf is near enough to a destination to change its seeds.
  navigation.seeds = earlier.seeds;
  navigation.seed_exits = earlier.seed_exits;
  for (const FieldRoutes& routes : earlier.routes) {
    navigation.routes.push_back({routes.traveller, routes.seeds, {}, {}, {}});
  }
  add_routes(scene, itineraries, navigation, &earlier);
  carry_network(scene, itineraries, earlier, navigation);
  return navigation;
}

}  // namespace footfall::engine
