#pragma once

#include <cstdint>
#include <vector>

#include "engine/planners/grid/cell_search.hpp"

namespace footfall::engine::paths {

enum class Method : std::uint8_t { kBfs, kDijkstra, kGreedy, kAstar, kJps, kHpa, kHaa };

// The first four methods. One thread may use it at a time.
class FlatSearch {
 public:
  // Both ends must be free. Returns the path's corners, or nothing.
  std::vector<Cell> find(const BitGrid& free, Tessellation tessellation, Method method,
                         CellQuery query, Effort& effort);

 private:
  template <typename Lattice>
  bool search(const BitGrid& free, Method method, CellQuery query, Effort& effort);

  CellRecords records_;
  BestFirst open_;
};

}  // namespace footfall::engine::paths
