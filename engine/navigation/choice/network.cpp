// Builds the network of ways, solves their fields and measures the walks between them.
#include "engine/navigation/choice/network.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

#include "engine/navigation/choice/network_steps.hpp"
#include "engine/navigation/fields/refiner.hpp"
#include "kernels/backends.hpp"
#include "kernels/people.hpp"

namespace footfall::engine {
namespace {

using Candidates = std::vector<std::vector<Candidate>>;  // by field

// From any place people weigh at most 2 * kMostWays ways. They weigh fewer if the search would need
// more than kMostLabels, or the fields more tiles than the last two constants allow.
constexpr int kMostWays = 16;
constexpr std::size_t kMostLabels = 1'000'000;
constexpr std::size_t kWayTilesAlwaysAfforded = 12'000;
constexpr std::size_t kWayTilesPerTile = 3;

bool may_have_choice(const Scene& scene, const Navigation& navigation) {
  const Plan& plan = navigation.plan;
  const auto heeds = [&](const kernels::Field& field) {
    return !field.has_own_goals &&
           heeds_crowding(field, scene.settings.routing == Routing::kQuickest);
  };
  // The continuum model's own costs already include the queues.
  if (scene.settings.model == SteeringModel::kContinuum) return false;
  if (std::ranges::none_of(navigation.bodies.fields, heeds)) return false;
  if (server_count(plan) > 0 && scene.settings.parameters.herding > 0) return true;
  if (server_count(plan) == 0 || server_count(plan) + plan.first_waypoint < 3) return false;
  return may_hold_queue(scene, plan, navigation.bodies);
}

// Keeps the ways of as many ranks as fit.
void trim_to_budget(Candidates& candidates, std::size_t budget) {
  std::vector<std::size_t> tiles(kMostWays);
  for (const std::vector<Candidate>& own : candidates) {
    for (const Candidate& candidate : own) {
      for (const auto& entry : candidate.tiles) ++tiles[entry.second];
    }
  }
  std::partial_sum(tiles.begin(), tiles.end(), tiles.begin());
  const auto ranks =
      std::max<std::ptrdiff_t>(std::ranges::upper_bound(tiles, budget) - tiles.begin(), 2);
  for (std::vector<Candidate>& own : candidates) {
    for (Candidate& candidate : own) {
      std::erase_if(candidate.tiles, [&](const auto& entry) { return entry.second >= ranks; });
    }
    std::erase_if(own, [](const Candidate& candidate) { return candidate.tiles.empty(); });
  }
}

class NetworkBuilder {
 public:
  NetworkBuilder(Navigation& navigation, const std::vector<CoarseGraph>& graphs,
                 const Assignment& assignment)
      : navigation_(navigation), network_(navigation.network) {
    for (int body = 0; body < std::ssize(graphs); ++body) {
      ends_.push_back(shut_network_openings(navigation.plan, graphs[body], assignment, body,
                                            navigation.bodies.classes[body].radius));
    }
    network_.servers = server_count(navigation.plan);
    network_.tiles = navigation.plan.grid.tiles.size();
  }

  void add_ways(int owner, const Demand& demand, const std::vector<Candidate>& candidates) {
    const Plan& plan = navigation_.plan;
    std::vector<std::vector<std::int32_t>> options(plan.grid.tiles.size());
    for (const Candidate& candidate : candidates) {
      const int field = field_for(navigation_.bodies.fields[owner], demand, candidate);
      WayField& way = network_.way_fields[field];
      for (const auto& entry : candidate.tiles) {
        way.tiles.push_back(entry.first);
        options[entry.first].push_back(static_cast<std::int32_t>(network_.ways.size()));
      }
      const bool is_last = way.destination != kNone;
      const int beyond = is_last ? kNone : plan.surface_of(way.beyond);
      const StreamKey key(navigation_.bodies.fields[owner].goal, way.destination,
                          way.pass.stop != kNone || candidate.pass == kNone
                              ? kNone
                              : whole_of(demand.graph->passes(), candidate.pass),
                          way.pass.stop, beyond);
      // Stream numbers wrap round so that a float can hold them, so two streams may share one.
      const auto next = static_cast<int>(navigation_.bodies.goals.size() + streams_.size());
      const int stream =
          streams_.try_emplace(key, 1 + (next - 1) % (kernels::kOwnGoals - 1)).first->second;
      const NodeRef end = middle_seed(way);
      network_.ways.push_back({owner, field, stream,
                               way.pass.server != kNone ? way.pass.server : network_.servers,
                               is_last ? kNone : way.pass.opening, way.pass.stop, beyond, 0,
                               way.pass.gates > 0 ? kernels::kBankRange : -kernels::kFar,
                               way.pass.bank != kNone ? kernels::kGateRange : kernels::kFar,
                               end.tile, end.node, way.destination});
    }
    for (const std::vector<std::int32_t>& own : options) {
      network_.first_option.push_back(static_cast<std::int32_t>(network_.options.size()));
      network_.options.insert(network_.options.end(), own.begin(), own.end());
    }
  }

