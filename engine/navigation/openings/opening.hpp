#pragma once

#include <string>
#include <string_view>

#include "engine/geometry/shapes.hpp"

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
  bool holds_when_shut = false;  // people wait at it then
};

std::string_view kind_name(Opening::Kind kind);

}  // namespace footfall::engine
