// Finds the flow-field tiles to solve again after the plan has changed.
#include <algorithm>
#include <map>
#include <set>

#include "engine/navigation/fields/refiner.hpp"

namespace footfall::engine {
namespace {

using kernels::Flow;
using kernels::kFar;
using kernels::Seed;

bool has_same_seeds(const Navigation& earlier, const Navigation& later, int field, int tile) {
  const auto seeds = [&](const Navigation& it) { return it.seeds_in(field, tile).of(it.seeds); };
  return std::ranges::equal(seeds(earlier), seeds(later), [](const Seed& a, const Seed& b) {
    return a.node == b.node && a.flow.cost == b.flow.cost && a.flow.x == b.flow.x &&
           a.flow.y == b.flow.y;
  });
}

bool has_same_links(const Plan& earlier, const Plan& later, int body, int tile) {
  const auto links = [&](const Plan& plan) { return plan.links_in(body, tile).of(plan.links); };
  return std::ranges::equal(links(earlier), links(later), [](const auto& a, const auto& b) {
    return a.node == b.node && a.to_tile == b.to_tile && a.to_node == b.to_node;
  });
}

// Like Dijkstra's algorithm over tiles. A node's cost comes only from cheaper nodes, so each tile
// has a cost below which it is still valid.
class StaleSearch {
 public:
  StaleSearch(const Plan& plan, int body, int field, FlowReader& flows)
      : plan_(plan), ground_(plan.host_ground()), body_(body), field_(field), flows_(flows) {}

  void invalidate(int tile, float from_cost) {
    float& known = stale_from_.try_emplace(tile, kFar).first->second;
    if (from_cost >= known) return;
    open_.erase({known, tile});
    known = from_cost;
    open_.emplace(from_cost, tile);
  }

  std::vector<int> finish() {
    while (!open_.empty()) {
      const auto [from_cost, tile] = open_.extract(open_.begin()).value();
      for (const int source : plan_.links_of(tile).sources) cross_links(source, tile, from_cost);
      for (int along = 0; along < kTileSide; ++along) {
        for (const int side : {0, kTileSide - 1}) {
          cross_border({tile, side * kTileSide + along}, from_cost);
          cross_border({tile, along * kTileSide + side}, from_cost);
        }
      }
    }
    std::vector<int> tiles;
    tiles.reserve(stale_from_.size());
    for (const auto& entry : stale_from_) tiles.push_back(entry.first);
    return tiles;
  }

 private:
  void cross_links(int source, int tile, float from_cost) {
    const Flow* flows = flows_(field_, source);
    if (flows == nullptr) return;
    for (const kernels::Link& link : plan_.links_in(body_, source).of(plan_.links)) {
      if (link.to_tile != tile) continue;
      const float cost = flows_(field_, tile)[link.to_node].cost;
      if (cost >= from_cost && flows[link.node].cost > cost)
        invalidate(source, flows[link.node].cost);
    }
  }

  void cross_border(NodeRef at, float from_cost) {
    const float cost = flows_(field_, at.tile)[at.node].cost;
    if (cost < from_cost || cost >= kFar) return;
    const int links = nodes_of(ground_, body_, at.tile)[at.node].links;
    for (int direction = 0; direction < kernels::kDirections; ++direction) {
      if (((links >> direction) & 1) == 0) continue;
      const NodeRef next = plan_.grid.neighbour(at, direction);
      const Flow* flows = next.tile != at.tile ? flows_(field_, next.tile) : nullptr;
      if (flows == nullptr) continue;
      const float further = flows[next.node].cost;
      if (further > cost && further < kFar) invalidate(next.tile, further);
    }
  }

  const Plan& plan_;
  kernels::Ground ground_;
  int body_;
  int field_;
  FlowReader& flows_;
  std::map<int, float> stale_from_;
  std::set<std::pair<float, int>> open_;
};

}  // namespace

std::vector<int> stale_tiles(const Navigation& earlier, const Navigation& later, int field,
                             std::span<const int> refined, FlowReader& flows) {
  const int body = later.bodies.fields[field].body;
  StaleSearch search(earlier.plan, body, field, flows);
  for (const int tile : refined) {
    if (!has_same_nodes(later.plan, earlier.plan, body, tile) ||
        !has_same_seeds(earlier, later, field, tile) ||
        !has_same_links(earlier.plan, later.plan, body, tile)) {
      search.invalidate(tile, 0);
    }
  }
  return search.finish();
}

}  // namespace footfall::engine
