#pragma once

#include <span>
#include <vector>

#include "footfall/batch.hpp"

// The statistics of a case. They assume nothing of the shape of its distribution.
namespace footfall::engine::study {

// From 1, with no interpolation. There must be some.
inline std::size_t rank_of_percentile(std::size_t count, int percent) {
  return (count * percent + 99) / 100;
}
inline double percentile_of(std::span<const double> ascending, int percent) {
  return ascending[rank_of_percentile(ascending.size(), percent) - 1];
}

// Those of failed runs are endless. It leaves the values and `converged` alone.
CaseReport describe_times(std::vector<double> times);

}  // namespace footfall::engine::study
