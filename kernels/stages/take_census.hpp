// The TakeCensus and WatchRooms stages.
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

FOOTFALL_INLINE bool is_in_area(const AreaFinder& areas, int area, Vec2 point) {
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

// The areas that may hold a point, as a stretch of `nearby`.
FOOTFALL_INLINE SlotRange areas_near(const AreaFinder& finder, int surface, Vec2 point) {
  const FinderGrid& grid = finder.grids[surface];
  const Cell cell = finder_cell(grid, point);
  if (cell.x == grid.side || cell.y == grid.side) return {0, 0};
  const std::int32_t* range =
      finder.first_nearby + grid.first_cell + std::int64_t{cell.y} * grid.side + cell.x;
  return {range[0], range[1]};
}

FOOTFALL_INLINE void count_in_areas(const TakeCensus& stage, int surface, Vec2 point,
                                    Sighting last) {
  const AreaFinder& finder = stage.areas.finder;
  const SlotRange near = areas_near(finder, surface, point);
  for (int index = near.first; index < near.end; ++index) {
    if (!is_in_area(finder, finder.nearby[index], point)) continue;
    AreaReading& reading = stage.areas.readings[finder.nearby[index]];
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
  count_in_square(stage.table, surface, point + stage.shifts[surface]);
  if (stage.areas.sightings == nullptr) return;
  Sighting& last = stage.areas.sightings[stage.people.id[slot]];
  count_in_areas(stage, surface, point, last);
  last = {point, stage.sample + 1};
}

FOOTFALL_INLINE void run_item(const WatchRooms& stage, int slot) {
  if (stage.keys[slot] >= absent_key(stage.grid)) return;
  const Vec2 point{stage.people.x[slot], stage.people.y[slot]};
  const SlotRange near = areas_near(stage.rooms, surface_of(stage.people.tag[slot]), point);
  for (int index = near.first; index < near.end; ++index) {
    const int room = stage.rooms.nearby[index];
    if (is_in_area(stage.rooms, room, point)) atomic_max(stage.last_occupied[room], stage.mark);
  }
}

}  // namespace footfall::kernels
