#pragma once

#include <vector>

#include "engine/planners/grid/cell_search.hpp"

namespace footfall::engine::paths {

// Jump point search (Harabor and Grastien), which scans 63 cells at a time and makes no node of a
// turn from a diagonal. One thread may use it at a time.
class JumpSearch {
 public:
  // `columns` is `rows` transposed. Both ends must be free. Returns the path's corners, or nothing.
  std::vector<Cell> find(const BitGrid& rows, const BitGrid& columns, CellQuery query,
                         Effort& effort);

 private:
  void expand(Cell cell);
  void jump_across(Cell parent, Cell from, std::uint64_t cost, int dx);
  void jump_down(Cell parent, Cell from, std::uint64_t cost, int dy);
  void jump_diagonally(Cell parent, std::uint64_t cost, int dx, int dy);
  void offer(Cell parent, Cell cell, std::uint64_t cost, int move);

  CellRecords records_;
  LazyZeros<kernels::PackedCell> parents_;
  BestFirst open_;
  kernels::BitRows rows_{};
  kernels::BitRows columns_{};
  Cell goal_{};
};

}  // namespace footfall::engine::paths
