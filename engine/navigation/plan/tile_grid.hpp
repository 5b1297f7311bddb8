// The sparse grid of tiles, and the rasterising of lines and areas onto it.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <compare>
#include <cstdint>
#include <functional>
#include <unordered_map>
#include <vector>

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

  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the zero that <=> compares with
  friend auto operator<=>(const NodeRef&, const NodeRef&) = default;
};

// The sparse tiles of every surface. Navigation works in metres from a surface's origin.
struct TileGrid {
  double cell = 0;             // m
  std::vector<Point> origins;  // by surface, in the user's coordinates
  std::vector<kernels::Surface> surfaces;
  std::vector<std::int32_t> tile_at;
  std::vector<kernels::Tile> tiles;

  [[nodiscard]] Area to_local(int surface, Area area) const;
  [[nodiscard]] Segment to_local(int surface, const Segment& line) const {
    return {line.a - origins[surface], line.b - origins[surface]};
  }

  // kNone where there is no tile, beyond the surface too.
  [[nodiscard]] int tile(int surface, int x, int y) const {
    const kernels::Surface& on = surfaces[surface];
    if (x < 0 || y < 0 || x >= on.tiles_x || y >= on.tiles_y) return kNone;
    return tile_at[on.first_square + y * on.tiles_x + x];
  }

  [[nodiscard]] int beside(int index, int dx, int dy) const {
    return tile(tiles[index].surface, tiles[index].x + dx, tiles[index].y + dy);
  }

  // Of a cell, and of the cell that holds a point in local coordinates. The tile may be kNone.
  [[nodiscard]] NodeRef node_in(int surface, Cell at) const {
    return {tile(surface, at.x >> kernels::kTileShift, at.y >> kernels::kTileShift),
            kernels::index_in_tile(at)};
  }
  [[nodiscard]] NodeRef node_at(int surface, Point point) const;
  // The next node in a direction. Its tile is kNone where there is none.
  [[nodiscard]] NodeRef neighbour(NodeRef at, int direction) const {
    const int x = at.node % kTileSide + kernels::step_x(direction);
    const int y = at.node / kTileSide + kernels::step_y(direction);
    const bool is_within = ((x | y) & ~(kTileSide - 1)) == 0;
    return {
        is_within ? at.tile : beside(at.tile, x >> kernels::kTileShift, y >> kernels::kTileShift),
        kernels::index_in_tile({x, y})};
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

// Visits the runs [first, end) of a lattice's squares, row by row, whose centres lie in the area.
void for_each_run(const Area& area, Point low, double size,
                  const std::function<void(int row, int first, int end)>& visit);

// A bit per node of one tile, a word per row.
using NodeMask = std::array<std::uint32_t, kTileSide>;

inline bool has_node(const NodeMask& mask, int x, int y) { return ((mask[y] >> x) & 1) != 0; }

// The nodes inside an area, for the tiles that have any.
using Raster = std::unordered_map<int, NodeMask>;
Raster rasterize(const TileGrid& grid, int surface, const Area& local_area);

// Visits the same nodes, tile by tile in no set order.
template <typename Visit>
void for_each_node_inside(const TileGrid& grid, int surface, const Area& local_area, Visit visit) {
  for (const auto& [tile, mask] : rasterize(grid, surface, local_area)) {
    for (int node = 0; node < kTileNodes; ++node) {
      if (has_node(mask, node % kTileSide, node / kTileSide)) visit(NodeRef{tile, node});
    }
  }
}

// The same as a sorted list.
std::vector<NodeRef> nodes_inside(const TileGrid& grid, int surface, const Area& local_area);

}  // namespace footfall::engine
