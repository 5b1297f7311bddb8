// The charts of a batch's report.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>

#include "engine/base/words.hpp"
#include "engine/studies/batch/batch_results.hpp"
#include "engine/studies/batch/scheduler.hpp"

namespace footfall::engine::study {
namespace {

constexpr std::size_t kMostSweptLines = 6;

// A run's curve is known at equal shares of its people, and taken as straight between them.
double share_out_at(const RunRecord& run, double time) {
  const auto step = std::ranges::upper_bound(run.curve, time) - run.curve.begin();
  if (step == 0) return 0;
  double part = 0;
  if (step < std::ssize(run.curve)) {
    part = (time - run.curve[step - 1]) / (run.curve[step] - run.curve[step - 1]);
  }
  return 100 * (static_cast<double>(step - 1) + part) / kCurveSteps;
}

// Long values may begin alike, so they are labelled by number.
std::string series_label(const Sweep& sweep, const std::string& value) {
  constexpr std::size_t kLongest = 16;
  const std::string word = excerpt(sweep.key, 36);
  if (value.size() <= kLongest) return fmt::format("{} = {}", word, value);
  return fmt::format("{} no. {}", word,
                     std::ranges::find(sweep.values, value) - sweep.values.begin() + 1);
}

// Nothing unless all are numbers.
std::optional<std::map<std::string, double>> as_numbers(const std::vector<std::string>& values) {
  std::map<std::string, double> places;
  for (const std::string& value : values) {
    const char* end = value.data() + value.size();
    const auto [stop, error] = std::from_chars(value.data(), end, places[value]);
    if (error != std::errc() || stop != end || !std::isfinite(places[value])) return {};
  }
  return places;
}

}  // namespace

report::Chart histogram_of_runs(const CaseRuns& own) {
  std::vector<double> times;
  for (const RunRecord* run : own.runs) {
    if (!run->has_failed()) times.push_back(run->evacuation_time());
  }
  const std::string failed = fmt::format(", but for {} failed runs", own.report.failed);
  return {"Evacuation times" + (own.report.failed > 0 ? failed : ""),
          "Time (s)",
          "Runs",
          {report::histogram("Runs", times)}};
}

report::Chart banded_curve(const CaseRuns& own) {
  constexpr int kMoments = 120;
  report::Series all{"All runs", report::Mark::kBand};
  report::Series most{"5th to 95th percentile", report::Mark::kBand};
  report::Series median{"Median", report::Mark::kLine};
  double latest = 0;
  for (const RunRecord* run : own.runs) {
    if (!run->curve.empty()) latest = std::max(latest, run->curve.back());
  }
  const std::vector<const RunRecord*> runs = own.ended_runs();
  std::vector<double> shares(runs.size());
  for (int moment = 0; moment <= kMoments && latest > 0; ++moment) {
    const double time = moment == kMoments ? latest : latest * moment / kMoments;
    std::ranges::transform(runs, shares.begin(),
                           [&](const RunRecord* it) { return share_out_at(*it, time); });
    std::ranges::sort(shares);
    all.points.push_back({time, shares.front()});
    all.highs.push_back(shares.back());
    most.points.push_back({time, percentile_of(shares, 5)});
    most.highs.push_back(percentile_of(shares, 95));
    median.points.push_back({time, percentile_of(shares, 50)});
  }
  return {"Evacuation curve", "Time (s)", "People out (%)", {all, most, median}};
}

report::Chart compared_curves(const BatchResults& results, std::span<const std::size_t> cases) {
  constexpr std::array kMarks{report::Mark::kLine, report::Mark::kDashes};
  report::Chart chart{"Evacuation curves: the median over the runs", "Time (s)", "People out (%)"};
  for (const std::size_t index : cases) {
    report::Series median = banded_curve(results.cases[index]).series.back();
    median.name = excerpt(
        fmt::format("{}: {}", index + 1, results.study.title_of(results.study.cases[index])), 54);
    median.mark = kMarks[chart.series.size() % kMarks.size()];
    chart.series.push_back(std::move(median));
  }
  return chart;
}

report::Chart sweep_chart(const BatchResults& results, std::size_t key) {
  const auto& [name, values] = results.options.sweeps[key];
  report::Chart chart{"By " + excerpt(name, 44), excerpt(name, 60), "Evacuation time (s)"};
  auto places = as_numbers(values);
  if (!places) {
    chart.x_names = values;
    places.emplace();
    for (const std::string& value : values) places->emplace(value, places->size());
  }
  const std::size_t lines = results.cases.size() / values.size();
  std::vector<std::string> order;
  std::map<std::string, std::map<double, double>> times;
  const auto add = [&](const std::string& line, double x, std::optional<double> time) {
    if (!times.contains(line)) order.push_back(line);
    times[line][x] = std::max(times[line][x], time.value_or(kNeverOut));
  };
  for (const CaseRuns& own : results.cases) {
    std::vector<std::string> others = own.report.values;
    const double x = places->at(others[key]);
    for (std::size_t other = 0; other < others.size(); ++other) {
      others[other] = series_label(results.options.sweeps[other], others[other]);
    }
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(key));
    if (!own.report.scenario.empty())
      others.insert(others.begin(), excerpt(own.report.scenario, 30));
    if (lines == 1) {
      add("95th percentile", x, own.report.p95);
      add("Mean", x, own.report.mean);
    } else {
      chart.y_label = "95th percentile (s)";
      add(lines > kMostSweptLines ? "The longest of the cases with that value"
                                  : fmt::format("{}", fmt::join(others, ", ")),
          x, own.report.p95);
    }
  }
  for (const std::string& line : order) {
    report::Series& series =
        chart.series.emplace_back(report::Series{line, report::Mark::kJoinedDots});
    for (const auto& [x, time] : times[line]) series.points.push_back({x, time});
  }
  return chart;
}

}  // namespace footfall::engine::study
