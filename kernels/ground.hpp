// The read-only plan as kernels see it. A position is a surface and metres from its local origin.
// Surfaces that are joined have the same one.
#pragma once

#include <cstdint>

#include "kernels/scalar.hpp"

namespace footfall::kernels {

// A tile is a square of cells, each with a node at its centre.
inline constexpr int kTileShift = 5;
inline constexpr int kTileSide = 1 << kTileShift;
inline constexpr int kTileNodes = kTileSide * kTileSide;

// A bin is a smaller square of cells that lists the features near it.
inline constexpr int kBinShift = 2;
inline constexpr int kBinsPerSide = kTileSide >> kBinShift;
inline constexpr int kTileBins = kBinsPerSide * kBinsPerSide;

inline constexpr std::int32_t kNone = -1;

// Anticlockwise, so that the opposite of a direction is four further on.
enum Direction : int {
  kEast,
  kNorthEast,
  kNorth,
  kNorthWest,
  kWest,
  kSouthWest,
  kSouth,
  kSouthEast,
  kDirections
};

FOOTFALL_INLINE constexpr int step_x(int direction) {
  return ((0x83 >> direction) & 1) - ((0x38 >> direction) & 1);
}
FOOTFALL_INLINE constexpr int step_y(int direction) {
  return ((0x0E >> direction) & 1) - ((0xE0 >> direction) & 1);
}

struct Surface {
  std::int32_t origin_cell_x;  // the cell whose lower left corner is the local origin
  std::int32_t origin_cell_y;
  std::int32_t tiles_x;  // including an empty rim, so that a neighbour's index is always valid
  std::int32_t tiles_y;
  std::int32_t first_square;  // into Ground::tile_at
  std::int32_t first_row;     // of the sorting grid
  Vec2 low;                   // the lower left corner of cell (0, 0)
  std::int32_t flight;        // into Ground::flights; kNone for a level floor
  std::int32_t has_terrain;   // so that not all of it has the same speed
};

// How a stair, a ramp or an escalator sets people's speed on the plan.
struct Slope {
  Vec2 uphill;
  float cosine;
  float walking_share;  // of their speed on the level
  float stair_share;    // of their speed on stairs
  float belt_speed;     // m/s along the slope
  float belt_way;       // 1 uphill, -1 downhill, or 0 with no belt
};

struct Tile {
  std::int32_t surface;
  std::int32_t x;
  std::int32_t y;
  std::int32_t first_bin;  // tiles with no features share the empty bins at 0
};

// A node as one body class sees it.
struct Node {
  std::uint8_t links;    // a bit per Direction in which the next node can be reached
  std::uint8_t squeeze;  // how far the body would reach into a wall, 255 for 0.8 cells or more
  std::uint8_t terrain;  // into Ground::terrain_speed
  std::uint8_t region;   // its connected part of the tile
};
inline constexpr std::uint8_t kSolid = 255;  // as a region

struct BodyTile {
  std::int32_t first_node;    // in units of kTileNodes; plain tiles share the nodes at 0
  std::int32_t first_region;  // among all the regions of that body class
};

struct Edge {
  Vec2 a;
  Vec2 b;
};

// A wall, with the walkable side on its left; a gap blocker, which is a line across a gap too
// narrow for a body; or a passage. No link of the lattice crosses any of them.
struct Barrier {
  Edge edge;
  std::uint64_t bodies;  // a bit per body class that it stops
  bool is_wall;
  bool is_passage;
  std::int32_t leads_to;  // the surface reached by crossing a passage from its left, or kNone
};

// A way from a node that the lattice lacks: through a passage, or by lift.
struct Link {
  std::int32_t node;
  std::int32_t to_tile;
  std::int32_t to_node;
  float cells;  // that are walked
  float ride_cost;
  Vec2 way;                    // a unit vector; zero for a lift
  bool is_in_network = false;  // it is a lift, or passes an opening that is: see ways.hpp
};

// Where a destination takes in one body class. Exits come first, then waypoints, then landings.
struct ExitZone {
  std::int32_t exit;
  std::int32_t body;
  std::int32_t first_edge;  // into Ground::zone_edges
  std::int32_t end_edge;
};

struct MeasureEdge {
  Edge edge;
  std::int32_t measure;  // doors follow the measuring lines
  std::int32_t gate;     // kNone unless it is a door that may hold people back
};

// Openings keep time in whole ticks, since integer atomics do not depend on order.
inline constexpr float kTicksPerSecond = 1e6F;
// People slow down for a busy opening from this far off (m).
inline constexpr float kApproach = 1;

// A line at which an opening counts those who pass.
struct OpeningEdge {
  Edge edge;
  std::uint64_t bodies;  // a bit per body class that it is for
  std::int32_t opening;
  std::int32_t exit;       // kNone unless it counts arrivals there
  std::int32_t flight;     // the surface that it leads onto from its left, or kNone
  std::int32_t merge;      // into Fixtures::merge_states where another flight ends nearby, or kNone
  float merge_reach;       // from the edge, m; zero with no merge
  bool is_in_network;      // people choose between it and others: see ways.hpp
  std::uint32_t interval;  // ticks for each person: one over its capacity
  std::int32_t room;       // the people that the flight holds
};

// A corner that a crowd goes round in several lanes.
struct BendCorner {
  Vec2 corner;
  float room;     // from the corner to the far side of the outermost lane (m)
  Vec2 one_wall;  // unit vectors from the corner
  Vec2 other_wall;
};

// Runs of Ground::bin_items, each ending where the next starts.
struct Bin {
  std::uint32_t bends;
  std::uint32_t barriers;  // within a step of a body in the bin
  std::uint32_t walls;     // in sight, and facing the bin; this run takes in the next
  std::uint32_t screens;   // those of them that may hide a neighbour
  std::uint32_t joins;     // passages through which people on another surface may be seen
  std::uint32_t zones;
  std::uint32_t openings;
  std::uint32_t measures;
  std::uint32_t end;
};

struct Ground {
  float cell;  // metres
  float cells_per_metre;
  std::int32_t tile_count;
  const Surface* surfaces;
  const std::int32_t* tile_at;  // kNone where there is no walkable ground
  const Tile* tiles;
  const BodyTile* body_tiles;  // [body][tile]
  const Node* nodes;
  const float* terrain_speed;
  const Bin* bins;
  const std::int32_t* bin_items;  // the first is zero, and in no run
  const Barrier* barriers;
  const ExitZone* zones;
  const Edge* zone_edges;
  const MeasureEdge* measure_edges;
  const OpeningEdge* opening_edges;
  const BendCorner* bends;
  const Slope* flights;
  const Link* links;  // null where the plan has none
};

struct Place {
  int surface;
  Vec2 point;
};

// People are sorted by row, then by column, of a grid whose rows are as high as they can see. So
// a person's neighbours lie in three runs of slots. Each surface has rows of its own, with an empty
// one at either end; two last rows hold those not yet in the scene and those who have left.
struct SortingGrid {
  float rows_per_metre;
  float columns_per_metre;
  std::uint32_t column_bits;
  std::uint32_t column_reach;  // columns to either side that may hold a neighbour
  std::uint32_t absent_row;    // the row after it is for those who have left

