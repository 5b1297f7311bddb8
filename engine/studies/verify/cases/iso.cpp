// The subjects that ISO 20414 adds.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/studies/verify/cases/lists.hpp"

namespace footfall::engine::verification {
namespace {

void reduced_mobility(Examination& exam) {
  const Records slowed = exam.run({.scene = "ramp", .label = "slow-leader", .seeds = 10});
  const Records control =
      exam.run({.scene = "ramp",
                .label = "control",
                .overrides = {"crowd.leader.radius=0.2", "crowd.leader.speed=1.25"},
                .seeds = 10});
  const Reading time = evacuation_time_of("people");
  exam.require({"time", "Time until the 24 are out; the limit is that of the control",
                mean(slowed, time), "s"},
               Origin::kStandard, above(mean(control, time)));
  exam.plot(count_chart("People out in the first run",
                        {count_curve("Behind a slow, wide person", exit_times(slowed[0])),
                         count_curve("Control", exit_times(control[0]))}));
}

void lost_exit(Examination& exam) {
  const Records lost = exam.run({.scene = "lost-exit", .label = "first-lost", .fps = 5});
  const Records control = exam.run(
      {.scene = "lost-exit", .label = "control", .overrides = {"event.loss.close=second"}});
  exam.require({"second", "People through the second exit", mean(lost, arrivals_at("second"))},
               Origin::kStandard, exactly(1));
  exam.require(
      {"control", "People through the first if it stays open", mean(control, arrivals_at("first"))},
      Origin::kOurs, exactly(1));
  exam.plot(paths_of(lost[0]));
}

void group_arrival(Examination& exam) {
  const Values spreads =
      each(exam.run({.scene = "group", .seeds = exam.full_or_quick(10, 2)}),
           [](const Record& run) { return evacuation_time(run) - lowest(exit_times(run)); });
  exam.require(
      {"spread", "From the first arrival to the last, in the worst run", highest(spreads), "s"},
      Origin::kStandard, at_most(10));
}

void familiar_exit(Examination& exam) {
  const Records familiar = exam.run({.scene = "familiar-exit", .label = "familiar", .seeds = 10});
  const Records control = exam.run({.scene = "familiar-exit",
                                    .label = "control",
                                    .overrides = {"exit.right.familiarity=1"},
                                    .seeds = 10});
  exam.require({"familiar", "People of 20 through the left exit; the limit is that of the control",
                mean(familiar, arrivals_at("left"))},
               Origin::kStandard, above(mean(control, arrivals_at("left"))));
  exam.require(
      {"unfamiliar", "People through the right exit, which 6 know and half of those have nearer",
       mean(familiar, arrivals_at("right"))},
      Origin::kOurs, {.low = 3, .high = 6});
}

void social_influence(Examination& exam) {
  const int seeds = exam.full_or_quick(200, 40);
  const Reading goes_right = [](const Record& run) {
    return run.outcome.people[0].exit == 1 ? 100 : 0;
  };
  // It is what the test is of, and is off by default. The strength is ours.
  const std::string herding = "model.herding=2";
  const double swayed = mean(exam.run({.scene = "social-influence",
                                       .label = "with-another",
                                       .overrides = {herding},
                                       .seeds = seeds}),
                             goes_right);
  const double alone = mean(exam.run({.scene = "social-influence",
                                      .label = "alone",
                                      .overrides = {herding, "crowd.committed.count=0"},
                                      .seeds = seeds}),
                            goes_right);
  exam.require(
      {"swayed", "Runs in which they take the right exit; the limit is that of the control", swayed,
       "%"},
      Origin::kStandard, above(alone));
  // Three deviations of so many tosses of a coin.
  exam.require({"alone", "The same with nobody else there", alone, "%"}, Origin::kOurs,
               near(50, 150 / std::sqrt(seeds)));
}

void incapacitation(Examination& exam) {
  struct Gases {
    double co;   // ppm
    double co2;  // %
    double o2;   // %
  };
  for (const auto& [co, co2, o2] :
       {Gases{1000, 2, 15}, {3000, 0, 20.9}, {0, 0, 9}, {5000, 5, 12}}) {
    const std::string label = fmt::format("co-{}-o2-{:.0f}", co, o2);
    const Record run =
        exam.run({.scene = "incapacitation",
                  .label = label,
                  .overrides = {fmt::format("hazard.fumes.gases={{ co = {}, co2 = {}, o2 = {} }}",
                                            co, co2, o2)},
                  .is_meant_to_end = false})[0];
    const double breathing = co2 > 0 ? std::exp(0.1903 * co2 + 2.0004) / 7.1 : 1;
    const double per_minute = 2.7641667e-5 * std::pow(co, 1.036) * breathing +
                              (o2 < 20 ? 1 / std::exp(8.13 - 0.54 * (20.9 - o2)) : 0);
    exam.require({label,
                  fmt::format("Time to a dose of 1 in {} ppm of CO, {} % of CO2 and {} % of O2", co,
                              co2, o2),
                  run.outcome.doses[0].incapacitated_time.value_or(std::nan("")), "s"},
                 Origin::kStandardWithOurLimit, near_share(60 / per_minute, 0.005));
  }
}

void speed_in_smoke(Examination& exam) {
  Series simulated{"Simulated", Mark::kDots};
  Series law{"By the law", Mark::kDashes};
  for (const double extinction : {1.0, 3.0, 7.5}) {
    const Records runs =
        exam.run({.scene = "smoke",
                  .label = fmt::format("{}-per-m", extinction),
                  .overrides = {fmt::format("hazard.smoke.extinction={}", extinction)}});
    const double time = mean(times_between(runs[0], "start", "finish"));
    const double speed = 1.25 * (1 - 0.057 / 0.706 * extinction);
    exam.require(
        {fmt::format("time-{}", extinction),
         fmt::format("Time for 100 m at an extinction of {} per m", extinction), time, "s"},
        Origin::kStandardWithOurLimit, near_share(100 / speed, 0.01));
    simulated.points.push_back({extinction, 100 / time});
    law.points.push_back({extinction, speed});
  }
  exam.plot({"Speed in smoke", "Extinction, 1/m", "Speed, m/s", {simulated, law}});
}

// Riders are in no frame.
Values riders_by_frame(const Record& run) {
  Values riders;
  for (std::size_t frame = 0; frame < run.film.frames.size(); ++frame) {
    const double time = run.film.time_of(frame) + run.film.interval / 2;
    const auto inside = std::ranges::count_if(run.outcome.people, [&](const PersonOutcome& it) {
      return it.status != Status::kArrived || it.exit_time > time;
    });
    riders.push_back(static_cast<double>(inside - std::ssize(run.film.frames[frame])));
  }
  return riders;
}

void lift_rides(Examination& exam) {
  const Record crowd = exam.run({.scene = "lift", .label = "crowd", .fps = kEveryStep})[0];
  const Record alone = exam.run({.scene = "lift",
                                 .label = "alone",
                                 .overrides = {"crowd.people.count=1"},
                                 .fps = kEveryStep})[0];
  exam.require({"arrivals", "People who get down and out", arrivals_at("street")(crowd)},
               Origin::kStandardWithOurLimit, exactly(20));
  exam.require({"load", "Most people in the car", highest(riders_by_frame(crowd))}, Origin::kOurs,
               exactly(8));
  exam.require({"ride", "A lone rider's time in the car",
                alone.film.time_of(std::ranges::count(riders_by_frame(alone), 1)), "s"},
               Origin::kOurs, near(17, 1.5));
  exam.plot(count_chart("People out", {count_curve("Simulated", exit_times(crowd))}));
}

}  // namespace

std::vector<Case> iso_cases() {
  return {
      {"iso-07", Group::kIso, "Reduced mobility",
       "24 people at 1.25 m/s follow one of radius 0.38 m at 0.8 m/s up a ramp 1.5 m wide. They "
       "must leave later than in a control where that person is like them. The test slows only "
       "that person on the ramp, whereas a ramp in Footfall slows all, in the control too.",
       reduced_mobility},
      {"iso-09", Group::kIso, "An exit is lost",
       "The exit that a person is heading for closes after 1 s. They must leave by the other.",
       lost_exit, kInQuick},
      {"iso-14", Group::kIso, "Groups",
       "Four people at 1.25 m/s and one at 0.5 m/s cross a room as a group.", group_arrival,
       kInQuick},
      {"iso-15", Group::kIso, "Social influence",
       "Two exits are equally far from one person. Another person, who makes for the right one, "
       "must "
       "raise the first one's use of it. The case sets `herding` to 2 s, as it is 0 by default.",
       social_influence, kInQuick},
      {"iso-16", Group::kIso, "A familiar exit",
       "Of two exits equally far away, people must prefer the one that they know better. All know "
       "the left one and 30 % the right one. In the control all know both.",
       familiar_exit},
      {"iso-18", Group::kIso, "Speed in smoke",
       "One person at 1.25 m/s walks 100 m in smoke of extinction K. The time must follow the "
       "model's own law, which multiplies speed by 1 - 0.057 K / 0.706.",
       speed_in_smoke, kInQuick},
      {"iso-19", Group::kIso, "Incapacitation",
       "One person stays in a room of 10 m by 10 m, in four mixtures of gases. They must be "
       "overcome "
       "when a hand calculation by Purser's formula gives a dose of 1.",
       incapacitation, kInQuick},
      {"iso-20", Group::kIso, "Lifts",
       "Twenty people go down 15 m in a lift for eight. A ride should take 10 s of travel, 3 s for "
       "the doors at each end, and up to 1 s each to step in and out. Our source gave no figures "
       "for this test, so all these are ours.",
       lift_rides, kInQuick},
  };
}

}  // namespace footfall::engine::verification
