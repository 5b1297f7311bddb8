// The use of exits, doors and measuring lines.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/csv.hpp"
#include "engine/base/rounding.hpp"
#include "engine/geometry/area.hpp"
#include "engine/output/report/chapters.hpp"
#include "engine/output/report/chart.hpp"
#include "engine/output/report/hand_chapter.hpp"
#include "engine/output/report/page.hpp"
#include "engine/simulation/state.hpp"

namespace footfall::report {
namespace {

constexpr std::int64_t kPeakWindow = 10'000;  // ms
constexpr std::array kCurveMarks{Mark::kLine, Mark::kDashes, Mark::kJoinedDots};
constexpr std::size_t kCurvesInChart = 6;
constexpr std::size_t kMostCurves = 18;

// An exit, a door or a measuring line.
struct Counter {
  std::string_view name;
  int floor = 0;
  engine::Point place;
  double width = NAN;
  bool ends_closed = false;
  std::vector<std::int64_t> times{};  // in ms, as the other results round them
  std::int64_t forwards = 0;

  [[nodiscard]] double first() const {
    return times.empty() ? NAN : 1e-3 * static_cast<double>(times.front());
  }
  [[nodiscard]] double last() const {
    return times.empty() ? NAN : 1e-3 * static_cast<double>(times.back());
  }

  [[nodiscard]] double mean_flow() const {
    return last() > first() ? static_cast<double>(times.size() - 1) / (last() - first()) : NAN;
  }

  [[nodiscard]] double peak_flow() const {
    std::size_t most = 0;
    for (std::size_t from = 0, to = 0; to < times.size(); ++to) {
      while (times[to] - times[from] >= kPeakWindow) ++from;
      most = std::max(most, to - from + 1);
    }
    return 1000.0 * static_cast<double>(most) / kPeakWindow;
  }
};

struct CounterKind {
  std::string_view name;
  std::string_view plural;
  std::string_view heading;
  bool has_lines = true;
  std::vector<Counter> counters{};
};

Counter line_counter(std::string_view name, int floor, const engine::Polyline& line) {
  double width = 0;
  for (std::size_t i = 1; i < line.size(); ++i) width += length(line[i] - line[i - 1]);
  return {name, floor, (line.front() + line.back()) * 0.5, width};
}

std::array<CounterKind, 3> count_passes(const FinishedRun& run) {
  std::array<CounterKind, 3> kinds{{{"exit", "exits", "Exits", false},
                                    {"door", "doors", "Doors"},
                                    {"measure", "measuring lines", "Measuring lines"}}};
  std::vector<Counter>& exits = kinds[0].counters;
  std::vector<Counter>& doors = kinds[1].counters;
  std::vector<Counter>& lines = kinds[2].counters;
  const engine::Scene& end = *run.scenario.scene();
  for (const engine::Exit& exit : run.scene.exits) {
    const engine::Box box = bounds(exit.area);
    const bool is_closed = exits.size() >= end.exits.size() || !end.exits[exits.size()].is_open;
    exits.push_back({exit.name, exit.floor, (box.low + box.high) * 0.5, NAN, is_closed});
  }
  for (const engine::Door& door : end.doors) {
    doors.push_back(line_counter(door.name, door.floor, door.line));
    doors.back().ends_closed = !door.is_open;
  }
  for (const engine::Measure& it : end.measures)
    lines.push_back(line_counter(it.name, it.floor, it.line));

  for (const engine::PersonOutcome& person : run.outcome.people) {
    if (person.status != engine::Status::kArrived || person.exit < 0) continue;
    exits[person.exit].times.push_back(engine::thousandths(person.exit_time));
  }
  // An outcome has only each door's total, so the times come from the crossing log.
  const engine::State& state = run.scenario.simulation().state();
  std::vector<kernels::LineCrossing> recent;
  state.log.append(state.log.fetch_latest(*state.backend, state.slots.count), recent);
  for (const auto* log : {&state.log.earlier, &std::as_const(recent)}) {
    for (const kernels::LineCrossing& it : *log) {
      Counter& counter =
          it.measure < std::ssize(lines) ? lines[it.measure] : doors[it.measure - lines.size()];
      counter.times.push_back(
          engine::thousandths((it.step + double{it.part}) * run.scene.settings.dt));
      counter.forwards += it.direction > 0 ? 1 : 0;
    }
  }
  for (CounterKind& kind : kinds) {
    for (Counter& counter : kind.counters) std::sort(counter.times.begin(), counter.times.end());
  }
  return kinds;
}

struct FlowInterval {
  double from;
  double to;  // included, as an arrival has the time of its step's end
  std::int64_t count;
  std::int64_t total;

