#pragma once

#include "kernels/stages/barriers.hpp"

// Spreading something over the nodes round a person. It follows links only, so nothing gets to the
// far side of a wall. `deposit(surface, cell)` returns false beyond the blot's edge.
namespace footfall::kernels {

FOOTFALL_INLINE bool is_linked(const Ground& ground, const Surface& surface, int body, Cell cell,
                               int direction) {
  const Node* nodes = nodes_of(ground, body, tile_of(ground, surface, cell));
  return ((nodes[index_in_tile(cell)].links >> direction) & 1) != 0;
}

template <typename Deposit>
FOOTFALL_INLINE bool spread_row(const Ground& ground, const Surface& surface, int body, Cell middle,
                                const Deposit& deposit) {
  if (!deposit(surface, middle)) return false;
  for (int direction = kEast; direction <= kWest; direction += kWest) {
    Cell cell = middle;
    while (is_linked(ground, surface, body, cell, direction)) {
      cell.x += step_x(direction);
      if (!deposit(surface, cell)) break;
    }
  }
  return true;
}

template <typename Deposit>
FOOTFALL_INLINE void spread_blot(const Ground& ground, const Surface& surface, int body,
                                 Vec2 centre, const Deposit& deposit) {
  const Footing footing = footing_at(ground, surface, body, centre);
  if (footing.tile == kNone) return;
  spread_row(ground, surface, body, footing.cell, deposit);
  for (int direction = kNorth; direction <= kSouth; direction += kSouth - kNorth) {
    Cell cell = footing.cell;
    while (is_linked(ground, surface, body, cell, direction)) {
      cell.y += step_y(direction);
      if (!spread_row(ground, surface, body, cell, deposit)) break;
    }
  }
}

}  // namespace footfall::kernels
