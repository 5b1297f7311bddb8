// Speed and flow against density.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/studies/verify/cases/lists.hpp"

namespace footfall::engine::verification {
namespace {

// Round the peak of Weidmann's curve (1/(m s)).
constexpr Limit kPeakFlow{1.05, kMostSpecificFlow, 1.22};

Series weidmann_curve(bool is_flow) {
  Series curve{"Weidmann", Mark::kDashes};
  for (int tenths = 2; tenths <= 54; ++tenths) {
    const double density = tenths / 10.0;
    curve.points.push_back({density, weidmann_speed(density) * (is_flow ? density : 1)});
  }
  return curve;
}

void plot_beside_weidmann(Examination& exam, std::vector<Series> speeds) {
  std::vector<Series> flows = speeds;
  for (Series& series : flows) {
    for (Point& point : series.points) point.y *= point.x;
  }
  speeds.push_back(weidmann_curve(false));
  flows.push_back(weidmann_curve(true));
  exam.plot(speed_chart(speeds));
  exam.plot({"Flow against density", "People per m²", "People per m and s", flows});
}

// The mean density, and the mean speed along x.
Point mean_traffic(const Records& runs, const MeasuringZone& zone, Period period) {
  Values densities;
  Values speeds;
  for (const Record& run : runs) {
    const Traffic traffic = traffic_during(tally(run.film, zone, 1), period);
    densities.push_back(traffic.density);
    speeds.push_back(traffic.advance);
  }
  return {mean(densities), mean(speeds)};
}

Point corridor_traffic(Examination& exam, double width, double density,
                       std::vector<std::string> overrides = {}) {
  const Box stretch{{0, 0}, {20, width}};
  // The crowd reaches back further than its quicker members walk in the run.
  const double back = std::round(12 + 44 * weidmann_speed(density));
  overrides.insert(overrides.end(),
                   {"floor.ground.walkable=" + rectangles({{{-70, 0}, {45, width}}}),
                    "exit.end.area=" + rectangles({{{44.5, 0}, {45, width}}}),
                    "crowd.people.area=" + rectangles({{{-back, 0}, {40, width}}}),
                    fmt::format("crowd.people.density={}", density)});
  // The fewer the people, the more their draws matter, and the less a run costs.
  const double seeds = std::ceil(exam.full_or_quick(20, 4) / (density * width));
  const Records runs =
      exam.run({.scene = "corridor",
                .label = fmt::format("{}-per-m2", density),
                .overrides = overrides,
                .seeds = std::max(static_cast<int>(seeds), exam.full_or_quick(2, 1)),
                .fps = 2,
                .view = stretch.grown(2),
                .is_meant_to_end = false});
  return mean_traffic(runs, {stretch}, {10, 30});
}

void follow_weidmann(Examination& exam, double width, double tolerance) {
  Series speeds{"Simulated", Mark::kJoinedDots};
  Values flows;
  for (const double density :
       exam.full_or_quick<Values>({0.5, 1, 1.5, 2, 2.5, 3, 4, 5}, {0.5, 1, 1.5, 2, 3, 4, 5})) {
    const Point traffic = speeds.points.emplace_back(corridor_traffic(exam, width, density));
    const double target = weidmann_speed(density);
    exam.require({fmt::format("speed-{}", density), fmt::format("Speed at {} per m²", density),
                  traffic.y, "m/s"},
                 Origin::kOurs,
                 {std::max(target - tolerance, target / 2), target + tolerance, target});
    flows.push_back(traffic.x * traffic.y);
  }
  exam.require({"peak-flow", "Highest flow", highest(flows), "/(m s)"}, Origin::kOurs, kPeakFlow);
  plot_beside_weidmann(exam, {speeds});
}

Case corridor_case(int width, double tolerance) {
  return {fmt::format("corridor-{}m", width),
          Group::kOurs,
          fmt::format("Weidmann's curve in a corridor {} m wide", width),
          fmt::format("The corridor is filled evenly. Speed along it is averaged over 20 m of its "
                      "whole width, from the 10th to the 30th second. It must be within {} m/s of "
                      "Weidmann's, and at least half of it.",
                      tolerance),
          [=](Examination& exam) { follow_weidmann(exam, width, tolerance); },
          kInQuick};
}

void rimea_diagram(Examination& exam) {
  constexpr Period kMinute{10, 70};
  Series main{"Main box", Mark::kJoinedDots};
  Series controls{"Control boxes", Mark::kRings};
  for (const double density : {0.5, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0}) {
    const Records runs = exam.run({.scene = "long-corridor",
                                   .label = fmt::format("{}-per-m2", density),
                                   .overrides = {fmt::format("crowd.people.density={}", density)},
                                   .fps = 2,
                                   .view = Box{{447, 0}, {503, 10}},
                                   .is_meant_to_end = false});
    main.points.push_back(mean_traffic(runs, {{{499, 4}, {501, 6}}}, kMinute));
    controls.points.push_back(mean_traffic(runs, {{{499, 2}, {501, 4}}}, kMinute));
    controls.points.push_back(mean_traffic(runs, {{{449, 4}, {451, 6}}}, kMinute));
    // A crowd at a standstill still shifts by millimetres a second, either way.
    const double speed = static_cast<double>(std::lround(100 * main.points.back().y)) / 100;
    exam.require({fmt::format("speed-{}", density),
                  fmt::format("Speed in the main box at {} per m², to the centimetre", density),
                  speed, "m/s"},
                 Origin::kOurs,
                 {std::max(weidmann_speed(density) - 0.1, 0.0), weidmann_speed(density) + 0.1,
                  weidmann_speed(density)});
  }
  plot_beside_weidmann(exam, {main, controls});
}

void imo_diagram(Examination& exam) {
  Series speeds{"Simulated", Mark::kJoinedDots};
  const auto flow_at = [&](double density) {
    const Point traffic = speeds.points.emplace_back(corridor_traffic(exam, 2, density, {kImoMen}));
    exam.observe({fmt::format("flow-{}", density), fmt::format("Flow at {} per m²", density),
                  traffic.x * traffic.y, "/(m s)"});
    return traffic.x * traffic.y;
  };
  const Values flows{flow_at(0.5), flow_at(1), flow_at(2), flow_at(3), flow_at(4), flow_at(5)};
  exam.require({"flow-ratio", "Flow at 5 per m² over that at 2", flows[5] / flows[2]},
               Origin::kStandardWithOurLimit, below(1));
  exam.require({"peak-flow", "Highest flow", highest(flows), "/(m s)"}, Origin::kOurs, kPeakFlow);
  plot_beside_weidmann(exam, {speeds});
}

void single_file(Examination& exam) {
  const MeasuringZone stretch{.box = {{0, -1}, {40, 1}}, .is_lane = true};
  const Band band = single_file_band();
  Series speeds{"Simulated", Mark::kJoinedDots};
  for (const auto& [density, median] : single_file_median()) {
    const Records runs =
        exam.run({.scene = "single-file",
                  .label = fmt::format("{}-per-m", density),
                  .overrides = {fmt::format("crowd.people.count={:.0f}", 200 * density)},
                  .seeds = exam.full_or_quick(10, density < 1 ? 3 : 1),
                  .fps = 2,
                  .view = stretch.box.grown(2),
                  .is_meant_to_end = false});
    speeds.points.push_back(mean_traffic(runs, stretch, {20, 60}));
    exam.require({fmt::format("speed-{}", density), fmt::format("Speed at {} per m", density),
                  speeds.points.back().y, "m/s"},
                 Origin::kStandard,
                 {interpolate(band.low, density), interpolate(band.high, density), median});
  }
  exam.plot(speed_chart({speeds,
                         {"10 and 90 %", Mark::kDashes, band.low},
                         {"", Mark::kDashes, band.high},
                         {"Measured median", Mark::kRings, single_file_median()}},
                        true));
}

}  // namespace

std::vector<Case> corridor_cases() {
  return {
      {"rimea-04", Group::kRimea, "Speed against density",
       "A corridor of 1000 m by 10 m holds 5,000 to 60,000 people with free speeds of 1.2 to 1.4 "
       "m/s. Speed is averaged from the 10th to the 70th second in a box of 2 m by 2 m at its "
       "middle, with control boxes beside that and at 450 m. RiMEA asks only for the plots, so the "
       "comparison with Weidmann's curve is ours. For single file, see rimea-16.",
       rimea_diagram},
      {"rimea-16", Group::kRimea, "Single file (edition 4.1.1)",
       "Adults walk in a lane 0.5 m wide, which keeps them in line. Their speed is averaged over "
       "40 m, from the 20th to the 60th second, and must lie between the measured 10 % and 90 % "
       "curves. The sweep ends at 2.3 per m, as bodies of 0.4 m fill the lane at 2.5.",
       single_file, kInQuick, Profile::kDesign, "RiMEA e.V., the band of test 16"},
      {"imo-12", Group::kImo, "Flow against density",
       "In a corridor 2 m wide, the flow at a very high density must be lower than at a moderate "
       "one. It is speed times density over 20 m, from the 10th to the 30th second.",
       imo_diagram},
      corridor_case(2, 0.15),
      corridor_case(4, 0.1),
      corridor_case(10, 0.1),
  };
}

}  // namespace footfall::engine::verification
