// Crowds on stairs, landings and escalators.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "engine/studies/verify/cases/lists.hpp"

namespace footfall::engine::verification {
namespace {

struct Pitch {
  double riser;  // mm
  double tread;
  double k;
};
constexpr Pitch kUsualPitch{178, 279, 1.08};
constexpr double kFlightRun = 2.8;
constexpr double kMostOnFlight = 3.5;  // 1/m2

std::string flight_end(const std::string& key, const std::string& floor, double x, double y,
                       double width) {
  return fmt::format(R"(stair.{}={{floor="{}", edge="{}"}})", key, floor,
                     line_text({{x, y}, {x, y + width}}));
}

Setup stair_setup(bool is_dog_leg, double width, const Pitch& pitch, int seeds) {
  const double rise = kFlightRun * pitch.riser / pitch.tread;
  Setup setup{.scene = is_dog_leg ? "dog-leg" : "straight-stair",
              .label = fmt::format("{}-{}m-{}-by-{}", is_dog_leg ? "dog-leg" : "straight", width,
                                   pitch.riser, pitch.tread),
              .overrides = {fmt::format("crowd.people.count={:.0f}", 50 + 60 * width),
                            fmt::format("floor.top.elevation={}", (is_dog_leg ? 3 : 2) * rise),
                            flight_end("first.upper", "top", 0, 0, width)},
              .seeds = seeds};
  if (!is_dog_leg) {
    setup.overrides.push_back(flight_end("first.lower", "ground", 2 * kFlightRun, 0, width));
    return setup;
  }
  const double across = 2 * width + 0.2;
  setup.overrides.insert(
      setup.overrides.end(),
      {fmt::format("floor.first-landing.elevation={}", 2 * rise),
       fmt::format("floor.second-landing.elevation={}", rise),
       "floor.first-landing.walkable=" +
           rectangles({{{kFlightRun, 0}, {kFlightRun + width, across}}}),
       "floor.second-landing.walkable=" + rectangles({{{-width, 0}, {0, across}}}),
       flight_end("first.lower", "first-landing", kFlightRun, 0, width),
       flight_end("second.upper", "first-landing", kFlightRun, width + 0.2, width),
       flight_end("second.lower", "second-landing", 0, width + 0.2, width),
       flight_end("third.upper", "second-landing", 0, 0, width),
       flight_end("third.lower", "ground", kFlightRun, 0, width)});
  return setup;
}

void stair_capacities(Examination& exam) {
  std::vector<Series> flows{
      {"Capacity", Mark::kDashes}, {"Straight", Mark::kDots}, {"Dog-leg", Mark::kRings}};
  const auto judge = [&](bool is_dog_leg, double width, const Pitch& pitch) {
    const Setup setup = stair_setup(is_dog_leg, width, pitch, exam.full_or_quick(3, 1));
    const double flow = mean(exam.run(setup), steady_exit_flow);
    exam.require({"flow-" + setup.label,
                  fmt::format("Steady flow down a {} stair of {} m, with steps of {} by {} mm",
                              is_dog_leg ? "dog-leg" : "straight", width, pitch.riser, pitch.tread),
                  flow, "/s"},
                 Origin::kOurs, near_capacity(design_stair_flow(width, pitch.k)));
    return Point{width, flow};
  };
  for (const double width : exam.full_or_quick<Values>({1.1, 1.5, 2, 2.4, 3}, {1.1, 3})) {
    flows[0].points.push_back({width, design_stair_flow(width, kUsualPitch.k)});
    flows[1].points.push_back(judge(false, width, kUsualPitch));
    flows[2].points.push_back(judge(true, width, kUsualPitch));
  }
  for (const Pitch& pitch : {Pitch{190, 254, 1.00}, Pitch{165, 305, 1.16}, Pitch{165, 330, 1.23}}) {
    judge(false, 1.5, pitch);
    judge(true, 1.5, pitch);
  }
  exam.plot(
      {"Flow against width, with steps of 178 by 279 mm", "Width, m", "People a second", flows});
}

void measured_stairs(Examination& exam) {
  for (const double width : exam.full_or_quick<Values>({1.1, 1.5, 2, 3}, {1.1, 2})) {
    for (const bool is_dog_leg : {false, true}) {
      Setup setup = stair_setup(is_dog_leg, width, kUsualPitch, exam.full_or_quick(3, 1));
      const std::string label = setup.label;
      const double measured = mean(exam.run(setup), evacuation_time);
      setup.label += "-design";
      setup.overrides.emplace_back("simulation.profile=design");
      exam.require({"time-" + label,
                    fmt::format("Time down a {} stair of {} m, over that with the design profile",
                                is_dog_leg ? "dog-leg" : "straight", width),
                    measured / mean(exam.run(setup), evacuation_time)},
                   Origin::kOurs, {0.6, 1});
    }
  }
}

// While both crowds are leaving.
double floor_share(const Record& run) {
  std::array<Values, 2> times;
  for (std::size_t person = 0; person < run.people.size(); ++person) {
    times.at(run.people[person].crowd).push_back(run.outcome.people[person].exit_time);
  }
  const double from = std::max(lowest(times[0]), lowest(times[1]));
  const double to = std::min(highest(times[0]), highest(times[1]));
  const auto count = [&](const Values& some) {
    return static_cast<double>(
        std::ranges::count_if(some, [&](double time) { return time >= from && time <= to; }));
  };
  return count(times[0]) / (count(times[0]) + count(times[1]));
}

double fullest_flight(const Record& run) {
  std::ptrdiff_t most = 0;
  for (const char* name : {"upper", "middle", "lower"}) {
    for (const std::vector<Pose>& frame : run.film.frames) {
      most = std::max(most, std::ranges::count(frame, floor_named(run, name), &Pose::floor));
    }
  }
  return static_cast<double>(most) / (1.2 * kFlightRun);
}

void landing_merge(Examination& exam) {
  struct FloorDoor {
    std::string label;
    std::string description;
    Box doorway;
    Box room;
  };
  const Box behind{{-4, 1.4}, {6, 11}};
  const std::vector<FloorDoor> doors{
      {"foot", "beside the flight from above", {{2.6, 0.15}, {2.8, 1.05}}, {{2.8, -4}, {12, 6}}},
      {"head", "beside the flight down", {{-0.2, 0.15}, {0, 1.05}}, {{-10, -4}, {-0.2, 6}}},
      {"middle", "facing the newel", {{0.85, 1.2}, {1.75, 1.4}}, behind},
      {"facing-head", "facing the flight down", {{0.15, 1.2}, {1.05, 1.4}}, behind},
      {"facing-foot", "facing the flight from above", {{1.55, 1.2}, {2.45, 1.4}}, behind}};
  Values densities;
  for (const FloorDoor& door : doors) {
    const Records runs =
        exam.run({.scene = "landing",
                  .label = door.label,
                  .overrides = {"floor.floor.walkable=" +
                                    rectangles({{{0, 0}, {2.6, 1.2}}, door.doorway, door.room}),
                                "crowd.floor.area=" + rectangles({door.room})},
                  .seeds = exam.full_or_quick(3, 1),
                  .fps = 2});
    exam.require({"share-" + door.label, "The floor's share, with its door " + door.description,
                  100 * mean(runs, floor_share), "%"},
                 Origin::kOurs, {40, 65, 55});
    densities.push_back(highest(each(runs, fullest_flight)));
  }
  exam.require({"density", "Most people on a flight at any moment", highest(densities), "/m²"},
               Origin::kOurs, {2, kMostOnFlight});
}

void escalator_pair(Examination& exam) {
  const auto flow_of = [](int crowd) {
    return [crowd](const Record& run) {
      Values times;
      for (std::size_t person = 0; person < run.people.size(); ++person) {
        if (run.people[person].crowd == crowd)
          times.push_back(run.outcome.people[person].exit_time);
      }
      std::ranges::sort(times);
      return steady_flow(times);
    };
  };
  const int seeds = exam.full_or_quick(5, 2);
  const double alone = mean(exam.run({.scene = "escalators",
                                      .label = "alone",
                                      .overrides = {"crowd.falling.count=0"},
                                      .seeds = seeds}),
                            flow_of(0));
  exam.require({"alone", "Steady flow of one, with nobody on the other", alone, "/s"},
               Origin::kOurs, {0.9, 1.25});
  const Records runs = exam.run({.scene = "escalators", .label = "both", .seeds = seeds});
  for (const auto& [crowd, way] : {std::pair{0, "up"}, {1, "down"}}) {
    exam.require({way, fmt::format("Share of that going {}, with both in use", way),
                  mean(runs, flow_of(crowd)) / alone},
                 Origin::kOurs, {0.85, 1.1});
  }
}

}  // namespace

std::vector<Case> stairwell_cases() {
  std::vector<Case> cases{
      {"capacity-stairs", Group::kOurs, "What a stair passes",
       "A crowd leaves a room down a straight or a dog-leg stair. Its steady flow must be from "
       "15 % under to 10 % over k (w - 0.3) / 1.064 a second, where k follows the pitch.",
       stair_capacities, kInQuick, Profile::kDesign, kSfpeCredit},
      {"measured-stairs", Group::kOurs, "The two profiles on a stair",
       "The measured profile must never be slower than the design one.", measured_stairs, kInQuick,
       Profile::kMeasured},
      {"escalator-pair", Group::kOurs, "Two escalators side by side",
       "Each is 1 m wide, runs at 0.5 m/s, and lets its riders off into the queue for the other.",
       escalator_pair, kInQuick},
  };
  add_in_both_profiles({"landing", Group::kOurs, "Merging on a full landing",
                        "90 people from a floor and 90 from above queue for a stair 1.2 m wide. "
                        "Drills give the floor 50 to 60 % of it.",
                        landing_merge, kInQuick},
                       cases);
  return cases;
}

}  // namespace footfall::engine::verification
