// Whole rooms and buildings, and the choice of a way out.

#include <fmt/core.h>

#include "engine/studies/verify/cases/lists.hpp"

namespace footfall::engine::verification {
namespace {

double storeys_time(Examination& exam, double slowest, double quickest) {
  const bool is_equal = slowest == quickest;
  Setup setup{.scene = "three-storeys", .seeds = 3};
  setup.label = is_equal ? fmt::format("{}", slowest) : fmt::format("{}-to-{}", slowest, quickest);
  for (const char* floor : {"ground", "first", "second"}) {
    setup.overrides.push_back(
        is_equal ? fmt::format("crowd.{}.speed={}", floor, slowest)
                 : fmt::format("crowd.{}.speed.uniform=[{}, {}]", floor, slowest, quickest));
  }
  const double time = mean(exam.run(setup), evacuation_time);
  exam.observe({"time-" + setup.label,
                is_equal ? fmt::format("Time with everyone at {} m/s", slowest)
                         : fmt::format("Time with speeds of {} to {} m/s", slowest, quickest),
                time, "s"});
  return time;
}

void three_storeys(Examination& exam) {
  std::vector<Point> equal;
  for (const double speed : {0.5, 0.75, 1.0}) {
    equal.push_back({speed, storeys_time(exam, speed, speed)});
  }
  const std::vector<Point> spread{
      {0, equal[1].y}, {0.25, storeys_time(exam, 0.5, 1)}, {0.5, storeys_time(exam, 0.25, 1.25)}};
  exam.require({"quicker-is-sooner", "Least time saved by a rise in speed",
                lowest({equal[0].y - equal[1].y, equal[1].y - equal[2].y}), "s"},
               Origin::kOurs, above(0));
  exam.plot({"Equal speeds", "Speed, m/s", "Time, s", {{"Simulated", Mark::kJoinedDots, equal}}});
  exam.plot({"Speeds spread round 0.75 m/s",
             "Spread to each side, m/s",
             "Time, s",
             {{"Simulated", Mark::kJoinedDots, spread}}});
}

void four_doors(Examination& exam, const std::vector<std::string>& overrides) {
  Setup setup{.scene = "four-doors",
              .label = "four-open",
              .overrides = overrides,
              .seeds = exam.full_or_quick(3, 1)};
  const Records four = exam.run(setup);
  setup.label = "two-open";
  setup.overrides.insert(setup.overrides.end(),
                         {"door.north-west-door.open=false", "door.north-east-door.open=false"});
  const Records two = exam.run(setup);
  exam.require({"ratio", "Time with two doors over that with four",
                mean(two, evacuation_time) / mean(four, evacuation_time)},
               Origin::kStandardWithOurLimit, near(2, 0.2));
  const auto at_capacity = [](double doors) {
    return near_share(1000 / (doors * design_flow(1)), 0.15);
  };
  exam.require({"time-four", "Time with four doors", mean(four, evacuation_time), "s"},
               Origin::kOurs, at_capacity(4));
  exam.require({"time-two", "Time with two doors", mean(two, evacuation_time), "s"}, Origin::kOurs,
               at_capacity(2));
  exam.plot(
      count_chart("People out in the first run", {count_curve("Four doors", exit_times(four[0])),
                                                  count_curve("Two doors", exit_times(two[0]))}));
}

void assigned_exits(Examination& exam, const std::string& population) {
  Setup setup{.scene = "cabins", .seeds = exam.full_or_quick(5, 1), .fps = 5};
  for (int room = 1; room <= 12; ++room) {
    setup.overrides.push_back(fmt::format("crowd.room-{}.population={}", room, population));
  }
  const Records runs = exam.run(setup);
  const Values strays = each(runs, [](const Record& run) {
    int count = 0;
    for (std::size_t i = 0; i < run.people.size(); ++i) {
      const int assigned = run.people[i].start.x < 12 ? 0 : 1;  // four rooms of 3 m
      count += run.outcome.people[i].exit == assigned ? 0 : 1;
    }
    return count;
  });
  exam.require({"main", "People through the main exit", mean(runs, arrivals_at("main"))},
               Origin::kStandard, exactly(15));
  exam.require({"second", "People through the second exit", mean(runs, arrivals_at("second"))},
               Origin::kStandard, exactly(8));
  exam.require({"strays", "People not through their own exit, in the worst run", highest(strays)},
               Origin::kStandard, exactly(0));
  exam.plot(paths_of(runs[0]));
}

void near_and_far(Examination& exam) {
  const Records runs = exam.run({.scene = "near-and-far-door", .seeds = 3});
  exam.require({"near", "People through the near door", mean(runs, arrivals_at("near"))},
               Origin::kStandardWithOurLimit, above(500));
  exam.require({"far", "People through the far door", mean(runs, arrivals_at("far"))},
               Origin::kStandardWithOurLimit, at_least(10));
  exam.observe({"time", "Time to empty the hall", mean(runs, evacuation_time), "s"});
}

void two_routes(Examination& exam) {
  const auto by_stairs = [](const Record& run) { return crossing_times(run, "short").size(); };
  const Records free = exam.run({.scene = "two-routes", .label = "free", .seeds = 3, .fps = 1});
  const Records level = exam.run(
      {.scene = "two-routes", .label = "no-stairs", .overrides = {"crowd.people.stairs=false"}});
  exam.observe({"short", "People of 100 who choose the short way", mean(free, by_stairs)});
  exam.require(
      {"configurable", "People who take it when told to avoid stairs", mean(level, by_stairs)},
      Origin::kOurs, exactly(0));
  exam.plot(paths_of(free[0]));
}

void wide_bend(Examination& exam) {
  constexpr int kSeeds = 5;
  const Records bend = exam.run({.scene = "wide-bend", .label = "bend", .seeds = kSeeds});
  std::vector<Series> curves{count_curve("Bend", exit_times(bend[0]))};
  const auto straight_time = [&](double metres) {
    const Records runs = exam.run(
        {.scene = "wide-bend",
         .label = fmt::format("straight-{}m", metres),
         .overrides = {"floor.ground.walkable=" + rectangles({{{0, -6}, {20, metres + 0.5}}}),
                       "exit.end.area=" + rectangles({{{0, metres}, {20, metres + 0.5}}})},
         .seeds = kSeeds});
    curves.push_back(count_curve(fmt::format("Straight, {} m", metres), exit_times(runs[0])));
    return mean(runs, evacuation_time);
  };
  exam.require({"time", "Time round the bend, between those of the straight corridors",
                mean(bend, evacuation_time), "s"},
               Origin::kStandard, {straight_time(44), straight_time(75.4)});
  exam.plot(count_chart("People out in the first run", curves));
}

}  // namespace

std::vector<Case> building_cases() {
  const char* hall =
      "1,000 people leave a hall of 30 m by 20 m by four doors 1 m wide. Locking the two of one "
      "wall must roughly double the time.";
  const char* cabins =
      "23 people in twelve rooms along a corridor are each assigned one of two exits.";
  return {
      {"rimea-08", Group::kRimea, "Varying the speed in three storeys",
       "448 people, on average four to a room, leave three storeys by one stair. Their speed is "
       "varied, first for all alike and then round a fixed mean. RiMEA asks only for the times.",
       three_storeys},
      {"rimea-09", Group::kRimea, "Half the doors", hall,
       [](Examination& exam) { four_doors(exam, {}); }},
      {"imo-09", Group::kImo, "Half the doors", hall,
       [](Examination& exam) { four_doors(exam, {kImoMen}); }},
      {"rimea-10", Group::kRimea, "Assigned exits", cabins,
       [](Examination& exam) { assigned_exits(exam, "rimea"); }, kInQuick},
      {"imo-10", Group::kImo, "Assigned exits", cabins,
       [](Examination& exam) { assigned_exits(exam, "imo-men-30-to-50"); }},
      {"rimea-11", Group::kRimea, "Choosing an exit",
       "1,000 adults start at the left of a hall with two doors 1 m wide at the right. Most must "
       "take the nearer door, and some the other.",
       near_and_far},
      {"rimea-14", Group::kRimea, "Choosing a route",
       "100 adults can reach their goal by a short way over two stairs, or by a level one twice as "
       "long. RiMEA asks which they do. In Footfall it is configurable: people take the way that "
       "they expect to be quicker, counting a stair as slow ground, unless they avoid stairs.",
       two_routes},
      {"rimea-15", Group::kRimea, "A large crowd round a bend",
       "500 adults walk a bend 20 m wide, and straight corridors as long as its inner wall and as "
       "its outer way.",
       wide_bend},
  };
}

}  // namespace footfall::engine::verification
