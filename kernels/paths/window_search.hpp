// The shortest path within one window of cells, for RefineSegments.
#pragma once

#include "kernels/bit_grid.hpp"

namespace footfall::kernels {

inline constexpr std::uint32_t kUnreached = 0xFFFFF;

// Dijkstra's algorithm over at most 4,096 cells, where moves have two costs. A queue for each cost
// stays in order by itself and takes no cell twice, so there is no heap, and the memory is bounded.
class TwoQueues {
 public:
  static constexpr int kWordsPerCell = 3;

  // The caller sets every cost to kUnreached before the first offer.
  FOOTFALL_INLINE TwoQueues(std::uint32_t* scratch, int cells)
      : costs_(scratch),
        straight_(scratch + cells),
        straight_end_(straight_),
        diagonal_(straight_ + cells),
        diagonal_end_(diagonal_) {}

  [[nodiscard]] FOOTFALL_INLINE std::uint32_t& cost(int index) const { return costs_[index]; }

  FOOTFALL_INLINE void offer(int index, std::uint32_t cost, bool by_diagonal) {
    if (cost >= costs_[index]) return;
    costs_[index] = cost;
    const std::uint32_t entry = cost << 12 | static_cast<std::uint32_t>(index);
    if (by_diagonal) {
      *diagonal_end_++ = entry;
    } else {
      *straight_end_++ = entry;
    }
  }

  // The cheapest cell that has not been taken yet, or kNone.
  FOOTFALL_INLINE int take() {
    while (straight_ != straight_end_ || diagonal_ != diagonal_end_) {
      const bool is_straight =
          diagonal_ == diagonal_end_ || (straight_ != straight_end_ && *straight_ < *diagonal_);
      const std::uint32_t entry = is_straight ? *straight_++ : *diagonal_++;
      if (entry >> 12 == costs_[entry & 0xFFF]) return static_cast<int>(entry & 0xFFF);
    }
    return kNone;
  }

 private:
  std::uint32_t* costs_;
  std::uint32_t* straight_;
  std::uint32_t* straight_end_;
  std::uint32_t* diagonal_;
  std::uint32_t* diagonal_end_;
};

// In words, for windows up to 1 << shift cells wide and high.
FOOTFALL_INLINE constexpr int window_scratch(int shift) {
  return TwoQueues::kWordsPerCell << (2 * shift);
}

FOOTFALL_INLINE std::uint32_t least_cost(Cell a, Cell b) {
  return octile(apart(a.x, b.x), apart(a.y, b.y), kStraightCost, kDiagonalCost);
}

// The costs from one cell of a window to the others. Each search needs a new one.
class WindowSearch {
 public:
  FOOTFALL_INLINE WindowSearch(const BitRows& free, Window window, Cell source,
                               std::uint32_t* scratch, int shift)
      : free_(free),
        low_(unpack(window.low)),
        high_(unpack(window.high)),
        shift_(shift),
        queues_(scratch, 1 << (2 * shift)) {
    const int cells = (high_.y - low_.y + 1) << shift;
    for (int index = 0; index < cells; ++index) scratch[index] = kUnreached;
    queues_.offer(index_of(source), 0, false);
  }

  // Both return how many cells they expanded.
  FOOTFALL_INLINE int reach_all() {
    return spread([](Cell /*cell*/, std::uint32_t /*cost*/) { return true; }, kNone);
  }

  // Leaves out the cells that lie on no way to the target at `most_cost` or less.
  FOOTFALL_INLINE int reach(Cell target, std::uint32_t most_cost) {
    return spread(
        [&](Cell cell, std::uint32_t cost) { return cost + least_cost(cell, target) <= most_cost; },
        index_of(target));
  }

  [[nodiscard]] FOOTFALL_INLINE std::uint32_t cost_at(Cell cell) const {
    return queues_.cost(index_of(cell));
  }

  // From a cell that was reached towards the source; `wanted` if that will do.
  [[nodiscard]] FOOTFALL_INLINE int move_back(Cell cell, int wanted) const {
    int chosen = kNone;
    for (unsigned moves = moves_within(cell); moves != 0; moves &= moves - 1) {
      const int move = lowest_bit(moves);
      if (cost_at({cell.x + move_x(move), cell.y + move_y(move)}) + cost_of(move) ==
              cost_at(cell) &&
          (chosen == kNone || move == wanted)) {
        chosen = move;
      }
    }
    return chosen;
  }

 private:
  FOOTFALL_INLINE static std::uint32_t cost_of(int move) {
    return is_diagonal(move) ? kDiagonalCost : kStraightCost;
  }

  [[nodiscard]] FOOTFALL_INLINE int index_of(Cell cell) const {
    return (cell.y - low_.y) << shift_ | (cell.x - low_.x);
  }

  [[nodiscard]] FOOTFALL_INLINE unsigned moves_within(Cell cell) const {
    return moves_from(free_, cell) &
           ~((cell.x == low_.x ? 0111U : 0) | (cell.x == high_.x ? 0444U : 0) |
             (cell.y == low_.y ? 0007U : 0) | (cell.y == high_.y ? 0700U : 0));
  }

  template <typename IsWorthIt>
  FOOTFALL_INLINE int spread(IsWorthIt is_worth_it, int last) {
    int expanded = 0;
    for (int index = queues_.take(); index != kNone && index != last; index = queues_.take()) {
      const Cell cell{low_.x + (index & ((1 << shift_) - 1)), low_.y + (index >> shift_)};
      const std::uint32_t cost = queues_.cost(index);
      if (!is_worth_it(cell, cost)) continue;
      ++expanded;
      for (unsigned moves = moves_within(cell); moves != 0; moves &= moves - 1) {
        const int move = lowest_bit(moves);
        queues_.offer(index + move_y(move) * (1 << shift_) + move_x(move), cost + cost_of(move),
                      is_diagonal(move));
      }
    }
    return expanded;
  }

  BitRows free_;
  Cell low_;
  Cell high_;
  int shift_;
  TwoQueues queues_;
};

// Where the way from one cell to another turns, if it takes its diagonal moves first.
FOOTFALL_INLINE Cell elbow_between(Cell from, Cell to) {
  const auto across = static_cast<int>(apart(from.x, to.x));
  const auto down = static_cast<int>(apart(from.y, to.y));
  const int diagonals = across < down ? across : down;
  return {from.x + diagonals * sign_of(to.x - from.x), from.y + diagonals * sign_of(to.y - from.y)};
}

// Whether that way is free.
FOOTFALL_INLINE bool is_elbow_free(const BitRows& free, Cell from, Cell to) {
  while (from.x != to.x || from.y != to.y) {
    const Cell next{from.x + sign_of(to.x - from.x), from.y + sign_of(to.y - from.y)};
    if (!is_set(free, next.x, next.y) || !is_set(free, next.x, from.y) ||
        !is_set(free, from.x, next.y)) {
      return false;
    }
    from = next;
  }
  return true;
}

}  // namespace footfall::kernels
