#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "engine/geometry/shapes.hpp"
#include "engine/scene/scene.hpp"
#include "kernels/ground.hpp"

namespace footfall::engine {

using kernels::Cell;
using kernels::kNone;
using kernels::kTileNodes;
using kernels::kTileSide;

struct NodeRef {
  std::int32_t tile = 0;
  std::int32_t node = 0;

  friend bool operator<(const NodeRef& a, const NodeRef& b) {
    return a.tile < b.tile || (a.tile == b.tile && a.node < b.node);
  }
};

// The sparse tiles of every surface. All of planning works in metres from a surface's origin.
struct TileGrid {
  double cell = 0;
  std::vector<Point> origins;  // in the user's coordinates
  std::vector<kernels::Surface> surfaces;
  std::vector<std::int32_t> tile_at;
  std::vector<kernels::Tile> tiles;

  [[nodiscard]] Area to_local(int surface, Area area) const;

  // kNone where there is no tile, beyond the surface too.
  [[nodiscard]] int tile(int surface, int x, int y) const {
    const kernels::Surface& on = surfaces[surface];
    if (x < 0 || y < 0 || x >= on.tiles_x || y >= on.tiles_y) return kNone;
    return tile_at[on.first_square + y * on.tiles_x + x];
  }

  [[nodiscard]] int beside(int index, int dx, int dy) const {
    return tile(tiles[index].surface, tiles[index].x + dx, tiles[index].y + dy);
  }

  // The lower left corner of cell (0, 0).
  [[nodiscard]] Point low(int surface) const {
    return {-surfaces[surface].origin_cell_x * cell, -surfaces[surface].origin_cell_y * cell};
  }

  // A place in a tile, in cells from its lower left node.
  [[nodiscard]] Point point_in(int index, double x, double y) const {
    const kernels::Tile& in = tiles[index];
    const kernels::Surface& on = surfaces[in.surface];
    return {(in.x * kTileSide - on.origin_cell_x + x + 0.5) * cell,
            (in.y * kTileSide - on.origin_cell_y + y + 0.5) * cell};
  }
};

// Throws InputError where the tiles would not fit in memory at `bytes_per_tile`. The tiles of an
// `earlier` grid, for the same floors and cell, all stay and keep their numbers.
TileGrid make_grid(const Scene& scene, double cell, double bytes_per_tile, const TileGrid* earlier);

inline int floor_int(double value) { return static_cast<int>(std::floor(value)); }

inline kernels::Vec2 to_vec2(Point point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y)};
}
inline kernels::Edge to_edge(const Segment& segment) {
  return {to_vec2(segment.a), to_vec2(segment.b)};
}

// Visits, as (x, y), at least each square of a lattice that comes within `margin` of the segment.
template <typename Visit>
void for_each_square_near(const Segment& segment, double margin, Point low, double size,
                          Visit visit) {
  const Point a = segment.a - low;
  const Point b = segment.b - low;
  const int last_row = floor_int((std::max(a.y, b.y) + margin) / size);
  for (int y = floor_int((std::min(a.y, b.y) - margin) / size); y <= last_row; ++y) {
    double from = a.x;
    double to = b.x;
    if (a.y != b.y) {
      const auto x_at = [&](double height) {
        return a.x + (b.x - a.x) * std::clamp((height - a.y) / (b.y - a.y), 0.0, 1.0);
      };
      from = x_at(y * size - margin);
      to = x_at((y + 1) * size + margin);
    }
    const int last = floor_int((std::max(from, to) + margin) / size);
    for (int x = floor_int((std::min(from, to) - margin) / size); x <= last; ++x) visit(x, y);
  }
}

template <typename Visit>
void for_each_tile_near(const TileGrid& grid, int surface, const Segment& segment, double margin,
                        Visit visit) {
  for_each_square_near(segment, margin, grid.low(surface), grid.cell * kTileSide,
                       [&](int x, int y) {
                         const int tile = grid.tile(surface, x, y);
                         if (tile != kNone) visit(tile);
                       });
}

}  // namespace footfall::engine
