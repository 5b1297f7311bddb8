#pragma once

#include <cstdint>
#include <vector>

#include "engine/planners/grid/lattices.hpp"

namespace footfall::engine::paths {

// The connected parts of a grid, so that no search is spent on ends that are not joined.
class Islands {
 public:
  Islands(const BitGrid& free, Tessellation tessellation);

  // The cell must be free.
  [[nodiscard]] int island_of(Cell cell) const;

 private:
  struct Run {
    int first;
    int last;
  };

  std::vector<Run> runs_;
  std::vector<std::int32_t> islands_;    // by run
  std::vector<std::int32_t> first_run_;  // for each row, and one more
};

}  // namespace footfall::engine::paths
