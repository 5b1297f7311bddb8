// Density and speed in the measuring areas.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/base/csv_writer.hpp"
#include "engine/geometry/area.hpp"
#include "engine/output/report/chapters.hpp"
#include "engine/output/report/page.hpp"

namespace footfall::report {
namespace {

constexpr std::size_t kMostChartedAreas = 12;
constexpr std::size_t kMostAreaPoints = 400;

// The readings of one area.
struct AreaCourse {
  const FinishedRun& run;
  std::size_t index;
  const engine::Zone& zone = run.scene.measuring_areas[index];
  double size = square_metres(zone.area);
  std::size_t samples = run.observer.areas().readings().size() / run.scene.measuring_areas.size();

  [[nodiscard]] const AreaRecord::Reading& at(std::size_t sample) const {
    return run.observer.areas().readings()[sample * run.scene.measuring_areas.size() + index];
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

void write_course(engine::CsvWriter& csv, const AreaCourse& course) {
  const engine::CsvText name(course.zone.name);
  for (std::size_t i = 0; i < course.samples; ++i) {
    csv.text(name)
        .decimal(course.time(i))
        .integer(course.at(i).people)
        .decimal(course.density(i, i + 1));
    (course.at(i).followed > 0 ? csv.decimal(course.speed(i, i + 1)) : csv.blank()).end_row();
  }
}

std::vector<Markup> course_row(const AreaCourse& course) {
  std::size_t peak = 0;
  for (std::size_t i = 1; i < course.samples; ++i) {
    if (course.at(i).people > course.at(peak).people) peak = i;
  }
  return {shortened(course.zone.name),
          shortened(course.run.scene.floors[course.zone.floor].name),
          fixed(course.size),
          fixed(course.density(peak, std::min(peak + 1, course.samples)), 2),
          fixed(course.time(peak)),
          fixed(course.density(0, course.samples), 2),
          fixed(course.speed(0, course.samples), 2)};
}

void add_course_charts(std::vector<Chart>& charts, const AreaCourse& course) {
  const std::size_t stride = course.samples / kMostAreaPoints + 1;
  Series density{""};
  Series speed{"", Mark::kJoinedDots};
  for (std::size_t from = 0; from < course.samples; from += stride) {
    const std::size_t to = std::min(from + stride, course.samples);
    const double time = (course.time(from) + course.time(to - 1)) / 2;
    density.points.push_back({time, course.density(from, to)});
    speed.points.push_back({time, course.speed(from, to)});
  }
  if (speed.points.size() > 60) speed.mark = Mark::kLine;
  // Points with no speed would leave the two axes of time unlike.
  const Series span{"", Mark::kHairline, {{0, 0}, {duration_of(course.run), 0}}};
  const std::string name = shortened(course.zone.name, 40);
  const std::string axis =
      stride > 1 ? fmt::format("Time (s), in means over {:g} s", course.time(stride)) : "Time (s)";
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
    const AreaCourse course{run, i};
    write_course(csv, course);
    if (i < kMostTableRows) table.rows.push_back(course_row(course));
    if (i < kMostChartedAreas) add_course_charts(charts, course);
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