  [[nodiscard]] double flow() const { return static_cast<double>(count) / (to - from); }
};

double interval_length(double duration) { return std::max(5.0, scale_for(0, duration / 6).step); }

// A short remainder joins the last interval, as a flow over a moment would be a spike.
std::vector<FlowInterval> flow_intervals(const Counter& counter, double duration) {
  const double interval = interval_length(duration);
  std::vector<FlowInterval> intervals;
  FlowInterval last{0, 0, 0, 0};
  while (last.to < duration) {
    const double to = last.to + 1.5 * interval > duration ? duration : last.to + interval;
    const std::int64_t total =
        std::upper_bound(counter.times.begin(), counter.times.end(), engine::thousandths(to)) -
        counter.times.begin();
    last = {last.to, to, total - last.total, total};
    intervals.push_back(last);
  }
  return intervals;
}

void write_flow_files(const std::filesystem::path& folder, const FinishedRun& run,
                      std::span<const CounterKind> kinds) {
  engine::CsvWriter use(
      folder / kUseCsv,
      "kind,name,floor,x,y,width,count,left_to_right,first,last,mean_flow,peak_flow");
  engine::CsvWriter flows(folder / kFlowsCsv, "kind,name,time,time_end,count,total,flow");
  const auto put = [&](double value) { std::isfinite(value) ? use.decimal(value) : use.blank(); };
  for (const CounterKind& kind : kinds) {
    const engine::CsvText kind_text(kind.name);
    for (const Counter& it : kind.counters) {
      const engine::CsvText name(it.name);
      use.text(kind_text).text(name).text(engine::CsvText(run.scene.floors[it.floor].name));
      for (const double value : {it.place.x, it.place.y, it.width}) put(value);
      use.integer(std::ssize(it.times));
      kind.has_lines ? use.integer(it.forwards) : use.blank();
      for (const double value : {it.first(), it.last(), it.mean_flow(), it.peak_flow()}) put(value);
      use.end_row();
      for (const FlowInterval& part : flow_intervals(it, duration_of(run))) {
        flows.text(kind_text).text(name).decimal(part.from).decimal(part.to);
        flows.integer(part.count).integer(part.total).decimal(part.flow()).end_row();
      }
    }
  }
  use.close();
  flows.close();
}

void add_use_table(Page& page, const FinishedRun& run, const CounterKind& kind) {
  Table table{{{"Name"},
               {"Place"},
               {kind.has_lines ? "Passes" : "People", true},
               {kind.has_lines ? "Width (m)" : "Share", true},
               {"First (s)", true},
               {"Last (s)", true},
               {"Mean (1/s)", true},
               {"Peak 10 s (1/s)", true}}};
  if (kind.has_lines) table.columns.push_back({"Peak per metre", true});
  for (const Counter& it : kind.counters) {
    if (table.rows.size() == kMostTableRows) break;
    const auto people = static_cast<double>(run.outcome.people.size());
    table.rows.push_back(
        {shortened(it.name) +
             (it.ends_closed ? " " + badge(Tone::kPlain, "closed at the end") : Markup()),
         shortened(run.scene.floors[it.floor].name) + " " + coordinates(it.place),
         with_commas(std::ssize(it.times)),
         kind.has_lines ? fixed(it.width, 2)
                        : percent(static_cast<double>(it.times.size()), people),
         fixed(it.first()), fixed(it.last()), fixed(it.mean_flow(), 2), fixed(it.peak_flow(), 2)});
    if (kind.has_lines) table.rows.back().emplace_back(fixed(it.peak_flow() / it.width, 2));
  }
  page.table(table);
  note_omissions(page, table.rows.size(), kind.counters.size(), kind.plural, kUseCsv);
}

// The counters must be sorted with the busiest first.
void add_flow_charts(Page& page, const FinishedRun& run, const CounterKind& kind) {
  const auto used = static_cast<std::size_t>(
      std::ranges::count_if(kind.counters, [](const Counter& it) { return !it.times.empty(); }));
  std::vector<Chart> charts;
  for (std::size_t i = 0; i < std::min(used, kMostCurves); ++i) {
    if (i % kCurvesInChart == 0) {
      charts.push_back({fmt::format("Use of {}", kind.plural), "Time (s)",
                        kind.has_lines ? "Passes so far" : "People so far"});
      charts.push_back(
          {fmt::format("Flow, as a mean over each {:g} s", interval_length(duration_of(run))),
           "Time (s)", "People a second"});
    }
    Series flow{shortened(kind.counters[i].name, 40), kCurveMarks[i % kCurveMarks.size()]};
    Series total = flow;
    total.points.push_back({0, 0});
    for (const FlowInterval& part : flow_intervals(kind.counters[i], duration_of(run))) {
      total.points.push_back({part.to, static_cast<double>(part.total)});
      flow.points.push_back({(part.from + part.to) / 2, part.flow()});
    }
    if (flow.points.size() == 1) flow.mark = Mark::kJoinedDots;
    charts[charts.size() - 2].series.push_back(total);
    charts.back().series.push_back(flow);
  }
  page.charts(charts);
  note_omissions(page, kMostCurves, used, fmt::format("{} in use, as curves", kind.plural),
                 kFlowsCsv);
}

void add_openings_table(Page& page, const FinishedRun& run) {
  const std::vector<engine::OpeningUse>& uses = run.outcome.openings;
  if (uses.empty()) return;
  const Storeys storeys(run.scene);
  page.section("Openings that held people up", "run-openings");
  Table table{{{"Opening"},
               {"Place"},
               {"Clear width (m)", true},
               {"Capacity (1/s)", true},
               {"People", true},
               {"Longest queue", true},
               {"Longest wait (s)", true}}};
  for (const engine::OpeningUse& use :
       std::span(uses).first(std::min(uses.size(), kMostTableRows))) {
    const engine::Opening& opening = use.opening;
    table.rows.push_back({opening_label(opening, storeys), opening_place(opening, storeys),
                          fixed(opening.width, 2), fixed(opening.capacity, 2),
                          with_commas(use.passed), with_commas(use.longest_queue),
                          fixed(use.longest_wait)});
  }
  page.table(table);
  note_omissions(page, table.rows.size(), uses.size(), "openings", "summary.json");
}

}  // namespace

void add_flows_chapter(Page& page, const std::filesystem::path& folder, const FinishedRun& run) {
  std::array<CounterKind, 3> kinds = count_passes(run);
  write_flow_files(folder, run, kinds);
  page.chapter("Exits and doors", "run-flows");
  page.small_print(
      "The busiest come first. Mean flow is taken from the first pass to the last, and peak flow "
      "over "
      "the busiest 10 s. Passes count either way. A width is the length of the line, with no "
      "boundary "
      "layer taken off. Numbers: " +
      code(kUseCsv) + ", " + code(kFlowsCsv) + ".");
  if (const auto at_goals = std::ranges::count_if(run.outcome.people, [](const auto& it) {
        return it.status == engine::Status::kArrived && it.exit < 0;
      })) {
    page.paragraph(people_phrase(at_goals) + " reached a goal of their own, and used no exit.");
  }
  add_openings_table(page, run);
  for (CounterKind& kind : kinds) {
    if (kind.counters.empty()) continue;
    std::stable_sort(
        kind.counters.begin(), kind.counters.end(),
        [](const Counter& a, const Counter& b) { return a.times.size() > b.times.size(); });
    page.section(kind.heading, fmt::format("run-{}s", kind.name));
    add_use_table(page, run, kind);
    add_flow_charts(page, run, kind);
  }
}

}  // namespace footfall::report
