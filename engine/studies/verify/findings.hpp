#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/output/report/chart.hpp"

namespace footfall::engine::verification {

enum class Origin {
  kStandard,
  kStandardWithOurLimit,  // the standard asks in words, or gives no tolerance
  kOurs,
};
std::string_view origin_name(Origin origin);

struct Limit {
  std::optional<double> low{};
  std::optional<double> high{};
  std::optional<double> target{};
  bool is_strict = false;  // a value on a bound then fails

  [[nodiscard]] bool admits(double value) const;
};
inline Limit at_least(double low) { return {.low = low}; }
inline Limit at_most(double high) { return {.high = high}; }
inline Limit above(double low) { return {.low = low, .is_strict = true}; }
inline Limit below(double high) { return {.high = high, .is_strict = true}; }
inline Limit exactly(double value) { return {value, value}; }
inline Limit near(double target, double tolerance) {
  return {target - tolerance, target + tolerance, target};
}
inline Limit near_share(double target, double share) { return near(target, target * share); }
// From 15 % under to 10 % over.
inline Limit near_capacity(double capacity) { return {0.85 * capacity, 1.1 * capacity, capacity}; }

struct Quantity {
  std::string id;  // unique in its case
  std::string description;
  double value = 0;
  std::string unit{};
};

struct Criterion {
  Quantity quantity;
  Origin origin = Origin::kOurs;
  Limit limit;

  [[nodiscard]] bool is_met() const { return limit.admits(quantity.value); }
};

// Reported, and not judged.
struct Observation {
  Quantity quantity;
  std::optional<double> reference;
};

// A scene just as it was run.
struct Variant {
  std::string file;
  std::string text;
  int seeds = 0;
};

enum class Verdict { kPass, kFail, kError, kNotApplicable, kNotRun };
std::string_view verdict_name(Verdict verdict);

struct Findings {
  Verdict verdict = Verdict::kNotRun;
  std::string error;
  std::vector<Criterion> criteria;
  std::vector<Observation> observations;
  std::vector<report::Chart> charts;
  std::vector<Variant> variants;
  std::optional<report::Chart> plan;

  [[nodiscard]] bool has_failed() const {
    return verdict == Verdict::kFail || verdict == Verdict::kError;
  }
};

// For people to read, as in "1.34" and "26 to 34".
std::string number_text(double value);
std::string value_text(const Quantity& quantity);
std::string limit_text(const Limit& limit);

}  // namespace footfall::engine::verification
