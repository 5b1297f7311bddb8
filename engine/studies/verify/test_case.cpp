// Runs one verification case, and judges its criteria.

#include "engine/studies/verify/test_case.hpp"

#include <fmt/core.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "engine/scene/reading/document_text.hpp"
#include "engine/scene/reading/read_scene.hpp"
#include "engine/studies/verify/plots.hpp"
#include "engine/studies/verify/runner.hpp"

namespace footfall::engine::verification {
namespace {

std::string point_text(Point point, double degrees) {
  const double angle = degrees * std::numbers::pi / 180;
  const Point along{std::cos(angle), std::sin(angle)};
  return fmt::format("{:.8g} {:.8g}", along.x * point.x - along.y * point.y,
                     along.y * point.x + along.x * point.y);
}

}  // namespace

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

Findings Examination::examine(const Case& subject, const Conditions& conditions, Runner& runner,
                              std::span<const CaseResult> earlier) {
  Examination examination(subject, conditions, runner, earlier);
  Findings& findings = examination.findings_;
  if (!subject.examine) {
    findings.verdict = Verdict::kNotApplicable;
    return findings;
  }
  try {
    subject.examine(examination);
    examination.conclude();
  } catch (const Stopped&) {
    return {};
  } catch (const std::exception& error) {
    findings.verdict = Verdict::kError;
    findings.error = error.what();
  }
  return std::move(findings);
}

Records Examination::run(const Setup& setup) {
  std::vector<std::string> overrides = conditions_.overrides;
  overrides.push_back(fmt::format("simulation.profile={}", profile_name(subject_.profile)));
  overrides.insert(overrides.end(), setup.overrides.begin(), setup.overrides.end());
  const std::string file =
      fmt::format("{}{}{}.toml", subject_.id, setup.label.empty() ? "" : "_", setup.label);
  const std::string_view original = scene_text(setup.scene);
  // What runs is the very text that the user is given.
  const std::string text =
      document_text(overridden_document(original, file, overrides), find_comments(original));
  findings_.variants.push_back({file, text, setup.seeds});

  Records records = runner_.run(std::make_shared<Scene>(parse_scene(text, file)), setup);
  if (!findings_.plan) findings_.plan = plan_of(records.front(), file);
  if (setup.is_meant_to_end) {
    runs_to_end_ += setup.seeds;
    for (const double time : each(records, evacuation_time)) {
      runs_ended_ += std::isnan(time) ? 0 : 1;
    }
  }
  return records;
}

void Examination::require(Quantity quantity, Origin origin, const Limit& limit) {
  findings_.criteria.push_back({std::move(quantity), origin, limit});
}

void Examination::observe(Quantity quantity, std::optional<double> reference) {
  findings_.observations.push_back({std::move(quantity), reference});
}

void Examination::plot(report::Chart chart) { findings_.charts.push_back(std::move(chart)); }

double Examination::value_from(std::string_view case_id, std::string_view id) const {
  for (const CaseResult& result : earlier_) {
    if (result.subject->id != case_id) continue;
    if (result.findings.verdict == Verdict::kNotRun) throw Stopped();
    for (const Criterion& criterion : result.findings.criteria) {
      if (criterion.quantity.id == id) return criterion.quantity.value;
    }
    for (const Observation& observation : result.findings.observations) {
      if (observation.quantity.id == id) return observation.quantity.value;
    }
  }
  return kNoValue;
}

void Examination::conclude() {
  if (runs_to_end_ > 0) {
    require({"everyone-out", "Runs that end with everyone out", static_cast<double>(runs_ended_)},
            Origin::kOurs, exactly(runs_to_end_));
  }
  const bool are_met = std::ranges::all_of(findings_.criteria, &Criterion::is_met);
  findings_.verdict = are_met ? Verdict::kPass : Verdict::kFail;
}

std::string rectangles(const std::vector<Box>& boxes, double degrees) {
  std::vector<std::string> parts(boxes.size());
  std::ranges::transform(boxes, parts.begin(), [&](const Box& box) {
    return fmt::format("(({0}, {1}, {2}, {3}, {0}))", point_text(box.low, degrees),
                       point_text({box.high.x, box.low.y}, degrees), point_text(box.high, degrees),
                       point_text({box.low.x, box.high.y}, degrees));
  });
  return fmt::format("MULTIPOLYGON ({})", fmt::join(parts, ", "));
}

std::string line_text(const Segment& line, double degrees) {
  return fmt::format("LINESTRING ({}, {})", point_text(line.a, degrees),
                     point_text(line.b, degrees));
}

}  // namespace footfall::engine::verification
