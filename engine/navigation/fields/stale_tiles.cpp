// Finds the flow-field tiles to solve again after the plan has changed.
#include <algorithm>
#include <bitset>
#include <map>
#include <optional>
#include <set>

#include "engine/navigation/fields/refiner.hpp"

namespace footfall::engine {
namespace {

using kernels::Flow;
using kernels::kFar;
using kernels::Seed;

// A node's cost comes from the two neighbours that its way leads between. This cosine is a degree
// short of that, as a neighbour further off the way hardly counts.
constexpr float kLeastParentCosine = 0.72F;

// The row of Plan::body_tiles that a field is solved on.
int row_of(const kernels::Field& field) { return field.body + field.shut_rows; }

std::span<const Seed> tile_seeds(const SharedNavigation& navigation, int field, int tile) {
  const Navigation& host = *navigation.host;
  return navigation.seeds_in(field, tile)
      .of(navigation.is_for_ways ? host.network.seeds : host.seeds);
}

bool is_same_seed(const Seed& a, const Seed& b) {
  return a.node == b.node && a.flow.cost == b.flow.cost && a.flow.x == b.flow.x &&
         a.flow.y == b.flow.y;
}

// The flow of a node by an exit or a passage is shorter, and tells nothing of the lattice.
bool may_lead(const Flow& flow, int direction) {
  const kernels::Vec2 way{static_cast<float>(flow.x), static_cast<float>(flow.y)};
  const kernels::Vec2 step{static_cast<float>(kernels::step_x(direction)),
                           static_cast<float>(kernels::step_y(direction))};
  const float along = dot(way, step);
  constexpr float kLeastLength = 0.5F * (kernels::kFlowUnit + kernels::kLinkUnit);
  return dot(way, way) < kLeastLength * kLeastLength ||
         (along > 0 && along * along > kLeastParentCosine * kLeastParentCosine * dot(way, way) *
                                           dot(step, step));
}

// Floods a field against its flow, from the nodes whose costs no longer hold to all those whose
// costs came from them.
class StaleSearch {
 public:
  StaleSearch(const SharedNavigation& earlier, int field, FlowReader& flows)
      : earlier_(earlier),
        plan_(earlier.host->plan),
        ground_(plan_.host_ground()),
        field_(field),
        body_(earlier.host_fields()[field].body),
        row_(row_of(earlier.host_fields()[field])),
        flows_(flows) {}

  // Starts from the nodes that have got dearer, or have lost the link or seed that they led by.
  void compare(const SharedNavigation& later, int tile) {
    const Plan& plan = later.host->plan;
    const Flow* flows = stale_[tile].flows = flows_(field_, tile);
    const kernels::Node* before = nodes_of(ground_, row_, tile);
    const kernels::Node* after = nodes_of(plan.host_ground(), row_, tile);
    for (int node = 0; node < kTileNodes; ++node) {
      bool is_stale =
          after[node].squeeze > before[node].squeeze || after[node].terrain != before[node].terrain;
      const int cut = before[node].links & ~after[node].links;
      for (int direction = 0; (cut >> direction) != 0; ++direction) {
        is_stale = is_stale || (((cut >> direction) & 1) != 0 && may_lead(flows[node], direction));
      }
      if (is_stale) invalidate({tile, node});
    }
    const std::span<const Seed> kept = tile_seeds(later, field_, tile);
    for (const Seed& seed : tile_seeds(earlier_, field_, tile)) {
      const auto found = std::ranges::lower_bound(kept, seed.node, {}, &Seed::node);
      if (found == kept.end() || !is_same_seed(*found, seed)) invalidate({tile, seed.node});
    }
    if (has_same_links(plan, plan_, body_, tile)) return;
    for (const kernels::Link& link : plan_.links_in(body_, tile).of(plan_.links)) {
      invalidate({tile, link.node});
    }
  }

