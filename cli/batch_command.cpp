// Runs a batch with a progress bar, and prints its statistics.

#include "batch_command.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "program.hpp"
#include "progress_bar.hpp"
#include "verdict.hpp"

namespace footfall::cli {
namespace {

constexpr std::size_t kMostPrintedCases = 24;

std::string describe(const CaseReport& one) {
  std::string text = counted(one.runs, "run", "runs");
  if (one.failed > 0) text += fmt::format(", {} FAILED", one.failed);
  if (one.untenable > 0) text += fmt::format(", {} NOT TENABLE", one.untenable);
  if (one.mean) text += fmt::format(", mean {:.1f} s", *one.mean);
  if (one.p95) text += fmt::format(", 95th percentile {:.1f} s", *one.p95);
  if (one.p95_low && one.p95_high)
    text += fmt::format(" ({:.1f} to {:.1f})", *one.p95_low, *one.p95_high);
  if (one.converged) text += ", converged";
  if (one.hand_time) text += fmt::format(", by hand {:.1f} s", *one.hand_time);
  if (one.tenability) text += "\n  At worst, " + describe_tenability(*one.tenability);
  return text;
}

void print_batch(const BatchReport& report, const BatchOptions& options) {
  for (std::size_t one = 0; one < std::min(report.cases.size(), kMostPrintedCases); ++one) {
    std::string title = with_scenario(report.name, report.cases[one].scenario);
    for (std::size_t key = 0; key < options.sweeps.size(); ++key) {
      title += fmt::format(", {}={}", options.sweeps[key].key, report.cases[one].values[key]);
    }
    fmt::print("{}: {}\n", title, describe(report.cases[one]));
  }
  if (report.cases.size() > kMostPrintedCases) {
    const auto untenable =
        std::count_if(report.cases.begin() + kMostPrintedCases, report.cases.end(),
                      [](const CaseReport& it) { return it.untenable > 0; });
    fmt::print("The other cases are in cases.csv{}\n",
               untenable > 0 ? fmt::format(", with {} NOT TENABLE", untenable) : "");
  }
  fmt::print("Made {}", counted(report.made, "run", "runs"));
  if (report.missing > 0) {
    fmt::print("; {} to go, {}", report.missing,
               report.cancelled ? "which the same command makes" : "in other shards");
  }
  fmt::print("\nResults are in {}\n", options.out.string());
}

}  // namespace

ExitStatus carry_out(const BatchCommand& command,
                     const std::function<std::optional<BatchReport>(const BatchOptions&)>& run) {
  take_termination_for_interrupt();
  ProgressBar bar(!command.quiet);
  BatchOptions options = command.options;
  options.scene.on_warning = [&bar](std::string_view warning) {
    bar.erase();
    print_warning(warning);
  };
  options.cancelled = interrupted;
  options.on_progress = [&bar](std::int64_t done, std::int64_t runs) {
    defer_interrupt();
    bar.update(static_cast<double>(done) / static_cast<double>(std::max<std::int64_t>(runs, 1)),
               fmt::format("{} of {}", done, counted(runs, "run", "runs")));
  };
  const std::optional<BatchReport> report = run(options);
  bar.erase();
  if (!report) return ExitStatus::kDone;
  if (!command.quiet) print_batch(*report, options);
  if (interrupted()) return ExitStatus::kInterrupted;
  return report->failed > 0 ? ExitStatus::kCaseFailed : ExitStatus::kDone;
}

}  // namespace footfall::cli
