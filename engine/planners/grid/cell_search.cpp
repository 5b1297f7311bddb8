// Breadth-first, Dijkstra, greedy, A* and jump point search on cells.
#include "engine/planners/grid/cell_search.hpp"

#include <array>
#include <bit>
#include <deque>

#include "kernels/paths/window_search.hpp"

namespace footfall::engine::paths {
namespace {

// There are only two costs of a move, so a queue for each stays sorted. That is quicker than a
// heap.
class CheapestFirst {
 public:
  [[nodiscard]] bool empty() const { return queues_[0].empty() && queues_[1].empty(); }

  void push(Cell cell, std::uint64_t cost, bool is_dearer) {
    queues_[is_dearer ? 1 : 0].push_back({cost, cell});
  }

  Cell pop() {
    const bool is_first =
        queues_[1].empty() ||
        (!queues_[0].empty() && queues_[0].front().cost <= queues_[1].front().cost);
    std::deque<QueuedCell>& queue = queues_[is_first ? 0 : 1];
    const Cell cell = queue.front().cell;
    queue.pop_front();
    return cell;
  }

 private:
  struct QueuedCell {
    std::uint64_t cost;
    Cell cell;
  };
  std::array<std::deque<QueuedCell>, 2> queues_;
};

// Returns whether it reached the goal.
template <typename Open, typename Expand>
bool expand_until(Cell goal, CellRecords& records, Open& open, Effort& effort, Expand expand) {
  while (!open.empty()) {
    const Cell cell = open.pop();
    if (!records.close(cell)) continue;
    if (pack(cell) == pack(goal)) return true;
    effort.expand(cell);
    expand(cell);
  }
  return false;
}

constexpr int kNoMove = 4;

// How far along its row it is from a cell to the goal, or to the first cell beside which an
// obstacle ends. Zero if the row is blocked before that.
template <int kWay>
[[gnu::always_inline]] inline int scan(const kernels::BitRows& rows, Cell from, Cell goal) {
  for (int distance = 0;; distance += 63) {
    // Either way, the cell that has been reached is at the end from which the bits are counted.
    const int x = kWay > 0 ? from.x + distance : from.x - distance - 63;
    const auto openings = [&](int y) {
      const std::uint64_t bits = bits_from(rows, x, y);
      return bits & (kWay > 0 ? ~bits << 1 : ~bits >> 1);
    };
    const auto count = [](std::uint64_t bits) {
      return kWay > 0 ? std::countr_zero(bits) : std::countl_zero(bits);
    };
    const std::uint64_t blocked = ~bits_from(rows, x, from.y);
    const std::uint64_t stops = blocked | openings(from.y - 1) | openings(from.y + 1);
    if (stops == 0) continue;
    const int stop = count(stops);
    const bool is_blocked = ((blocked >> (kWay > 0 ? stop : 63 - stop)) & 1) != 0;
    const int to_goal = kWay * (goal.x - from.x);
    if (goal.y == from.y && to_goal > 0 && to_goal < distance + stop) return to_goal;
    return is_blocked ? 0 : distance + stop;
  }
}

[[gnu::always_inline]] inline int scan(const kernels::BitRows& rows, Cell from, Cell goal,
                                       int way) {
  return way > 0 ? scan<1>(rows, from, goal) : scan<-1>(rows, from, goal);
}

}  // namespace

template <typename Lattice>
bool FlatSearch::search(const BitGrid& free, Method method, CellQuery query, Effort& effort) {
  const Cell goal = query.goal;
  const kernels::BitRows rows = free.rows();
  // `offer` takes a neighbour, the cost of the cell that is left, and the move.
  const auto expand = [&](auto& open, auto offer) {
    return expand_until(goal, records_, open, effort, [&, rows](Cell cell) {
      const std::uint64_t cost = records_[cell].cost;
      for (unsigned moves = Lattice::moves(rows, cell); moves != 0; moves &= moves - 1) {
        const int move = kernels::lowest_bit(moves);
        offer(Cell{cell.x + kernels::move_x(move), cell.y + kernels::move_y(move)}, cost, move);
      }
    });
  };
  records_.start_on(free);
  records_.offer(query.start, 0, 0);
  if (method == Method::kBfs || method == Method::kDijkstra) {
    CheapestFirst open;
    open.push(query.start, 0, false);
    return expand(open, [&](Cell next, std::uint64_t cost, int move) {
      const std::uint64_t step = method == Method::kBfs ? kUnitCost : Lattice::cost(move);
      if (records_.offer(next, cost + step, move)) open.push(next, cost + step, step > kUnitCost);
    });
  }
  open_.clear();
  open_.push(query.start, 0, Lattice::estimate(query.start, goal));
  if (method == Method::kGreedy) {
    return expand(open_, [&](Cell next, std::uint64_t /*cost*/, int move) {
      if (records_.offer(next, 0, move, false)) open_.push(next, 0, Lattice::estimate(next, goal));
    });
  }
  return expand(open_, [&](Cell next, std::uint64_t cost, int move) {
    cost += Lattice::cost(move);
    if (records_.offer(next, cost, move)) {
      open_.push_consistent(next, cost, Lattice::estimate(next, goal));
    }
  });
}

std::vector<Cell> FlatSearch::find(const BitGrid& free, Tessellation tessellation, Method method,
                                   CellQuery query, Effort& effort) {
  const bool is_square = tessellation == Tessellation::kSquare;
  const bool is_found = is_square ? search<Squares>(free, method, query, effort)
                        : tessellation == Tessellation::kHex
                            ? search<Hexagons>(free, method, query, effort)
                            : search<Triangles>(free, method, query, effort);
  if (!is_found) return {};
  std::vector<Cell> corners{query.goal};
  for (Cell at = query.goal; pack(at) != pack(query.start);) {
    const auto move = static_cast<int>(records_[at].move);
    at = {at.x - kernels::move_x(move), at.y - kernels::move_y(move)};
    if (is_square) {
      add_corner(corners, at);
    } else {
      corners.push_back(at);
    }
  }
  std::reverse(corners.begin(), corners.end());
  return corners;
}

void JumpSearch::offer(Cell parent, Cell cell, std::uint64_t cost, int move) {
  if (!records_.offer(cell, cost, move)) return;
  parents_[records_.index_of(cell)] = pack(parent);
  open_.push_consistent(cell, cost, Squares::estimate(cell, goal_));
}

inline void JumpSearch::jump_across(Cell parent, Cell from, std::uint64_t cost, int dx) {
  const int cells = scan(rows_, from, goal_, dx);
  if (cells > 0)
    offer(parent, {from.x + cells * dx, from.y}, cost + cells * kUnitCost, kNoMove + dx);
}

inline void JumpSearch::jump_down(Cell parent, Cell from, std::uint64_t cost, int dy) {
  const int cells = scan(columns_, {from.y, from.x}, {goal_.y, goal_.x}, dy);
  if (cells > 0) {
    offer(parent, {from.x, from.y + cells * dy}, cost + cells * kUnitCost, kNoMove + 3 * dy);
  }
}

void JumpSearch::jump_diagonally(Cell parent, std::uint64_t cost, int dx, int dy) {
  for (Cell at = parent; is_set(rows_, at.x + dx, at.y) && is_set(rows_, at.x, at.y + dy) &&
                         is_set(rows_, at.x + dx, at.y + dy);) {
    at = {at.x + dx, at.y + dy};
    cost += kRootTwoCost;
    if (pack(at) == pack(goal_)) return offer(parent, at, cost, kNoMove);
    jump_across(parent, at, cost, dx);
    jump_down(parent, at, cost, dy);
  }
}

void JumpSearch::expand(Cell cell) {
  const std::uint64_t cost = records_[cell].cost;
  const int dx = kernels::move_x(static_cast<int>(records_[cell].move));
  const int dy = kernels::move_y(static_cast<int>(records_[cell].move));
  if (dx != 0) jump_across(cell, cell, cost, dx);
  if (dy != 0) jump_down(cell, cell, cost, dy);
  for (const int side : {-1, 1}) {
    if (dx == 0 && dy == 0) {
      jump_across(cell, cell, cost, side);
      jump_down(cell, cell, cost, side);
      jump_diagonally(cell, cost, side, -1);
      jump_diagonally(cell, cost, side, 1);
    } else if (dx != 0 && !is_set(rows_, cell.x - dx, cell.y + side)) {
      jump_down(cell, cell, cost, side);
      jump_diagonally(cell, cost, dx, side);
    } else if (dy != 0 && !is_set(rows_, cell.x + side, cell.y - dy)) {
      jump_across(cell, cell, cost, side);
      jump_diagonally(cell, cost, side, dy);
    }
  }
}

std::vector<Cell> JumpSearch::find(const BitGrid& rows, const BitGrid& columns, CellQuery query,
                                   Effort& effort) {
  rows_ = rows.rows();
  columns_ = columns.rows();
  goal_ = query.goal;
  records_.start_on(rows);
  parents_.fit(static_cast<std::size_t>(rows.width()) * rows.height());
  open_.clear();
  offer(query.start, query.start, 0, kNoMove);
  if (!expand_until(goal_, records_, open_, effort, [&](Cell cell) { expand(cell); })) return {};
  std::vector<Cell> corners{goal_};
  for (Cell at = goal_; pack(at) != pack(query.start);) {
    const Cell parent = kernels::unpack(parents_[records_.index_of(at)]);
    add_corner(corners, kernels::elbow_between(parent, at));
    add_corner(corners, parent);
    at = parent;
  }
  std::reverse(corners.begin(), corners.end());
  return corners;
}

}  // namespace footfall::engine::paths
