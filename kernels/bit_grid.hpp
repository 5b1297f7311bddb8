// A map of cells as the path stages see it. A move goes to any of the eight neighbours, and a
// diagonal one needs both cells beside it.
#pragma once

#include <cstdint>

#include "kernels/ground.hpp"

namespace footfall::kernels {

// A bit for each cell, with a blank word before each row, blank words after it, and a blank row at
// either end.
struct BitRows {
  const std::uint64_t* words;
  std::int32_t stride;
};

// The 64 cells from (x, y) on, for any x from -64 to the width.
FOOTFALL_INLINE std::uint64_t bits_from(const BitRows& rows, int x, int y) {
  const std::uint64_t* word = rows.words + std::int64_t{y + 1} * rows.stride + ((x + 64) >> 6);
  return (word[0] >> (x & 63)) | (word[1] << 1 << (63 - (x & 63)));
}

FOOTFALL_INLINE bool is_set(const BitRows& rows, int x, int y) {
  return ((rows.words[std::int64_t{y + 1} * rows.stride + ((x + 64) >> 6)] >> (x & 63)) & 1) != 0;
}

// The argument must not be zero.
FOOTFALL_INLINE int lowest_bit(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
  return __ffsll(static_cast<long long>(bits)) - 1;
#else
  return __builtin_ctzll(bits);
#endif
}

using PackedCell = std::uint32_t;

FOOTFALL_INLINE PackedCell pack(Cell cell) {
  return (static_cast<std::uint32_t>(cell.y) << 16) | static_cast<std::uint32_t>(cell.x);
}
FOOTFALL_INLINE Cell unpack(PackedCell cell) {
  return {static_cast<int>(cell & 0xFFFF), static_cast<int>(cell >> 16)};
}

FOOTFALL_INLINE int sign_of(int value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); }

// Positive if the way from a through b turns towards c as the x axis does towards the y axis.
FOOTFALL_INLINE std::int64_t turn_of(Cell a, Cell b, Cell c) {
  return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
}

FOOTFALL_INLINE bool goes_straight_on(Cell a, Cell b, Cell c) {
  return turn_of(a, b, c) == 0 && sign_of(b.x - a.x) == sign_of(c.x - b.x) &&
         sign_of(b.y - a.y) == sign_of(c.y - b.y);
}

// Moves are numbered as the cells of a 3 by 3 square, row by row; 4 is no move.
FOOTFALL_INLINE int move_x(int move) { return ((0x24924 >> (2 * move)) & 3) - 1; }
FOOTFALL_INLINE int move_y(int move) { return ((0x2A540 >> (2 * move)) & 3) - 1; }
FOOTFALL_INLINE bool is_diagonal(int move) { return (move & 1) == 0; }

// A bit for each move that can be made from a cell.
FOOTFALL_INLINE unsigned moves_from(const BitRows& free, Cell cell) {
  const auto three = [&](int y) {
    return static_cast<unsigned>(bits_from(free, cell.x - 1, y) & 7);
  };
  const unsigned before = three(cell.y - 1);
  const unsigned beside = three(cell.y);
  const unsigned after = three(cell.y + 1);
  return ((before & 2) != 0 ? before & beside : 0) | (beside & 5) << 3 |
         ((after & 2) != 0 ? after & beside : 0) << 6;
}

// The costs of moves within a Window. Their ratio is the root of 2 to five places.
inline constexpr std::uint32_t kStraightCost = 169;
inline constexpr std::uint32_t kDiagonalCost = 239;

template <typename Cost>
FOOTFALL_INLINE Cost octile(Cost across, Cost down, Cost straight, Cost diagonal) {
  return across > down ? (across - down) * straight + down * diagonal
                       : (down - across) * straight + across * diagonal;
}

FOOTFALL_INLINE std::uint32_t apart(int a, int b) { return a > b ? a - b : b - a; }

inline constexpr int kWidestWindow = 64;

// The cells that a search may use, both corners included.
struct Window {
  PackedCell low;
  PackedCell high;
};

// A piece of an abstract path, which is known to have a way within its window.
struct PathSegment {
  PackedCell from;
  PackedCell to;
  Window window;
  std::uint32_t most_cost;
  std::int32_t first_corner;  // of its room, which is segment_room(most_cost)
};

// Two more than its length, which leaves room for the step to the next one and for smoothing.
FOOTFALL_INLINE std::int32_t segment_room(std::uint32_t most_cost) {
  return static_cast<std::int32_t>(most_cost / kStraightCost) + 3;
}

struct PathJob {
  std::int32_t first_segment;
  std::int32_t end_segment;
};

}  // namespace footfall::kernels
