// A grid of one bit a cell: the memory behind kernels::BitRows.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/bit_grid.hpp"

namespace footfall::engine::paths {

using kernels::Cell;
using kernels::kNone;

class BitGrid {
 public:
  BitGrid() = default;
  BitGrid(int width, int height)
      : width_(width),
        height_(height),
        stride_(words_per_row() + 3),
        words_(static_cast<std::size_t>(stride_) * (height + 2)) {}

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] int words_per_row() const { return (width_ + 63) / 64; }
  [[nodiscard]] kernels::BitRows rows() const { return {words_.data(), stride_}; }
  [[nodiscard]] const std::vector<std::uint64_t>& words() const { return words_; }

  [[nodiscard]] bool holds(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_;
  }
  [[nodiscard]] bool at(Cell cell) const { return holds(cell) && is_set(rows(), cell.x, cell.y); }

  void set(Cell cell, bool value) {
    std::uint64_t& word = row(cell.y)[cell.x / 64];
    const std::uint64_t bit = std::uint64_t{1} << (cell.x % 64);
    word = value ? word | bit : word & ~bit;
  }

  [[nodiscard]] std::span<std::uint64_t> row(int y) {
    return std::span(words_).subspan(static_cast<std::size_t>(y + 1) * stride_ + 1,
                                     words_per_row());
  }

  // Calls visit(first, end) for each run of set cells in a row.
  template <typename Visit>
  void for_each_run(int y, Visit visit) const {
    int first = kNone;
    for (int x = 0; x <= width_; x += 64) {
      const std::uint64_t changes = bits_from(rows(), x, y) ^ bits_from(rows(), x - 1, y);
      for (std::uint64_t bits = changes; bits != 0; bits &= bits - 1) {
        const int at = x + kernels::lowest_bit(bits);
        if (first != kNone) visit(first, at);
        first = first == kNone ? at : kNone;
      }
    }
  }

  [[nodiscard]] BitGrid transposed() const;

  // The set cells that have an unset one diagonally beside them, and set ones on the way to it.
  [[nodiscard]] BitGrid convex_corners() const;

 private:
  int width_ = 0;
  int height_ = 0;
  int stride_ = 0;
  std::vector<std::uint64_t> words_;
};

}  // namespace footfall::engine::paths
