// Statistics of samples, and flows from crossing times.

#pragma once

#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "engine/geometry/shapes.hpp"

namespace footfall::engine::verification {

// What could not be measured. Every function here passes it on, and it fails every limit.
inline constexpr double kNoValue = std::numeric_limits<double>::quiet_NaN();

using Values = std::vector<double>;

double mean(const Values& values);
double variance(const Values& values);  // of a sample
double lowest(const Values& values);
double highest(const Values& values);

// The Kolmogorov-Smirnov statistic: how far the sample's distribution gets from the given one.
double distance_from(Values sample, const std::function<double(double)>& share_below);

// Linear between points that rise in x, and level beyond them.
double interpolate(std::span<const Point> curve, double x);

struct Period {
  double from = 0;  // s, as is `to`
  double to = std::numeric_limits<double>::infinity();
};

// Of N rising times, from number ceil(0.1 N) to number ceil(0.9 N).
Period steady_period(const Values& times);
// People a second in that period, and from the first time to the last.
double steady_flow(const Values& times);
double whole_flow(const Values& times);

}  // namespace footfall::engine::verification
