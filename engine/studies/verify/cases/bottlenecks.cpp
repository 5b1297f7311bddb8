// The standards' tests of doors and passages.

#include <fmt/core.h>

#include "engine/studies/verify/cases/lists.hpp"

namespace footfall::engine::verification {
namespace {

void imo_door(Examination& exam) {
  const Records runs = exam.run({.scene = "small-room", .seeds = exam.full_or_quick(10, 2)});
  const Values flows =
      each(runs, [](const Record& run) { return whole_flow(crossing_times(run, "door")); });
  exam.require(
      {"flow", "Flow from the first person to the last, in the quickest run", highest(flows), "/s"},
      Origin::kStandard, at_most(kMostSpecificFlow));
  exam.require({"steady-flow", "Steady flow, from 10 to 90 % of the people",
                mean(runs, steady_flow_at("door")), "/s"},
               Origin::kOurs, near_capacity(design_flow(1)));
  exam.plot(
      count_chart("People through the door in the first run",
                  {count_curve("Simulated", crossing_times(runs[0], "door")),
                   {"1.33 a second", Mark::kDashes, {{0, 0}, {100 / kMostSpecificFlow, 100}}}}));
}

// Of the 100, who are first in the scene.
double last_into_far_room(const Record& run) {
  Values times(100, kNoValue);
  for (const Crossing& crossing : run.outcome.crossings) {
    if (crossing.person < times.size()) times[crossing.person] = crossing.time;
  }
  return highest(times);
}

void imo_counterflow(Examination& exam) {
  Series times{"Simulated", Mark::kJoinedDots};
  const std::vector<Point> published{{0, 50}, {10, 75}, {50, 107}, {100, 136}};
  for (const auto& [oncoming, other_time] : published) {
    const double time =
        mean(exam.run({.scene = "two-rooms-counterflow",
                       .label = fmt::format("against-{}", oncoming),
                       .overrides = {fmt::format("crowd.oncoming.count={:.0f}", oncoming)},
                       .seeds = 10}),
             last_into_far_room);
    exam.observe(
        {fmt::format("time-{}", oncoming),
         fmt::format("Time against {} people, beside that of FDS+Evac", oncoming), time, "s"},
        other_time);
    // The last then walks 10 m of corridor, at 0.6 m/s or more.
    const double queueing = 100 / design_flow(2);
    if (oncoming == 0) {
      exam.require({"unopposed", "Time against nobody", time, "s"}, Origin::kOurs,
                   {queueing, queueing / 0.85 + 10 / 0.6});
    } else {
      const Point fewer = times.points.back();
      exam.require({fmt::format("delay-{}", oncoming),
                    fmt::format("Time against {} people less that against {}", oncoming, fewer.x),
                    time - fewer.y, "s"},
                   Origin::kStandard, above(0));
    }
    times.points.push_back({oncoming, time});
  }
  exam.plot({"Until the last of the 100 is in the far room",
             "Oncoming people",
             "Time, s",
             {times, {"FDS+Evac", Mark::kRings, published}}});
}

// Two rooms of 10 m, with the goal across the second, at a distance behind the opening.
Setup joined_rooms(std::string label, double width, double length, double goal) {
  const double end = 10 + length;
  return {
      .scene = "joined-rooms",
      .label = std::move(label),
      .overrides = {"floor.ground.walkable=" +
                        rectangles({{{0, 0}, {10, 10}},
                                    {{10, 5 - width / 2}, {end, 5 + width / 2}},
                                    {{end, 0}, {end + 10.5, 10}}}),
                    "exit.goal.area=" + rectangles({{{end + goal, 0}, {end + goal + 0.5, 10}}})},
      .seeds = 10};
}

double time_to_empty_room(const Record& run) {
  const Values times = crossing_times(run, "opening");
  return times.size() == run.people.size() ? times.back() : kNoValue;
}

void goal_distance(Examination& exam) {
  Series curve{"Simulated", Mark::kJoinedDots};
  Values times;
  for (const double goal : {0, 1, 2, 5, 10}) {
    const std::string label = fmt::format("{}m", goal);
    times.push_back(mean(exam.run(joined_rooms(label, 1, 0.2, goal)), time_to_empty_room));
    curve.points.push_back({goal, times.back()});
    exam.observe({"time-" + label, fmt::format("Time to empty the room, goal at {} m", goal),
                  times.back(), "s"});
  }
  exam.require(
      {"spread", "Shortest of those times over the longest", lowest(times) / highest(times)},
      Origin::kOurs, at_least(0.9));
  exam.plot({"Time to empty the first room", "Goal behind the opening, m", "Time, s", {curve}});
}

void opening_length(Examination& exam) {
  std::vector<Series> curves;
  const auto time_with = [&](double length) {
    const std::string label = fmt::format("{}m", length);
    const Records runs = exam.run(joined_rooms(label, 1, length, 10));
    exam.observe({"flow-" + label, fmt::format("Steady flow of the opening {} m long", length),
                  mean(runs, steady_flow_at("opening")), "/s"});
    curves.push_back(count_curve(fmt::format("{} m long", length), exit_times(runs[0])));
    return mean(runs, evacuation_time);
  };
  const double shorter = time_with(0.2);
  exam.require(
      {"time", "Time with the long opening; the limit is that with the short", time_with(5), "s"},
      Origin::kStandard, above(shorter));
  exam.plot(count_chart("People at the goal in the first run", curves));
}

void opening_width(Examination& exam) {
  Series flows{"Simulated", Mark::kJoinedDots};
  for (const double width : {0.8, 1.0, 1.2}) {
    const std::string label = fmt::format("{}m", width);
    const double flow =
        mean(exam.run(joined_rooms(label, width, 5, 10)), steady_flow_at("opening"));
    exam.require({"flow-" + label, fmt::format("Steady flow at {} m", width), flow, "/s"},
                 Origin::kOurs, near_capacity(design_flow(width)));
    flows.points.push_back({width, flow});
  }
  const std::vector<Point>& points = flows.points;
  exam.require({"rise", "Least rise in flow from one width to the next",
                lowest({points[1].y - points[0].y, points[2].y - points[1].y}), "/s"},
               Origin::kStandard, above(0));
  exam.plot(
      {"Flow against width",
       "Width, m",
       "People a second",
       {flows, {"1.9 per m, as in laboratories", Mark::kDashes, {{0.8, 1.52}, {1.2, 2.28}}}}});
}

// The first opening starts at x = 10, and the second at `second_x`.
void openings_in_series(Examination& exam, double second_x,
                        const std::vector<std::string>& overrides) {
  const Records runs =
      exam.run({.scene = "rooms-in-series", .overrides = overrides, .seeds = 5, .fps = 2});
  std::vector<Series> densities;
  std::vector<Series> counts;
  const auto judge = [&](const std::string& which, double x, const Limit& limit) {
    const MeasuringZone zone{{{x - 2, 4}, {x, 6}}};
    exam.require(
        {"queue-at-" + which, fmt::format("Peak density before the {} opening", which),
         mean(runs, [&](const Record& run) { return peak_density(run.film, zone); }), "/m²"},
        Origin::kStandardWithOurLimit, limit);
    exam.observe({"flow-at-" + which, fmt::format("Steady flow at the {} opening", which),
                  mean(runs, steady_flow_at(which)), "/s"});
    densities.push_back(density_curve("At the " + which, tally(runs[0].film, zone, 1)));
    counts.push_back(count_curve("Through the " + which, crossing_times(runs[0], which)));
  };
  judge("first", 10, above(kQueueDensity));
  judge("second", second_x, at_most(kQueueDensity));
  exam.plot(density_chart("Queues in the first run", densities));
  exam.plot(count_chart("Counts in the first run", counts));
}

void equal_openings(Examination& exam) {
  openings_in_series(exam, 20.2,
                     {"floor.ground.walkable=" + rectangles({{{0, 0}, {10, 10}},
                                                             {{10, 4.5}, {20.4, 5.5}},
                                                             {{10.2, 0}, {20.2, 10}},
                                                             {{20.4, 0}, {29, 10}}}),
                      "measure.second.line=LINESTRING (20.3 4, 20.3 6)"});
}

}  // namespace

std::vector<Case> bottleneck_cases() {
  const std::string rooms = "150 adults cross from one room of 10 m by 10 m to another. ";
  const std::string queue =
      " A queue must form at the first opening only. We call it one where the square of 2 m before "
      "the opening holds over 2.17 per m² for 10 s, which is Fruin's level F.";
  return {
      {"imo-04", Group::kImo, "Flow through a door",
       "100 people leave a room of 8 m by 5 m by a door 1 m wide, which has no cap on its flow.",
       imo_door, kInQuick},
      {"imo-08", Group::kImo, "Counterflow",
       "100 people cross to another room by a corridor of 2 m by 10 m, against 0, 10, 50 and 100. "
       "The last of them must arrive later with each rise.",
       imo_counterflow},
      {"rimea-12-v3", Group::kRimea, "Bottlenecks in series (edition 3.0)",
       rooms + "The passage is 1 m wide and 5 m long, and a door 1 m wide leads out." + queue,
       [](Examination& exam) { openings_in_series(exam, 25, {}); }},
      {"rimea-12a", Group::kRimea, "Place of the goal (edition 4.1.1)",
       rooms + "The goal lies 0 to 10 m behind an opening 1 m wide. RiMEA asks how the time "
               "depends on that; we ask that it hardly does.",
       goal_distance},
      {"rimea-12b", Group::kRimea, "Length of a bottleneck (edition 4.1.1)",
       rooms + "The opening is 1 m wide, and 0.2 or 5 m long. The goal is 10 m behind it.",
       opening_length},
      {"rimea-12c", Group::kRimea, "Equal bottlenecks in series (edition 4.1.1)",
       "150 adults pass through three rooms, joined by two equal openings 1 m wide." + queue,
       equal_openings},
      {"rimea-12d", Group::kRimea, "Width of a bottleneck (edition 4.1.1)",
       rooms + "The opening is 5 m long, and 0.8, 1 or 1.2 m wide.", opening_width},
  };
}

}  // namespace footfall::engine::verification
