#include "engine/navigation/fields/smoke.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace footfall::engine {
namespace {

constexpr float kNoticeableExtinction = 0.02F;

double value_at(const std::vector<TimedValue>& course, double time) {
  const auto later = std::ranges::upper_bound(course, time, {}, &TimedValue::time);
  if (later == course.begin()) return 0;
  const TimedValue& last = later[-1];
  if (later == course.end()) return last.value;
  return last.value + (later->value - last.value) * (time - last.time) / (later->time - last.time);
}

}  // namespace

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
        const double value = value_at(map_->followers[patch.hazard], time - patch.delays[node]);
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

kernels::Haze Smoke::haze() const { return {device_slots_.data(), device_extinction_.data()}; }

kernels::Haze Smoke::host_haze() const {
  return {slots_.empty() ? nullptr : slots_.data(), extinction_.data()};
}

}  // namespace footfall::engine
