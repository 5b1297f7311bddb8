// Spreads each hazard over the nodes, and turns its extinction into costs.
#include "engine/navigation/fields/smoke.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "engine/base/memory.hpp"
#include "engine/geometry/area.hpp"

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
Distances walking_distances(const Plan& plan, const Hazard& hazard, float reach) {
  const kernels::Ground ground = plan.host_ground();
  Distances distances;
  MinHeap<std::pair<float, NodeRef>> open;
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
    const auto [distance, at] = open.take();
    if (distance > distances[at.tile][at.node]) continue;
    const unsigned links = links_of_anyone(plan, ground, at);
    for (int direction = 0; direction < kernels::kDirections; ++direction) {
      const float further =
          distance + ground.cell * (direction % 2 == 0 ? 1 : std::numbers::sqrt2_v<float>);
      if (((links >> direction) & 1) == 0 || further > reach) continue;
      offer(plan.grid.neighbour(at, direction), further);
    }
  }
  return distances;
}

constexpr float kNoticeableExtinction = 0.02F;

double value_at(const std::vector<TimedValue>& curve, double time) {
  const auto later = std::ranges::upper_bound(curve, time, {}, &TimedValue::time);
  if (later == curve.begin()) return 0;
  const TimedValue& last = later[-1];
  if (later == curve.end()) return last.value;
  return last.value + (later->value - last.value) * (time - last.time) / (later->time - last.time);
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
    for (auto& [tile, delays] : walking_distances(plan, hazard, static_cast<float>(reach))) {
      for (float& delay : delays) {
        if (delay > 0 && delay < kernels::kFar) delay /= static_cast<float>(hazard.spread);
      }
      by_tile[tile].push_back({static_cast<int>(map->extinctions.size()), delays});
    }
    map->extinctions.push_back(hazard.extinction);
  }
  for (auto& [tile, patches] : by_tile) map->tiles.push_back({tile, std::move(patches)});
  return map;
}

Smoke::Smoke(std::shared_ptr<const HazardMap> map, kernels::Backend& backend, int tile_count)
    : map_(std::move(map)),
      extinction_(map_->tiles.size() * kTileNodes),
      settled_(extinction_),
      device_slots_(backend),
      device_extinction_(backend) {
  grow_to(tile_count);
}

void Smoke::grow_to(int tile_count) {
  if (map_->tiles.empty()) return;
  slots_.resize(tile_count, kNone);
  for (int slot = 0; slot < std::ssize(map_->tiles); ++slot) slots_[map_->tiles[slot].tile] = slot;
  device_slots_.assign(slots_);
}

void Smoke::update(double time) {
  tbb::parallel_for(std::size_t{0}, map_->tiles.size(), [&](std::size_t slot) {
    const auto nodes = std::span(extinction_).subspan(slot * kTileNodes, kTileNodes);
    std::ranges::fill(nodes, 0.0F);
    for (const HazardMap::Patch& patch : map_->tiles[slot].patches) {
      for (int node = 0; node < kTileNodes; ++node) {
        const double value = value_at(map_->extinctions[patch.hazard], time - patch.delays[node]);
        nodes[node] = std::max(nodes[node], static_cast<float>(value));
      }
    }
  });
  device_extinction_.assign(extinction_);
}

bool Smoke::has_changed() const {
  return !std::ranges::equal(extinction_, settled_, [](float now, float then) {
    return std::abs(now - then) < kNoticeableExtinction;
  });
}

// The mean over the smoke, not the tile, for the reason that CrowdedTiles::read_totals gives.
void Smoke::add_slowness(const Parameters& parameters, std::span<float> slowness) const {
  for (std::size_t slot = 0; slot < map_->tiles.size(); ++slot) {
    float sum = 0;
    int nodes = 0;
    for (const float extinction : std::span(extinction_).subspan(slot * kTileNodes, kTileNodes)) {
      sum += kernels::cost_of_smoke(parameters, extinction);
      nodes += extinction > 0 ? 1 : 0;
    }
    slowness[map_->tiles[slot].tile] += sum / static_cast<float>(std::max(nodes, kTileNodes / 8));
  }
}

}  // namespace footfall::engine
