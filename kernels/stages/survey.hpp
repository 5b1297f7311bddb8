#pragma once

#include "kernels/stages.hpp"
#include "kernels/stages/barriers.hpp"

// What routing learns from the crowd: where people are, and where they are delayed.
namespace footfall::kernels {

// People at a higher pace delay nobody, so a freely walking crowd costs no rerouting.
inline constexpr float kDelayedPace = 0.8F;
inline constexpr int kSplatCells = 4;
inline constexpr float kSplatPeak = 255;

FOOTFALL_INLINE void survey(const Survey& stage, int slot) {
  if (stage.keys[slot] == gone_key(stage.grid)) return;
  const Ground& ground = stage.ground;
  const std::uint32_t tag = stage.people.tag[slot];
  const Surface& surface = ground.surfaces[surface_of(tag)];
  const Field& field = stage.fields.fields[field_of(tag)];
  const Footing footing =
      footing_at(ground, surface, field.body, {stage.people.x[slot], stage.people.y[slot]});
  if (footing.tile == kNone) return;
  atomic_set_bit(stage.demand, field.first_demand + footing.region);
  if (stage.people.pace[slot] >= kDelayedPace) return;
  for (int corner = kNorthEast; corner < kDirections; corner += 2) {
    const int tile = tile_of(ground, surface,
                             {footing.cell.x + kSplatCells * step_x(corner),
                              footing.cell.y + kSplatCells * step_y(corner)});
    if (tile != kNone) atomic_set_bit(stage.crowded, tile);
  }
}

struct Blot {
  const Surface* surface;
  int body;
  Vec2 centre;
  float pace;
};

FOOTFALL_INLINE bool is_linked(const Ground& ground, const Blot& blot, Cell cell, int direction) {
  const Node* nodes = nodes_of(ground, blot.body, tile_of(ground, *blot.surface, cell));
  return ((nodes[index_in_tile(cell)].links >> direction) & 1) != 0;
}

// False beyond the blot's edge.
FOOTFALL_INLINE bool splat_node(const Splat& stage, const Blot& blot, Cell cell) {
  const Ground& ground = stage.ground;
  const Vec2 offset = (centre_of(ground, *blot.surface, cell) - blot.centre) *
                      (ground.cells_per_metre / kSplatCells);
  const float nearness = 1 - dot(offset, offset);
  if (nearness <= 0) return false;
  const int slot = stage.crowding.slots[tile_of(ground, *blot.surface, cell)];
  if (slot == kNone) return true;
  const float weight = kSplatPeak * nearness * nearness;
  atomic_add(
      stage.crowding.sums[std::int64_t{slot} * kTileNodes + index_in_tile(cell)],
      (static_cast<std::uint32_t>(weight) << 16) + static_cast<std::uint32_t>(weight * blot.pace));
  return true;
}

FOOTFALL_INLINE bool splat_row(const Splat& stage, const Blot& blot, Cell middle) {
  if (!splat_node(stage, blot, middle)) return false;
  for (int direction = kEast; direction <= kWest; direction += kWest) {
    Cell cell = middle;
    while (is_linked(stage.ground, blot, cell, direction)) {
      cell.x += step_x(direction);
      if (!splat_node(stage, blot, cell)) break;
    }
  }
  return true;
}

// Follows links only, so a queue adds no delay on the far side of a wall.
FOOTFALL_INLINE void splat(const Splat& stage, int slot) {
  if (stage.keys[slot] >= absent_key(stage.grid) || stage.people.pace[slot] >= kDelayedPace) return;
  const std::uint32_t tag = stage.people.tag[slot];
  const Blot blot{&stage.ground.surfaces[surface_of(tag)],
                  stage.fields.fields[field_of(tag)].body,
                  {stage.people.x[slot], stage.people.y[slot]},
                  stage.people.pace[slot]};
  const Footing footing = footing_at(stage.ground, *blot.surface, blot.body, blot.centre);
  if (footing.tile == kNone) return;
  splat_row(stage, blot, footing.cell);
  for (int direction = kNorth; direction <= kSouth; direction += kSouth - kNorth) {
    Cell cell = footing.cell;
    while (is_linked(stage.ground, blot, cell, direction)) {
      cell.y += step_y(direction);
      if (!splat_row(stage, blot, cell)) break;
    }
  }
}

}  // namespace footfall::kernels
