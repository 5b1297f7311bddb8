// Turns a density record's counts into densities and times.

#include "engine/output/report/densities.hpp"

#include <algorithm>
#include <utility>

#include "engine/scene/levels_of_service.hpp"

namespace footfall::report {

void Crowding::take_worse_of(const Crowding& other) {
  if (other.peak > peak) {
    peak = other.peak;
    peak_at = other.peak_at;
  }
  if (other.congested_time > congested_time) {
    congested_time = other.congested_time;
    congested_at = other.congested_at;
  }
  jammed_time = std::max(jammed_time, other.jammed_time);
}

Densities::Densities(const Observer& observer, const engine::Scenario& scenario, double duration)
    : record_(observer.densities()),
      interval_(observer.interval()),
      duration_(duration),
      tiles_(scenario.scene()->floors.size()) {
  record_.follow(scenario.scene());
  record_.end_period();
  const std::vector<DensityRecord::Tile>& all = record_.tiles();
  for (std::size_t index = 0; index < all.size(); ++index) {
    tiles_[all[index].surface].push_back(index);
  }
  for (std::vector<std::size_t>& own : tiles_) {
    std::ranges::sort(own, {},
                      [&](std::size_t it) { return std::pair(all[it].row, all[it].column); });
  }
}

Crowding Densities::crowding_in(const DensityRecord::Tile& tile,
                                const DensityRecord::Window& window, engine::Point middle) const {
  const auto seconds = [&](std::uint64_t samples) {
    return std::min(static_cast<double>(samples) * interval_, duration_);
  };
  const engine::FloorPoint at{tile.surface, middle};
  return {window.peak / 1000.0, at, seconds(window.congested), at,
          seconds(record_.jammed(tile, window))};
}

Crowding Densities::worst() const {
  Crowding worst;
  for (int surface = 0; surface < std::ssize(tiles_); ++surface) {
    for_each_window(surface, [&](const Crowding& it) { worst.take_worse_of(it); });
  }
  return worst;
}

char fruin_level(double density, const engine::Floor& surface) {
  const bool has_steps = surface.flight && surface.flight->kind != engine::FlightKind::kRamp;
  const engine::LevelLimits& limits = has_steps ? engine::kStairLevels : engine::kWalkwayLevels;
  return static_cast<char>('A' + (std::ranges::lower_bound(limits, density) - limits.begin()));
}

}  // namespace footfall::report
