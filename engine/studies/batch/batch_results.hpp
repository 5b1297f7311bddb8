// A batch's results so far, and the writers of its tables, charts and report.

#pragma once

#include <filesystem>
#include <functional>

#include "engine/output/report/chart.hpp"
#include "engine/studies/batch/scheduler.hpp"

namespace footfall::engine::study {

inline constexpr std::string_view kRunsFile = "runs.csv";
inline constexpr std::string_view kCasesFile = "cases.csv";

// A batch as far as it has come.
struct BatchResults {
  const Outline& study;
  const BatchOptions& options;
  std::vector<CaseRuns> cases;
  std::vector<std::string> warnings;
  bool is_cancelled = false;
  std::string made_by{};  // the build that made its runs, as in RunRecord::version

  [[nodiscard]] std::int64_t runs() const;
  [[nodiscard]] std::int64_t failed() const;
  [[nodiscard]] std::int64_t errors() const;  // the failed runs that an error stopped
  [[nodiscard]] std::int64_t uncounted_failures() const;
  [[nodiscard]] std::int64_t missing() const;
};

// The use of an exit, as means over a case's runs that no error stopped.
struct MeanUse {
  double people = 0;
  std::optional<double> last;  // s, over the runs in which anyone used the exit
  std::optional<double> flow;  // people/s, from its first person to its last
};
std::vector<MeanUse> mean_exit_use(const SweepCase& one, const CaseRuns& own);
std::vector<double> mean_door_use(const SweepCase& one, const CaseRuns& own);

// runs.csv, cases.csv and summary.json, which lists the report's files in the folder.
void write_batch_tables(const std::filesystem::path& folder, const BatchResults& results);

// Of the runs that did not fail.
report::Chart histogram_of_runs(const CaseRuns& own);

// The time by which each share of the people is out, with bands over the runs.
report::Chart banded_curve(const CaseRuns& own);

// The evacuation time against one swept key.
report::Chart sweep_chart(const BatchResults& results, std::size_t key);

// The names of all the CSV files that the report's charts may write.
std::vector<std::string> plot_files(const Outline& study);

// report.html, and its plots' numbers. For a complete batch it makes the governing run again, on
// the calling thread's TBB arena, unless `is_cancelled` comes to say otherwise.
void write_batch_report(const std::filesystem::path& folder, const BatchResults& results,
                        RunFactory& factory, const std::function<bool()>& is_cancelled);

}  // namespace footfall::engine::study
