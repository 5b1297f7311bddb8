// What doors, exits and bends pass, beside the SFPE method.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/studies/verify/cases/lists.hpp"

namespace footfall::engine::verification {
namespace {

// How an opening in the wall at x = 0 is drawn and fed.
struct Layout {
  enum class Exit { kBehind, kInDoorway, kReachingOut, kOnWall };

  std::string label;
  std::string description;
  Exit exit = Exit::kBehind;
  double corridor = 0;  // its length
  double degrees = 0;
  bool has_premovement = false;
};

Setup opening_setup(const Layout& layout, double width, int seeds) {
  const double half = width / 2;
  const Box room{{-14 - layout.corridor, -7}, {-layout.corridor, 7}};
  const Box doorway{{0, -half}, {0.2, half}};
  std::vector<Box> ground{room};
  // The boxes overlap, so that no crack opens between them when they are turned.
  if (layout.corridor > 0) {
    ground.push_back({{-layout.corridor - 1, -0.75 * width - 0.3}, {0, 0.75 * width + 0.3}});
  }
  Box exit{{4.5, -7}, {5, 7}};
  switch (layout.exit) {
    case Layout::Exit::kBehind:
      ground.insert(ground.end(), {{{-1, -half}, {1, half}}, {{0.2, -7}, {5, 7}}});
      break;
    case Layout::Exit::kInDoorway:
    case Layout::Exit::kReachingOut:
      ground.push_back({{-1, -half}, doorway.high});
      exit = {{layout.exit == Layout::Exit::kInDoorway ? 0 : -0.5, -half}, doorway.high};
      break;
    case Layout::Exit::kOnWall:
      exit = {{-0.5, -half}, {0, half}};
  }
  const double people = std::round(50 + 55 * width);
  const Box start{room.low, {room.high.x - 1, room.high.y}};
  Setup setup{.scene = "door",
              .label = fmt::format("{}-{}m", layout.label, width),
              .overrides = {"floor.ground.walkable=" + rectangles(ground, layout.degrees),
                            "exit.outside.area=" + rectangles({exit}, layout.degrees),
                            "crowd.people.area=" + rectangles({start}, layout.degrees),
                            "measure.door.line=" + line_text({{-1, -7}, {-1, 7}}, layout.degrees),
                            fmt::format("crowd.people.count={:.0f}", people)},
              .seeds = seeds};
  if (layout.has_premovement) {
    setup.overrides.push_back(fmt::format("crowd.people.premovement.uniform=[0, {:.0f}]",
                                          0.5 * people / design_flow(width)));
  }
  return setup;
}

void opening_capacities(Examination& exam) {
  using enum Layout::Exit;
  const std::vector<Layout> layouts{
      {"room", "from a room"},
      {"corridor", "at the end of a corridor", kBehind, 8},
      {"turned", "in a plan turned by 37 degrees", kBehind, 0, 37},
      {"premovement", "with pre-movement", kBehind, 0, 0, true},
      {"in-doorway", "with the exit in it", kInDoorway, 0, 12},
      {"reaching-out", "with the exit reaching out of it", kReachingOut},
      {"on-wall", "drawn as an exit against a wall", kOnWall, 0, 64}};
  std::vector<Series> flows{{"Capacity", Mark::kDashes}};
  const auto widths = exam.full_or_quick<Values>({0.5, 0.8, 1, 1.5, 2, 3, 4, 6}, {0.5, 1.5, 6});
  for (const double width : widths) flows[0].points.push_back({width, design_flow(width)});
  for (const Layout& layout : layouts) {
    Series& series = flows.emplace_back(Series{layout.label, Mark::kDots});
    for (const double width : widths) {
      const Setup setup = opening_setup(layout, width, exam.full_or_quick(2, 1));
      series.points.push_back({width, mean(exam.run(setup), steady_exit_flow)});
      exam.require({"flow-" + setup.label,
                    fmt::format("Steady flow through {} m, {}", width, layout.description),
                    series.points.back().y, "/s"},
                   Origin::kOurs, near_capacity(design_flow(width)));
    }
  }
  exam.plot({"Flow against width", "Width, m", "People a second", flows});
}

void turned_gate(Examination& exam) {
  Series flows{"Simulated", Mark::kJoinedDots};
  Values all;
  for (const double degrees : exam.full_or_quick<Values>({0, 7, 15, 23, 30, 38, 45}, {0, 23, 45})) {
    const Layout layout{
        .label = fmt::format("{}-degrees", degrees), .description = "", .degrees = degrees};
    all.push_back(mean(exam.run(opening_setup(layout, 0.55, 2)), steady_exit_flow));
    flows.points.push_back({degrees, all.back()});
  }
  exam.require({"spread", "Highest steady flow over the lowest", highest(all) / lowest(all)},
               Origin::kOurs, below(1.1));
  exam.plot({"Flow against angle", "Degrees", "People a second", {flows}});
}

double bend_flow(Examination& exam, double width, int degrees, const std::string& routing) {
  const double side = 12 + width;
  const Box room{{-14, width - 14}, {0, width}};
  std::vector<Box> ground{room, {{0, 0}, {degrees == 0 ? 12 + side : side, width}}};
  Box exit{{11.5 + side, 0}, {12 + side, width}};
  if (degrees == 90) {
    ground.push_back({{12, width}, {side, side}});
    exit = {{12, side - 0.5}, {side, side}};
  } else if (degrees == 180) {
    const Box back{{1, width + 0.2}, {side, 2 * width + 0.2}};
    ground.insert(ground.end(), {{{12, width}, {side, back.low.y}}, back});
    exit = {back.low, {1.5, back.high.y}};
  }
  return mean(exam.run({.scene = "bend",
                        .label = fmt::format("{}m-{}-degrees-{}", width, degrees, routing),
                        .overrides = {"floor.ground.walkable=" + rectangles(ground),
                                      "exit.end.area=" + rectangles({exit}),
                                      "crowd.people.area=" + rectangles({room}),
                                      fmt::format("crowd.people.count={:.0f}", 40 + 80 * width),
                                      "simulation.routing=" + routing},
                        .seeds = exam.full_or_quick(3, 1)}),
              steady_exit_flow);
}

void bend_flows(Examination& exam) {
  for (const double width : exam.full_or_quick<Values>({1.2, 2, 4, 6}, {2, 4})) {
    for (const std::string routing : {"quickest", "shortest"}) {
      const std::string id = fmt::format("{}m-{}", width, routing);
      const std::string which = fmt::format("at {} m, by the {} way", width, routing);
      const double straight = bend_flow(exam, width, 0, routing);
      exam.require(
          {"straight-" + id, "Steady flow along a straight corridor " + which, straight, "/s"},
          Origin::kOurs, near_capacity(design_flow(width)));
      exam.require({"right-angle-" + id, "Share of that round a right angle " + which,
                    bend_flow(exam, width, 90, routing) / straight},
                   Origin::kOurs, {0.85, 1.1});
      exam.require({"u-turn-" + id, "Share of that round a U-turn " + which,
                    bend_flow(exam, width, 180, routing) / straight},
                   Origin::kOurs, {0.75, 1.1});
    }
  }
}

}  // namespace

std::vector<Case> capacity_cases() {
  return {
      {"capacity-openings", Group::kOurs, "What an opening passes, however it is drawn",
       "A crowd leaves a room by one opening, with no door drawn in it. Its steady flow must be "
       "from 15 % under to 10 % over 1.3 (w - 0.3) a second, or 0.8 w if that is more.",
       opening_capacities, kInQuick, Profile::kDesign, kSfpeCredit},
      {"capacity-turned", Group::kOurs, "Turning a narrow gate",
       "80 people pass a gate 0.55 m wide, in a plan that is turned by up to 45 degrees.",
       turned_gate, kInQuick},
      {"capacity-bends", Group::kOurs, "Flow round a bend",
       "A full room feeds a corridor that is straight, turns by a right angle, or turns back round "
       "a wall 0.2 m thick.",
       bend_flows, kInQuick},
  };
}

}  // namespace footfall::engine::verification
