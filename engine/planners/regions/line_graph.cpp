// Builds and searches the graph of gateways, and sums its crossings by border.
#include "engine/planners/regions/line_graph.hpp"

#include <tbb/parallel_for.h>

#include <map>

#include "engine/planners/mesh/containers.hpp"

namespace footfall::engine::regions {
namespace {

// A region's edges cost the cube of this to find. Those of a drawn one are also for the user.
constexpr std::size_t kMostChainedGateways = 160;
constexpr std::size_t kMostDrawnGateways = 1000;

int area_beyond(const Division& division, int region, const Gateway& gateway) {
  int beyond = gateway.leaves[division.holds(region, gateway.leaves[0]) ? 1 : 0];
  while (beyond != 0 && division.regions[beyond].drawn == kNone) {
    beyond = division.regions[beyond].parent;
  }
  return division.regions[beyond].drawn;
}

}  // namespace

// A* within one region, over the largest regions in it that hold neither of two leaves. A thread
// may have only one at a time.
class LineGraph::Search {
 public:
  Search(const LineGraph& graph, int scope, std::array<int, 2> open_leaves,
         std::optional<Point> goal)
      : graph_(graph),
        division_(graph.division_),
        scope_(scope),
        open_leaves_(open_leaves),
        goal_(goal),
        nodes_(thread_nodes()) {
    nodes_.start(division_.gateways.size());
  }

  void offer(int gateway, double cost, int from = kNone) {
    if (!nodes_.improves(gateway, cost)) return;
    nodes_.offer(gateway, cost, from,
                 goal_ ? length(*goal_ - division_.gateways[gateway].middle()) : 0);
  }

  // Makes the best gateway final, and goes on from it.
  int expand(double limit = mesh::kInfinity) {
    const int gateway = nodes_.take(limit);
    if (gateway == kNone) return kNone;
    const int came_by = last_leg(gateway).region;
    const double cost = nodes_.cost(gateway);
    for (const int side : {0, 1}) {
      const int region = region_beside(gateway, side);
      // To cross a region once is never longer than to cross it twice.
      if (region == kNone || region == came_by) continue;
      const std::vector<std::int32_t>& others = division_.regions[region].gateways;
      const Statistics* row = &graph_.crossing({region, gateway, others.front()});
      for (std::size_t rank = 0; rank < others.size(); ++rank) {
        offer(others[rank], cost + row[rank].mean, 2 * gateway + side);
      }
    }
    return gateway;
  }

  [[nodiscard]] double cost(int gateway) const { return nodes_.cost(gateway); }

  [[nodiscard]] std::vector<Leg> legs_to(int gateway) const {
    std::vector<Leg> legs;
    for (Leg leg = last_leg(gateway); leg.from != kNone; leg = last_leg(leg.from)) {
      legs.push_back(leg);
    }
    std::ranges::reverse(legs);
    return legs;
  }

 private:
  static mesh::BestFirst& thread_nodes() {
    thread_local mesh::BestFirst nodes;
    return nodes;
  }

  [[nodiscard]] Leg last_leg(int gateway) const {
    const int from = nodes_.from(gateway);
    if (from == kNone) return {kNone, kNone, gateway};
    return {region_beside(from / 2, from % 2), from / 2, gateway};
  }

  [[nodiscard]] int region_beside(int gateway, int side) const {
    int largest = division_.gateways[gateway].leaves[side];
    if (!division_.holds(scope_, largest)) return kNone;
    for (int region = largest; region != scope_ && !division_.holds(region, open_leaves_[0]) &&
                               !division_.holds(region, open_leaves_[1]);
         region = division_.regions[region].parent) {
      if (!graph_.crossings_[region].from_gateways.empty()) largest = region;
    }
    return largest;
  }

  const LineGraph& graph_;
  const Division& division_;
  int scope_;
  std::array<int, 2> open_leaves_;
  std::optional<Point> goal_;
  mesh::BestFirst& nodes_;
};

LineGraph::LineGraph(Division division)
    : division_(std::move(division)), crossings_(division_.regions.size()) {
  const auto count = static_cast<int>(crossings_.size());
  tbb::parallel_for(0, count, [&](int region) {
    if (division_.is_leaf(region)) crossings_[region] = sample_crossings(division_, region);
  });
  for (int region = count - 1; region > 0; --region) {
    const Region& own = division_.regions[region];
    if (!division_.is_leaf(region) &&
        own.gateways.size() <= (own.drawn == kNone ? kMostChainedGateways : kMostDrawnGateways)) {
      chain_crossings(region);
    }
  }
}

void LineGraph::chain_crossings(int region) {
  const std::vector<std::int32_t>& gateways = division_.regions[region].gateways;
  const std::size_t count = gateways.size();
  std::vector<Statistics> table(count * count, {kNoWay});
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t row) {
    const int from = gateways[row];
    const auto leaves = division_.gateways[from].leaves;
    table[row * count + row] =
        crossing({leaves[division_.holds(region, leaves[0]) ? 0 : 1], from, from});
    Search search(*this, region, {kNone, kNone}, {});
    search.offer(from, 0);
    while (search.expand() != kNone) {
    }
    for (std::size_t column = 0; column < row; ++column) {
      if (search.cost(gateways[column]) == mesh::kInfinity) continue;
      Statistics sum;
      for (const Leg& leg : search.legs_to(gateways[column])) sum = sum + crossing(leg);
      table[row * count + column] = table[column * count + row] = sum;
    }
  });
  crossings_[region].from_gateways = std::move(table);
}

