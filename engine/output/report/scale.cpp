#include "engine/output/report/scale.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace footfall::report {
namespace {

constexpr double kMostSteps = 7;
constexpr double kSlack = 1e-9;  // so that 0.3 counts as three steps of 0.1

}  // namespace

std::vector<double> Scale::ticks() const {
  std::vector<double> values;
  for (auto k = std::llround(low / step); k <= std::llround(high / step); ++k) {
    values.push_back(static_cast<double>(k) * step);
  }
  return values;
}

std::string Scale::label(double tick) const {
  const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(step) + kSlack)));
  return fmt::format("{:.{}f}", tick, decimals);
}

Scale scale_for(double least, double most) {
  if (least > most) return {};
  if (most - least <= kSlack * std::abs(most)) most = least + std::max(1.0, std::abs(least) / 10);
  const double rough = (most - least) / kMostSteps;
  const double decade = std::pow(10, std::floor(std::log10(rough)));
  double step = 10 * decade;
  for (const double multiple : {5, 2, 1}) {
    if (multiple * decade >= rough) step = multiple * decade;
  }
  return {std::floor(least / step + kSlack) * step, std::ceil(most / step - kSlack) * step, step};
}

}  // namespace footfall::report
