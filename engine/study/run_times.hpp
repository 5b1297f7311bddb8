#pragma once

#include <span>
#include <vector>

#include "footfall/batch.hpp"

// The statistics of a case. They assume nothing of the shape of its distribution.
namespace footfall::engine::study {

// The one of rank ceil(percent n / 100), with no interpolation. There must be some.
double percentile_of(std::span<const double> ascending, int percent);

// Those of failed runs are endless. It leaves the values and `converged` alone.
CaseReport describe_times(std::vector<double> times);

}  // namespace footfall::engine::study
