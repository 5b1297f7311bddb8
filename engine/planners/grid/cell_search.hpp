// The searches that go cell by cell, and their node records and open list.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <vector>

#include "engine/navigation/containers.hpp"
#include "engine/planners/grid/lattices.hpp"

namespace footfall::engine::paths {

struct CellQuery {
  Cell start;
  Cell goal;
};

// What a search has looked at.
struct Effort {
  std::int64_t expanded = 0;
  std::vector<Cell>* trace = nullptr;  // if given, gets the cell of each node

  void expand(Cell cell) {
    ++expanded;
    if (trace != nullptr) trace->push_back(cell);
  }
};

// An array of zeros, whose pages take no memory until they are touched.
template <typename T>
class LazyZeros {
 public:
  void fit(std::size_t size) {
    if (size == size_) return;
    values_.reset(static_cast<T*>(std::calloc(size, sizeof(T))));
    size_ = values_ ? size : 0;
    if (!values_ && size > 0) throw std::bad_alloc();
  }
  T& operator[](std::size_t index) const { return values_.get()[index]; }

 private:
  struct Free {
    void operator()(T* values) const { std::free(values); }
  };
  std::unique_ptr<T, Free> values_;
  std::size_t size_ = 0;
};

struct CellRecord {
  std::uint64_t cost : 40;
  std::uint64_t search : 19;  // a record from an earlier one counts as blank
  std::uint64_t move : 4;     // that led here
  std::uint64_t is_closed : 1;
};

class CellRecords {
 public:
  void start_on(const BitGrid& free) {
    constexpr std::uint32_t kSearches = 1U << 19;
    if (++search_ == kSearches) {
      records_.fit(0);
      search_ = 1;
    }
    width_ = free.width();
    records_.fit(width_ * free.height());
  }

  [[nodiscard]] std::size_t index_of(Cell cell) const { return cell.y * width_ + cell.x; }
  CellRecord& operator[](Cell cell) const { return records_[index_of(cell)]; }

  // Records the way if it is the first to the cell, or with `takes_better` the cheapest so far.
  bool offer(Cell cell, std::uint64_t cost, int move, bool takes_better = true) {
    CellRecord& record = (*this)[cell];
    if (record.search == search_ && (!takes_better || cost >= record.cost)) return false;
    record = {cost, search_, static_cast<std::uint64_t>(move), 0};
    return true;
  }

  // False if it was closed already.
  bool close(Cell cell) {
    CellRecord& record = (*this)[cell];
    if (record.is_closed != 0) return false;
    record.is_closed = 1;
    return true;
  }

 private:
  LazyZeros<CellRecord> records_;
  std::size_t width_ = 0;
  std::uint32_t search_ = 0;
};

// Gives the cell with the least bound first, and among equals the one nearest to the goal.
class OpenList {
 public:
  void clear() {
    heap_.clear();
    ties_.clear();
    bound_ = 0;
  }
  [[nodiscard]] bool empty() const { return heap_.empty() && ties_.empty(); }

  // With a consistent estimate, a cell at the present bound comes next. Open ground has many of
  // those, so a stack takes them, which is quicker than the heap.
  void push_consistent(Cell cell, std::uint64_t cost, std::uint64_t estimate) {
    if (cost + estimate == bound_) return ties_.push_back(pack(cell));
    push(cell, cost, estimate);
  }

  void push(Cell cell, std::uint64_t cost, std::uint64_t estimate) {
    heap_.push({(cost + estimate) << kTieBits | estimate >> 3, pack(cell)});
  }

  Cell pop() {
    if (ties_.empty()) {
      const OpenCell entry = heap_.take();
      bound_ = entry.key >> kTieBits;
      return kernels::unpack(entry.cell);
    }
    const Cell cell = kernels::unpack(ties_.back());
    ties_.pop_back();
    return cell;
  }

 private:
  static constexpr int kTieBits = 24;

  struct OpenCell {
    std::uint64_t key;
    kernels::PackedCell cell;

    friend bool operator>(const OpenCell& a, const OpenCell& b) { return a.key > b.key; }
  };

  MinHeap<OpenCell> heap_;
  std::vector<kernels::PackedCell> ties_;
  std::uint64_t bound_ = 0;
};

// Adds a cell to a path on squares, which keeps only its ends and where it turns.
inline void add_corner(std::vector<Cell>& corners, Cell cell) {
  if (!corners.empty() && pack(corners.back()) == pack(cell)) return;
  if (corners.size() > 1 && kernels::goes_straight_on(corners.end()[-2], corners.back(), cell)) {
    corners.pop_back();
  }
  corners.push_back(cell);
}

enum class Method : std::uint8_t { kBfs, kDijkstra, kGreedy, kAstar, kJps, kHpa, kHaa };

// Breadth-first, Dijkstra, greedy and A* search. One thread may use it at a time.
class FlatSearch {
 public:
  // Both ends must be free. Returns the path's corners, or nothing.
  std::vector<Cell> find(const BitGrid& free, Tessellation tessellation, Method method,
                         CellQuery query, Effort& effort);

 private:
  template <typename Lattice>
  bool search(const BitGrid& free, Method method, CellQuery query, Effort& effort);

  CellRecords records_;
  OpenList open_;
};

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
  OpenList open_;
  kernels::BitRows rows_{};
  kernels::BitRows columns_{};
  Cell goal_{};
};

}  // namespace footfall::engine::paths
