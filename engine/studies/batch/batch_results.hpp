// A batch's results so far, and the writers of its tables, charts and report.

#pragma once

#include <filesystem>
#include <functional>

#include "engine/output/report/air_survey.hpp"
#include "engine/output/report/chart.hpp"
#include "engine/studies/batch/case_statistics.hpp"

namespace footfall::engine::study {

inline constexpr std::string_view kRunsFile = "runs.csv";
inline constexpr std::string_view kCasesFile = "cases.csv";
inline constexpr std::string_view kClearanceFile = "clearance.csv";
inline constexpr std::string_view kComparisonFile = "report.curves.csv";

// A batch as far as it has come.
struct BatchResults {
  const Outline& study;
  const BatchOptions& options;
  std::vector<CaseRuns> cases;
  std::vector<std::string> warnings;
  bool is_cancelled = false;
  std::string made_by{};  // the build that made its runs, as in RunRecord::version
  // By case and then by place, for the cases whose governing run the report has made again.
  std::map<std::size_t, std::vector<report::PlaceAir>> air{};

  [[nodiscard]] std::int64_t runs() const;
  [[nodiscard]] std::int64_t failed() const;
  [[nodiscard]] std::int64_t untenable() const;
  [[nodiscard]] std::int64_t errors() const;  // the failed runs that an error stopped
  [[nodiscard]] std::int64_t uncounted_failures() const;
  [[nodiscard]] std::int64_t missing() const;
};

// runs.csv, cases.csv, clearance.csv and summary.json, which lists the report's files in the
// folder.
void write_batch_tables(const std::filesystem::path& folder, const BatchResults& results);

// Of the runs that did not fail.
report::Chart histogram_of_runs(const CaseRuns& own);

// The time by which each share of the people is out, with bands over the runs.
report::Chart banded_curve(const CaseRuns& own);

// The median curves of some cases.
report::Chart compared_curves(const BatchResults& results, std::span<const std::size_t> cases);

// The evacuation time against one swept key.
report::Chart sweep_chart(const BatchResults& results, std::size_t key);

// The names of all the CSV files that the report's charts may write.
std::vector<std::string> plot_files(const Outline& study);

// report.html, and its plots' numbers. For a complete batch it makes the governing run of each case
// that it shows again, on the calling thread's TBB arena, unless `is_cancelled` comes to say
// otherwise. It adds those cases' `hand_time` and `air` to the results.
void write_batch_report(const std::filesystem::path& folder, BatchResults& results,
                        RunFactory& factory, const std::function<bool()>& is_cancelled);

}  // namespace footfall::engine::study
