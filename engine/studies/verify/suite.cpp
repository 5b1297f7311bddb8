// Lists, selects and runs the verification cases.

#include "engine/studies/verify/suite.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "engine/base/words.hpp"
#include "engine/scene/reading/field.hpp"
#include "engine/scene/reading/read_entries.hpp"
#include "engine/scene/reading/read_scene.hpp"
#include "engine/studies/verify/cases/lists.hpp"
#include "footfall/error.hpp"

namespace footfall::engine::verification {
namespace {

std::vector<Case> gather_cases() {
  std::vector<Case> cases;
  for (const auto list : {individual_cases, corridor_cases, stair_cases, building_cases,
                          bottleneck_cases, iso_cases, experiment_cases, door_cases, capacity_cases,
                          stairwell_cases, queue_cases, encounter_cases}) {
    const std::vector<Case> more = list();
    cases.insert(cases.end(), more.begin(), more.end());
  }
  std::ranges::stable_sort(cases, [](const Case& a, const Case& b) {
    if (a.group != b.group) return a.group < b.group;
    return a.group <= Group::kIso && a.id < b.id;
  });
  return cases;
}

// The ids, and each beginning of one that ends before a hyphen.
std::vector<std::string_view> ids_and_prefixes() {
  std::vector<std::string_view> words;
  for (const Case& subject : all_cases()) {
    const std::string_view id = subject.id;
    for (std::size_t end = 1; end <= id.size(); ++end) {
      const std::string_view word = id.substr(0, end);
      const bool is_whole = end == id.size() || id[end] == '-';
      if (is_whole && std::ranges::count(words, word) == 0) words.push_back(word);
    }
  }
  return words;
}

std::vector<const Case*> cases_for(const std::string& given, const Selection& selection) {
  const std::string word = lower_case(given);
  std::vector<const Case*> cases;
  for (const Case& subject : all_cases()) {
    if (subject.id.starts_with(word)) cases.push_back(&subject);
  }
  const auto require_some = [&](const std::string& problem) {
    if (cases.empty()) throw InputError(fmt::format("--only {}: {}", in_quotes(given), problem));
  };
  if (cases.empty()) {
    const auto nearest = nearest_word(word, ids_and_prefixes());
    require_some(nearest ? fmt::format("no case's id begins so; did you mean \"{}\"?", *nearest)
                         : "no case's id begins so. Give one such as rimea-04, imo or experiment.");
  }
  if (selection.profile) {
    std::erase_if(cases, [&](const Case* it) { return it->profile != *selection.profile; });
    require_some("no such case uses that profile. Leave out --profile.");
  }
  if (selection.is_quick) {
    std::erase_if(cases, [](const Case* it) { return !it->is_quick; });
    require_some("no such case is in the quick subset. Leave out --quick.");
  }
  return cases;
}

}  // namespace

std::span<const Case> all_cases() {
  static const std::vector<Case> cases = gather_cases();
  return cases;
}

std::string_view group_name(Group group) {
  constexpr std::array kNames{"rimea", "imo", "iso", "experiments", "ours"};
  return kNames.at(static_cast<std::size_t>(group));
}

std::vector<const Case*> select_cases(const Selection& selection) {
  std::set<std::string> ids;
  for (const std::string& word :
       selection.only.empty() ? std::vector{std::string()} : selection.only) {
    for (const Case* subject : cases_for(word, selection)) {
      ids.insert(subject->id);
      ids.insert(subject->draws_on.begin(), subject->draws_on.end());
    }
  }
  std::vector<const Case*> cases;
  for (const Case& subject : all_cases()) {
    if (ids.contains(subject.id)) cases.push_back(&subject);
  }
  return cases;
}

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
      results[i].findings = Examination::examine(*cases[i], conditions, runner, results);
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
