// Spreading something over the nodes round a person. It follows links only, so nothing gets to the
// far side of a wall. `deposit(surface, cell, tile)` returns false beyond the splat's edge.
#pragma once

#include "kernels/stages/barriers.hpp"

namespace footfall::kernels {

FOOTFALL_INLINE bool is_linked(const Ground& ground, const Surface& surface, int body, Cell cell,
                               int direction) {
  const Node* nodes = nodes_of(ground, body, tile_of(ground, surface, cell));
  return ((nodes[index_in_tile(cell)].links >> direction) & 1) != 0;
}

// A node on a walk along the lattice. Most steps stay in one tile, and so look nothing up.
struct NodeCursor {
  Cell cell;
  int tile;
  const Node* nodes;

  // False where no link leads that way.
  FOOTFALL_INLINE bool advance(const Ground& ground, const Surface& surface, int body,
                               int direction) {
    if (((nodes[index_in_tile(cell)].links >> direction) & 1) == 0) return false;
    const Cell from = cell;
    cell = {from.x + step_x(direction), from.y + step_y(direction)};
    if (((cell.x ^ from.x) | (cell.y ^ from.y)) >= kTileSide) {
      tile = tile_of(ground, surface, cell);
      nodes = nodes_of(ground, body, tile);
    }
    return true;
  }
};

template <typename Deposit>
FOOTFALL_INLINE bool spread_row(const Ground& ground, const Surface& surface, int body,
                                const NodeCursor& middle, const Deposit& deposit) {
  if (!deposit(surface, middle.cell, middle.tile)) return false;
  for (NodeCursor at = middle;
       at.advance(ground, surface, body, kEast) && deposit(surface, at.cell, at.tile);) {
  }
  for (NodeCursor at = middle;
       at.advance(ground, surface, body, kWest) && deposit(surface, at.cell, at.tile);) {
  }
  return true;
}

template <typename Deposit>
FOOTFALL_INLINE void spread_splat(const Ground& ground, const Surface& surface, int body,
                                  Vec2 centre, const Deposit& deposit) {
  const Footing footing = footing_at(ground, surface, body, centre);
  if (footing.tile == kNone) return;
  const NodeCursor start{footing.cell, footing.tile, nodes_of(ground, body, footing.tile)};
  spread_row(ground, surface, body, start, deposit);
  for (int direction = kNorth; direction <= kSouth; direction += kSouth - kNorth) {
    NodeCursor at = start;
    while (at.advance(ground, surface, body, direction) &&
           spread_row(ground, surface, body, at, deposit)) {
    }
  }
}

}  // namespace footfall::kernels
