#include "engine/studies/verify/suite.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/words.hpp"
#include "engine/scene/reading/field.hpp"
#include "engine/scene/reading/read_scene.hpp"
#include "engine/scene/reading/read_settings.hpp"
#include "footfall/error.hpp"

namespace footfall::engine::verification {

Settings shared_settings(std::span<const std::string> overrides) {
  const Words allowed{"simulation.model", "simulation.dt", "simulation.routing", "simulation.seed"};
  for (const std::string& assignment : overrides) {
    const std::string key = lower_case(trim(assignment.substr(0, assignment.find('='))));
    if (key.starts_with("model.") || std::ranges::count(allowed, key) > 0) continue;
    throw InputError(fmt::format(
        "verify: --set {}: only what all cases share can be changed; set model.NAME, {}",
        excerpt(assignment), either(allowed)));
  }
  const std::string place = "verify";
  const Value document = overridden_document("format = 1", place, overrides);
  std::vector<std::string> warnings;
  return read_settings(Field(document, {}, place), warnings);
}

std::vector<CaseResult> examine_all(std::span<const Case* const> cases,
                                    const Conditions& conditions, Runner& runner,
                                    const std::function<void()>& on_result) {
  std::vector<CaseResult> results(cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) results[i].subject = cases[i];
  for (const bool draws_on_others : {false, true}) {
    runner.for_each(cases.size(), [&](std::size_t i) {
      if (cases[i]->draws_on.empty() == draws_on_others) return;
      results[i].findings = Examination::conduct(*cases[i], conditions, runner, results);
      if (on_result) on_result();
    });
  }
  return results;
}

int Verification::count(Verdict verdict) const {
  return static_cast<int>(std::ranges::count(
      results, verdict, [](const CaseResult& result) { return result.findings.verdict; }));
}

std::string Verification::totals() const {
  const int passes = count(Verdict::kPass);
  std::string text =
      fmt::format("{} {} passed, {} failed", passes, passes == 1 ? "case" : "cases", failures());
  if (const int others = count(Verdict::kNotApplicable); others > 0) {
    text += fmt::format(", {} not applicable", others);
  }
  if (is_interrupted()) text += fmt::format(", {} not run (interrupted)", count(Verdict::kNotRun));
  return text;
}

}  // namespace footfall::engine::verification
