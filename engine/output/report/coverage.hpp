#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/geometry/shapes.hpp"

namespace footfall::report {

// How much of each square metre of a lattice an area covers. Its size follows the outline's length.
class Coverage {
 public:
  // Cell (0, 0) has its lower left corner at `corner`.
  Coverage(const engine::Area& area, engine::Point corner);

  // Of the cells of a row, from `column` on.
  void read(int row, int column, std::span<float> shares) const;

 private:
  struct Stretch {
    std::int32_t row;
    std::int32_t column;  // it lasts until the next one starts
    float share;
  };

  std::vector<Stretch> stretches_;
};

}  // namespace footfall::report
