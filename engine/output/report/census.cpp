// Lays out the measuring areas for the back end, and runs the stage that counts people.

#include "engine/output/report/census.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "engine/geometry/area.hpp"

namespace footfall::report {
namespace {

using engine::Point;
using engine::to_vec2;
using kernels::kFinderSide;

// Round a surface's areas, so that rounding leaves none of them outside its finder (m).
constexpr double kFinderMargin = 1;

struct AreaTables {
  std::vector<kernels::CensusSurface> surfaces;
  std::vector<std::vector<std::int32_t>> nearby;  // by finder cell
  std::vector<std::int32_t> first_edge{0};
  std::vector<kernels::Edge> edges;
};

AreaTables tabulate(std::span<const engine::Zone> areas, std::span<const Point> origins,
                    std::span<const Point> corners) {
  AreaTables tables;
  std::vector<std::optional<engine::Box>> boxes(origins.size());
  for (const engine::Zone& zone : areas) {
    engine::Box& box = boxes[zone.floor] ? *boxes[zone.floor] : boxes[zone.floor].emplace();
    const engine::Box own = bounds(zone.area).grown(kFinderMargin);
    box.add(own.low);
    box.add(own.high);
  }
  for (std::size_t surface = 0; surface < origins.size(); ++surface) {
    kernels::CensusSurface& it = tables.surfaces.emplace_back(kernels::CensusSurface{
        to_vec2(origins[surface] - corners[surface]), {0, 0}, {0, 0}, kernels::kNone});
    const std::optional<engine::Box>& box = boxes[surface];
    if (!box) continue;
    const Point size = box->high - box->low;
    it.finder_low = to_vec2(box->low - origins[surface]);
    it.finder_scale = to_vec2({kFinderSide / size.x, kFinderSide / size.y});
    it.first_cell = static_cast<std::int32_t>(tables.nearby.size());
    tables.nearby.resize(it.first_cell + kFinderSide * kFinderSide);
  }
  for (int area = 0; area < std::ssize(areas); ++area) {
    const kernels::CensusSurface& surface = tables.surfaces[areas[area].floor];
    const auto local = [&](Point point) { return to_vec2(point - origins[areas[area].floor]); };
    const engine::Box box = bounds(areas[area].area);
    const kernels::Cell low = finder_cell(surface, local(box.low));
    const kernels::Cell high = finder_cell(surface, local(box.high));
    for (int y = low.y; y <= std::min(high.y, kFinderSide - 1); ++y) {
      for (int x = low.x; x <= std::min(high.x, kFinderSide - 1); ++x) {
        tables.nearby[surface.first_cell + y * kFinderSide + x].push_back(area);
      }
    }
    for_each_edge(areas[area].area, [&](const engine::Segment& edge) {
      tables.edges.push_back({local(edge.a), local(edge.b)});
    });
    tables.first_edge.push_back(static_cast<std::int32_t>(tables.edges.size()));
  }
  return tables;
}

}  // namespace

Census::Census(const engine::CrowdState& state, std::span<const Point> corners,
               std::span<const engine::Zone> areas, int most_samples,
               std::span<const kernels::Sighting> sightings)
    : backend_(state.backend),
      origins_(state.model().navigation.plan.grid.origins),
      area_count_(areas.size()),
      most_samples_(most_samples),
      sighted_(sightings.size()) {
  const AreaTables tables = tabulate(areas, origins_, corners);
  std::vector<std::int32_t> first_nearby{0};
  std::vector<std::int32_t> nearby;
  for (const std::vector<std::int32_t>& own : tables.nearby) {
    nearby.insert(nearby.end(), own.begin(), own.end());
    first_nearby.push_back(static_cast<std::int32_t>(nearby.size()));
  }
  surfaces_ = arena_.copy_of(tables.surfaces);
  areas_ = {arena_.copy_of(first_nearby),
            arena_.copy_of(nearby),
            arena_.copy_of(tables.first_edge),
            arena_.copy_of(tables.edges),
            nullptr,
            nullptr};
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
                          surfaces_,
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
