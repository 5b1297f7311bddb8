// Density and speed in the measuring areas.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/base/csv.hpp"
#include "engine/geometry/area.hpp"
#include "engine/output/report/chapters.hpp"
#include "engine/output/report/page.hpp"

namespace footfall::report {
namespace {

constexpr std::size_t kMostChartedAreas = 12;
constexpr std::size_t kMostAreaPoints = 400;

// The readings of one area.
struct AreaSeries {
  const FinishedRun& run;
  std::size_t index;
  const engine::Zone& zone = run.scene.measuring_areas[index];
  double size = square_metres(zone.area);
  std::size_t samples = run.observer.readings().size() / run.scene.measuring_areas.size();

  [[nodiscard]] const kernels::AreaReading& at(std::size_t sample) const {
    return run.observer.readings()[sample * run.scene.measuring_areas.size() + index];
  }
  [[nodiscard]] double time(std::size_t sample) const {
    return static_cast<double>(sample) * run.observer.interval();
  }

  // Both are means from one sample up to another.
  [[nodiscard]] double density(std::size_t from, std::size_t to) const {
    double people = 0;
    for (std::size_t i = from; i < to; ++i) people += at(i).people;
    return to > from ? people / size / static_cast<double>(to - from) : NAN;
  }
  [[nodiscard]] double speed(std::size_t from, std::size_t to) const {
    double metres = 0;
    double seconds = 0;
    for (std::size_t i = from; i < to; ++i) {
      metres += 1e-6 * static_cast<double>(at(i).microns);
      seconds += at(i).followed * run.observer.interval();
    }
    return seconds > 0 ? metres / seconds : NAN;
  }
};

void write_area_rows(engine::CsvWriter& csv, const AreaSeries& area) {
  const engine::CsvText name(area.zone.name);
  for (std::size_t i = 0; i < area.samples; ++i) {
    csv.text(name).decimal(area.time(i)).integer(area.at(i).people).decimal(area.density(i, i + 1));
    (area.at(i).followed > 0 ? csv.decimal(area.speed(i, i + 1)) : csv.blank()).end_row();
  }
}

std::vector<Markup> area_row(const AreaSeries& area) {
  std::size_t peak = 0;
  for (std::size_t i = 1; i < area.samples; ++i) {
    if (area.at(i).people > area.at(peak).people) peak = i;
  }
  return {shortened(area.zone.name),
          shortened(area.run.scene.floors[area.zone.floor].name),
          fixed(area.size),
          fixed(area.density(peak, std::min(peak + 1, area.samples)), 2),
          fixed(area.time(peak)),
          fixed(area.density(0, area.samples), 2),
          fixed(area.speed(0, area.samples), 2)};
}

void add_area_charts(std::vector<Chart>& charts, const AreaSeries& area) {
  const std::size_t stride = area.samples / kMostAreaPoints + 1;
  Series density{""};
  Series speed{"", Mark::kJoinedDots};
  for (std::size_t from = 0; from < area.samples; from += stride) {
    const std::size_t to = std::min(from + stride, area.samples);
    const double time = (area.time(from) + area.time(to - 1)) / 2;
    density.points.push_back({time, area.density(from, to)});
    speed.points.push_back({time, area.speed(from, to)});
  }
  if (speed.points.size() > 60) speed.mark = Mark::kLine;
  // Gives both charts the same time axis, even where there is no speed to plot.
  const Series span{"", Mark::kHairline, {{0, 0}, {duration_of(area.run), 0}}};
  const std::string name = shortened(area.zone.name, 40);
  const std::string axis =
      stride > 1 ? fmt::format("Time (s), in means over {:g} s", area.time(stride)) : "Time (s)";
  charts.push_back({name + ": density", axis, "People per m²", {density, span}});
  charts.push_back({name + ": mean speed", axis, "m/s", {speed, span}});
}

}  // namespace

void add_areas_chapter(Page& page, const std::filesystem::path& folder, const FinishedRun& run) {
  const std::size_t areas = run.scene.measuring_areas.size();
  engine::CsvWriter csv(folder / kAreasCsv, "measure,time,people,density,speed");
  Table table{{{"Name"},
               {"Floor"},
               {"Walkable (m²)", true},
               {"Peak (1/m²)", true},
               {"At (s)", true},
               {"Mean (1/m²)", true},
               {"Mean speed (m/s)", true}}};
  std::vector<Chart> charts;
  for (std::size_t i = 0; i < areas; ++i) {
    const AreaSeries area{run, i};
    write_area_rows(csv, area);
    if (i < kMostTableRows) table.rows.push_back(area_row(area));
    if (i < kMostChartedAreas) add_area_charts(charts, area);
  }
  csv.close();
  if (areas == 0) return;

  page.chapter("Measuring areas", "run-areas");
  page.small_print(
      fmt::format(
          "Every {:g} s, the people whose centres are in an area are counted, and divided by its "
          "walkable part as it was at the start. Their speed is the straight distance on the plan "
          "from where they were at the count before, over that time.{} Numbers: ",
          run.observer.interval(),
          run.scene.focus.empty() ? "" : " People out of focus are not counted.") +
      code(kAreasCsv) + ".");
  page.table(table);
  note_omissions(page, kMostTableRows, areas, "areas", kAreasCsv);
  page.charts(charts);
  note_omissions(page, kMostChartedAreas, areas, "areas as curves", kAreasCsv);
}

}  // namespace footfall::report