  friend bool operator==(const SortingGrid&, const SortingGrid&) = default;
};

// A cell of a surface, counted from its lower left.
struct Cell {
  int x;
  int y;
};

using Cells = Cell;
#include "kernels/lattice.inl"

FOOTFALL_INLINE int tile_of(const Ground& ground, const Surface& surface, Cell cell) {
  return ground.tile_at[square_of(surface, cell)];
}

FOOTFALL_INLINE int tile_beside(const Ground& ground, int tile, int dx, int dy) {
  const Tile& from = ground.tiles[tile];
  return tile_of(ground, ground.surfaces[from.surface],
                 {(from.x + dx) << kTileShift, (from.y + dy) << kTileShift});
}

FOOTFALL_INLINE const BodyTile& body_tile(const Ground& ground, int body, int tile) {
  return ground.body_tiles[std::int64_t{body} * ground.tile_count + tile];
}

FOOTFALL_INLINE const Node* nodes_of(const Ground& ground, int body, int tile) {
  return ground.nodes + std::int64_t{body_tile(ground, body, tile).first_node} * kTileNodes;
}

FOOTFALL_INLINE int bin_of(const Ground& ground, int tile, Cell cell) {
  if (tile == kNone) return 0;
  return ground.tiles[tile].first_bin + bin_in_tile(cell);
}

}  // namespace footfall::kernels
