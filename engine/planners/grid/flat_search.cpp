#include "engine/planners/grid/flat_search.hpp"

#include <algorithm>
#include <array>
#include <deque>

namespace footfall::engine::paths {
namespace {

// Cells come out in order of cost without a heap, as each queue holds those of one kind of move.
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
    std::deque<Entry>& queue = queues_[is_first ? 0 : 1];
    const Cell cell = queue.front().cell;
    queue.pop_front();
    return cell;
  }

 private:
  struct Entry {
    std::uint64_t cost;
    Cell cell;
  };
  std::array<std::deque<Entry>, 2> queues_;
};

// `offer` takes a neighbour, the cost of the cell that is left, and the move.
template <typename Lattice, typename Open, typename Offer>
bool expand_until(Cell goal, kernels::BitRows free, CellRecords& records, Open& open,
                  Effort& effort, Offer offer) {
  while (!open.empty()) {
    const Cell cell = open.pop();
    if (!records.close(cell)) continue;
    if (pack(cell) == pack(goal)) return true;
    effort.expand(cell);
    const std::uint64_t cost = records[cell].cost;
    for (unsigned moves = Lattice::moves(free, cell); moves != 0; moves &= moves - 1) {
      const int move = kernels::lowest_bit(moves);
      offer(Cell{cell.x + kernels::move_x(move), cell.y + kernels::move_y(move)}, cost, move);
    }
  }
  return false;
}

}  // namespace

template <typename Lattice>
bool FlatSearch::search(const BitGrid& free, Method method, CellQuery query, Effort& effort) {
  const Cell goal = query.goal;
  const auto expand = [&](auto& open, auto offer) {
    return expand_until<Lattice>(goal, free.rows(), records_, open, effort, offer);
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

}  // namespace footfall::engine::paths