  std::vector<int> finish() {
    while (!waiting_.empty()) {
      const int tile = *waiting_.begin();
      waiting_.erase(waiting_.begin());
      StaleTile& own = stale_[tile];
      while (!own.open.empty()) {
        const int node = own.open.back();
        own.open.pop_back();
        spread({tile, node}, own);
      }
      for (const int source : plan_.links_of(tile).sources) cross_links(source, tile, own);
    }
    std::vector<int> tiles;
    tiles.reserve(stale_.size());
    for (const auto& entry : stale_) tiles.push_back(entry.first);
    return tiles;
  }

 private:
  struct StaleTile {
    const Flow* flows = nullptr;
    std::bitset<kTileNodes> nodes;
    std::vector<int> open;

    bool add(int node) {
      if (nodes[node] || flows[node].cost >= kFar) return false;
      nodes[node] = true;
      open.push_back(node);
      return true;
    }
  };

  void invalidate(NodeRef at) {
    StaleTile& tile = stale_[at.tile];
    if (tile.flows == nullptr) tile.flows = flows_(field_, at.tile);
    if (tile.add(at.node)) waiting_.insert(at.tile);
  }

  void spread(NodeRef at, StaleTile& own) {
    const int links = nodes_of(ground_, row_, at.tile)[at.node].links;
    for (int direction = 0; direction < kernels::kDirections; ++direction) {
      if (((links >> direction) & 1) == 0) continue;
      const NodeRef next = plan_.grid.neighbour(at, direction);
      const Flow* flows = next.tile == at.tile ? own.flows : flows_(field_, next.tile);
      if (flows == nullptr || !is_dearer(flows[next.node], own.flows[at.node]) ||
          !may_lead(flows[next.node], (direction + 4) % kernels::kDirections)) {
        continue;
      }
      if (next.tile == at.tile) {
        own.add(next.node);
      } else {
        invalidate(next);
      }
    }
  }

  void cross_links(int source, int tile, const StaleTile& own) {
    const Flow* flows = flows_(field_, source);
    if (flows == nullptr) return;
    for (const kernels::Link& link : plan_.links_in(body_, source).of(plan_.links)) {
      if (link.to_tile == tile && own.nodes[link.to_node] &&
          is_dearer(flows[link.node], own.flows[link.to_node])) {
        invalidate({source, link.node});
      }
    }
  }

  static bool is_dearer(const Flow& flow, const Flow& than) {
    return flow.cost > than.cost && flow.cost < kFar;
  }

  const SharedNavigation& earlier_;
  const Plan& plan_;
  kernels::Ground ground_;
  int field_;
  int body_;
  int row_;
  FlowReader& flows_;
  std::map<int, StaleTile> stale_;
  std::set<int> waiting_;
};

}  // namespace

std::vector<std::vector<int>> changed_tiles(const SharedNavigation& earlier,
                                            const SharedNavigation& later,
                                            std::span<const kernels::TileJob> jobs) {
  const Plan& before = earlier.host->plan;
  const Plan& after = later.host->plan;
  std::vector<std::vector<int>> changed(later.host_fields().size());
  // Many fields lie on the same ground.
  std::vector<std::optional<bool>> has_same_ground(after.body_tiles.size());
  for (const kernels::TileJob& job : jobs) {
    if (job.field == kNone) continue;
    const kernels::Field& field = later.host_fields()[job.field];
    std::optional<bool>& is_same =
        has_same_ground[row_of(field) * after.grid.tiles.size() + job.tile];
    if (!is_same) {
      is_same = has_same_nodes(after, before, row_of(field), job.tile) &&
                has_same_links(after, before, field.body, job.tile);
    }
    if (!*is_same || !std::ranges::equal(tile_seeds(earlier, job.field, job.tile),
                                         tile_seeds(later, job.field, job.tile), is_same_seed)) {
      changed[job.field].push_back(job.tile);
    }
  }
  return changed;
}

std::vector<int> stale_tiles(const SharedNavigation& earlier, const SharedNavigation& later,
                             int field, std::span<const int> changed, FlowReader& flows) {
  StaleSearch search(earlier, field, flows);
  for (const int tile : changed) search.compare(later, tile);
  return search.finish();
}

}  // namespace footfall::engine
