// Our own cases at doors and openings.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/studies/verify/cases/lists.hpp"

namespace footfall::engine::verification {
namespace {

// A crowd stands at 5.4 per m2 by Weidmann, and this is its densest square at the worst moment.
constexpr double kLoosestQueue = 3;
constexpr double kDensestQueue = 6.5;

Box doorway(double width) { return {{0, -width / 2}, {0.3, width / 2}}; }

Setup door_setup(double width, int seeds) {
  return {.scene = "door",
          .label = fmt::format("{}m", width),
          .overrides = {"floor.ground.walkable=" +
                        rectangles({{{-10, -5}, {0, 5}}, doorway(width), {{0.3, -5}, {5, 5}}})},
          .seeds = seeds};
}

double highest_peak(const Records& runs, const MeasuringZone& zone) {
  return highest(each(runs, [&](const Record& run) { return peak_density(run.film, zone); }));
}

void door_queues(Examination& exam) {
  const MeasuringZone zone{{{-4, -3}, {0, 3}}};
  std::vector<Series> curves;
  for (const double width : exam.full_or_quick<Values>({0.5, 1, 2, 4}, {0.5, 1, 4})) {
    Setup setup = door_setup(width, exam.full_or_quick(3, 1));
    setup.overrides.insert(setup.overrides.end(),
                           {"crowd.people.count=300", "simulation.max_time=1200"});
    setup.fps = 1;
    setup.view = zone.box;
    const Records runs = exam.run(setup);
    exam.require({"density-" + setup.label, fmt::format("Peak density at a door of {} m", width),
                  highest_peak(runs, zone), "/m²"},
                 Origin::kOurs, {kLoosestQueue, kDensestQueue});
    exam.require({"flow-" + setup.label, fmt::format("Steady flow per metre at {} m", width),
                  mean(runs, steady_flow_at("door")) / width, "/(m s)"},
                 Origin::kOurs, near_capacity(design_flow(width) / width));
    curves.push_back(density_curve(fmt::format("{} m", width),
                                   tally(runs[0].film, {{{-2.5, -1}, {-0.5, 1}}}, 2)));
  }
  exam.plot(density_chart("0.5 to 2.5 m before the door, in the first run", curves));
}

void stair_queue(Examination& exam) {
  const Records runs =
      exam.run({.scene = "jammed-stair", .seeds = exam.full_or_quick(5, 1), .fps = 1});
  const MeasuringZone flight{{{0, 0}, {6, 2}}, floor_named(runs[0], "stair")};
  const MeasuringZone landing{{{6, 0}, {8, 2}}, floor_named(runs[0], "lower")};
  const MeasuringZone head{{{-4, -2}, {0, 4}}, floor_named(runs[0], "upper")};
  const Values on_flight = each(runs, [&](const Record& run) {
    return std::ranges::max(tally(run.film, flight, 2), {}, &Tally::density).density;
  });
  exam.require({"density-flight", "Highest density on the whole flight", highest(on_flight), "/m²"},
               Origin::kOurs, {2, 3.5});
  for (const auto& [name, zone] : {std::pair{"foot", landing}, {"head", head}}) {
    exam.require(
        {fmt::format("density-{}", name), fmt::format("Peak density at the stair: {}", name),
         highest_peak(runs, zone), "/m²"},
        Origin::kOurs, {kLoosestQueue, kDensestQueue});
  }
  exam.plot(density_chart("The first run",
                          {density_curve("Whole flight", tally(runs[0].film, flight, 2)),
                           density_curve("At its foot", tally(runs[0].film, landing, 2))}));
}

double opening_flow(Examination& exam, double width) {
  const double people = std::max(100.0, std::round(70 * width));
  const double depth = std::sqrt(people / 6);
  return mean(
      exam.run(
          {.scene = "opening",
           .label = fmt::format("{}m", width),
           .overrides = {"floor.ground.walkable=" + rectangles({{{-12, -10}, {0, 10}},
                                                                {{0, -width / 2}, {0.5, width / 2}},
                                                                {{0.5, -10}, {6, 10}}}),
                         "crowd.people.area=" + rectangles({{{-depth, -depth}, {0, depth}}}),
                         fmt::format("crowd.people.count={:.0f}", people)},
           .seeds = exam.full_or_quick(10, 2)}),
      steady_flow_at("opening"));
}

void opening_widths(Examination& exam) {
  std::vector<Series> totals{{"Simulated", Mark::kJoinedDots}};
  Values slopes;
  for (const double width : exam.full_or_quick<Values>(
           {0.6, 0.8, 1, 1.2, 1.6, 2, 2.4, 3, 3.6, 4.4, 5}, {0.6, 1, 1.6, 3, 5})) {
    std::vector<Point>& points = totals[0].points;
    const double flow = opening_flow(exam, width);
    if (!points.empty()) slopes.push_back((flow - points.back().y) / (width - points.back().x));
    points.push_back({width, flow});
    exam.require({fmt::format("flow-{}m", width),
                  fmt::format("Steady flow per metre at {} m", width), flow / width, "/(m s)"},
                 Origin::kOurs, {1.6, 2.9});
  }
  exam.require({"least-rise", "Least gain in flow per metre added", lowest(slopes), "/(m s)"},
               Origin::kOurs, at_least(0.8));
  exam.require(
      {"greatest-rise", "Greatest gain in flow per metre added", highest(slopes), "/(m s)"},
      Origin::kOurs, at_most(5.8));
  for (const auto& [name, points] : measured_opening_flows()) {
    totals.push_back({std::string(name), Mark::kRings, points});
  }
  exam.plot({"Flow against width", "Width, m", "People a second", totals});
  for (Series& series : totals) {
    for (Point& point : series.points) point.y /= point.x;
  }
  exam.plot({"Flow per metre against width", "Width, m", "People per m and s", totals});
}

void exit_in_doorway(Examination& exam) {
  std::vector<Series> curves;
  for (const double width : exam.full_or_quick<Values>({0.6, 0.8, 1, 1.2, 2, 3}, {0.6, 1, 2})) {
    Setup setup = door_setup(width, exam.full_or_quick(10, 2));
    const std::string label = setup.label;
    const Records behind = exam.run(setup);
    setup.label += "-in-doorway";
    setup.overrides = {"floor.ground.walkable=" + rectangles({{{-10, -5}, {0, 5}}, doorway(width)}),
                       "exit.outside.area=" + rectangles({doorway(width)})};
    const Records within = exam.run(setup);
    exam.require(
        {"flow-" + label, fmt::format("Steady flow into an exit in a doorway of {} m", width),
         mean(within, steady_exit_flow), "/s"},
        Origin::kOurs, near_share(mean(behind, steady_flow_at("door")), 0.1));
    if (width != 1) continue;
    curves = {count_curve("Exit in the doorway", exit_times(within[0])),
              count_curve("Floor behind the door", crossing_times(behind[0], "door"))};
  }
  exam.plot(count_chart("Through a door of 1 m in the first run", curves));
}

void halved_step(Examination& exam) {
  std::vector<Series> curves;
  for (const double width : exam.full_or_quick<Values>({0.8, 1, 2}, {1})) {
    Setup setup = door_setup(width, exam.full_or_quick(20, 4));
    const std::string label = setup.label;
    const Records whole = exam.run(setup);
    const double dt = whole[0].scene->settings.dt;
    setup.label += "-half-step";
    setup.overrides.push_back(fmt::format("simulation.dt={}", dt / 2));
    const Records half = exam.run(setup);
    exam.require({"flow-" + label, fmt::format("Steady flow at {} m with half the step", width),
                  mean(half, steady_flow_at("door")), "/s"},
                 Origin::kOurs, near_share(mean(whole, steady_flow_at("door")), 0.05));
    if (width != 1) continue;
    curves = {count_curve(fmt::format("Step of {} s", dt), crossing_times(whole[0], "door")),
              count_curve(fmt::format("{} s", dt / 2), crossing_times(half[0], "door"))};
  }
  exam.plot(count_chart("Through a door of 1 m in the first run", curves));
}

}  // namespace

std::vector<Case> door_cases() {
  const std::string peak =
      " The peak is the highest mean over 10 s in any square of 2 m, tried every 0.5 m, in any "
      "run.";
  std::vector<Case> cases{
      {"queue-door", Group::kOurs, "Density of a queue at a door",
       "300 people leave a room of 10 m by 10 m by one door." + peak, door_queues, kInQuick},
      {"queue-stair", Group::kOurs, "Density on a jammed stair",
       "200 people back up a stair 2 m wide, as the door at its foot stays shut for 90 s." + peak,
       stair_queue, kInQuick},
      {"openings", Group::kOurs, "Flow against the width of an opening",
       "70 people for each metre of width, and at least 100, wait at 3 per m² before an opening in "
       "a wall 0.5 m thick. We call the rise smooth if each added width gains from half the lowest "
       "allowed flow per metre to twice the highest.",
       opening_widths, kInQuick, Profile::kMeasured,
       "Kretz et al. 2006; Seyfried et al. 2009; Forschungszentrum Jülich, Hermes 2009, "
       "doi:10.34735/ped.2009.6, and Liao et al. 2014"},
  };
  add_in_both_profiles(
      {"doorway-exit", Group::kOurs, "An exit drawn in a doorway",
       "150 people leave a room by one door. An exit drawn in the doorway must pass within 10 % of "
       "the reference, which is that door with 4 m of floor behind it.",
       exit_in_doorway, kInQuick},
      cases);
  add_in_both_profiles({"time-step", Group::kOurs, "Halving the time step",
                        "150 people leave a room by one door. With half the step the flow must be "
                        "within 5 % of the reference, which is that with the whole step.",
                        halved_step, kInQuick},
                       cases);
  return cases;
}

}  // namespace footfall::engine::verification
