// Runs the stage that counts people, and fetches its counts.

#include "engine/output/report/census.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/output/report/area_finder.hpp"

namespace footfall::report {

Census::Census(const engine::CrowdState& state, std::span<const engine::Point> corners,
               std::span<const engine::Zone> areas, int most_samples,
               std::span<const kernels::Sighting> sightings)
    : backend_(state.backend),
      origins_(state.model().navigation.plan.grid.origins),
      area_count_(areas.size()),
      most_samples_(most_samples),
      sighted_(sightings.size()) {
  std::vector<kernels::Vec2> shifts(origins_.size());
  for (std::size_t surface = 0; surface < shifts.size(); ++surface) {
    shifts[surface] = engine::to_vec2(origins_[surface] - corners[surface]);
  }
  shifts_ = arena_.copy_of(shifts);
  areas_.finder = lay_out_areas(areas, origins_, arena_);
  sightings_.assign(sightings);
}

// Half as many again as the blocks that people could be in.
std::size_t Census::entries_for(const engine::CrowdState& state) const {
  const engine::TileGrid& grid = state.model().navigation.plan.grid;
  const auto blocks_across = [&](int tiles) {
    return std::ceil(tiles * kernels::kTileSide * grid.cell / kernels::kCensusSide) + 1;
  };
  double by_extent = 0;
  for (const kernels::Surface& surface : grid.surfaces) {
    by_extent += blocks_across(surface.tiles_x) * blocks_across(surface.tiles_y);
  }
  const double by_tiles = static_cast<double>(grid.tiles.size()) * std::pow(blocks_across(1), 2);
  const double by_people = 1.0 * most_samples_ * state.total;
  return static_cast<std::size_t>(1.5 * std::min({by_extent, by_tiles, by_people})) + 1;
}

bool Census::has_room_for(const engine::CrowdState& state) const {
  return samples_ == 0 || entries_for(state) <= entries_;
}

void Census::take(const engine::CrowdState& state, std::uint32_t sample) {
  if (samples_ == 0) {
    entries_ = entries_for(state);
    blocks_.assign_zeros(entries_);
    counts_.assign_zeros(entries_ * kernels::kCensusWords);
    readings_.assign_zeros(most_samples_ * area_count_);
  }
  if (area_count_ > 0) {
    const std::size_t people = std::max<std::size_t>(state.total, sighted_);
    sightings_.assign_zeros(people - sighted_, sighted_);
    sighted_ = people;
    areas_.sightings = sightings_.data();
    areas_.readings = readings_.data() + samples_ * area_count_;
  }
  backend_->run(
      kernels::TakeCensus{state.model().sorting,
                          state.slots.count,
                          state.slots.keys(),
                          state.slots.people(),
                          shifts_,
                          {static_cast<std::uint32_t>(entries_), blocks_.data(), counts_.data()},
                          areas_,
                          sample});
  ++samples_;
}

Census::Results Census::fetch() {
  const int samples = std::exchange(samples_, 0);
  return {{*backend_, blocks_.data(), entries_},
          {*backend_, counts_.data(), entries_ * kernels::kCensusWords},
          {*backend_, readings_.data(), samples * area_count_},
          samples};
}

}  // namespace footfall::report
