// Sets the cases side by side: their times, distances, congestion and clearance.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "engine/studies/batch/report/chapters.hpp"

namespace footfall::engine::study {
namespace {

constexpr std::size_t kMostComparedCurves = 6;
// The clearance table has so many columns and rows of each kind. With few columns it gives ranges.
constexpr std::size_t kMostComparedCases = 12;
constexpr std::size_t kMostCasesWithRanges = 5;
constexpr std::size_t kMostComparedPlaces = 40;

Markup bounds_of(const CaseReport& it) {
  if (it.p95_high) return tenths(it.p95_low) + " to " + tenths(it.p95_high);
  return it.p95_low ? "at least " + tenths(it.p95_low) : "–";
}

void add_case_table(Page& page, const BatchResults& results, std::span<const std::size_t> shown) {
  report::Table table{{{std::string(case_word(results.study))}}};
  for (const char* heading : {"Runs", "Failed", "Mean (s)", "Deviation (s)", "Least (s)",
                              "95th percentile (s)", "Its bounds (s)", "Most (s)"}) {
    table.columns.push_back({heading, true});
  }
  for (const std::size_t one : worst_cases(results, kMostListedCases)) {
    const CaseReport& it = results.cases[one].report;
    const std::string failed = std::to_string(it.failed);
    table.rows.push_back({case_label(results.study, one, shown),
                          fmt::format("{}{}", it.runs, it.converged ? "*" : ""),
                          it.failed > 0 ? report::badge(Tone::kBad, failed) : failed,
                          tenths(it.mean), tenths(it.deviation), tenths(it.minimum),
                          report::strong(tenths(it.p95)), bounds_of(it), tenths(it.maximum)});
  }
  page.table(table);
  page.small_print(
      "Each run draws its people afresh, by its seed. A run has failed if anyone is left inside. "
      "Each bound of the 95th percentile holds with 95 % confidence. A dash stands for a figure "
      "that a failed run makes endless, or that needs more runs.");
  if (results.options.converge) {
    page.small_print(
        fmt::format("* Converged: the bounds differ by at most {:g} % of the percentile.",
                    100 * *results.options.converge));
  }
}

void add_comparing_charts(Page& page, const BatchResults& results,
                          const std::filesystem::path& folder) {
  std::vector<report::Chart> charts;
  if (results.cases.size() > 1) {
    charts.push_back(compared_curves(results, worst_cases(results, kMostComparedCurves)));
    report::write_csv(folder / kComparisonFile, charts.back(), "time", "percent_out");
  }
  for (std::size_t key = 0; key < results.study.keys.size(); ++key) {
    if (results.options.sweeps[key].values.size() < 2) continue;
    report::write_csv(folder / sweep_file(key), charts.emplace_back(sweep_chart(results, key)),
                      "value", "time");
  }
  page.charts(charts);
  report::note_worst_shown(page, kMostComparedCurves, results.cases.size(), "cases, as curves");
  if (charts.size() > 1 && results.failed() > 0) {
    page.small_print("A figure that failed runs make endless has no point.");
  }
}

void add_distances_and_congestion(Page& page, const BatchResults& results,
                                  std::span<const std::size_t> shown) {
  report::Table table{{{std::string(case_word(results.study))},
                       {"Mean travel distance (m)", true},
                       {"Longest travel distance (m)", true},
                       {"Peak density (1/m²)", true},
                       {"Time above 4/m² (s)", true},
                       {"Time above 5/m² (s)", true},
                       {"Runs with significant congestion", true}}};
  for (const std::size_t one : worst_cases(results, kMostListedCases)) {
    const CaseRuns& own = results.cases[one];
    const std::optional<Spread> mean_distance = spread_of(own, &RunRecord::mean_distance);
    if (!mean_distance) continue;
    const auto p95 = [&](double RunRecord::*figure, int decimals) {
      return report::fixed(spread_of(own, figure).value().p95, decimals);
    };
    const std::int64_t congested = congested_runs(own);
    table.rows.push_back(
        {case_label(results.study, one, shown), report::fixed(mean_distance->mean),
         p95(&RunRecord::longest_distance, 1), p95(&RunRecord::peak_density, 1),
         p95(&RunRecord::congested_time, 0), p95(&RunRecord::jammed_time, 0),
         congested > 0 ? report::badge(Tone::kBad, std::to_string(congested)) : Markup("0")});
  }
  if (table.rows.empty()) return;
  page.chapter("Travel distances and congestion", "distances");
  page.table(table);
  page.small_print(
      "A distance is what one person walked, on the plan, with detours and shuffling in queues; "
      "so it is longer than a code's travel distance. A time above a density is that of the worst "
      "spot. All but the mean are 95th percentiles over the runs.");
}

Markup clearance_over_runs(const Spread& it, bool with_range) {
  if (it.endless > 0) {
    return report::badge(
        Tone::kBad, with_range
                        ? fmt::format("not clear in {}", report::counted(it.endless, "run", "runs"))
                        : "never");
  }
  if (it.most == 0) return "unused";
  return report::strong(report::fixed(it.p95, 0)) +
         (with_range ? fmt::format(" ({:.0f} to {:.0f})", it.least, it.most) : "");
}

// A place's clearance in each of the compared cases that has it.
struct ClearanceRow {
  const report::PlaceName* place;
  std::vector<std::optional<Spread>> cells;
  double latest = 0;
};

std::vector<ClearanceRow> clearance_rows(const BatchResults& results,
                                         std::span<const std::size_t> compared) {
  std::vector<ClearanceRow> rows;
  std::map<report::PlaceName, std::size_t> row_of;
  for (std::size_t column = 0; column < compared.size(); ++column) {
    const SweepCase& one = results.study.cases[compared[column]];
    const std::vector<Spread> spreads = clearance_spreads(one, results.cases[compared[column]]);
    for (std::size_t place = 0; place < spreads.size(); ++place) {
      const auto [entry, is_new] = row_of.emplace((*one.places)[place], rows.size());
      if (is_new) {
        rows.push_back(
            {&(*one.places)[place], std::vector<std::optional<Spread>>(compared.size())});
      }
      ClearanceRow& row = rows[entry->second];
      row.cells[column] = spreads[place];
      row.latest =
          std::max(row.latest, spreads[place].endless > 0 ? kNeverOut : spreads[place].p95);
    }
  }
  return rows;
}

// In the scene's order, but only the last to clear if they are too many.
void add_clearance_rows(report::Table& table, std::vector<ClearanceRow> rows,
                        report::PlaceName::Kind kind, const char* heading, bool with_range) {
  std::erase_if(rows, [&](const ClearanceRow& it) { return it.place->kind != kind; });
  if (rows.empty()) return;
  table.rows.emplace_back(table.columns.size()).front() = report::strong(heading);
  if (rows.size() > kMostComparedPlaces) {
    table.rows.back().front() +=
        fmt::format(": the last {} of {} to clear", kMostComparedPlaces, rows.size());
    std::ranges::stable_sort(rows, std::greater(), &ClearanceRow::latest);
    rows.erase(rows.begin() + kMostComparedPlaces, rows.end());
  }
  for (const ClearanceRow& row : rows) {
    std::vector<Markup>& cells = table.rows.emplace_back();
    cells.emplace_back(kind == report::PlaceName::Kind::kRoom ? place_label(*row.place)
                                                              : report::shortened(row.place->name));
    for (const auto& it : row.cells) {
      cells.push_back(it ? clearance_over_runs(*it, with_range) : "–");
    }
  }
}

void add_clearance_times(Page& page, const BatchResults& results) {
  const std::vector<std::size_t> compared = worst_cases(results, kMostComparedCases);
  const std::vector<ClearanceRow> rows = clearance_rows(results, compared);
  // The only floor clears with the building.
  if (rows.size() < 2) return;
  page.chapter("Clearance times", "clearance");
  const bool with_range = compared.size() <= kMostCasesWithRanges;
  page.paragraph(
      "Seconds until the last person has left a place, whether they started there or passed "
      "through: the " +
      report::strong("95th percentile") +
      (with_range ? " over the runs, with the least and the most." : " over the runs.") +
      " A stair counts over its whole height, with its landings.");
  report::Table table{{{"Place"}}};
  for (const std::size_t index : compared) {
    const std::string title =
        report::shortened(results.study.title_of(results.study.cases[index]), 50);
    table.columns.push_back({title.empty() ? "Clear by (s)"
                             : with_range  ? fmt::format("{}. {}", index + 1, title)
                                           : fmt::format("No. {}", index + 1),
                             true});
  }
  using enum report::PlaceName::Kind;
  add_clearance_rows(table, rows, kFloor, "Floors", with_range);
  add_clearance_rows(table, rows, kStair, "Stairs", with_range);
  add_clearance_rows(table, rows, kRoom, "Rooms", with_range);
  page.table(table);
  report::note_omissions(page, compared.size(), results.cases.size(), "cases, the worst",
                         kClearanceFile);
}

}  // namespace

std::string sweep_file(std::size_t key) { return fmt::format("report.sweep-{}.csv", key + 1); }

void add_comparison_chapters(Page& page, const BatchResults& results,
                             std::span<const std::size_t> shown,
                             const std::filesystem::path& folder) {
  page.chapter("Evacuation times", "times");
  add_case_table(page, results, shown);
  add_comparing_charts(page, results, folder);
  add_distances_and_congestion(page, results, shown);
  add_clearance_times(page, results);
}

}  // namespace footfall::engine::study