 private:
  using StreamKey = std::tuple<int, int, int, int, int>;

  [[nodiscard]] NodeRef middle_seed(const WayField& way) const {
    std::set<NodeRef> seeds;
    for (const auto& [tile, range] : way.seeds) {
      for (const kernels::Seed& seed : range.of(network_.seeds)) seeds.insert({tile, seed.node});
    }
    if (seeds.empty()) return {kNone, 0};
    const auto point_of = [&](NodeRef it) { return navigation_.plan.point_of(it); };
    kernels::Vec2 middle{0, 0};
    for (const NodeRef seed : seeds)
      middle = middle + point_of(seed) * (1 / static_cast<float>(seeds.size()));
    return std::ranges::min(seeds, {},
                            [&](NodeRef it) { return kernels::length(point_of(it) - middle); });
  }

  int field_for(const kernels::Field& owner, const Demand& demand, const Candidate& candidate) {
    const int body = owner.body;
    const Ending* ending = candidate.ending != kNone ? &demand.endings[candidate.ending] : nullptr;
    const int destination = ending != nullptr ? ending->destination : kNone;
    const auto [entry, is_new] =
        fields_.try_emplace({body, destination, candidate.pass, owner.heeds_smoke},
                            static_cast<int>(network_.fields.size()));
    if (!is_new) return entry->second;
    network_.fields.push_back({body, 0, 0, kernels::Heed::kAlways, false, false, owner.heeds_smoke,
                               static_cast<int>(ends_.size())});
    WayField& way = network_.way_fields.emplace_back();
    if (candidate.pass != kNone) way.pass = demand.graph->passes()[candidate.pass];
    if (way.pass.bank != kNone) way.bank = demand.graph->passes()[way.pass.bank];
    way.destination = destination;
    const auto add_seed = [&](int tile, const kernels::Seed& seed) {
      append_to_range(way.seeds, tile, network_.seeds, seed);
    };
    if (ending != nullptr) {
      for (const auto& [tile, seed] : ending->seeds) add_seed(tile, navigation_.seeds[seed]);
    } else {
      const WayEnd& end = ends_[body].at(candidate.pass);
      for (const auto& [at, flow] : end.seeds) add_seed(at.tile, {at.node, flow});
      way.before = end.before;
      way.beyond = end.beyond;
    }
    return entry->second;
  }

