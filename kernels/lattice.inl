// From points to the cells, tiles and bins of a surface.
// Included once for each lane type; see kernels/README.md.

FOOTFALL_INLINE Cells cell_at(const Ground& ground, const Surface& surface, Vec point) {
  return {floor_to_int(point.x * ground.cells_per_metre) + surface.origin_cell_x,
          floor_to_int(point.y * ground.cells_per_metre) + surface.origin_cell_y};
}

FOOTFALL_INLINE Vec centre_of(const Ground& ground, const Surface& surface, Cells cell) {
  return {(to_real(cell.x - surface.origin_cell_x) + 0.5F) * ground.cell,
          (to_real(cell.y - surface.origin_cell_y) + 0.5F) * ground.cell};
}

// Into Ground::tile_at.
FOOTFALL_INLINE Whole square_of(const Surface& surface, Cells cell) {
  return (cell.y >> kTileShift) * surface.tiles_x + (cell.x >> kTileShift) + surface.first_square;
}

FOOTFALL_INLINE Whole index_in_tile(Cells cell) {
  return ((cell.y & (kTileSide - 1)) << kTileShift) | (cell.x & (kTileSide - 1));
}

FOOTFALL_INLINE Whole bin_in_tile(Cells cell) {
  return (((cell.y & (kTileSide - 1)) >> kBinShift) << (kTileShift - kBinShift)) |
         ((cell.x & (kTileSide - 1)) >> kBinShift);
}

// The bits of `sort_key`.
FOOTFALL_INLINE Whole key_bits(const SortingGrid& grid, const Surface& surface, Vec at) {
  const Whole row = truncated((at.y - surface.low.y) * grid.rows_per_metre) + surface.first_row;
  const Whole column = truncated((at.x - surface.low.x) * grid.columns_per_metre);
  return (row << static_cast<int>(grid.column_bits)) |
         (column + static_cast<int>(grid.column_reach));
}

// How far from the corner of a bend with so much room people keep to their lane (m).
FOOTFALL_INLINE Real reach_of_bend(Real room) { return 1.5F * room + 0.5F; }
