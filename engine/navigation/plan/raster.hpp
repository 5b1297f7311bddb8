#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <unordered_map>
#include <vector>

#include "engine/navigation/plan/tile_grid.hpp"

namespace footfall::engine {

// Visits the runs [first, end) of a lattice's squares, row by row, whose centres lie in the area.
void for_each_run(const Area& area, Point low, double size,
                  const std::function<void(int row, int first, int end)>& visit);

// A bit per node of one tile, a word per row.
using NodeMask = std::array<std::uint32_t, kTileSide>;

inline bool has_node(const NodeMask& mask, int x, int y) { return ((mask[y] >> x) & 1) != 0; }

// The nodes inside an area, for the tiles that have any.
using Raster = std::unordered_map<int, NodeMask>;
Raster rasterize(const TileGrid& grid, int surface, const Area& local_area);

// The same as a list, in order.
std::vector<NodeRef> nodes_inside(const TileGrid& grid, int surface, const Area& local_area);

}  // namespace footfall::engine
