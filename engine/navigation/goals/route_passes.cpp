#include "engine/navigation/goals/route_passes.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

namespace footfall::engine {
namespace {

constexpr std::int32_t kNotJoined = kNone - 1;

}  // namespace

RoutePasses::RoutePasses(const Scene& scene, const Plan& plan, const Bodies& bodies, int body)
    : graph_(scene, plan, bodies, body), within_(plan.grid.tiles.size()) {
  tbb::parallel_for(0, static_cast<int>(within_.size()), [&](int tile) { fill_tile(tile); });
}

float RoutePasses::interval_of(int pass) const {
  if (pass == kNotJoined) return kernels::kFar;
  return pass == kNone ? 0 : graph_.passes()[pass].interval;
}

int RoutePasses::tightest_of(const PassList& passes) const {
  return std::ranges::max(passes, {}, [&](int pass) { return interval_of(pass); });
}

// The shortest paths to each zone, by relaxing the tile's arcs until nothing changes.
void RoutePasses::fill_tile(int tile) {
  const auto [first, end] = graph_.zones_in(tile);
  std::vector<CoarseGraph::Arc> arcs;
  for (int zone = first; zone < end; ++zone) {
    std::ranges::copy_if(graph_.arcs_to(zone), std::back_inserter(arcs),
                         [&](const auto& arc) { return graph_.tile_of(arc.from) == tile; });
  }
  if (std::ranges::all_of(arcs, [](const auto& arc) { return arc.passes[0] == kNone; })) return;
  const std::size_t count = end - first;
  within_[tile].assign(count * count, kNotJoined);
  for (std::size_t from = 0; from < count; ++from) {
    std::int32_t* row = &within_[tile][from * count];
    row[from] = kNone;
    std::vector<float> costs(count, kernels::kFar);
    costs[from] = 0;
    for (bool has_changed = true; std::exchange(has_changed, false);) {
      for (const CoarseGraph::Arc& arc : arcs) {
        const float cost = costs[arc.from - first] + arc.cost;
        if (cost >= costs[arc.to - first]) continue;
        costs[arc.to - first] = cost;
        row[arc.to - first] = tightest_of({row[arc.from - first], tightest_of(arc.passes), kNone});
        has_changed = true;
      }
    }
  }
}

const Pass* RoutePasses::between(NodeRef from, NodeRef to) const {
  if (from.tile == to.tile && !has_any_in(from.tile)) return nullptr;
  const int start = graph_.zone_at(from);
  const int goal = graph_.zone_at(to);
  if (start == kNone || goal == kNone) return nullptr;
  int pass = kNotJoined;
  if (from.tile == to.tile) {
    const auto [first, end] = graph_.zones_in(from.tile);
    pass = within_[from.tile][(start - first) * (end - first) + goal - first];
  } else {
    for (const CoarseGraph::Arc& arc : graph_.arcs_to(goal)) {
      if (arc.from == start && interval_of(tightest_of(arc.passes)) < interval_of(pass)) {
        pass = tightest_of(arc.passes);
      }
    }
  }
  return pass > kNone ? &graph_.passes()[pass] : nullptr;
}

}  // namespace footfall::engine
