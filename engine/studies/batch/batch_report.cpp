// Writes a batch's report.html, with the chapters of its governing run.

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/base/output_file.hpp"
#include "engine/output/report/chart.hpp"
#include "engine/output/report/page.hpp"
#include "engine/output/report/room_watch.hpp"
#include "engine/output/report/run_report.hpp"
#include "engine/output/results/summary.hpp"
#include "engine/run/driver.hpp"
#include "engine/simulation/state.hpp"
#include "engine/studies/batch/batch_results.hpp"
#include "engine/studies/batch/scheduler.hpp"
#include "footfall/version.hpp"

namespace footfall::engine::study {
namespace {

using report::Markup;
using report::Tone;

constexpr std::size_t kMostShownCases = 24;
constexpr std::size_t kMostListedRows = 40;
constexpr std::size_t kMostListedCases = 2000;

Markup tenths(const std::optional<double>& time) { return report::fixed(time.value_or(kNeverOut)); }

double p95_of(const CaseRuns& own) {
  return own.report.p95.value_or(own.runs.empty() ? -1 : kNeverOut);
}

// In their order; but if they are too many, only those with failed runs or the longest times.
std::vector<std::size_t> worst_cases(const BatchResults& results, std::size_t most) {
  std::vector<std::size_t> cases(results.cases.size());
  std::iota(cases.begin(), cases.end(), 0);
  std::ranges::stable_sort(cases, std::greater(), [&](std::size_t it) {
    return std::pair(results.cases[it].report.failed, p95_of(results.cases[it]));
  });
  cases.resize(std::min(cases.size(), most));
  std::ranges::sort(cases);
  return cases;
}

void add_batch_verdict(report::Page& page, const BatchResults& results) {
  if (results.missing() > 0) {
    page.notice(Tone::kBad, report::strong("This batch is not complete. ") +
                                fmt::format("{} of its {} runs have not been made.",
                                            results.missing(), results.missing() + results.runs()));
  }
  const std::size_t worst = worst_cases(results, 1).front();
  const CaseReport& figures = results.cases[worst].report;
  if (results.uncounted_failures() > 0) {
    page.notice(Tone::kBad,
                report::strong(fmt::format("Of the runs made after a case converged, {} failed. ",
                                           results.uncounted_failures())) +
                    "The figures below leave them out. Without --converge, they count.");
  }
  if (results.failed() > 0) {
    std::string text = "They count as longer than any other run.";
    if (results.failed() > results.errors())
      text += fmt::format(" People were left inside in {}.", results.failed() - results.errors());
    if (results.errors() > 0) text += fmt::format(" An error stopped {}.", results.errors());
    page.notice(Tone::kBad, report::strong(fmt::format("{} of {} runs failed. ", results.failed(),
                                                       results.runs())) +
                                text);
  } else if (results.missing() > 0 || results.uncounted_failures() > 0) {
    page.paragraph("None of the runs below failed.");
  } else if (results.cases[worst].runs.front()->people == 0) {
    page.notice(Tone::kPlain, "There is nobody in the scene.");
  } else {
    const std::string title = results.study.title_of(results.study.cases[worst]);
    std::string text = fmt::format(
        "{} 95th percentile of the evacuation time is {:.1f} s. ",
        title.empty() ? "The" : "In the slowest case (" + title + "), the", *figures.p95);
    text += figures.p95_high
                ? fmt::format("With 95 % confidence, the true one is at most {:.1f} s.",
                              *figures.p95_high)
                : "It takes 59 runs to bound the true one.";
    page.notice(Tone::kGood, report::strong("Everyone got out in every run. ") + text);
  }
  if (std::ranges::any_of(results.study.cases, &SweepCase::has_focus)) {
    page.notice(
        Tone::kBad,
        report::strong("Level of detail was on. ") +
            "People outside the focus never queue, so these are no evacuation times to rely on.");
  }
}

void add_case_table(report::Page& page, const BatchResults& results) {
  page.chapter("Statistics", "times");
  report::Table table;
  for (const std::string& key : results.study.keys) table.columns.push_back({key});
  for (const char* heading :
       {"Runs", "Failed", "Mean", "Deviation", "Least", "95th percentile", "Its bounds", "Most"}) {
    table.columns.push_back({heading, true});
  }
  for (const std::size_t one : worst_cases(results, kMostListedCases)) {
    const CaseReport& it = results.cases[one].report;
    std::vector<Markup>& row = table.rows.emplace_back(it.values.begin(), it.values.end());
    const std::string failed = std::to_string(it.failed);
    row.insert(
        row.end(),
        {fmt::format("{}{}", it.runs, it.converged ? "*" : ""),
         it.failed > 0 ? report::badge(Tone::kBad, failed) : failed, tenths(it.mean),
         tenths(it.deviation), tenths(it.minimum), report::strong(tenths(it.p95)),
         Markup("[") + tenths(it.p95_low) + ", " + tenths(it.p95_high) + "]", tenths(it.maximum)});
  }
  page.table(table);
  page.small_print(
      "Seconds until the last person is out. The 95th percentile of n runs is the one of rank 0.95 "
      "n, "
      "rounded up. Each of its bounds holds with 95 % confidence, by the binomial distribution of "
      "ranks. "
      "A dash stands for a figure that a failed run makes endless, or that needs more runs. Every "
      "case is in "
      "cases.csv, and every run in runs.csv.");
  if (results.options.converge) {
    page.small_print(
        fmt::format("* Converged: the bounds differ by at most {:g} % of the percentile.",
                    100 * *results.options.converge));
  }
}

std::string sweep_file(std::size_t key) { return fmt::format("report.sweep-{}.csv", key + 1); }

std::string case_file(std::size_t index, std::string_view chart) {
  return fmt::format("report.case-{}-{}.csv", index + 1, chart);
}

void add_sweeps(report::Page& page, const BatchResults& results,
                const std::filesystem::path& plots) {
  std::vector<report::Chart> charts;
  for (std::size_t key = 0; key < results.study.keys.size(); ++key) {
    if (results.options.sweeps[key].values.size() < 2) continue;
    report::write_csv(plots / sweep_file(key), charts.emplace_back(sweep_chart(results, key)),
                      "value", "time");
  }
  if (charts.empty()) return;
  page.chapter("Sweeps compared", "sweeps");
  page.charts(charts);
  if (results.failed() > 0)
    page.small_print("A figure that failed runs make endless has no point.");
}

void add_ways_out(report::Page& page, const SweepCase& one, const CaseRuns& own) {
  report::Table table{{{"Exit or door"},
                       {"People, mean", true},
                       {"Last out (s), mean", true},
                       {"Flow (1/s), mean", true}}};
  const std::vector<MeanUse> exits = mean_exit_use(one, own);
  for (std::size_t exit = 0; exit < exits.size(); ++exit) {
    const auto& [people, last, flow] = exits[exit];
    table.rows.push_back({"Exit " + one.exits[exit], tenths(people), tenths(last),
                          report::fixed(flow.value_or(kNeverOut), 2)});
  }
  const std::vector<double> doors = mean_door_use(one, own);
  for (std::size_t door = 0; door < doors.size(); ++door) {
    table.rows.push_back({"Door " + one.doors[door], tenths(doors[door]), "", ""});
  }
  const std::size_t all = table.rows.size();
  table.rows.resize(std::min(all, kMostListedRows));
  page.table(table);
  if (all > kMostListedRows) page.small_print(fmt::format("All {} are in summary.json.", all));
}

void add_failed_runs(report::Page& page, const CaseRuns& own) {
  report::Table table{
      {{"Failed seed", true}, {"Left inside", true}, {"Where the most were, and why"}}};
  for (const RunRecord* run : own.runs) {
    if (!run->has_failed() || table.rows.size() == kMostListedRows) continue;
    std::string where = run->error;
    for (auto [count, reason, floor, x, y] : run->stuck) {
      std::ranges::replace(reason, '_', ' ');
      where += fmt::format("{}{} ({}) on {} at ({:.1f}, {:.1f})", where.empty() ? "" : "; ", count,
                           reason, floor, x, y);
    }
    table.rows.push_back({std::to_string(run->seed),
                          run->error.empty() ? std::to_string(run->remaining) : "–", where});
  }
  page.table(table);
  if (own.report.failed > std::ssize(table.rows))
    page.small_print("The other failed runs are in runs.csv.");
}

void add_cases(report::Page& page, const BatchResults& results,
               const std::filesystem::path& plots) {
  page.chapter(results.study.keys.empty() ? "The runs" : "The cases", "cases");
  if (results.cases.size() > kMostShownCases) {
    page.paragraph(fmt::format("These are the {} with the most failed runs or the longest times.",
                               kMostShownCases));
  }
  for (const std::size_t index : worst_cases(results, kMostShownCases)) {
    const SweepCase& one = results.study.cases[index];
    const CaseRuns& own = results.cases[index];
    if (own.runs.empty()) continue;
    const std::string name = fmt::format("case-{}", index + 1);
    if (!results.study.keys.empty())
      page.section(fmt::format("Case {}: {}", index + 1, results.study.title_of(one)), name);
    std::vector charts{banded_curve(own), histogram_of_runs(own)};
    report::write_csv(plots / case_file(index, "curve"), charts[0], "time", "percent_out");
    report::write_csv(plots / case_file(index, "histogram"), charts[1], "time", "runs");
    if (own.report.failed == own.report.runs) charts.pop_back();
    page.charts(charts);
    page.small_print(
        fmt::format("Seeds {} to {}. An exit's flow is from its first person to its last.",
                    own.runs.front()->seed, own.runs.back()->seed));
    add_ways_out(page, one, own);
    add_failed_runs(page, own);
  }
}

// The run at the 95th percentile of the case in which that is longest; but if runs failed, the
// worst that came to its end, of the case with most of them.
struct GoverningRun {
  const SweepCase* one = nullptr;
  const RunRecord* record = nullptr;  // null if no run came to its end
  bool is_worst = false;
};
GoverningRun governing_run(const BatchResults& results) {
  const std::size_t worst = worst_cases(results, 1).front();
  std::vector<const RunRecord*> runs = results.cases[worst].ended_runs();
  if (runs.empty()) return {};
  std::ranges::stable_sort(runs, {}, [](const RunRecord* it) {
    return std::pair(it->remaining, it->evacuation_time());
  });
  const bool is_worst = results.cases[worst].report.failed > 0;
  return {&results.study.cases[worst],
          runs[rank_of_percentile(runs.size(), is_worst ? 100 : 95) - 1], is_worst};
}

void add_governing_run(report::Page& page, const std::filesystem::path& folder,
                       const BatchResults& results, const GoverningRun& run,
                       const CompiledCase& shared, const std::function<bool()>& is_cancelled) {
  Scene scene = shared.with_seed(run.record->seed);
  Prepared prepared = place_people(scene, shared.model);
  std::optional<Driver> driver;
  start_on(results.options.backend, prepared.headcount(),
           [&](std::shared_ptr<kernels::Backend> backend) {
             driver.emplace(scene, prepared, std::move(backend));
           });
  const Scenario& scenario = driver->scenario();
  const std::vector<Member> members = prepared.take_members();
  scene = with_exits_and_crowds(std::move(scene));
  report::Observer observer(scene);
  const CrowdState& crowd = scenario.simulation().state();
  report::RoomWatch watch(scene, crowd);
  const auto observe = [&] {
    observer.observe(scenario);
    watch.observe(crowd);
  };
  observe();
  if (!driver->run(is_cancelled, observe)) return;
  observer.catch_up();
  const Outcome outcome = scenario.outcome();
  page.chapter("The governing run", "governing");
  if (outcome.state_hash != run.record->state_hash) {
    page.paragraph("It was made by another build, and this one does not repeat it.");
    return;
  }
  const std::string title = results.study.title_of(*run.one);
  page.paragraph(fmt::format(
      "The chapters from here to the inputs are of one run alone: seed {}{}{}. It {}.",
      run.record->seed, title.empty() ? "" : ", with ", title,
      run.record->has_failed()
          ? fmt::format("left {} inside, the most of its case", run.record->remaining)
          : fmt::format("took {:.1f} s, {}", run.record->evacuation_time(),
                        run.is_worst ? "the longest in its case of those that came to their end"
                                     : "the 95th percentile of its case")));
  const std::vector<RoomReport> rooms =
      watch.reports(crowd, end_time_of(summarise(scene, outcome)));
  report::add_run_chapters(page, folder, {scene, members, scenario, outcome, observer, rooms});
}

}  // namespace

std::vector<std::string> plot_files(const Outline& study) {
  std::vector<std::string> names;
  for (std::size_t key = 0; key < study.keys.size(); ++key) names.push_back(sweep_file(key));
  for (std::size_t index = 0; index < study.cases.size(); ++index) {
    names.insert(names.end(), {case_file(index, "curve"), case_file(index, "histogram")});
  }
  return names;
}

void write_batch_report(const std::filesystem::path& folder, const BatchResults& results,
                        RunFactory& factory, const std::function<bool()>& is_cancelled) {
  report::Page page(results.study.name);
  add_batch_verdict(page, results);
  add_case_table(page, results);
  add_sweeps(page, results, folder);
  add_cases(page, results, folder);
  const GoverningRun run = governing_run(results);
  const SweepCase& shown = run.one != nullptr ? *run.one : results.study.cases.front();
  const std::shared_ptr<const CompiledCase> shared = factory.compiled(shown.first);
  if (run.record != nullptr && results.made_by != build_version()) {
    page.notice(
        report::Tone::kPlain,
        fmt::format("The runs were made by Footfall {}. This one cannot repeat the governing "
                    "run, and the parameters below are its own.",
                    results.made_by));
  } else if (run.record != nullptr && results.missing() == 0) {
    try {
      add_governing_run(page, folder, results, run, *shared, is_cancelled);
    } catch (const InputError& error) {
      page.notice(report::Tone::kPlain,
                  fmt::format("The governing run could not be made again here: {}", error.what()));
    }
  }
  const Scene scene =
      shared->with_seed(run.record != nullptr ? run.record->seed : shown.first.seed);
  report::add_inputs_chapter(page, scene,
                             {results.study.text, shown.first.overrides, results.warnings});
  page.small_print(
      fmt::format("The inputs above are those of one run{}. The others' are in runs.csv.",
                  results.study.keys.empty() ? "" : ", with " + results.study.title_of(shown)));
  write_whole(folder / report::kReportFile, page.html());
}

}  // namespace footfall::engine::study
