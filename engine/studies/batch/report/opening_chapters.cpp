// What a study's report opens with: the project, assumptions, limits and verdicts.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/base/words.hpp"
#include "engine/output/report/hand_chapter.hpp"
#include "engine/studies/batch/report/chapters.hpp"
#include "footfall/version.hpp"

namespace footfall::engine::study {
namespace {

constexpr std::size_t kMostOpeningWarnings = 10;

// As in "scenarios 2 and 4".
std::string case_numbers(const Outline& study, std::span<const std::size_t> cases) {
  constexpr std::size_t kMostNumbers = 12;
  std::string text = lower_case(case_word(study)) + (cases.size() > 1 ? "s " : " ");
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (i == kMostNumbers) return text + fmt::format(" and {} more", cases.size() - i);
    text += fmt::format("{}{}", i == 0 ? "" : i + 1 == cases.size() ? " and " : ", ", cases[i] + 1);
  }
  return text;
}

// Empty for a batch of one case.
std::string in_cases(const BatchResults& results, std::int64_t CaseReport::*count) {
  std::vector<std::size_t> cases;
  for (std::size_t index = 0; index < results.cases.size(); ++index) {
    if (results.cases[index].report.*count > 0) cases.push_back(index);
  }
  return results.cases.size() > 1 ? ", in " + case_numbers(results.study, cases) : "";
}

void add_project(Page& page, const BatchResults& results) {
  const Outline& study = results.study;
  report::Table table{{{""}, {""}}, report::project_rows(study.project, true)};
  const std::string runs = report::counted(results.runs(), "run", "runs");
  table.rows.push_back(
      {"Basis",
       fmt::format("{} by Footfall {}{}, from the scene ", runs,
                   results.made_by.empty() ? std::string(build_version()) : results.made_by,
                   study.cases.size() > 1
                       ? fmt::format(", in {} {}s", report::with_commas(std::ssize(study.cases)),
                                     lower_case(case_word(study)))
                       : "") +
           report::code(study.file.filename().string()) + "."});
  page.table(table);
}

void add_success(Page& page, const BatchResults& results) {
  const std::size_t worst = worst_cases(results, 1).front();
  const CaseReport& figures = results.cases[worst].report;
  if (results.cases[worst].runs.front()->people == 0) {
    return page.notice(Tone::kPlain, "There is nobody in the scene.");
  }
  const std::string title = results.study.title_of(results.study.cases[worst]);
  std::string text = fmt::format(
      "{} 95th percentile of the evacuation time is {}. ",
      results.cases.size() == 1
          ? "The"
          : fmt::format("In the slowest {} ({}), the", lower_case(case_word(results.study)), title),
      report::long_time(figures.p95.value()));
  text += figures.p95_high ? fmt::format("With 95 % confidence, the true one is at most {:.1f} s.",
                                         *figures.p95_high)
                           : "Under 59 runs are too few to give that figure an upper bound.";
  const auto has = [&](const auto& is_so) { return std::ranges::any_of(results.cases, is_so); };
  if (has([](const CaseRuns& it) { return it.report.tenability.has_value(); })) {
    text += " Wherever a fire is modelled, nobody passed a tenability limit.";
  } else {
    text += " Tenability is not assessed.";
  }
  if (has([](const CaseRuns& it) { return congested_runs(it) > 0; })) {
    text += " There was significant congestion.";
  }
  const bool has_sheltered = has([](const CaseRuns& own) {
    return std::ranges::any_of(own.runs, [](const RunRecord* it) { return it->sheltered > 0; });
  });
  const auto is_in_doubt = [&](const CaseRuns& own) {
    const SweepCase& one = results.study.cases[&own - results.cases.data()];
    return one.has_focus || (one.has_smoke && !own.report.tenability) || outlasts_fire(one, own) ||
           !one.unassessed.empty() || congested_runs(own) > 0;
  };
  page.notice(has(is_in_doubt) ? Tone::kPlain : Tone::kGood,
              report::strong(has_sheltered ? "Everyone reached an exit or a refuge in every run. "
                                           : "Everyone got out in every run. ") +
                  text);
}

void add_finding(Page& page, const BatchResults& results) {
  const auto object = [&](const std::string& headline, const std::string& text) {
    page.notice(Tone::kBad, report::strong(headline) + " " + text);
  };
  if (results.missing() > 0) {
    object("This batch is not complete.",
           fmt::format("{} of its {} runs have not been made.", results.missing(),
                       results.missing() + results.runs()));
  }
  if (results.uncounted_failures() > 0) {
    object(fmt::format("Of the runs made after a case converged, {} failed.",
                       results.uncounted_failures()),
           "The figures below leave them out. Without --converge, they count.");
  }
  if (results.failed() > 0) {
    std::string text = "They count as longer than any other run.";
    if (results.failed() > results.errors()) {
      text += fmt::format(" People were left inside in {}.", results.failed() - results.errors());
    }
    if (results.errors() > 0) text += fmt::format(" An error stopped {}.", results.errors());
    object(fmt::format("{} of {} runs failed{}.", results.failed(), results.runs(),
                       in_cases(results, &CaseReport::failed)),
           text);
  }
  if (results.untenable() > 0) {
    object(fmt::format("Not tenable{}.", in_cases(results, &CaseReport::untenable)),
           fmt::format("In {} of the {} runs, people were still in places where smoke, heat or "
                       "gases had passed a limit.",
                       results.untenable(), results.runs()));
  }
  if (results.missing() + results.uncounted_failures() + results.failed() + results.untenable() ==
      0) {
    add_success(page, results);
  }
  std::vector<std::size_t> outlasting;
  for (std::size_t index = 0; index < results.cases.size(); ++index) {
    if (outlasts_fire(results.study.cases[index], results.cases[index]))
      outlasting.push_back(index);
  }
  if (!outlasting.empty()) {
    object(fmt::format("The fire is too short in {}.", case_numbers(results.study, outlasting)),
           "Runs went on after the end of its data, with its last frame standing for the rest.");
  }
  if (std::ranges::any_of(results.study.cases, &SweepCase::has_focus)) {
    object("Level of detail was on.",
           "People outside the focus never queue, so these are no evacuation times to rely on.");
  }
}

// A text that holds in all the cases stands alone. Any other says in which it does.
void add_assumptions(Page& page, const Outline& study, std::span<const std::size_t> shown,
                     std::span<const ShownCase> cases) {
  constexpr std::size_t kMostVariants = 8;
  struct Variant {
    std::string text;
    std::vector<std::size_t> cases{};
  };
  std::vector<std::string> topics;
  std::map<std::string, std::vector<Variant>> variants;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    auto next = topics.begin();
    for (const report::Assumption& it : cases[i].assumptions) {
      const auto known = std::ranges::find(topics, it.topic);
      next = (known != topics.end() ? known : topics.insert(next, it.topic)) + 1;
      std::vector<Variant>& own = variants[it.topic];
      const auto same = std::ranges::find(own, it.text, &Variant::text);
      (same != own.end() ? *same : own.emplace_back(Variant{it.text})).cases.push_back(shown[i]);
    }
  }
  report::Table table{{{""}, {""}}};
  for (const std::string& topic : topics) {
    const std::vector<Variant>& own = variants[topic];
    for (std::size_t i = 0; i < std::min(own.size(), kMostVariants); ++i) {
      const bool is_general = own[i].cases.size() == cases.size();
      table.rows.push_back(
          {i == 0 ? topic : "",
           (is_general ? Markup()
                       : report::strong("In " + case_numbers(study, own[i].cases) + ": ")) +
               own[i].text});
    }
    if (own.size() > kMostVariants) table.rows.push_back({"", "The other cases differ again."});
  }
  page.chapter("Assumptions", "assumptions");
  page.bullets(study.project.assumptions);
  page.table(table);
  if (shown.size() < study.cases.size()) {
    page.small_print("These are of the cases that have a chapter of their own.");
  }
}

