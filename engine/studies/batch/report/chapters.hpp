// The chapters of a study's report, and what they share.

#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/output/report/assumptions.hpp"
#include "engine/output/report/page.hpp"
#include "engine/studies/batch/batch_results.hpp"

namespace footfall::engine::study {

using report::Markup;
using report::Page;
using report::Tone;

// So many cases have a chapter, and so many a row in the tables that compare them.
inline constexpr std::size_t kMostShownCases = 40;
inline constexpr std::size_t kMostListedCases = 200;

// In their order; but if they are too many, the worst of each scenario and then the worst of the
// rest. Failed runs count first, then untenable ones, the time, and congestion.
std::vector<std::size_t> worst_cases(const BatchResults& results, std::size_t most);

// The run at the 95th percentile of a case; but if runs failed or were not tenable, the worst that
// came to its end.
struct GoverningRun {
  const RunRecord* record = nullptr;  // null if no run came to its end
  std::string description;            // as in "seed 7, which took 80 s, the 95th percentile"
};
GoverningRun governing_run(const CaseRuns& own);

// "Scenario" where each case is one, and else "Case".
std::string_view case_word(const Outline& study);
// As in "2. Main exit lost". It links to the case's chapter, if that is among those shown.
Markup case_label(const Outline& study, std::size_t index, std::span<const std::size_t> shown);
// What the case varies, in sentences.
std::string variation_of(const Outline& study, const SweepCase& one);

// Whether any run went on after the end of a fire's data.
bool outlasts_fire(const SweepCase& one, const CaseRuns& own);

struct Verdict {
  Tone tone = Tone::kPlain;
  std::string headline;
  std::string reasons;
};
Verdict verdict_of(const SweepCase& one, const CaseRuns& own);

// A case that has a chapter.
struct ShownCase {
  std::vector<report::Assumption> assumptions;
  // In the order in which they are printed.
  Page chapter;
  std::vector<std::string> hand_notes;
  Page maps;
};

struct CaseWork {
  const std::filesystem::path& folder;
  BatchResults& results;
  RunFactory& factory;
  const std::function<bool()>& is_cancelled;
  std::size_t shown;  // how many cases have a chapter
};
// If `run_chapters` is not null, it gets all the chapters of the case's governing run.
ShownCase show_case(const CaseWork& work, std::size_t index, Page* run_chapters);
std::string case_file(std::size_t index, std::string_view chart);

// The project, the finding, the assumptions, the limits and the verdicts. `cases` go with `shown`.
void add_opening_chapters(Page& page, const BatchResults& results,
                          std::span<const std::size_t> shown, std::span<const ShownCase> cases);

// Times, distances, congestion and clearance, case beside case.
void add_comparison_chapters(Page& page, const BatchResults& results,
                             std::span<const std::size_t> shown,
                             const std::filesystem::path& folder);
std::string sweep_file(std::size_t key);

inline Markup tenths(const std::optional<double>& time) {
  return report::fixed(time.value_or(kNeverOut));
}

}  // namespace footfall::engine::study
