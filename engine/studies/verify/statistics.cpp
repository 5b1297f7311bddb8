// Means, extremes, interpolation and flows, which all pass on a missing value.

#include "engine/studies/verify/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace footfall::engine::verification {
namespace {

// Counted from 0.
std::size_t rank_at_tenths(const Values& times, std::size_t tenths) {
  return (times.size() * tenths + 9) / 10 - 1;
}

double flow_between(const Values& times, std::size_t first, std::size_t last) {
  const double span = times[last] - times[first];
  return span > 0 ? static_cast<double>(last - first) / span : kNoValue;
}

}  // namespace

double mean(const Values& values) {
  if (values.empty()) return kNoValue;
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double variance(const Values& values) {
  if (values.size() < 2) return kNoValue;
  const double middle = mean(values);
  double squares = 0;
  for (const double value : values) squares += (value - middle) * (value - middle);
  return squares / static_cast<double>(values.size() - 1);
}

double lowest(const Values& values) {
  return std::isnan(mean(values)) ? kNoValue : std::ranges::min(values);
}

double highest(const Values& values) {
  return std::isnan(mean(values)) ? kNoValue : std::ranges::max(values);
}

double distance_from(Values sample, const std::function<double(double)>& share_below) {
  if (std::isnan(mean(sample))) return kNoValue;
  std::ranges::sort(sample);
  const double step = 1 / static_cast<double>(sample.size());
  double furthest = 0;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    const double gap = share_below(sample[i]) - static_cast<double>(i) * step;
    furthest = std::max({furthest, gap, step - gap});
  }
  return furthest;
}

double interpolate(std::span<const Point> curve, double x) {
  if (std::isnan(x)) return kNoValue;
  const auto after = std::ranges::upper_bound(curve, x, {}, &Point::x);
  if (after == curve.begin()) return curve.front().y;
  if (after == curve.end()) return curve.back().y;
  const Point before = *(after - 1);
  return std::lerp(before.y, after->y, (x - before.x) / (after->x - before.x));
}

Period steady_period(const Values& times) {
  if (times.empty()) return {kNoValue, kNoValue};
  return {times[rank_at_tenths(times, 1)], times[rank_at_tenths(times, 9)]};
}

double steady_flow(const Values& times) {
  if (times.empty()) return kNoValue;
  return flow_between(times, rank_at_tenths(times, 1), rank_at_tenths(times, 9));
}

double whole_flow(const Values& times) {
  return times.empty() ? kNoValue : flow_between(times, 0, times.size() - 1);
}

}  // namespace footfall::engine::verification
