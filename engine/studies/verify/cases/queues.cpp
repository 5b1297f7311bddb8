// What a crowd does to those in it who wait.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/studies/verify/cases/lists.hpp"

namespace footfall::engine::verification {
namespace {

// Of everyone in the middle of the lane, over each second.
Values lane_speeds(const Records& runs) {
  Values speeds;
  for (const Record& run : runs) {
    for (std::size_t frame = 20; frame + 1 < run.film.frames.size(); ++frame) {
      for (const Pose& pose : run.film.frames[frame]) {
        const Pose* later = run.film.find(frame + 1, pose.person);
        if (later != nullptr && std::abs(pose.position.x) < 20) {
          speeds.push_back(later->position.x - pose.position.x);
        }
      }
    }
  }
  return speeds;
}

void stop_and_go(Examination& exam) {
  const Values speeds =
      lane_speeds(exam.run({.scene = "experiment-single-file",
                            .overrides = {"crowd.people.count=450", "simulation.max_time=60"},
                            .seeds = exam.full_or_quick(5, 1),
                            .fps = 1,
                            .is_meant_to_end = false}));
  const auto share = [&](auto test) {
    return 100 * static_cast<double>(std::ranges::count_if(speeds, test)) /
           static_cast<double>(speeds.size());
  };
  exam.require({"speed", "Mean speed", mean(speeds), "m/s"}, Origin::kOurs, {0.02, 0.11, 0.06});
  exam.require(
      {"stopped", "Time spent at under 0.02 m/s", share([](double it) { return it < 0.02; }), "%"},
      Origin::kOurs, {15, 90});
  exam.require(
      {"going", "Time spent at over 0.1 m/s", share([](double it) { return it > 0.1; }), "%"},
      Origin::kOurs, {5, 60});
}

void wrong_ways(Examination& exam) {
  const Records runs = exam.run({.scene = "wrong-way", .seeds = exam.full_or_quick(5, 1)});
  for (const char* line : {"escalator", "gate"}) {
    const auto strays = [&](const Record& run) { return crossing_times(run, line).size(); };
    exam.require({line, fmt::format("People who take the {}, in the worst run", line),
                  highest(each(runs, strays))},
                 Origin::kOurs, exactly(0));
  }
}

void standing_ground(Examination& exam) {
  const Records runs = exam.run({.scene = "standing-crowd",
                                 .overrides = {"crowd.walkers.count=30"},
                                 .seeds = exam.full_or_quick(5, 1),
                                 .is_meant_to_end = false});
  const Values furthest = each(runs, [](const Record& run) {
    double most = 0;
    for (std::size_t person = 0; person < run.people.size(); ++person) {
      const PersonOutcome& end = run.outcome.people[person];
      if (!end.start_time) most = std::max(most, length(end.position - run.people[person].start));
    }
    return most;
  });
  exam.require({"pushed", "Furthest that anyone who stands is pushed", highest(furthest), "m"},
               Origin::kOurs, {0.1, 1.5});
}

void waiting_area(Examination& exam) {
  constexpr std::size_t kSecond = 118;
  const Records runs = exam.run({.scene = "platform", .seeds = exam.full_or_quick(5, 1), .fps = 1});
  const double beyond = mean(runs, [](const Record& run) {
    const std::vector<Pose>& frame = run.film.frames.at(kSecond);
    const auto count =
        std::ranges::count_if(frame, [](const Pose& it) { return it.position.x > 17; });
    return 100 * static_cast<double>(count) / static_cast<double>(frame.size());
  });
  exam.require({"beyond", "People who wait beyond the kiosk", beyond, "%"}, Origin::kOurs,
               {60, 90, 72});
}

}  // namespace

std::vector<Case> queue_cases() {
  std::vector<Case> cases{
      {"wrong-way", Group::kOurs, "Nobody is pushed where they do not want to go",
       "200 people queue for a door 0.8 m wide, between an escalator and a one-way door that lead "
       "nowhere.",
       wrong_ways, kInQuick},
      {"standing-ground", Group::kOurs, "Those who stand give way, and no more",
       "30 people press through a crowd that stands from wall to wall.", standing_ground, kInQuick},
      {"waiting-area", Group::kOurs, "A waiting area fills round an obstacle",
       "80 people come to wait on a platform, of which 72 % lies beyond a kiosk.", waiting_area,
       kInQuick},
  };
  add_in_both_profiles({"stop-and-go", Group::kOurs, "A dense file stops and goes",
                        "A lane 0.8 m wide holds 2.37 people a metre. Recorded files move at 0.09 "
                        "m/s with 2.25 a metre, and at 0.04 with 2.44, in waves.",
                        stop_and_go, kInQuick, Profile::kDesign,
                        "Forschungszentrum Jülich, single-file experiments"},
                       cases);
  return cases;
}

}  // namespace footfall::engine::verification
