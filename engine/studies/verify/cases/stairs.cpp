// People on stairs, alone and in crowds.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "engine/studies/verify/cases/lists.hpp"

namespace footfall::engine::verification {
namespace {

double time_on_stair(Examination& exam, bool is_up, double speed) {
  Setup setup{.scene = "lone-climber", .fps = kEveryStep};
  setup.overrides = {fmt::format("crowd.people.speed_{}={}", is_up ? "up" : "down", speed)};
  if (!is_up) {
    setup.overrides.insert(setup.overrides.end(),
                           {"crowd.people.floor=upper", "crowd.people.exits=[bottom]",
                            "crowd.people.area=" + rectangles({{{10, 0.9}, {10.2, 1.1}}})});
  }
  const Record run = exam.run(setup)[0];
  const int stair = floor_named(run, "stair");
  return run.film.time_of(std::ranges::count_if(run.film.frames, [&](const auto& frame) {
    return !frame.empty() && frame[0].floor == stair;
  }));
}

void rimea_climb(Examination& exam, bool is_up, double speed) {
  exam.require({"time", "Time on the stair", time_on_stair(exam, is_up, speed), "s"},
               Origin::kStandardWithOurLimit,
               {9.6 / (1.05 * speed) - 1, 10.4 / (0.95 * speed) + 1, 10 / speed});
}

void imo_climb(Examination& exam, bool is_up) {
  exam.require({"time", "Time on the stair", time_on_stair(exam, is_up, 1), "s"},
               Origin::kStandardWithOurLimit, near_share(10, 0.03));
}

// The flow of the later half of the steady period over that of the earlier.
double change_of_corridor_flow(const Record& run) {
  const Values times = crossing_times(run, "corridor");
  const auto tenth = std::ssize(times) / 10;
  const auto middle = times.begin() + std::ssize(times) / 2;
  return whole_flow({middle, times.end() - tenth}) / whole_flow({times.begin() + tenth, middle});
}

Records stair_foot(Examination& exam, const std::vector<std::string>& overrides) {
  constexpr Origin kOrigin = Origin::kStandardWithOurLimit;
  const MeasuringZone door{{{-2, 0}, {0, 2}}};
  const MeasuringZone foot{{{10, 0}, {12, 2}}};
  Records runs = exam.run(
      {.scene = "stair-foot", .overrides = overrides, .seeds = exam.full_or_quick(5, 2), .fps = 2});
  const auto peak = [&](const MeasuringZone& zone) {
    return mean(runs, [&](const Record& run) { return peak_density(run.film, zone); });
  };
  exam.require({"queue-at-door", "Peak density at the room's exit", peak(door), "/m²"}, kOrigin,
               above(kQueueDensity));
  exam.require({"queue-at-stair", "Peak density at the foot of the stair", peak(foot), "/m²"},
               kOrigin, above(kQueueDensity));
  exam.require({"steady-flow", "Flow in the corridor, later half over earlier",
                mean(runs, change_of_corridor_flow)},
               kOrigin, near(1, 0.25));
  exam.require(
      {"stair-flow", "Steady flow out of the building", mean(runs, steady_exit_flow), "/s"},
      Origin::kOurs, near_capacity(design_stair_flow(2, 1.12)));
  exam.plot(density_chart("Queues in the first run",
                          {density_curve("Room's exit", tally(runs[0].film, door, 1)),
                           density_curve("Foot of the stair", tally(runs[0].film, foot, 1))}));
  return runs;
}

void rimea_stair_foot(Examination& exam) {
  const double growth = mean(stair_foot(exam, {}), [](const Record& run) {
    const MeasuringZone before_stair{{{6, 0}, {12, 2}}};
    const std::vector<Tally> tallies = tally(run.film, before_stair, 1);
    const auto [from, to] = steady_period(crossing_times(run, "corridor"));
    const double third = (to - from) / 3;
    return before_stair.size() * (traffic_during(tallies, {to - third, to}).density -
                                  traffic_during(tallies, {from, from + third}).density);
  });
  exam.require(
      {"queue-growth", "People in the 6 m before the stair, last third less first", growth},
      Origin::kStandardWithOurLimit, above(0));
}

// Adds the frames in which people are both entering and leaving. While the stair fills or drains,
// its mean density is far below what those on it feel.
void tally_stair(Examination& exam, bool is_up, int spread, std::vector<Tally>& tallies) {
  Setup setup{.scene = "stair-crowd",
              .label = fmt::format("{}-within-{}s", is_up ? "up" : "down", spread),
              .seeds = exam.full_or_quick(5, 1),
              .fps = 2};
  if (!is_up) {
    setup.overrides = {"floor.room.elevation=2.9", "floor.beyond.elevation=0",
                       R"-(stair.stair.lower={floor="beyond", edge="LINESTRING (8 0, 8 2)"})-",
                       R"-(stair.stair.upper={floor="room", edge="LINESTRING (3 0, 3 2)"})-"};
  }
  if (spread > 0) {
    setup.overrides.push_back(fmt::format("crowd.people.premovement.uniform=[0, {}]", spread));
  }
  const Records runs = exam.run(setup);
  if (spread == 0) {
    const char* way = is_up ? "up" : "down";
    exam.observe({fmt::format("flow-{}", way), fmt::format("Steady flow per metre going {}", way),
                  mean(runs, steady_flow_at("after")) / 2, "/(m s)"});
  }
  for (const Record& run : runs) {
    const double from = lowest(crossing_times(run, "after"));
    const double to = highest(crossing_times(run, "before"));
    for (const Tally& one : tally(run.film, {{{3, 0}, {8, 2}}, floor_named(run, "stair")}, 1)) {
      if (one.time >= from && one.time <= to) tallies.push_back(one);
    }
  }
}

// Returns the speeds in the classes of density that are judged.
Values stair_diagram(Examination& exam, bool is_up) {
  const char* way = is_up ? "up" : "down";
  std::vector<Tally> tallies;
  for (const int spread : {0, 80, 120}) tally_stair(exam, is_up, spread, tallies);
  const Band band = stair_band(is_up);
  Values judged;
  for (const auto& [least, most] : {std::array{0.6, 1.0}, {1.1, 1.5}}) {
    const Traffic traffic = traffic_at_densities(tallies, least, most);
    const double middle = (least + most) / 2;
    judged.push_back(traffic.advance);
    exam.require(
        {fmt::format("speed-{}-{:.1f}", way, middle),
         fmt::format("Speed {} at {} to {} per m²", way, least, most), traffic.advance, "m/s"},
        Origin::kStandard, {interpolate(band.low, middle), interpolate(band.high, middle)});
  }
  Series speeds{"Simulated", Mark::kDots};
  for (int fifths = 1; fifths < 35; ++fifths) {
    const Traffic traffic = traffic_at_densities(tallies, fifths * 0.2 - 0.15, fifths * 0.2 + 0.05);
    if (traffic.density > 0) speeds.points.push_back({traffic.density, traffic.advance});
  }
  Chart chart = speed_chart(
      {speeds, {"Measured band", Mark::kDashes, band.low}, {"", Mark::kDashes, band.high}});
  chart.title = fmt::format("Going {}", way);
  exam.plot(chart);
  return judged;
}

void stair_diagrams(Examination& exam) {
  const Values up = stair_diagram(exam, true);
  const Values down = stair_diagram(exam, false);
  exam.require({"down-is-quicker", "Speed down less speed up, in the closer class of density",
                lowest({down[0] - up[0], down[1] - up[1]}), "m/s"},
               Origin::kStandard, above(0));
}

}  // namespace

std::vector<Case> stair_cases() {
  const auto alone = [](std::string_view way, double speed) {
    return fmt::format("One person goes {} a stair 10 m long at {} m/s along the slope.", way,
                       speed);
  };
  const char* allowance =
      " The limits allow for 0.4 m of body, 1 s and 5 % of speed, as in test 1.";
  const char* queues =
      "150 people leave a room of 5 m by 8 m along a corridor of 2 m by 12 m, and climb a stair. "
      "Queues must form at the room's exit and at the stair, with a steady flow between. We call "
      "it a queue where a square of 2 m holds over 2.17 per m² for 10 s, which is Fruin's level F.";
  return {
      {"rimea-02", Group::kRimea, "Speed up a stair", alone("up", 0.6) + allowance,
       [](Examination& exam) { rimea_climb(exam, true, 0.6); }, kInQuick},
      {"rimea-03", Group::kRimea, "Speed down a stair", alone("down", 0.7) + allowance,
       [](Examination& exam) { rimea_climb(exam, false, 0.7); }, kInQuick},
      {"imo-02", Group::kImo, "Speed up a stair", alone("up", 1),
       [](Examination& exam) { imo_climb(exam, true); }, kInQuick},
      {"imo-03", Group::kImo, "Speed down a stair", alone("down", 1),
       [](Examination& exam) { imo_climb(exam, false); }, kInQuick},
      {"rimea-13-v3", Group::kRimea, "A queue at a stair (edition 3.0)", queues, rimea_stair_foot},
      {"imo-11", Group::kImo, "A queue at a stair", queues,
       [](Examination& exam) { stair_foot(exam, {kImoMen}); }, kInQuick},
      {"rimea-13-v4", Group::kRimea, "Speed against density on a stair (edition 4.1.1)",
       "100 adults leave a room by a stair 2 m wide and 5 m long on the plan, once up and once "
       "down. To sweep the density they set off at once, within 80 s and within 120 s. Frames from "
       "the first off the stair to the last onto it are classed by the density on the whole stair, "
       "and speeds are on the plan. The measured band covers 0.6 to 1.5 per m².",
       stair_diagrams, kInQuick, Profile::kDesign,
       "the band of Corbetta and others, as the JuPedSim community's test suite gives it"},
  };
}

}  // namespace footfall::engine::verification