const Statistics& LineGraph::crossing(const Leg& leg) const {
  const Region& region = division_.regions[leg.region];
  return crossings_[leg.region]
      .from_gateways[region.rank_of(leg.from) * region.gateways.size() + region.rank_of(leg.to)];
}

std::optional<Route> LineGraph::route(Place start, Place goal,
                                      std::vector<std::int32_t>& expanded) const {
  const Viewpoint from(division_, start);
  const Viewpoint to(division_, goal);
  const auto way_to = [&](const Viewpoint& end, int gateway) {
    return approach(division_, crossings_[end.leaf()], end,
                    division_.regions[end.leaf()].rank_of(gateway));
  };
  double best = from.leaf() == to.leaf() ? length_within(division_, start, goal) : mesh::kInfinity;
  int last = kNone;
  Search search(*this, 0, {from.leaf(), to.leaf()}, goal.point);
  for (const int gateway : division_.regions[from.leaf()].gateways) {
    search.offer(gateway, way_to(from, gateway).mean);
  }
  for (int gateway = search.expand(best); gateway != kNone; gateway = search.expand(best)) {
    expanded.push_back(gateway);
    if (std::ranges::count(division_.gateways[gateway].leaves, to.leaf()) == 0) continue;
    if (const double cost = search.cost(gateway) + way_to(to, gateway).mean; cost < best) {
      best = cost;
      last = gateway;
    }
  }
  if (best == mesh::kInfinity) return {};
  if (last == kNone) return Route{Statistics::exactly(best), {{from.leaf(), kNone, kNone}}};

  Route route{way_to(to, last), search.legs_to(last)};
  for (const Leg& leg : route.legs) route.length = route.length + crossing(leg);
  const int first = route.legs.empty() ? last : route.legs.front().from;
  route.length = route.length + way_to(from, first);
  route.legs.insert(route.legs.begin(), {from.leaf(), kNone, first});
  route.legs.push_back({to.leaf(), last, kNone});
  return route;
}

std::vector<Leg> LineGraph::through_leaves(std::span<const Leg> legs) const {
  std::vector<Leg> fine;
  std::vector<Leg> waiting(legs.rbegin(), legs.rend());
  while (!waiting.empty()) {
    const Leg leg = waiting.back();
    waiting.pop_back();
    if (division_.is_leaf(leg.region)) {
      fine.push_back(leg);
      continue;
    }
    Search search(*this, leg.region, {kNone, kNone}, division_.gateways[leg.to].middle());
    search.offer(leg.from, 0);
    for (int gateway = leg.from; gateway != leg.to && gateway != kNone;) gateway = search.expand();
    const std::vector<Leg> inner = search.legs_to(leg.to);
    waiting.insert(waiting.end(), inner.rbegin(), inner.rend());
  }
  return fine;
}

std::vector<BorderCrossing> cross_borders(const LineGraph& graph) {
  // A gateway that only just fits a body has no width, and still counts.
  constexpr double kLeastWidth = 1e-6;
  const Division& division = graph.division();
  std::map<std::array<int, 3>, Tally> tallies;
  for (int region = 0; region < std::ssize(division.regions); ++region) {
    const Region& own = division.regions[region];
    const std::vector<Statistics>& table = graph.crossings(region).from_gateways;
    if (own.drawn == kNone || table.empty()) continue;
    const std::size_t count = own.gateways.size();
    std::vector<int> borders(count);
    std::vector<double> widths(count);
    for (std::size_t rank = 0; rank < count; ++rank) {
      const Gateway& gateway = division.gateways[own.gateways[rank]];
      borders[rank] = area_beyond(division, region, gateway);
      if (gateway.has_room) widths[rank] = std::max(length(gateway.line), kLeastWidth);
    }
    for (std::size_t from = 0; from < count; ++from) {
      for (std::size_t to = 0; to < count; ++to) {
        const Statistics& way = table[from * count + to];
        const double weight = widths[from] * widths[to];
        if (borders[from] > borders[to] || way.mean == kNoWay || weight == 0) continue;
        tallies[{own.drawn, borders[from], borders[to]}].add(way, weight);
      }
    }
  }
  std::vector<BorderCrossing> crossings;
  crossings.reserve(tallies.size());
  for (const auto& [key, tally] : tallies) {
    crossings.push_back({key[0], key[1], key[2], tally.result()});
  }
  return crossings;
}

}  // namespace footfall::engine::regions
