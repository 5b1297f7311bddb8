#include "engine/navigation/fields/stale_tiles.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace footfall::engine {
namespace {

using kernels::Flow;
using kernels::kFar;
using kernels::Seed;

bool has_same_seeds(const Navigation& earlier, const Navigation& later, int field, int tile) {
  const auto seeds = [&](const Navigation& navigation) {
    const IndexRange range = navigation.seeds_in(field, tile);
    return std::span(navigation.seeds).subspan(range.first, range.end - range.first);
  };
  return std::ranges::equal(seeds(earlier), seeds(later), [](const Seed& a, const Seed& b) {
    return a.node == b.node && a.flow.cost == b.flow.cost && a.flow.x == b.flow.x &&
           a.flow.y == b.flow.y;
  });
}

bool has_same_links(const Plan& earlier, const Plan& later, int body, int tile) {
  const auto links = [&](const Plan& plan) {
    const IndexRange range = plan.links_in(body, tile);
    return std::span(plan.links).subspan(range.first, range.end - range.first);
  };
  return std::ranges::equal(links(earlier), links(later), [](const auto& a, const auto& b) {
    return a.node == b.node && a.to_tile == b.to_tile && a.to_node == b.to_node;
  });
}

// Like Dijkstra's algorithm over tiles. A node's cost comes only from cheaper nodes, so each tile
// has a cost below which it is still sound.
class Spread {
 public:
  Spread(const Plan& plan, int body, int field, FlowReader& flows)
      : plan_(plan), ground_(plan.host_ground()), body_(body), field_(field), flows_(flows) {}

  void doubt(int tile, float from_cost) {
    float& known = doubted_.try_emplace(tile, kFar).first->second;
    if (from_cost >= known) return;
    open_.erase({known, tile});
    known = from_cost;
    open_.emplace(from_cost, tile);
  }

  std::vector<int> finish() {
    while (!open_.empty()) {
      const auto [from_cost, tile] = open_.extract(open_.begin()).value();
      for (const int source : plan_.links_of(tile).sources) pass_back(source, tile, from_cost);
      for (int along = 0; along < kTileSide; ++along) {
        for (const int side : {0, kTileSide - 1}) {
          pass_on(tile, {along, side}, from_cost);
          pass_on(tile, {side, along}, from_cost);
        }
      }
    }
    std::vector<int> tiles;
    tiles.reserve(doubted_.size());
    for (const auto& entry : doubted_) tiles.push_back(entry.first);
    return tiles;
  }

 private:
  void pass_back(int source, int tile, float from_cost) {
    const Flow* flows = flows_(field_, source);
    const IndexRange range = flows != nullptr ? plan_.links_in(body_, source) : IndexRange{};
    for (const kernels::Link& link :
         std::span(plan_.links).subspan(range.first, range.end - range.first)) {
      if (link.to_tile != tile) continue;
      const float cost = flows_(field_, tile)[link.to_node].cost;
      if (cost >= from_cost && flows[link.node].cost > cost) doubt(source, flows[link.node].cost);
    }
  }

  void pass_on(int tile, Cell cell, float from_cost) {
    const float cost = flows_(field_, tile)[kernels::index_in_tile(cell)].cost;
    if (cost < from_cost || cost >= kFar) return;
    const int links = nodes_of(ground_, body_, tile)[kernels::index_in_tile(cell)].links;
    for (int direction = 0; direction < kernels::kDirections; ++direction) {
      const Cell next{cell.x + kernels::step_x(direction), cell.y + kernels::step_y(direction)};
      if (((links >> direction) & 1) == 0 || ((next.x | next.y) & ~(kTileSide - 1)) == 0) continue;
      const int beside =
          tile_beside(ground_, tile, next.x >> kernels::kTileShift, next.y >> kernels::kTileShift);
      const Flow* flows = flows_(field_, beside);
      if (flows == nullptr) continue;
      const float further = flows[kernels::index_in_tile(next)].cost;
      if (further > cost && further < kFar) doubt(beside, further);
    }
  }

  const Plan& plan_;
  kernels::Ground ground_;
  int body_;
  int field_;
  FlowReader& flows_;
  std::map<int, float> doubted_;
  std::set<std::pair<float, int>> open_;
};

}  // namespace

std::vector<int> stale_tiles(const Navigation& earlier, const Navigation& later, int field,
                             std::span<const int> refined, FlowReader& flows) {
  const int body = later.bodies.fields[field].body;
  Spread spread(earlier.plan, body, field, flows);
  for (const int tile : refined) {
    if (!has_same_nodes(later.plan, earlier.plan, body, tile) ||
        !has_same_seeds(earlier, later, field, tile) ||
        !has_same_links(earlier.plan, later.plan, body, tile)) {
      spread.doubt(tile, 0);
    }
  }
  return spread.finish();
}

}  // namespace footfall::engine
