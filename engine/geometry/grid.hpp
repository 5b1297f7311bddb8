// A grid of open and blocked cells, and its outline as an area.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/geometry/shapes.hpp"

namespace footfall::engine {

// Square cells, each open or blocked. Cell (x, y) covers [x, x + 1] by [y, y + 1].
struct Grid {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> open;  // row by row

  [[nodiscard]] bool holds(int x, int y) const {
    return x >= 0 && y >= 0 && x < width && y < height;
  }
  [[nodiscard]] std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
           static_cast<std::size_t>(x);
  }
  [[nodiscard]] bool is_open(int x, int y) const { return holds(x, y) && open[index(x, y)] != 0; }
};

// What `trace_outline` will give, found without allocating.
struct OutlineSize {
  Box bounds;
  std::int64_t vertices = 0;
};
OutlineSize measure_outline(const Grid& grid, double cell_size);

// The open cells. Those that touch only at a corner are not joined there.
Area trace_outline(const Grid& grid, double cell_size);

}  // namespace footfall::engine
