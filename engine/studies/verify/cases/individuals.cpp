// Whether each person walks, waits and turns as they were told to.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/studies/verify/cases/lists.hpp"

namespace footfall::engine::verification {
namespace {

double time_for_40_metres(Examination& exam, double speed) {
  const Records runs = exam.run(
      {.scene = "lone-walker", .overrides = {fmt::format("crowd.people.speed={}", speed)}});
  return mean(times_between(runs[0], "start", "finish"));
}

void rimea_walk(Examination& exam) {
  exam.require({"time", "Time for 40 m", time_for_40_metres(exam, 1.33), "s"}, Origin::kStandard,
               {26, 34, 40 / 1.33});
}

void imo_walk(Examination& exam) {
  exam.require({"time", "Time for 40 m", time_for_40_metres(exam, 1), "s"},
               Origin::kStandardWithOurLimit, near_share(40, 0.01));
}

// Being pushed aside by a passer-by does not count as setting off.
double time_of_setting_off(const Record& record, std::uint32_t person) {
  constexpr double kPushingReach = 0.7;
  const Film& film = record.film;
  for (std::size_t frame = 0; frame + 1 < film.frames.size(); ++frame) {
    const Pose* now = film.find(frame, person);
    const Pose* next = film.find(frame + 1, person);
    if (now == nullptr || next == nullptr || now->position == next->position) continue;
    const bool has_company = std::ranges::any_of(film.frames[frame], [&](const Pose& other) {
      return other.person != person && length(other.position - now->position) < kPushingReach;
    });
    const bool is_due = film.time_of(frame + 1) > record.people[person].premovement;
    if (is_due || !has_company) return film.time_of(frame);
  }
  return kNoValue;
}

void response_times(Examination& exam, const std::string& population) {
  const Records runs =
      exam.run({.scene = "small-room",
                .overrides = {"crowd.people.count=10", "crowd.people.population=" + population,
                              "crowd.people.premovement={uniform=[10,100]}"},
                .seeds = exam.full_or_quick(5, 1),
                .fps = kEveryStep});
  Series starts{"Simulated", Mark::kDots};
  Values errors;
  for (const Record& run : runs) {
    for (std::uint32_t person = 0; person < run.people.size(); ++person) {
      const Point times{run.people[person].premovement, time_of_setting_off(run, person)};
      starts.points.push_back(times);
      errors.push_back(std::abs(times.y - times.x));
    }
  }
  exam.require({"start-error", "Largest gap between a response time and the first move",
                highest(errors), "s"},
               Origin::kStandardWithOurLimit, at_most(runs[0].scene->settings.dt));
  exam.plot({"When people set off",
             "Response time, s",
             "First move, s",
             {starts, {"On time", Mark::kDashes, {{10, 10}, {100, 100}}}}});
}

void left_turn(Examination& exam, const std::vector<std::string>& overrides) {
  const Records runs = exam.run({.scene = "left-turn",
                                 .overrides = overrides,
                                 .seeds = exam.full_or_quick(10, 2),
                                 .fps = kEveryStep});
  const Values trespasses = each(runs, [](const Record& run) {
    return moves_through_walls(run.film, run.scene->floors[0].walkable);
  });
  exam.require(
      {"round", "People who get round, in the worst run", lowest(each(runs, arrivals_at("end")))},
      Origin::kStandard, exactly(20));
  exam.require({"through-walls", "Steps through a wall, in the worst run", highest(trespasses)},
               Origin::kStandard, exactly(0));
  exam.plot(paths_of(runs[0]));
}

Values realised_speeds(Examination& exam, const std::string& population,
                       const std::function<double(double)>& share_slower) {
  Values speeds;
  for (const Record& run : exam.run({.scene = "one-by-one",
                           .overrides = {"source.people.population=" + population},
                           .seeds = exam.full_or_quick(10, 1)})) {
    for (const double time : times_between(run, "start", "finish")) speeds.push_back(4 / time);
  }
  Series realised{"Simulated"};
  Series asked{"Asked for", Mark::kDashes};
  for (int step = 10; step <= 125; ++step) {
    const double speed = step * 0.02;
    const auto slower = std::ranges::count_if(speeds, [&](double it) { return it < speed; });
    realised.points.push_back(
        {speed, static_cast<double>(slower) / static_cast<double>(speeds.size())});
    asked.points.push_back({speed, share_slower(speed)});
  }
  exam.plot({"Distribution of speeds", "Speed, m/s", "Share who are slower", {realised, asked}});
  return speeds;
}

void rimea_speeds(Examination& exam) {
  const Values speeds = realised_speeds(exam, "rimea", rimea_share_slower);
  exam.require({"distance", "Kolmogorov-Smirnov distance from the age curve, tested at 1 %",
                distance_from(speeds, rimea_share_slower)},
               Origin::kStandardWithOurLimit, at_most(1.628 / std::sqrt(speeds.size())));
  exam.observe({"mean", "Mean speed", mean(speeds), "m/s"});
}

void imo_speeds(Examination& exam) {
  const Values speeds = realised_speeds(exam, "imo-men-30-to-50", [](double speed) {
    return std::clamp((speed - 0.97) / (1.62 - 0.97), 0.0, 1.0);
  });
  constexpr Origin kOrigin = Origin::kStandardWithOurLimit;
  const auto count = static_cast<double>(speeds.size());
  exam.require({"slowest", "Lowest speed", lowest(speeds), "m/s"}, kOrigin, at_least(0.96));
  exam.require({"quickest", "Highest speed", highest(speeds), "m/s"}, kOrigin, at_most(1.63));
  exam.require({"mean", "Mean speed, to three standard errors", mean(speeds), "m/s"}, kOrigin,
               near(1.295, 3 * std::sqrt(0.035 / count)));
  exam.require({"variance", "Variance, to three standard errors", variance(speeds), "m²/s²"},
               kOrigin, near_share(0.035, 3 * std::sqrt(0.8 / count)));
}

}  // namespace

std::vector<Case> individual_cases() {
  const char* responses =
      "Ten people in a room of 8 m by 5 m respond after 10 to 100 s. Each must set off at their "
      "own time, to within one step.";
  const char* corner = "Twenty people go round a left turn in a corridor 2 m wide.";
  return {
      {"rimea-01", Group::kRimea, "Speed in a corridor",
       "One person walks 40 m of a corridor 2 m wide at 1.33 m/s.", rimea_walk, kInQuick},
      {"imo-01", Group::kImo, "Speed in a corridor",
       "One person walks 40 m of a corridor 2 m wide at 1 m/s.", imo_walk, kInQuick},
      {"rimea-05", Group::kRimea, "Response times", responses,
       [](Examination& exam) { response_times(exam, "rimea"); }, kInQuick},
      {"imo-05", Group::kImo, "Response times", responses,
       [](Examination& exam) { response_times(exam, "imo-men-30-to-50"); }},
      {"rimea-06", Group::kRimea, "Round a corner", corner,
       [](Examination& exam) { left_turn(exam, {}); }, kInQuick},
      {"imo-06", Group::kImo, "Round a corner", corner,
       [](Examination& exam) { left_turn(exam, {kImoMen}); }},
      {"rimea-07", Group::kRimea, "Speeds by age",
       "Fifty adults are timed over 4 m, one by one. The seeds are pooled, and compared with the "
       "speeds of ages that are normal round 50 with a deviation of 20, from 10 to 85.",
       rimea_speeds},
      {"imo-07", Group::kImo, "Speeds of a group",
       "Fifty men are timed over 4 m, one by one, and the seeds are pooled. Their speeds must be "
       "uniform from 0.97 to 1.62 m/s.",
       imo_speeds},
  };
}

}  // namespace footfall::engine::verification
