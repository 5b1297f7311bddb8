// Our own cases in which people meet.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/studies/verify/cases/lists.hpp"

namespace footfall::engine::verification {
namespace {

constexpr Box kMiddleOfCorridor{{-5, 0}, {5, 4}};

Setup counterflow_setup(double density) {
  return {.scene = "counterflow",
          .label = fmt::format("{}-per-m2", density),
          .overrides = {fmt::format("crowd.eastbound.density={}", density / 2),
                        fmt::format("crowd.westbound.density={}", density / 2)}};
}

// Each crowd fills the corridor from wall to wall, so that lanes must first be opened.
Setup head_on_setup(double density) {
  return {.scene = "counterflow",
          .label = fmt::format("head-on-{}-per-m2", density),
          .overrides = {"crowd.eastbound.area=" + rectangles({{{-16, 0}, {-1, 4}}}),
                        "crowd.westbound.area=" + rectangles({{{1, 0}, {16, 4}}}),
                        fmt::format("crowd.eastbound.density={}", density),
                        fmt::format("crowd.westbound.density={}", density)}};
}

double mean_lane_order(const Record& run, std::size_t first_frame, std::size_t last_frame) {
  Values orders;
  for (std::size_t frame = first_frame; frame <= last_frame && frame < run.film.frames.size();
       ++frame) {
    const double order = lane_order(run.film.frames[frame], run.people, kMiddleOfCorridor);
    if (!std::isnan(order)) orders.push_back(order);
  }
  return mean(orders);
}

Chart lanes_picture(const Record& run, double density) {
  constexpr std::size_t kSecond = 12;
  Chart chart{fmt::format("{} per m² after {} s of the first run", density, kSecond),
              "x, m",
              "y, m",
              {{"Going right", Mark::kDots}, {"Going left", Mark::kRings}},
              true};
  if (run.film.frames.size() <= kSecond) return chart;
  for (const Pose& pose : run.film.frames[kSecond]) {
    chart.series.at(run.people[pose.person].crowd).points.push_back(pose.position);
  }
  return chart;
}

void lanes(Examination& exam) {
  Chart course{"Order of the lanes", "Time, s", "Order"};
  for (const double density : {1, 2}) {
    Setup setup = counterflow_setup(density);
    setup.seeds = exam.full_or_quick(20, 2);
    setup.fps = 1;
    setup.view = kMiddleOfCorridor.grown(3);
    const Records runs = exam.run(setup);
    const auto order = [&](std::size_t from, std::size_t to) {
      return mean(runs, [&](const Record& run) { return mean_lane_order(run, from, to); });
    };
    exam.require({fmt::format("order-{}", density),
                  fmt::format("Order of the lanes at {} per m²", density), order(8, 18)},
                 Origin::kOurs, at_least(0.5));
    exam.observe({fmt::format("time-{}", density),
                  fmt::format("Time to clear at {} per m², in the slowest run", density),
                  highest(each(runs, evacuation_time)), "s"});
    Series& curve = course.series.emplace_back(Series{fmt::format("{} per m²", density)});
    for (int second = 0; second <= 18; ++second) {
      curve.points.push_back({1.0 * second, order(second, second)});
    }
    exam.plot(lanes_picture(runs[0], density));

    Setup head_on = head_on_setup(density);
    head_on.seeds = setup.seeds;
    exam.observe(
        {fmt::format("head-on-time-{}", density),
         fmt::format("Time to clear from head-on at {} per m², in the slowest run", density),
         highest(each(exam.run(head_on), evacuation_time)), "s"});
  }
  exam.plot(course);
}

void four_way_crossing(Examination& exam) {
  const Records runs = exam.run({.scene = "crossing", .seeds = exam.full_or_quick(20, 2)});
  exam.observe(
      {"time", "Time to clear, in the slowest run", highest(each(runs, evacuation_time)), "s"});
  exam.plot(
      count_chart("People out in the first run", {count_curve("Simulated", exit_times(runs[0]))}));
}

void through_standing_crowd(Examination& exam) {
  const Records runs = exam.run(
      {.scene = "standing-crowd", .seeds = exam.full_or_quick(20, 2), .is_meant_to_end = false});
  const Values times = each(runs, evacuation_time_of("walkers"));
  const auto cleared = std::ranges::count_if(times, [](double time) { return !std::isnan(time); });
  exam.require({"cleared", "Runs in which all ten get through", static_cast<double>(cleared)},
               Origin::kOurs, exactly(static_cast<double>(runs.size())));
  exam.observe({"time", "Time until they have, in the slowest run", highest(times), "s"});
}

void spacing_and_jitter(Examination& exam) {
  const std::vector<std::pair<std::string, Setup>> places{
      {"at a door", {.scene = "door"}},
      {"in counterflow", {.scene = "counterflow"}},
      {"head-on", head_on_setup(2)},
      {"at the crossing", {.scene = "crossing"}},
      {"in the standing crowd", {.scene = "standing-crowd"}}};
  for (auto [place, setup] : places) {
    if (setup.label.empty()) setup.label = setup.scene;
    setup.seeds = exam.full_or_quick(5, 1);
    setup.fps = kEveryStep;
    setup.is_meant_to_end = false;
    const Records runs = exam.run(setup);
    const Values closest =
        each(runs, [](const Record& run) { return closest_approach(run.film, run.people, 5); });
    exam.require(
        {"closest-" + setup.label, "Closest approach " + place, 100 * lowest(closest), "%"},
        Origin::kOurs, at_least(60));
    exam.require({"jitter-" + setup.label, "Jitter " + place,
                  100 * mean(runs, [](const Record& run) { return shaking_share(run.film); }), "%"},
                 Origin::kOurs, at_most(1));
  }
}

}  // namespace

std::vector<Case> encounter_cases() {
  std::vector<Case> cases;
  add_in_both_profiles(
      {"counterflow", Group::kOurs, "Lanes in counterflow",
       "Two crowds start mixed in 50 m of a corridor 4 m wide, or head-on in 15 m of it each, and "
       "must clear it within 300 s. From the mixed start, the "
       "order of the lanes looks at pairs within 0.3 m across and 3 m along, in the middle 10 m "
       "from the 8th to the 18th second. It is 1 if no such pair is opposed, and 0 if as many are "
       "as when the directions are shuffled.",
       lanes, kInQuick},
      cases);
  add_in_both_profiles({"crossing", Group::kOurs, "A four-way crossing",
                        "Four crowds of 56 go straight over the crossing of two corridors 4 m "
                        "wide, and must clear it within 300 s.",
                        four_way_crossing, kInQuick},
                       cases);
  add_in_both_profiles({"standing-crowd", Group::kOurs, "Through a standing crowd",
                        "Ten people must get through 6 m of a crowd that stands from wall to wall "
                        "at 2.5 per m², within 120 s.",
                        through_standing_crowd, kInQuick},
                       cases);
  add_in_both_profiles(
      {"spacing", Group::kOurs, "Closest approach and jitter",
       "Every step of five scenes is examined. The closest approach is the least distance between "
       "two centres in any run, as a share of their summed radii, where under 5 per m² stand "
       "within 1 m of the pair. Jitter is the share of steps that turn by over 45 degrees straight "
       "after one that did, among those of over 0.05 m/s, at any density.",
       spacing_and_jitter, kInQuick},
      cases);
  return cases;
}

}  // namespace footfall::engine::verification
