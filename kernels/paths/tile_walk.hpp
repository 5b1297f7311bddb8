#pragma once

#include "kernels/courses.hpp"
#include "kernels/paths/window_search.hpp"
#include "kernels/stages/barriers.hpp"

// Getting somewhere near by, on the exact plan.
namespace footfall::kernels {

// A bin lists the barriers within half a metre of it, or more (m).
inline constexpr float kSightStride = 0.95F;
// A node at which the body would reach into a wall costs this many others.
inline constexpr std::uint32_t kSqueezedCost = 6;
inline constexpr int kSqueezed = 96;
inline constexpr int kTileWalkScratch = TwoQueues::kWordsPerCell * kTileNodes;

// Where someone is who looks for a way.
struct Outlook {
  const Ground& ground;
  int surface;
  int body;
  Vec2 point;
  int tile;  // of their footing
  int node;
};

// No barrier is in the way, nor ground that is slower than at both ends. The body may still have to
// step round a corner, which Orient sees to.
FOOTFALL_INLINE bool is_in_sight(const Outlook& from, Vec2 to, int to_tile, int to_node) {
  const Ground& ground = from.ground;
  const Surface& surface = ground.surfaces[from.surface];
  const auto speed_at = [&](int tile, int node) {
    return ground.terrain_speed[nodes_of(ground, from.body, tile)[node].terrain];
  };
  const float slowest = min(speed_at(from.tile, from.node), speed_at(to_tile, to_node));
  const int strides = static_cast<int>(length(to - from.point) * (1 / kSightStride)) + 1;
  const Vec2 stride = (to - from.point) * (1 / static_cast<float>(strides));
  for (int taken = 0; taken <= strides; ++taken) {
    const Cell cell = cell_at(ground, surface, from.point + stride * static_cast<float>(taken));
    const int tile = tile_of(ground, surface, cell);
    if (tile == kNone || speed_at(tile, index_in_tile(cell)) < slowest ||
        is_barred(ground, ground.bins[bin_of(ground, tile, cell)], from.body, from.point, to)) {
      return false;
    }
  }
  return true;
}

// kNone unless a link leads that way within the tile. Only the four straight Directions count.
FOOTFALL_INLINE int linked_node(const Node* nodes, int node, int direction) {
  const int x = node % kTileSide + step_x(direction);
  const int y = node / kTileSide + step_y(direction);
  const bool is_linked = ((nodes[node].links >> direction) & 1) != 0;
  return is_linked && ((x | y) & ~(kTileSide - 1)) == 0 ? y * kTileSide + x : kNone;
}

FOOTFALL_INLINE int squared_cells_between(int a, int b) {
  const int across = a % kTileSide - b % kTileSide;
  const int down = a / kTileSide - b / kTileSide;
  return across * across + down * down;
}

// The furthest node in sight on the way to another of the same region, or else the next.
FOOTFALL_INLINE int node_to_make_for(const Outlook& from, int target, std::uint32_t* scratch) {
  const Node* nodes = nodes_of(from.ground, from.body, from.tile);
  for (int node = 0; node < kTileNodes; ++node) scratch[node] = kUnreached;
  TwoQueues queues(scratch, kTileNodes);
  queues.offer(target, 0, false);
  for (int node = queues.take(); node != kNone && node != from.node; node = queues.take()) {
    for (int direction = 0; direction < kDirections; direction += 2) {
      const int next = linked_node(nodes, node, direction);
      if (next == kNone) continue;
      const bool is_dear = nodes[next].squeeze >= kSqueezed;
      queues.offer(next, queues.cost(node) + (is_dear ? kSqueezedCost : 1), is_dear);
    }
  }

  int aim = from.node;
  for (int node = from.node; node != target;) {
    int best = node;
    for (int direction = 0; direction < kDirections; direction += 2) {
      const int next = linked_node(nodes, node, direction);
      if (next == kNone || queues.cost(next) > queues.cost(best)) continue;
      if (queues.cost(next) < queues.cost(best) ||
          (best != node &&
           squared_cells_between(next, target) < squared_cells_between(best, target))) {
        best = next;
      }
    }
    if (best == node) break;
    node = best;
    const bool is_seen =
        is_in_sight(from, node_point(from.ground, from.tile, node), from.tile, node);
    if (is_seen || aim == from.node) aim = node;
    if (!is_seen) break;
  }
  return aim;
}

}  // namespace footfall::kernels
