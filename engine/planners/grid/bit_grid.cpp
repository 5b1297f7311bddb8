// Transposes a bit grid and finds its convex corners, 64 cells at a time.
#include "engine/planners/grid/bit_grid.hpp"

#include <array>

namespace footfall::engine::paths {
namespace {

// Swaps the quarters off the diagonal, then those of each quarter, and so on.
void transpose(std::array<std::uint64_t, 64>& block) {
  std::uint64_t low_halves = UINT32_MAX;
  for (int half = 32; half > 0; half /= 2, low_halves ^= low_halves << half) {
    for (int row = 0; row < 64; row = (row + half + 1) & ~half) {
      const std::uint64_t differing = ((block[row] >> half) ^ block[row + half]) & low_halves;
      block[row] ^= differing << half;
      block[row + half] ^= differing;
    }
  }
}

}  // namespace

BitGrid BitGrid::transposed() const {
  BitGrid turned(height_, width_);
  std::array<std::uint64_t, 64> block{};
  for (int y = 0; y < height_; y += 64) {
    for (int x = 0; x < width_; x += 64) {
      for (int at = 0; at < 64; ++at)
        block[at] = y + at < height_ ? bits_from(rows(), x, y + at) : 0;
      transpose(block);
      for (int at = 0; at < 64 && x + at < width_; ++at) turned.row(x + at)[y / 64] = block[at];
    }
  }
  return turned;
}

BitGrid BitGrid::convex_corners() const {
  BitGrid corners(width_, height_);
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; x += 64) {
      const auto beside = [&](int dx, int dy) { return bits_from(rows(), x + dx, y + dy); };
      std::uint64_t bits = 0;
      for (const int dy : {-1, 1}) {
        for (const int dx : {-1, 1}) bits |= beside(dx, 0) & beside(0, dy) & ~beside(dx, dy);
      }
      corners.row(y)[x / 64] = bits & beside(0, 0);
    }
  }
  return corners;
}

}  // namespace footfall::engine::paths
