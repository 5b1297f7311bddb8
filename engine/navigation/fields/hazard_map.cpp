#include "engine/navigation/fields/hazard_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <queue>

#include "engine/base/memory.hpp"
#include "engine/geometry/area.hpp"
#include "engine/navigation/plan/raster.hpp"

namespace footfall::engine {
namespace {

using Distances = std::map<std::int32_t, std::array<float, kTileNodes>>;

unsigned links_of_anyone(const Plan& plan, const kernels::Ground& ground, NodeRef at) {
  unsigned links = 0;
  for (int body = 0; body < std::ssize(plan.region_tiles); ++body) {
    links |= nodes_of(ground, body, at.tile)[at.node].links;
  }
  return links;
}

// Dijkstra's algorithm over the nodes, from those in the hazard's area.
Distances spread_out(const Plan& plan, const Hazard& hazard, float reach) {
  const kernels::Ground ground = plan.host_ground();
  Distances distances;
  using Entry = std::pair<float, NodeRef>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  const auto offer = [&](NodeRef at, float distance) {
    const auto [entry, is_new] = distances.try_emplace(at.tile);
    if (is_new) entry->second.fill(kernels::kFar);
    if (distance >= entry->second[at.node]) return;
    entry->second[at.node] = distance;
    if (reach > 0) open.emplace(distance, at);
  };
  for (const NodeRef at :
       nodes_inside(plan.grid, hazard.floor, plan.grid.to_local(hazard.floor, hazard.area))) {
    offer(at, 0);
  }
  while (!open.empty()) {
    const auto [distance, at] = open.top();
    open.pop();
    if (distance > distances[at.tile][at.node]) continue;
    const unsigned links = links_of_anyone(plan, ground, at);
    for (int direction = 0; direction < kernels::kDirections; ++direction) {
      const float further =
          distance + ground.cell * (direction % 2 == 0 ? 1 : std::numbers::sqrt2_v<float>);
      if (((links >> direction) & 1) == 0 || further > reach) continue;
      const Cell next{at.node % kTileSide + kernels::step_x(direction),
                      at.node / kTileSide + kernels::step_y(direction)};
      offer(
          {plan.grid.beside(at.tile, next.x >> kernels::kTileShift, next.y >> kernels::kTileShift),
           kernels::index_in_tile(next)},
          further);
    }
  }
  return distances;
}

}  // namespace

std::shared_ptr<const HazardMap> map_hazards(const Scene& scene, const Plan& plan) {
  auto map = std::make_shared<HazardMap>();
  std::map<std::int32_t, std::vector<HazardMap::Patch>> by_tile;
  for (const Hazard& hazard : scene.hazards) {
    const double reach = std::min(hazard.reach, hazard.spread * scene.settings.max_time);
    const Box box = bounds(hazard.area).grown(reach + plan.grid.cell * kTileSide);
    const double nodes = std::min(
        (box.high.x - box.low.x) * (box.high.y - box.low.y) / (plan.grid.cell * plan.grid.cell),
        static_cast<double>(plan.grid.tiles.size()) * kTileNodes);
    require_memory(nodes * 32, fmt::format("{}: the hazard", hazard.place), "lower its `reach`");
    for (auto& [tile, delays] : spread_out(plan, hazard, static_cast<float>(reach))) {
      for (float& delay : delays) {
        if (delay > 0 && delay < kernels::kFar) delay /= static_cast<float>(hazard.spread);
      }
      by_tile[tile].push_back({static_cast<int>(map->followers.size()), delays});
    }
    map->followers.push_back(hazard.extinction);
  }
  for (auto& [tile, patches] : by_tile) map->tiles.push_back({tile, std::move(patches)});
  return map;
}

}  // namespace footfall::engine
