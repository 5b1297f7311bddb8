// Travel demand: where the trips on each field start and end.
#include <algorithm>
#include <numeric>

#include "engine/navigation/choice/network_steps.hpp"
#include "engine/navigation/navigation.hpp"
#include "engine/scene/exit_sets.hpp"

namespace footfall::engine {
namespace {

using Shares = std::map<int, float>;  // by zone

// kNone if the exit has no door.
int nearest_door(std::span<const kernels::OpeningEdge* const> edges, kernels::Vec2 point) {
  if (edges.empty()) return kNone;
  const auto gap = [&](const auto* line) { return length(offset_from(line->edge, point)); };
  return std::ranges::min(edges, {}, gap)->opening;
}

std::vector<Ending> list_endings(const Navigation& navigation, const CoarseGraph& graph,
                                 int field) {
  const Plan& plan = navigation.plan;
  std::map<int, std::vector<const kernels::OpeningEdge*>> doors;
  for (const kernels::OpeningEdge& line : plan.opening_edges) {
    if (line.exit != kNone && ((line.bodies >> navigation.bodies.fields[field].body) & 1) != 0) {
      doors[line.exit].push_back(&line);
    }
  }
  std::map<std::pair<int, int>, Ending> found;
  const auto& ranges = navigation.routes[field].seeds;
  for (const auto& [tile, range] : std::map(ranges.begin(), ranges.end())) {
    for (int index = range.first; index < range.end; ++index) {
      const kernels::Seed& seed = navigation.seeds[index];
      const kernels::Vec2 point = plan.point_of({tile, seed.node});
      const int destination = navigation.seed_exits[index];
      const int door = nearest_door(doors[destination], point);
      Ending& ending = found[{destination, door}];
      ending.destination = destination;
      ending.pass = door == kNone ? kNone : 2 * door;
      ending.seeds.emplace_back(tile, index);
      const int zone = graph.zone_at({tile, seed.node});
      const float cost = seed.flow.cost + kernels::length(point - graph.middle_of(zone));
      float& known = ending.zones.try_emplace(zone, cost).first->second;
      known = std::min(known, cost);
    }
  }
  std::vector<Ending> endings;
  endings.reserve(found.size());
  for (auto& entry : found) endings.push_back(std::move(entry.second));
  return endings;
}

// Also notes the share of the `people` who start where they have no way.
Shares where_crowd_starts(const Navigation& navigation, const Crowd& crowd, int field,
                          double people, Demand& demand) {
  const CoarseGraph& graph = *demand.graph;
  const TileGrid& grid = navigation.plan.grid;
  const kernels::Ground ground = navigation.plan.host_ground();
  const int body = navigation.bodies.fields[field].body;
  std::vector<int> zones;
  std::map<int, std::pair<NodeRef, int>> cut_off;  // by region: its first node, and how many
  double nodes = 0;
  const auto add = [&](NodeRef at) {
    const int zone = graph.zone_at(at);
    if (zone == kNone) return;
    ++nodes;
    const int region = region_among_all(ground, body, at);
    if (navigation.routes[field].can_leave[region]) return zones.push_back(zone);
    ++cut_off.try_emplace(region, at, 0).first->second.second;
  };
  if (const auto* given = std::get_if<GivenPositions>(&crowd.start)) {
    for (const GivenPosition& row : given->rows) {
      const kernels::Footing footing = navigation.footing_of(body, crowd.floor, row.point);
      if (footing.tile != kNone) add({footing.tile, index_in_tile(footing.cell)});
    }
  } else {
    const auto* scatter = std::get_if<Scatter>(&crowd.start);
    const Area& area = scatter != nullptr ? scatter->area : std::get<Emission>(crowd.start).area;
    for_each_node_inside(grid, crowd.floor, grid.to_local(crowd.floor, area), add);
  }
  for (const auto& entry : cut_off) {
    const auto& [at, count] = entry.second;
    demand.cut_off[at] += static_cast<float>(people * count / nodes);
  }
  Shares shares;
  auto last = shares.end();
  for (const int zone : zones) {
    if (last == shares.end() || last->first != zone) last = shares.try_emplace(zone).first;
    ++last->second;
  }
  return shares;
}

Shares where_leg_ends(const Demand& leg) {
  Shares shares;
  for (const Ending& ending : leg.endings) {
    for (const auto& entry : ending.zones) shares[entry.first] = 1;
  }
  return shares;
}

void add_origins(const Shares& shares, double people, Demand& demand) {
  double sum = 0;
  for (const auto& entry : shares) sum += entry.second;
  for (const auto& [zone, share] : shares) {
    demand.origins[zone] += static_cast<float>(people * share / sum);
  }
}

}  // namespace

std::vector<Demand> list_demands(const Scene& scene, const Itineraries& itineraries,
                                 const Navigation& navigation,
                                 const std::vector<CoarseGraph>& graphs) {
  const Bodies& bodies = navigation.bodies;
  std::vector<Demand> demands;
  for (int field = 0; field < std::ssize(bodies.fields); ++field) {
    const CoarseGraph& graph = graphs[bodies.fields[field].body];
    demands.push_back(
        {&graph,
         heeds_crowding(bodies.fields[field], scene.settings.routing == Routing::kQuickest),
         {},
         list_endings(navigation, graph, field),
         {}});
  }
  std::vector<std::uint32_t> facts;
  for (std::uint32_t set = 0; set <= itineraries.facts_in_use; ++set) {
    if ((set & (~itineraries.facts_in_use | kernels::kSeeksRefuge)) == 0) facts.push_back(set);
  }
  for (std::size_t index = 0; index < scene.crowds.size(); ++index) {
    const Crowd& crowd = scene.crowds[index];
    const std::vector<double> shares = exit_set_shares(crowd);
    const std::vector<Itinerary>& own = itineraries.with_group[index].empty()
                                            ? itineraries.alone[index]
                                            : itineraries.with_group[index];
    const double each = static_cast<double>(headcount(crowd) * shares.size()) /
                        static_cast<double>(own.size()) / std::reduce(shares.begin(), shares.end());
    for (const Itinerary& itinerary : own) {
      // Nobody knows beforehand who will learn what, so each set of facts gets an equal part.
      const double people = each * shares[itinerary.exit_rank] / static_cast<double>(facts.size());
      for (const std::uint32_t known : facts) {
        const int first = itineraries.field_of(itinerary.first_leg, known);
        add_origins(where_crowd_starts(navigation, crowd, first, people, demands[first]), people,
                    demands[first]);
        for (const auto& [from, to] : itineraries.successions(itinerary, known)) {
          add_origins(where_leg_ends(demands[from]), people, demands[to]);
          if (demands[from].endings.empty() || navigation.leads_on(to, from)) continue;
          const auto [tile, seed] = demands[from].endings.front().seeds.front();
          demands[to].cut_off[{tile, navigation.seeds[seed].node}] += static_cast<float>(people);
        }
      }
    }
  }
  return demands;
}

}  // namespace footfall::engine
