// The TakeCensus stage.
#pragma once

#include "kernels/stages.hpp"

namespace footfall::kernels {

FOOTFALL_INLINE void count_in_square(const CensusTable& table, int surface, Vec2 point) {
  const auto x = static_cast<int>(max(point.x, 0));
  const auto y = static_cast<int>(max(point.y, 0));
  const Word64 block = census_block(surface, x / kCensusSide, y / kCensusSide);
  std::uint32_t entry =
      mix_bits(static_cast<std::uint32_t>(block), static_cast<std::uint32_t>(block >> 32)) %
      table.size;
  while (!atomic_claim(table.blocks[entry], block)) entry = entry + 1 < table.size ? entry + 1 : 0;
  const int square = y % kCensusSide * kCensusSide + x % kCensusSide;
  atomic_add(table.counts[std::int64_t{entry} * kCensusWords + square / 2],
             1U << (16 * (square % 2)));
}

FOOTFALL_INLINE bool is_in_area(const MeasuringAreas& areas, int area, Vec2 point) {
  bool is_inside = false;
  for (int index = areas.first_edge[area]; index < areas.first_edge[area + 1]; ++index) {
    const Edge& edge = areas.edges[index];
    const bool rises = edge.b.y > point.y;
    if (rises != (edge.a.y > point.y) && rises == (cross(edge.b - edge.a, point - edge.a) > 0)) {
      is_inside = !is_inside;
    }
  }
  return is_inside;
}

FOOTFALL_INLINE void count_in_areas(const TakeCensus& stage, const CensusSurface& surface,
                                    Vec2 point, Sighting last) {
  const MeasuringAreas& areas = stage.areas;
  const Cell cell = finder_cell(surface, point);
  if (surface.first_cell == kNone || cell.x >= kFinderSide || cell.y >= kFinderSide) return;
  const std::int32_t* range =
      areas.first_nearby + surface.first_cell + std::int64_t{cell.y} * kFinderSide + cell.x;
  for (int index = range[0]; index < range[1]; ++index) {
    if (!is_in_area(areas, areas.nearby[index], point)) continue;
    AreaReading& reading = areas.readings[areas.nearby[index]];
    atomic_add(reading.people, 1);
    if (stage.sample == 0 || last.samples != stage.sample) continue;
    atomic_add(reading.followed, 1);
    atomic_add(reading.microns, static_cast<Word64>(1e6F * length(point - last.point)));
  }
}

FOOTFALL_INLINE void run_item(const TakeCensus& stage, int slot) {
  if (stage.keys[slot] >= absent_key(stage.grid)) return;
  const int surface = surface_of(stage.people.tag[slot]);
  const Vec2 point{stage.people.x[slot], stage.people.y[slot]};
  count_in_square(stage.table, surface, point + stage.surfaces[surface].shift);
  if (stage.areas.sightings == nullptr) return;
  Sighting& last = stage.areas.sightings[stage.people.id[slot]];
  count_in_areas(stage, stage.surfaces[surface], point, last);
  last = {point, stage.sample + 1};
}

}  // namespace footfall::kernels
