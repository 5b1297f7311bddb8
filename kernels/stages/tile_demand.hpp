// What routing learns from the crowd: where people are, and where they are delayed.
#pragma once

#include "kernels/stages.hpp"
#include "kernels/stages/splats.hpp"

namespace footfall::kernels {

// People at a higher pace delay nobody, so a freely walking crowd costs no rerouting.
inline constexpr float kDelayedPace = 0.8F;
inline constexpr int kSplatCells = 4;
inline constexpr float kSplatPeak = 255;

// Those with a node within so many cells.
FOOTFALL_INLINE void mark_tiles(const Ground& ground, const Surface& surface, Cell cell, int reach,
                                std::uint32_t* bits) {
  for (int corner = kNorthEast; corner < kDirections; corner += 2) {
    const int tile = tile_of(ground, surface,
                             {cell.x + reach * step_x(corner), cell.y + reach * step_y(corner)});
    if (tile != kNone) atomic_set_bit(bits, tile);
  }
}

FOOTFALL_INLINE void run_item(const MarkTileDemand& stage, int slot) {
  if (stage.keys[slot] == gone_key(stage.grid)) return;
  const Ground& ground = stage.ground;
  const std::uint32_t tag = stage.people.tag[slot];
  const Surface& surface = ground.surfaces[surface_of(tag)];
  const Field& field = stage.fields.fields[field_of(tag)];
  // The nearest node lies inside the body. It may be beyond a passage, but the tiles all round are
  // refined too.
  const Vec2 point{stage.people.x[slot], stage.people.y[slot]};
  Footing footing = footing_on(ground, surface, field.body, cell_at(ground, surface, point));
  if (footing.tile == kNone) footing = footing_at(ground, surface, field.body, point);
  if (footing.tile == kNone) return;
  atomic_set_bit(stage.demand, field.first_demand + footing.region);
  if (stage.people.pace[slot] < kDelayedPace) {
    mark_tiles(ground, surface, footing.cell, kSplatCells, stage.crowded);
  }
  if (stage.occupied != nullptr && stage.keys[slot] != absent_key(stage.grid)) {
    mark_tiles(ground, surface, footing.cell,
               static_cast<int>(kVelocityRadius * ground.cells_per_metre) + 1, stage.occupied);
  }
}

struct PaceSplat {
  const Splat& stage;
  Vec2 centre;
  float pace;

  FOOTFALL_INLINE bool operator()(const Surface& surface, Cell cell, int tile) const {
    const Ground& ground = stage.ground;
    const Vec2 offset =
        (centre_of(ground, surface, cell) - centre) * (ground.cells_per_metre / kSplatCells);
    const float nearness = 1 - dot(offset, offset);
    if (nearness <= 0) return false;
    const int slot = stage.crowding.slots[tile];
    if (slot == kNone) return true;
    const float weight = kSplatPeak * nearness * nearness;
    atomic_add(
        stage.crowding.sums[std::int64_t{slot} * kTileNodes + index_in_tile(cell)],
        (static_cast<std::uint32_t>(weight) << 16) + static_cast<std::uint32_t>(weight * pace));
    return true;
  }
};

FOOTFALL_INLINE void run_item(const Splat& stage, int slot) {
  if (stage.keys[slot] >= absent_key(stage.grid) || stage.people.pace[slot] >= kDelayedPace) return;
  const std::uint32_t tag = stage.people.tag[slot];
  const Vec2 centre{stage.people.x[slot], stage.people.y[slot]};
  spread_splat(stage.ground, stage.ground.surfaces[surface_of(tag)],
               stage.fields.fields[field_of(tag)].body, centre,
               PaceSplat{stage, centre, stage.people.pace[slot]});
}

}  // namespace footfall::kernels
