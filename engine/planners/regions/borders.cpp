#include "engine/planners/regions/borders.hpp"

#include <map>

namespace footfall::engine::regions {
namespace {

int area_beyond(const Division& division, int region, const Gateway& gateway) {
  int beyond = gateway.leaves[division.holds(region, gateway.leaves[0]) ? 1 : 0];
  while (beyond != 0 && division.regions[beyond].drawn == kNone) {
    beyond = division.regions[beyond].parent;
  }
  return division.regions[beyond].drawn;
}

}  // namespace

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
      if (gateway.has_room) {
        widths[rank] = std::max(length(gateway.line.b - gateway.line.a), kLeastWidth);
      }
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
