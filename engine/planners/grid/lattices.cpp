#include "engine/planners/grid/lattices.hpp"

#include <algorithm>

#include "engine/base/disjoint_sets.hpp"

namespace footfall::engine::paths {

Islands::Islands(const BitGrid& free, Tessellation tessellation) : first_run_{0} {
  for (int y = 0; y < free.height(); ++y) {
    free.for_each_run(y, [&](int first, int end) { runs_.push_back({first, end - 1}); });
    first_run_.push_back(static_cast<std::int32_t>(runs_.size()));
  }
  DisjointSets sets(runs_.size());
  for (int y = 1; y < free.height(); ++y) {
    int earliest = first_run_[y - 1];
    for (int index = first_run_[y]; index < first_run_[y + 1]; ++index) {
      Run reach = runs_[index];
      if (tessellation == Tessellation::kHex && y % 2 == 0) --reach.first;
      if (tessellation == Tessellation::kHex && y % 2 != 0) ++reach.last;
      while (earliest < first_run_[y] && runs_[earliest].last < reach.first) ++earliest;
      for (int other = earliest; other < first_run_[y] && runs_[other].first <= reach.last;
           ++other) {
        const int first = std::max(reach.first, runs_[other].first);
        const bool only_tips_touch = tessellation == Tessellation::kTriangle &&
                                     first == std::min(reach.last, runs_[other].last) &&
                                     (first + y) % 2 == 0;
        if (!only_tips_touch) sets.join(index, other);
      }
    }
  }
  islands_ = std::move(sets).names();
}

int Islands::island_of(Cell cell) const {
  const auto run = std::partition_point(runs_.begin() + first_run_[cell.y],
                                        runs_.begin() + first_run_[cell.y + 1],
                                        [&](const Run& it) { return it.last < cell.x; });
  return islands_[run - runs_.begin()];
}

}  // namespace footfall::engine::paths
