#include "engine/studies/batch/run_times.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/base/rounding.hpp"

namespace footfall::engine::study {
namespace {

constexpr double kShareBelow = 0.95;
constexpr double kConfidence = 0.95;

std::optional<double> unless_endless(double time) {
  return std::isfinite(time) ? std::optional(rounded(time)) : std::nullopt;
}

// The time of a rank is below the true percentile if at least that many runs are, which is
// binomial.
void bound_percentile(std::span<const double> ascending, CaseReport& report) {
  const auto count = static_cast<double>(ascending.size());
  double log_chance = count * std::log(kShareBelow);
  double at_least = 0;
  for (std::size_t rank = ascending.size(); rank > 0; --rank) {
    at_least += std::exp(log_chance);
    if (at_least <= 1 - kConfidence) report.p95_high = unless_endless(ascending[rank - 1]);
    if (at_least >= kConfidence) {
      report.p95_low = unless_endless(ascending[rank - 1]);
      return;
    }
    const auto below = static_cast<double>(rank);
    log_chance += std::log(below / (count - below + 1) * (1 - kShareBelow) / kShareBelow);
  }
}

}  // namespace

CaseReport describe_times(std::vector<double> times) {
  CaseReport report;
  if (times.empty()) return report;
  std::ranges::sort(times);
  report.runs = std::ssize(times);
  report.failed = std::ranges::count_if(times, [](double time) { return std::isinf(time); });
  const auto count = static_cast<double>(times.size());
  const double mean = std::accumulate(times.begin(), times.end(), 0.0) / count;
  double squares = 0;
  for (const double time : times) squares += (time - mean) * (time - mean);
  report.mean = unless_endless(mean);
  if (count > 1) report.deviation = unless_endless(std::sqrt(squares / (count - 1)));
  report.minimum = unless_endless(times.front());
  report.maximum = unless_endless(times.back());
  report.p95 = unless_endless(percentile_of(times, 95));
  bound_percentile(times, report);
  return report;
}

}  // namespace footfall::engine::study
