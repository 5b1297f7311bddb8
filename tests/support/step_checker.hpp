#pragma once

#include "tests/support/shape.hpp"

namespace footfall::test {

class StepChecker {
 public:
  // A step may stray from the floor by `tolerance`, for positions that were rounded.
  explicit StepChecker(const Shape& floor, double tolerance = 0)
      : allowed_(tolerance > 0 ? floor.grown(tolerance, 2) : floor), walls_(floor.outline()) {}

  // Whether the whole straight step lies on the floor, so that it crosses no wall however thin.
  [[nodiscard]] bool stays_on_floor(engine::Point from, engine::Point to) const {
    return allowed_.covers(from, to);
  }

  [[nodiscard]] double distance_to_wall(engine::Point point) const {
    return walls_.distance(point);
  }

 private:
  Shape allowed_;
  Shape walls_;
};

}  // namespace footfall::test
