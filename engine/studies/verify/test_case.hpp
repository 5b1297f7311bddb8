// A verification case, its criteria and its findings.

#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/output/report/chart.hpp"
#include "engine/scene/parameters.hpp"
#include "engine/studies/verify/runner.hpp"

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

class Examination;

enum class Group { kRimea, kImo, kIso, kExperiments, kOurs };

struct Case {
  std::string id;
  Group group = Group::kOurs;
  std::string title;
  std::string method;                           // or why it does not apply
  std::function<void(Examination&)> examine{};  // empty if it does not apply
  bool is_quick = false;
  Profile profile = Profile::kDesign;
  std::string credit{};
  std::vector<std::string> draws_on{};  // cases whose findings it reads; those may read none
};

inline constexpr bool kInQuick = true;

struct CaseResult {
  const Case* subject = nullptr;
  Findings findings;
};

// What holds for every case.
struct Conditions {
  bool is_quick = false;
  std::vector<std::string> overrides;
};

// What a case runs its scenes with, and reports to.
class Examination {
 public:
  // Catches whatever the case throws. `earlier` holds the cases that it draws on.
  static Findings examine(const Case& subject, const Conditions& conditions, Runner& runner,
                          std::span<const CaseResult> earlier = {});

  // The first for a full verification, and the second for a quick one.
  template <typename Amount>
  [[nodiscard]] Amount full_or_quick(Amount full, Amount quick) const {
    return conditions_.is_quick ? quick : full;
  }

  // Setups that are meant to end add the criterion that everyone gets out.
  Records run(const Setup& setup);

  void require(Quantity quantity, Origin origin, const Limit& limit);
  void observe(Quantity quantity, std::optional<double> reference = {});
  void plot(report::Chart chart);

  // A criterion or an observation of a case that this one draws on; no value if it has none such.
  [[nodiscard]] double value_from(std::string_view case_id, std::string_view id) const;

 private:
  Examination(const Case& subject, const Conditions& conditions, Runner& runner,
              std::span<const CaseResult> earlier)
      : subject_(subject), conditions_(conditions), runner_(runner), earlier_(earlier) {}

  void conclude();

  const Case& subject_;
  const Conditions& conditions_;
  Runner& runner_;
  std::span<const CaseResult> earlier_;
  Findings findings_;
  int runs_to_end_ = 0;
  int runs_ended_ = 0;
};

// WKT for an override, turned about the origin: of the ground that these cover, and of a line.
std::string rectangles(const std::vector<Box>& boxes, double degrees = 0);
std::string line_text(const Segment& line, double degrees = 0);

}  // namespace footfall::engine::verification
