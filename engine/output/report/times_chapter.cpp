// The evacuation curve and people's times.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/base/rounding.hpp"
#include "engine/output/report/chapters.hpp"
#include "engine/output/report/chart.hpp"
#include "engine/output/report/page.hpp"

namespace footfall::report {
namespace {

// `times` ascend.
Chart evacuation_curve(const FinishedRun& run, const std::vector<double>& times) {
  const double end = engine::rounded(duration_of(run));
  const double step = std::max(scale_for(0, end / 60).step, 0.1);
  Series out{"Out"};
  for (int k = 0; out.points.empty() || out.points.back().x < end; ++k) {
    const double time = std::min(engine::rounded(k * step), end);
    const auto count = std::upper_bound(times.begin(), times.end(), time) - times.begin();
    out.points.push_back({time, static_cast<double>(count)});
  }
  const auto all = static_cast<double>(run.outcome.people.size());
  return {"Evacuation curve",
          "Time (s)",
          "People",
          {out, {"Everyone", Mark::kDashes, {{0, all}, {end, all}}}}};
}

Table milestones(const std::vector<double>& times, std::size_t people) {
  Table table{{{"Share of everyone"}, {"First", true}},
              {{"Out by (s)", times.empty() ? "–" : fixed(times[0])}}};
  for (const std::size_t share : {25, 50, 75, 90, 95, 99, 100}) {
    const std::size_t rank = (people * share + 99) / 100;
    table.columns.push_back({fmt::format("{} %", share), true});
    table.rows[0].emplace_back(rank > 0 && rank <= times.size() ? fixed(times[rank - 1]) : "–");
  }
  return table;
}

void add_crowd_table(Page& page, const FinishedRun& run) {
  struct Totals {
    std::int64_t people = 0;
    std::int64_t out = 0;
    double time = 0;
    double last = 0;
    double distance = 0;
    double furthest = 0;
  };
  std::vector<Totals> crowds(run.scene.crowds.size());
  for (std::size_t i = 0; i < run.outcome.people.size(); ++i) {
    const engine::PersonOutcome& person = run.outcome.people[i];
    Totals& crowd = crowds[run.people[i].crowd];
    ++crowd.people;
    if (!is_safe(person.status)) continue;
    ++crowd.out;
    crowd.time += person.exit_time;
    crowd.last = std::max(crowd.last, person.exit_time);
    crowd.distance += person.distance;
    crowd.furthest = std::max(crowd.furthest, person.distance);
  }
  Table table{{{"Crowd"},
               {"Starts on"},
               {"People", true},
               {"Out", true},
               {"Mean time out (s)", true},
               {"Last out (s)", true},
               {"Mean path (m)", true},
               {"Longest path (m)", true}}};
  for (std::size_t i = 0; i < std::min(crowds.size(), kMostTableRows); ++i) {
    const Totals& it = crowds[i];
    const double out = it.out > 0 ? static_cast<double>(it.out) : NAN;
    const engine::Crowd& crowd = run.scene.crowds[i];
    table.rows.push_back({shortened(crowd.name), shortened(run.scene.floors[crowd.floor].name),
                          with_commas(it.people), with_commas(it.out), fixed(it.time / out),
                          fixed(it.out > 0 ? it.last : NAN), fixed(it.distance / out),
                          fixed(it.out > 0 ? it.furthest : NAN)});
  }
  page.table(table);
  note_omissions(page, table.rows.size(), crowds.size(), "crowds", "people.csv");
}

}  // namespace

void add_times_chapter(Page& page, const std::filesystem::path& folder, const FinishedRun& run) {
  std::vector<double> times;
  std::vector<double> journeys;
  times.reserve(run.outcome.people.size());
  journeys.reserve(run.outcome.people.size());
  for (const engine::PersonOutcome& person : run.outcome.people) {
    if (!is_safe(person.status)) continue;
    times.push_back(engine::rounded(person.exit_time));
    journeys.push_back(
        engine::rounded(person.exit_time - person.start_time.value_or(person.exit_time)));
  }
  std::sort(times.begin(), times.end());
  const Series out = histogram("Time out", times);
  const Series journey = histogram("Travel time", journeys);
  std::vector<Chart> charts{evacuation_curve(run, times)};
  write_csv(folder / kEvacuationCsv, charts[0], "time", "people");
  write_csv(folder / kTimesCsv, {"", "", "", {out, journey}}, "time", "people");
  if (!times.empty()) {
    const auto axis = [](const Series& bars) {
      return fmt::format("People in each {:g} s", bars.bar_width);
    };
    charts.push_back({"When people were out", "Time (s)", axis(out), {out}});
    charts.push_back({"How long they took from setting off", "Time (s)", axis(journey), {journey}});
  }

  page.chapter("Evacuation times", "run-times");
  page.table(milestones(times, run.outcome.people.size()));
  page.charts(charts);
  page.small_print(
      "A person is out when their centre enters an exit, or reaches a goal of their own or a "
      "refuge. Times count from the start of the run, and so include pre-movement; travel time "
      "does not. Histograms "
      "and "
      "means leave out anyone who remained. Numbers: " +
      code(kEvacuationCsv) + ", " + code(kTimesCsv) + ".");
  add_crowd_table(page, run);
}

}  // namespace footfall::report
