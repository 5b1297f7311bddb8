#include "engine/studies/verify/findings.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

namespace footfall::engine::verification {

std::string_view origin_name(Origin origin) {
  constexpr std::array kNames{"standard", "standard-with-our-limit", "ours"};
  return kNames.at(static_cast<std::size_t>(origin));
}

std::string_view verdict_name(Verdict verdict) {
  constexpr std::array kNames{"pass", "fail", "error", "not-applicable", "not-run"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

bool Limit::admits(double value) const {
  if (!std::isfinite(value)) return false;
  if (is_strict && (value == low || value == high)) return false;
  return value >= low.value_or(value) && value <= high.value_or(value);
}

std::string number_text(double value) {
  if (!std::isfinite(value)) return "none";
  // Adding zero drops the sign of one that rounding leaves.
  const double shown = std::round(value * 1000) / 1000 + 0.0;
  return std::abs(shown) >= 1000 ? fmt::format("{:.0f}", shown) : fmt::format("{:.4g}", shown);
}

std::string value_text(const Quantity& quantity) {
  const bool has_unit = std::isfinite(quantity.value) && !quantity.unit.empty();
  return number_text(quantity.value) + (has_unit ? " " + quantity.unit : "");
}

std::string limit_text(const Limit& limit) {
  if (limit.low && limit.high) {
    if (limit.low == limit.high) return number_text(*limit.low);
    return fmt::format("{} to {}", number_text(*limit.low), number_text(*limit.high));
  }
  if (limit.low) return (limit.is_strict ? "over " : "at least ") + number_text(*limit.low);
  return (limit.is_strict ? "under " : "at most ") + number_text(limit.high.value());
}

}  // namespace footfall::engine::verification
