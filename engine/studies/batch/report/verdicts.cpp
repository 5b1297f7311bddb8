// Ranks and names the cases, and gives each its verdict.

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

#include "engine/output/report/tenability.hpp"
#include "engine/studies/batch/report/chapters.hpp"

namespace footfall::engine::study {
namespace {

auto gravity_of(const CaseRuns& own) {
  const double p95 = own.report.p95.value_or(own.runs.empty() ? -1 : kNeverOut);
  return std::tuple(own.report.failed, own.report.untenable, p95,
                    spread_of(own, &RunRecord::congested_time).value_or(Spread()).p95,
                    spread_of(own, &RunRecord::peak_density).value_or(Spread()).p95);
}

std::string share_of_runs(std::int64_t some, std::int64_t all) {
  if (all == 1) return "the one run";
  return some == all ? fmt::format("all {} runs", all) : fmt::format("{} of {} runs", some, all);
}

std::string failure_reasons(const CaseRuns& own) {
  const std::vector<const RunRecord*> ended = own.ended_runs();
  const std::int64_t errors = own.report.runs - std::ssize(ended);
  std::string reasons;
  if (own.report.failed > errors) {
    reasons = fmt::format("People were left inside in {}, at most {}. ",
                          share_of_runs(own.report.failed - errors, own.report.runs),
                          std::ranges::max(ended, {}, &RunRecord::remaining)->remaining);
  }
  if (errors > 0) {
    reasons += fmt::format("An error stopped {}. ", share_of_runs(errors, own.report.runs));
  }
  return reasons;
}

std::string harm_reasons(const CaseReport& figures) {
  if (figures.untenable == 0) return {};
  return fmt::format("Conditions were untenable for someone in {}. At worst, {}. ",
                     share_of_runs(figures.untenable, figures.runs),
                     report::harm_phrase(figures.tenability.value()));
}

Verdict verdict_on_times(const SweepCase& one, const CaseRuns& own) {
  const CaseReport& figures = own.report;
  if (figures.failed > 0) {
    return {Tone::kBad, own.ended_runs().empty() ? "Not run" : "Not all out",
            failure_reasons(own) + harm_reasons(figures)};
  }
  if (figures.untenable > 0) return {Tone::kBad, "Not tenable", harm_reasons(figures)};
  if (own.uncounted_failures > 0) {
    return {Tone::kBad, "Not all out", "A run failed after the case had converged. "};
  }
  if (own.missing > 0) {
    return {Tone::kBad, "Incomplete", fmt::format("{} of its runs are missing. ", own.missing)};
  }
  if (one.has_focus) {
    return {Tone::kBad, "Not for design", "Level of detail was on, so most people never queue. "};
  }
  const std::int64_t sheltered = std::ranges::max(own.runs, {}, &RunRecord::sheltered)->sheltered;
  std::string reasons =
      fmt::format("Everyone {} in {}. ", sheltered > 0 ? "reached an exit or a refuge" : "got out",
                  share_of_runs(figures.runs, figures.runs));
  if (sheltered > 0) {
    reasons += fmt::format("Up to {} in refuges. ", report::counted(sheltered, "waits", "wait"));
  }
  if (outlasts_fire(one, own)) {
    return {Tone::kBad, "Fire too short",
            reasons + fmt::format("But the fire's data end at {:.0f} s, and the air is not known "
                                  "after that. ",
                                  one.end_of_fires)};
  }
  if (figures.tenability && !one.unassessed.empty()) {
    return {Tone::kPlain, "Partly assessed",
            fmt::format("{}{} {} ", reasons, report::all_clear_sentence(*figures.tenability),
                        one.unassessed)};
  }
  if (figures.tenability) {
    return {Tone::kGood, "Tenable",
            reasons + report::all_clear_sentence(*figures.tenability) + " "};
  }
  return {Tone::kPlain, "All out",
          reasons + (one.has_smoke ? "These runs kept no record of tenability. "
                                   : "No fire is modelled. ")};
}

}  // namespace

std::vector<std::size_t> worst_cases(const BatchResults& results, std::size_t most) {
  std::vector<std::size_t> cases(results.cases.size());
  std::iota(cases.begin(), cases.end(), 0);
  if (cases.size() <= most) return cases;
  std::vector<decltype(gravity_of({}))> gravities(cases.size());
  std::ranges::transform(results.cases, gravities.begin(), gravity_of);
  std::ranges::stable_sort(cases, std::greater(), [&](std::size_t it) { return gravities[it]; });
  std::set<std::string_view> scenarios;
  std::vector<bool> leads(cases.size());
  for (const std::size_t it : cases) {
    leads[it] = scenarios.insert(results.cases[it].report.scenario).second;
  }
  std::stable_partition(cases.begin(), cases.end(),
                        [&](std::size_t it) -> bool { return leads[it]; });
  cases.resize(most);
  std::ranges::sort(cases);
  return cases;
}

GoverningRun governing_run(const CaseRuns& own) {
  std::vector<const RunRecord*> runs = own.ended_runs();
  if (runs.empty()) return {};
  std::ranges::stable_sort(runs, {}, [](const RunRecord* it) {
    return std::tuple(it->remaining, it->tenability ? it->tenability->people : 0,
                      it->evacuation_time());
  });
  const bool is_worst = own.report.failed > 0 || own.report.untenable > 0;
  const RunRecord* run = runs[rank_of_percentile(runs.size(), is_worst ? 100 : 95) - 1];
  const std::string why =
      run->has_failed()     ? fmt::format("left the most people inside ({})", run->remaining)
      : run->is_untenable() ? fmt::format("exposed the most people ({})", run->tenability->people)
      : is_worst            ? "was the longest of those that came to their end"
                            : "is at the 95th percentile of the evacuation time";
  return {run, fmt::format("seed {}, which {}", run->seed, why)};
}

std::string_view case_word(const Outline& study) {
  return study.has_scenarios() && study.keys.empty() ? "Scenario" : "Case";
}

Markup case_label(const Outline& study, std::size_t index, std::span<const std::size_t> shown) {
  const std::string title = study.title_of(study.cases[index]);
  const std::string label = title.empty() ? "As written" : fmt::format("{}. {}", index + 1, title);
  return std::ranges::binary_search(shown, index)
             ? report::link(fmt::format("#case-{}", index + 1), label)
             : Markup(label);
}

std::string variation_of(const Outline& study, const SweepCase& one) {
  if (!study.has_scenarios()) return {};
  std::string text = report::shortened(one.scenario.description, 1000);
  if (!text.empty()) text += text.ends_with('.') ? " " : ". ";
  const std::string changes = report::changes_of(one.scenario);
  return text + (changes.empty() ? "The base case, with no changes." : "Changes: " + changes);
}

bool outlasts_fire(const SweepCase& one, const CaseRuns& own) {
  return std::ranges::any_of(own.runs, [&](const RunRecord* it) {
    return report::outlasts(it->duration, one.end_of_fires);
  });
}

Verdict verdict_of(const SweepCase& one, const CaseRuns& own) {
  Verdict verdict = verdict_on_times(one, own);
  if (const std::int64_t congested = congested_runs(own); congested > 0) {
    verdict.reasons +=
        fmt::format("Congestion was significant in {}.", share_of_runs(congested, own.report.runs));
  }
  return verdict;
}

}  // namespace footfall::engine::study
