// Openings, which are the places that can limit flow, and their capacities.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/scene.hpp"

namespace footfall::engine {

// A place that can limit the flow.
struct Opening {
  enum class Kind { kGap, kDoor, kStair, kRamp, kEscalator, kExit };

  Kind kind = Kind::kGap;
  std::string name;  // empty for a gap, which nobody drew
  int floor = 0;
  Segment line;                  // across it, in the user's coordinates
  double width = 0;              // clear, m
  double capacity = 0;           // people a second, both ways together
  bool is_there = true;          // an event may have taken it away
  bool holds_when_shut = false;  // people queue at it while it is shut
};

std::string_view kind_name(Opening::Kind kind);

// In people per second, for a clear width in metres. docs/openings.md gives the sources.
double level_capacity(Profile profile, double width);

// `rise` is the height between its two floors.
double flight_capacity(Profile profile, const Flight& flight, double rise);

// The most people that a flight holds. `area` is on the plan.
int flight_room(double area);

// The rows of narrow openings side by side, as gates are. Each lists its openings from end to end.
std::vector<std::vector<int>> find_banks(std::span<const Opening> openings);

}  // namespace footfall::engine