  Navigation& navigation_;
  Network& network_;
  std::vector<std::map<int, WayEnd>> ends_;  // by body class
  std::map<std::tuple<int, int, int, bool>, int> fields_;
  std::map<StreamKey, int> streams_;
};

void solve_way_fields(Navigation& navigation) {
  Network& network = navigation.network;
  const std::shared_ptr<kernels::Backend> backend = kernels::make_cpu_backend();
  kernels::Arena arena(*backend);
  Refiner refiner(SharedNavigation(navigation, arena).for_ways(), *backend);
  refiner.want_all_ways();
  refiner.solve({});
  const kernels::Fields solved = refiner.fields();
  network.slots.assign(solved.slots,
                       solved.slots + network.fields.size() * navigation.plan.grid.tiles.size());
  network.flows = {solved.flows, flows_in_slot(solved, refiner.tiles())};
  // A pair's second goes before its first, as a buffer must before its back end.
  network.flow_memory = std::make_shared<
      std::pair<std::shared_ptr<kernels::Backend>, kernels::Buffer<kernels::Flow>>>(
      backend, std::move(refiner).take_flows());
  network.graph = measure_ways(navigation, clear_flows(navigation));
}

}  // namespace

void add_network(const Scene& scene, const Itineraries& itineraries, Navigation& navigation) {
  if (!may_have_choice(scene, navigation)) return;
  const Plan& plan = navigation.plan;
  std::vector<kernels::Field>& fields = navigation.bodies.fields;
  std::vector<CoarseGraph> graphs;
  graphs.reserve(navigation.bodies.classes.size());
  for (int body = 0; body < std::ssize(navigation.bodies.classes); ++body) {
    graphs.emplace_back(scene, plan, navigation.bodies, body);
  }
  const std::vector<Demand> demands = list_demands(scene, itineraries, navigation, graphs);
  // Smoke, a door that stays shut or the example of others may make any way the best.
  const bool keeps_all = scene.settings.parameters.herding > 0 ||
                         std::ranges::any_of(plan.openings, &Opening::holds_when_shut);
  const Assignment assignment =
      assign_traffic(plan, demands, keeps_all || has_smoke(scene), keeps_all);
  const std::shared_ptr<Premises> premises = note_premises(scene, navigation, demands, assignment);
  navigation.network.premises = premises;
  if (assignment.routes.empty()) return;

  std::size_t zones = 1;
  for (const Demand& demand : demands) zones += demand.heeds_crowding ? demand.graph->size() : 0;
  const auto most = static_cast<int>(std::clamp<std::size_t>(kMostLabels / zones, 2, kMostWays));
  Candidates candidates(fields.size());
  tbb::parallel_for(0, static_cast<int>(fields.size()), [&](int field) {
    candidates[field] = list_candidates(demands[field], assignment, field, most,
                                        keeps_all || fields[field].heeds_smoke);
  });
  trim_to_budget(candidates, std::max(kWayTilesAlwaysAfforded,
                                      kWayTilesPerTile * plan.grid.tiles.size() * graphs.size()));
  for (std::size_t field = 0; field < fields.size(); ++field) {
    fields[field].has_choice = std::ranges::any_of(candidates[field], &Candidate::has_rival);
  }
  if (std::ranges::none_of(fields, &kernels::Field::has_choice)) return;

  NetworkBuilder builder(navigation, graphs, assignment);
  for (int field = 0; field < std::ssize(fields); ++field) {
    builder.add_ways(field, demands[field], candidates[field]);
  }
  Network& network = navigation.network;
  network.first_option.push_back(static_cast<std::int32_t>(network.options.size()));
  solve_way_fields(navigation);
  if (!premises) return;
  premises->way_fields = network.way_fields;
  premises->seeds = network.seeds;
}

FlowSource clear_flows(const Navigation& navigation) {
  return [&navigation](int field, int tile) -> const kernels::Flow* {
    const Network& network = navigation.network;
    const int slot =
        tile == kNone ? kNone : network.slots[field * navigation.plan.grid.tiles.size() + tile];
    return slot == kNone ? nullptr : &network.flows[static_cast<std::size_t>(slot) * kTileNodes];
  };
}

WayGraph measure_ways(const Navigation& navigation, const FlowSource& flows) {
  const Network& network = navigation.network;
  WayGraph graph{network.ways, {}, {}, {}};
  const FlowSource clear = clear_flows(navigation);
  const auto count = static_cast<int>(graph.ways.size());
  for (kernels::Way& way : graph.ways) {
    graph.first_successor.push_back(static_cast<std::int32_t>(graph.successors.size()));
    const WayField& field = network.way_fields[way.field];
    way.rest = field.destination != kNone ? 0 : kernels::kFar;
    if (field.destination != kNone) continue;
    for (const int option : network.options_in(way.owner, field.beyond.tile)) {
      const kernels::Way& next = network.ways[option];
      // Whether it is in range goes by the fields without smoke, so that successors never change.
      const float clear_walk = clear(next.field, field.beyond.tile)[field.beyond.node].cost;
      // A whole bank leads on to a whole bank, as the gate that stands for it passes only its
      // share.
      const bool is_option = field.pass.gates > 0
                                 ? clear_walk < kernels::kFar && next.most_walk == kernels::kFar
                                 : is_in_range(next, clear_walk);
      if (is_option && (next.opening == kNone || next.opening != way.opening)) {
        const float walk = flows(next.field, field.beyond.tile)[field.beyond.node].cost;
        graph.successors.push_back(
            {option, field.is_barred ? kernels::kFar : field.pass.ride + walk});
      }
    }
  }
  graph.first_successor.push_back(static_cast<std::int32_t>(graph.successors.size()));

  for (bool has_dropped = true; std::exchange(has_dropped, false);) {
    for (int way = 0; way < count; ++way) {
      for (int entry = graph.first_successor[way]; entry < graph.first_successor[way + 1];
           ++entry) {
        const auto [next, walk] = graph.successors[entry];
        if (walk + graph.ways[next].rest >= graph.ways[way].rest) continue;
        graph.ways[way].rest = walk + graph.ways[next].rest;
        has_dropped = true;
      }
    }
  }
  for (int way = 0; way < count; ++way) {
    if (graph.ways[way].rest < kernels::kFar) graph.order.push_back(way);
  }
  std::ranges::stable_sort(graph.order, {}, [&](int way) { return graph.ways[way].rest; });
  return graph;
}

}  // namespace footfall::engine
