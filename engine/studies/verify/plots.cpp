// Builds the plans, paths and curves of the verification's report.

#include "engine/studies/verify/plots.hpp"

#include <map>
#include <utility>

namespace footfall::engine::verification {
namespace {

constexpr Point kGap{kNoValue, kNoValue};
constexpr std::size_t kMostDots = 1000;

void add_outline(const Area& area, Series& series) {
  for (const Polygon& polygon : area) {
    for (const Ring& ring : polygon) {
      series.points.insert(series.points.end(), ring.begin(), ring.end());
      series.points.insert(series.points.end(), {ring.front(), kGap});
    }
  }
}

Chart map_of(const Scene& scene, std::string title) {
  Series walls{"Walls", Mark::kOutline};
  for (const Floor& floor : scene.floors) add_outline(floor.walkable, walls);
  return {std::move(title), "x, m", "y, m", {walls}, true};
}

}  // namespace

Chart plan_of(const Record& record, const std::string& file) {
  Chart plan = map_of(*record.scene, "Plan of " + file);
  if (record.people.size() <= kMostDots) {
    Series& starts = plan.series.emplace_back(Series{"Starts", Mark::kSpecks});
    for (const Person& person : record.people) starts.points.push_back(person.start);
  }
  Series& exits = plan.series.emplace_back(Series{"Exits"});
  for (const Exit& exit : record.scene->exits) add_outline(exit.area, exits);
  if (record.scene->measures.empty()) return plan;
  Series& lines = plan.series.emplace_back(Series{"Measuring lines"});
  for (const Measure& measure : record.scene->measures) {
    lines.points.insert(lines.points.end(), measure.line.begin(), measure.line.end());
    lines.points.push_back(kGap);
  }
  return plan;
}

Chart paths_of(const Record& record) {
  constexpr double kShortestStroke = 0.3;
  std::map<std::uint32_t, Polyline> paths;
  for (const std::vector<Pose>& frame : record.film.frames) {
    for (const Pose& pose : frame) {
      Polyline& path = paths[pose.person];
      if (path.empty() || length(pose.position - path.back()) > kShortestStroke) {
        path.push_back(pose.position);
      }
    }
  }
  Chart chart = map_of(*record.scene, "Paths of the first run");
  Series& all = chart.series.emplace_back(Series{"Paths", Mark::kHairline});
  for (const auto& [person, path] : paths) {
    all.points.insert(all.points.end(), path.begin(), path.end());
    all.points.push_back(kGap);
  }
  return chart;
}

Series count_curve(std::string name, const Values& times) {
  Series curve{std::move(name)};
  const std::size_t stride = times.size() / 100 + 1;
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (i % stride != 0 && i + 1 < times.size()) continue;
    curve.points.push_back({times[i], static_cast<double>(i + 1)});
  }
  return curve;
}

Chart count_chart(std::string title, std::vector<Series> curves) {
  return {std::move(title), "Time, s", "People", std::move(curves)};
}

Series density_curve(std::string name, const std::vector<Tally>& tallies) {
  Series curve{std::move(name)};
  for (int second = 1; !tallies.empty() && second < tallies.back().time; second += 2) {
    const double middle = second;
    curve.points.push_back({middle, traffic_during(tallies, {middle - 1, middle + 1}).density});
  }
  return curve;
}

Chart density_chart(std::string title, std::vector<Series> curves) {
  return {std::move(title), "Time, s", "People per m²", std::move(curves)};
}

Chart speed_chart(std::vector<Series> series, bool is_per_metre) {
  return {"Speed against density", is_per_metre ? "People per m" : "People per m²", "Speed, m/s",
          std::move(series)};
}

}  // namespace footfall::engine::verification
