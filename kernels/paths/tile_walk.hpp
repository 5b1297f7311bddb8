// Getting somewhere near by, on the exact plan.
#pragma once

#include "kernels/path_followers.hpp"
#include "kernels/paths/window_search.hpp"
#include "kernels/stages/barriers.hpp"

namespace footfall::kernels {

// A bin lists the barriers within half a metre of it, or more (m).
inline constexpr float kSightStride = 0.95F;
// A node at which the body would reach into a wall costs this many others.
inline constexpr std::uint32_t kSqueezedCost = 6;
inline constexpr int kSqueezed = 96;
// The way round the end of a wall may lead a body out of the tile that a point would stay in.
inline constexpr int kWalkMargin = 5;
inline constexpr int kWalkSide = kTileSide + 2 * kWalkMargin;
inline constexpr int kWalkNodes = kWalkSide * kWalkSide;
inline constexpr int kTileWalkScratch = TwoQueues::kWordsPerCell * kWalkNodes;

// Where someone is who looks for a way.
struct Viewpoint {
  const Ground& ground;
  int surface;
  int body;
  Vec2 point;
  int tile;  // of their footing
  int node;
  float radius;
  float bias;     // fixed for each person, from 0 to 1
  float traffic;  // see PathFollowers
};

FOOTFALL_INLINE float speed_at(const Viewpoint& from, int tile, int node) {
  return from.ground.terrain_speed[nodes_of(from.ground, from.body, tile)[node].terrain];
}

// Roughly the share of a straight way that lies before any barrier or slower ground; 1 only if it
// meets neither.
FOOTFALL_INLINE float open_share(const Viewpoint& from, Vec2 start, Vec2 end, float slowest) {
  const Ground& ground = from.ground;
  const Surface& surface = ground.surfaces[from.surface];
  const int strides = static_cast<int>(length(end - start) * (1 / kSightStride)) + 1;
  const Vec2 stride = (end - start) * (1 / static_cast<float>(strides));
  for (int taken = 0; taken <= strides; ++taken) {
    const Cell cell = cell_at(ground, surface, start + stride * static_cast<float>(taken));
    const int tile = tile_of(ground, surface, cell);
    if (tile == kNone || speed_at(from, tile, index_in_tile(cell)) < slowest ||
        is_barred(ground, ground.bins[bin_of(ground, tile, cell)], from.body, start, end)) {
      return static_cast<float>(taken) / static_cast<float>(strides + 1);
    }
  }
  return 1;
}

// No barrier is in the way, nor ground that is slower than at both ends. The body may still have to
// step round a corner, which FindDesiredDirection sees to.
FOOTFALL_INLINE bool is_in_sight(const Viewpoint& from, Vec2 to, int to_tile, int to_node) {
  const float slowest = min(speed_at(from, from.tile, from.node), speed_at(from, to_tile, to_node));
  return open_share(from, from.point, to, slowest) == 1;
}

// The nodes of a tile and of a margin round it, numbered row by row.
class WalkWindow {
 public:
  FOOTFALL_INLINE WalkWindow(const Viewpoint& from, int tile)
      : from_(from),
        low_{from.ground.tiles[tile].x * kTileSide - kWalkMargin,
             from.ground.tiles[tile].y * kTileSide - kWalkMargin} {}

  // kNone outside it.
  [[nodiscard]] FOOTFALL_INLINE int index_of(int tile, int node) const {
    const Tile& in = from_.ground.tiles[tile];
    const int x = in.x * kTileSide + node % kTileSide - low_.x;
    const int y = in.y * kTileSide + node / kTileSide - low_.y;
    return in.surface == from_.surface ? index_at(x, y) : kNone;
  }

  [[nodiscard]] FOOTFALL_INLINE Cell cell_of(int index) const {
    return {low_.x + index % kWalkSide, low_.y + index / kWalkSide};
  }

  [[nodiscard]] FOOTFALL_INLINE int tile_at(int index) const {
    return tile_of(from_.ground, from_.ground.surfaces[from_.surface], cell_of(index));
  }

  // Only for one that a link leads to, as another may have no tile.
  [[nodiscard]] FOOTFALL_INLINE Node node_at(int index) const {
    return nodes_of(from_.ground, from_.body, tile_at(index))[index_in_tile(cell_of(index))];
  }

  // Calls `visit` with each node that a straight link leads to.
  template <typename Visit>
  FOOTFALL_INLINE void for_each_linked(int index, Visit visit) const {
    const int links = node_at(index).links;
    for (int direction = 0; direction < kDirections; direction += 2) {
      const int next =
          index_at(index % kWalkSide + step_x(direction), index / kWalkSide + step_y(direction));
      if (next != kNone && ((links >> direction) & 1) != 0) visit(next);
    }
  }

 private:
  FOOTFALL_INLINE static int index_at(int x, int y) {
    return x >= 0 && y >= 0 && x < kWalkSide && y < kWalkSide ? y * kWalkSide + x : kNone;
  }

  const Viewpoint& from_;
  Cell low_;
};

FOOTFALL_INLINE int squared_cells_between(int a, int b) {
  const int across = a % kWalkSide - b % kWalkSide;
  const int down = a / kWalkSide - b / kWalkSide;
  return across * across + down * down;
}

// Finds the furthest point in sight on the way to a node, or else the next one. False if there is
// no way within the window round the node's tile.
FOOTFALL_INLINE bool find_target_near(const Viewpoint& from, int tile, int node,
                                      std::uint32_t* scratch, Vec2& aim) {
  const WalkWindow window(from, tile);
  const int start = window.index_of(from.tile, from.node);
  const int target = window.index_of(tile, node);
  if (start == kNone || target == kNone) return false;
  for (int index = 0; index < kWalkNodes; ++index) scratch[index] = kUnreached;
  TwoQueues queues(scratch, kWalkNodes);
  queues.offer(target, 0, false);
  for (int index = queues.take(); index != start; index = queues.take()) {
    if (index == kNone) return false;
    window.for_each_linked(index, [&](int next) {
      if (queues.cost(next) != kUnreached) return;
      const bool is_dear = window.node_at(next).squeeze >= kSqueezed;
      queues.offer(next, queues.cost(index) + (is_dear ? kSqueezedCost : 1), is_dear);
    });
  }

  for (int at = start; at != target;) {
    int best = at;
    window.for_each_linked(at, [&](int next) {
      if (queues.cost(next) < queues.cost(best) ||
          (queues.cost(next) == queues.cost(best) && best != at &&
           squared_cells_between(next, target) < squared_cells_between(best, target))) {
        best = next;
      }
    });
    const Cell cell = window.cell_of(best);
    const Vec2 point = centre_of(from.ground, from.ground.surfaces[from.surface], cell);
    const bool is_seen = is_in_sight(from, point, window.tile_at(best), index_in_tile(cell));
    if (is_seen || at == start) aim = point;
    if (!is_seen) break;
    at = best;
  }
  return true;
}

}  // namespace footfall::kernels
