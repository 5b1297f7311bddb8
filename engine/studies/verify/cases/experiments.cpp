// Laboratory experiments, beside their summary figures.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "engine/studies/verify/cases/lists.hpp"

namespace footfall::engine::verification {
namespace {

struct MeasuredLine {
  std::string name;
  double flow = 0;  // steady
  int people = 0;
  std::optional<Period> crossings;  // the first and the last
};

struct Experiment {
  std::string id;  // also its scene's name
  std::string title;
  std::string method;
  std::string credit;
  std::vector<MeasuredLine> lines;
  MeasuringZone zone;
  double density = 0;
  double density_deviation = 0;  // zero where it is not known
  double speed = 0;
  std::optional<Period> period{};  // by default, the steady one of the first line
};

constexpr const char* kHermes = "Forschungszentrum Jülich, Hermes 2009";

// bench/calibrate.py fits the profile to all but these, so their errors say how well it predicts.
constexpr std::array kHeldOut{"experiment-corridor-180-180-120", "experiment-corridor-300-300-300",
                              "experiment-corner"};

bool is_held_out(const Experiment& experiment) {
  return std::ranges::count(kHeldOut, experiment.id) > 0;
}

Experiment corridor_experiment(const std::string& run, double entrance, double exit,
                               std::vector<MeasuredLine> lines, Point density, double speed,
                               Period period) {
  return {"experiment-corridor-" + run,
          fmt::format("Corridor with an entrance of {} m and an exit of {} m", entrance, exit),
          exit < 1.8 ? "People are fed into a corridor 1.8 m wide at the recorded rate, and queue "
                       "at its exit. The wall there is assumed to be 0.2 m thick."
                     : "People are fed into a corridor 1.8 m wide at the recorded rate, so the "
                       "flow shows only that it carries them, and speed is the test.",
          "Forschungszentrum Jülich, Hermes 2009, run uo-" + run + "; Zhang et al. 2011",
          std::move(lines),
          {{{0, -2}, {1.8, 0}}},
          density.x,
          density.y,
          speed,
          period};
}

std::vector<Experiment> experiments() {
  return {
      {"experiment-entrance",
       "A gate of 0.5 m",
       "75 people with little motivation pass a gate 0.5 m wide. The tracks are of heads, which "
       "lean closer to walls and to each other than discs can, and whose sway adds to the speed.",
       "Forschungszentrum Jülich and University of Wuppertal, 2018, doi:10.34735/ped.2018.1",
       {{"gate", 1.161, 75, Period{1.29, 65.61}}},
       {{{-0.4, 0.5}, {0.4, 1.3}}},
       7.374,
       2.045,
       0.126},
      {"experiment-bottleneck",
       "An opening of 3 m",
       "348 people wait at 3 per m² in a half circle, and pass an opening 3 m wide and 1 m long. "
       "The recording begins with the crowd already at the opening.",
       "Forschungszentrum Jülich, Hermes 2009, doi:10.34735/ped.2009.6; Liao et al. 2014",
       {{"gap", 7.162, 348, Period{0.87, 52.7}}},
       {{{-0.5, -2.6}, {2.3, -0.6}}},
       5.073,
       0.776,
       0.375},
      corridor_experiment("050-180-180", 0.5, 1.8, {{"mid", 1.278, 61, Period{4.23, 56.24}}},
                          {0.496, 0.324}, 1.342, {10.5, 47.31}),
      corridor_experiment("070-180-180", 0.7, 1.8, {{"mid", 1.598, 111, Period{6.2, 75.47}}},
                          {0.673, 0.323}, 1.345, {7.88, 64.75}),
      corridor_experiment("145-180-180", 1.45, 1.8, {{"mid", 2.785, 175, Period{5.1, 68.32}}},
                          {1.558, 0.363}, 0.997, {13.31, 63.12}),
      corridor_experiment(
          "180-180-070", 1.8, 0.7,
          {{"mid", 1.875, 148, Period{3.72, 82.67}}, {"exit", 1.621, 148, Period{5.67, 97.86}}},
          {3.057, 0.363}, 0.347, {17.62, 73.81}),
      corridor_experiment(
          "180-180-120", 1.8, 1.2,
          {{"mid", 2.488, 170, Period{3.89, 73.5}}, {"exit", 2.341, 170, Period{5.99, 79.91}}},
          {2.056, 0.292}, 0.661, {15, 64.94}),
      {"experiment-counterflow",
       "Counterflow in a corridor of 4 m",
       "480 people are fed into the two ends of a corridor at the recorded rates. The flow counts "
       "both directions.",
       "Forschungszentrum Jülich, BaSiGo 2013, run bi_corr_400_b_03",
       {{"mid", 4.08, 480, Period{3.87, 125.57}}},
       {{{-1.5, 0}, {1.5, 4}}},
       0.999,
       0.212,
       1.03},
      {"experiment-corner",
       "A corner in a corridor of 3 m",
       "137 people are fed into a right-angled bend at the recorded rate. The box is just after "
       "it.",
       "Forschungszentrum Jülich, corner experiments",
       {{"after", 3.06, 137, Period{4.2, 50.18}}, {"before", 3.262, 137, Period{1.03, 44.72}}},
       {{{-3, 0}, {0, 2}}},
       0.952,
       0.301,
       1.124},
      {"experiment-corridor-240-240-130",
       "Corridor of 2.4 m with an exit of 1.3 m",
       "247 people are fed into a corridor at the recorded rate, and queue at its exit.",
       kHermes,
       {{"exit", 2.72, 247, {}}},
       {{{0, -2}, {2.4, 0}}},
       2.38,
       0,
       0.53},
      {"experiment-corridor-300-300-300",
       "Corridor of 3 m at its capacity",
       "349 people are fed into an open corridor at the recorded rate.",
       kHermes,
       {{"mid", 5.16, 349, {}}},
       {{{0, -2}, {3, 0}}},
       1.81,
       0,
       0.95},
      {"experiment-counterflow-360",
       "Dense counterflow in a corridor of 3.6 m",
       "309 people are fed into the two ends of a corridor at the recorded rates. The flow counts "
       "both directions.",
       kHermes,
       {{"mid", 4.53, 309, {}}},
       {{{0, -1}, {3.6, 1}}},
       1.88,
       0,
       0.69},
      {"experiment-junction",
       "A T-junction of corridors of 2.4 m",
       "151 people come along each arm, and merge into the stem, where the box is.",
       kHermes,
       {{"stem", 3.87, 302, {}}},
       {{{-2.4, 1}, {0, 3}}},
       2.33,
       0,
       0.70},
      {"experiment-corner-240",
       "A corner in a full corridor of 2.4 m",
       "240 people leave a waiting room round a right-angled bend. The box is just before it.",
       kHermes,
       {{"after", 3.50, 240, {}}},
       {{{1, -2.4}, {3, 0}}},
       2.02,
       0,
       0.75},
      {"experiment-single-file",
       "Single file",
       "A closed ring is unrolled into a long lane at the measured density, and watched for 120 s. "
       "The lane is taken to be 0.8 m wide. Density "
       "is per metre, and speed is along the lane, over 0.8 s.",
       "Forschungszentrum Jülich, single-file experiments, run n34",
       {{"mid", 0.565, 67, Period{1.65, 117.56}}},
       {.box = {{-1.5, -0.4}, {0.5, 0.4}}, .is_lane = true},
       1.207,
       0.296,
       0.469},
  };
}

void compare_flows(Examination& exam, const Experiment& experiment, const Records& runs) {
  std::vector<Series> curves;
  for (const MeasuredLine& line : experiment.lines) {
    exam.require({"flow-" + line.name, fmt::format("Steady flow at the line \"{}\"", line.name),
                  mean(runs, steady_flow_at(line.name)), "/s"},
                 Origin::kOurs, near_share(line.flow, 0.2));
    curves.push_back(count_curve("Simulated, " + line.name, crossing_times(runs[0], line.name)));
    if (!line.crossings) continue;
    curves.push_back({"Measured, " + line.name,
                      Mark::kDashes,
                      {{line.crossings->from, 1}, {line.crossings->to, 1.0 * line.people}}});
  }
  exam.plot(count_chart("Crossings in the first run; measured, first to last", curves));
}

void compare_speeds(Examination& exam, const Experiment& experiment, const Records& runs) {
  const MeasuringZone& zone = experiment.zone;
  std::vector<Tally> all;
  Values densities;
  Values speeds;
  Series simulated{"Simulated, means over 2 s", Mark::kDots};
  for (const Record& run : runs) {
    const std::vector<Tally> tallies = tally(run.film, zone, zone.is_lane ? 0.8 : 0.4);
    all.insert(all.end(), tallies.begin(), tallies.end());
    const Period period =
        experiment.period.value_or(steady_period(crossing_times(run, experiment.lines[0].name)));
    const Traffic traffic = traffic_during(tallies, period);
    densities.push_back(traffic.density);
    speeds.push_back(traffic.speed);
    for (int second = 2; &run == &runs[0] && period.from + second <= period.to; second += 2) {
      const Traffic part =
          traffic_during(tallies, {period.from + second - 2, period.from + second});
      simulated.points.push_back({part.density, part.speed});
    }
  }
  const Point least{experiment.density - experiment.density_deviation, experiment.speed};
  const Point most{experiment.density + experiment.density_deviation, experiment.speed};
  const Limit limit = near(experiment.speed, 0.15);
  exam.require({"speed", "Speed in the box over the steady period", mean(speeds), "m/s"},
               Origin::kOurs, limit);
  if (experiment.density_deviation > 0) {
    exam.require({"speed-at-density", "Speed in the box at the measured density",
                  traffic_at_densities(all, least.x, most.x).speed, "m/s"},
                 Origin::kOurs, limit);
  }
  exam.require({"density", "Density in the box over the steady period", mean(densities),
                zone.is_lane ? "/m" : "/m²"},
               Origin::kOurs, near_share(experiment.density, 0.4));
  Chart chart = speed_chart({simulated,
                             {"Measured mean and deviation", Mark::kRings, {(least + most) * 0.5}},
                             {"", Mark::kLine, {least, most}}},
                            zone.is_lane);
  if (zone.is_lane) {
    chart.series.push_back({"Measured series", Mark::kDashes, measured_single_file_speeds()});
  }
  exam.plot(chart);
}

void repeat_experiment(Examination& exam, const Experiment& experiment) {
  // Two runs of so few people vary too much to judge, and ten take no time.
  constexpr int kFewPeople = 150;
  const bool is_small = experiment.lines.front().people <= kFewPeople;
  const Records runs = exam.run({.scene = experiment.id,
                                 .seeds = exam.full_or_quick(10, is_small ? 10 : 2),
                                 .fps = 5,
                                 .view = experiment.zone.box.grown(2),
                                 .is_meant_to_end = !experiment.zone.is_lane});
  compare_flows(exam, experiment, runs);
  compare_speeds(exam, experiment, runs);
}

// The sizes of the errors, in per cent.
struct Errors {
  Values flows;
  Values densities;
};

void judge_errors(Examination& exam, const std::string& id, const std::string& runs,
                  const Errors& errors) {
  exam.require({"flow-error-" + id, "Mean size of the error of the flows, in " + runs,
                mean(errors.flows), "%"},
               Origin::kOurs, at_most(10));
  exam.require({"density-error-" + id, "Mean size of the error of the densities, in " + runs,
                mean(errors.densities), "%"},
               Origin::kOurs, at_most(20));
}

void sum_up_experiments(Examination& exam) {
  Errors fitted;
  Errors held_out;
  Series flows{"Each line", Mark::kDots};
  std::vector<Series> speeds{{"Simulated", Mark::kDots}, {"Measured", Mark::kRings}};
  for (const Experiment& experiment : experiments()) {
    Errors& errors = is_held_out(experiment) ? held_out : fitted;
    for (const MeasuredLine& line : experiment.lines) {
      flows.points.push_back({line.flow, exam.value_from(experiment.id, "flow-" + line.name)});
      errors.flows.push_back(100 * std::abs(flows.points.back().y / line.flow - 1));
    }
    const double density = exam.value_from(experiment.id, "density");
    errors.densities.push_back(100 * std::abs(density / experiment.density - 1));
    if (experiment.zone.is_lane) continue;
    speeds[0].points.push_back({density, exam.value_from(experiment.id, "speed")});
    speeds[1].points.push_back({experiment.density, experiment.speed});
  }
  judge_errors(exam, "calibration", "the runs that the profile is fitted to", fitted);
  judge_errors(exam, "validation", "the runs that are held out", held_out);
  exam.plot({"Steady flows",
             "Measured, people a second",
             "Simulated, people a second",
             {flows, {"Equal", Mark::kDashes, {{0, 0}, {8, 8}}}}});
  for (const auto& [name, points] : measured_speeds()) {
    speeds.push_back({std::string(name), Mark::kDashes, points});
  }
  exam.plot(speed_chart(speeds));
}

}  // namespace

std::vector<Case> experiment_cases() {
  Case summary{
      "experiment-summary",
      Group::kExperiments,
      "All experiments together",
      "The profile is fitted to twelve of the runs, and three are held out to validate it. The two "
      "further series of speeds show how far measurements differ among themselves.",
      sum_up_experiments,
      kInQuick,
      Profile::kMeasured,
      "Forschungszentrum Jülich, Pedestrian Dynamics Data Archive"};
  std::vector<Case> cases;
  for (const Experiment& experiment : experiments()) {
    cases.push_back(
        {experiment.id, Group::kExperiments, experiment.title,
         experiment.method +
             (is_held_out(experiment) ? " This run is held out of the calibration." : ""),
         [experiment](Examination& exam) { repeat_experiment(exam, experiment); }, kInQuick,
         Profile::kMeasured, experiment.credit});
    summary.draws_on.push_back(experiment.id);
  }
  cases.push_back(summary);
  return cases;
}

}  // namespace footfall::engine::verification