void add_limits(Page& page, const BatchResults& results) {
  const Outline& study = results.study;
  std::vector<std::string> limits = study.project.limits;
  limits.emplace_back(
      "The results hold for the plan, the people and the events assumed above. Their spread over "
      "the runs covers chance alone, such as who stands where, and no error in an assumption.");
  limits.emplace_back(
      "People walk and queue in an orderly way. Crushing and falling are not modelled, so a low "
      "peak density does not show that a crush cannot happen.");
  if (std::ranges::any_of(study.cases, &SweepCase::has_smoke)) {
    limits.emplace_back(
        "The fire and the smoke are inputs, and are no better than their source. No safety factor "
        "is applied to any time or margin.");
  }
  if (!study.left_out.empty()) {
    std::vector<std::string> names(study.left_out.size());
    std::ranges::transform(study.left_out, names.begin(), in_quotes);
    limits.push_back(
        report::shortened(fmt::format("The scene has other scenarios, which were not run: {}.",
                                      fmt::join(names, ", ")),
                          1000));
  }
  if (!study.overrides.empty()) {
    limits.push_back(report::shortened(
        fmt::format("These settings replace those of the scene and of its scenarios: {}.",
                    fmt::join(study.overrides, "; ")),
        1000));
  }
  for (std::size_t i = 0; i < std::min(results.warnings.size(), kMostOpeningWarnings); ++i) {
    limits.push_back("Warning: " + report::shortened(results.warnings[i], 600));
  }
  if (results.warnings.size() > kMostOpeningWarnings) {
    limits.push_back(fmt::format("All {} warnings are in summary.json.", results.warnings.size()));
  }
  page.chapter("Limits of this study", "limits");
  page.bullets(limits);
}

void add_verdicts(Page& page, const BatchResults& results, std::span<const std::size_t> shown) {
  const Outline& study = results.study;
  report::Table table{{{std::string(case_word(study))},
                       {"Verdict"},
                       {"Reasons"},
                       {"Evacuation time (s)", true},
                       {"By hand (s)", true},
                       {"Difference", true}}};
  for (const std::size_t index : worst_cases(results, kMostListedCases)) {
    const CaseRuns& own = results.cases[index];
    const Verdict verdict = verdict_of(study.cases[index], own);
    table.rows.push_back({case_label(study, index, shown),
                          report::badge(verdict.tone, report::strong(verdict.headline)),
                          verdict.reasons, report::strong(tenths(own.report.p95)),
                          tenths(own.report.hand_time),
                          report::difference_from_hand(own.report.p95, own.report.hand_time)});
  }
  page.chapter("Verdict", "verdict");
  page.table(table);
  report::note_omissions(page, table.rows.size(), study.cases.size(), "cases, the worst",
                         kCasesFile);
  page.small_print(fmt::format(
      "The evacuation time is until the last person is out. It is the 95th percentile, which 95 % "
      "of the runs stay within. Beside it is the SFPE hand calculation, and how much longer the "
      "simulation takes; over {:g} % either way is large. Congestion is significant where one "
      "spot is above 4 people per m² for over a tenth of the run.",
      100 * report::kLargeDifference));
}

}  // namespace

void add_opening_chapters(Page& page, const BatchResults& results,
                          std::span<const std::size_t> shown, std::span<const ShownCase> cases) {
  add_project(page, results);
  add_finding(page, results);
  add_assumptions(page, results.study, shown, cases);
  add_limits(page, results);
  add_verdicts(page, results, shown);
}

}  // namespace footfall::engine::study
