#pragma once

#include "importer/notes.hpp"
#include "importer/plan.hpp"

namespace footfall::importer {

struct Enclosure {
  Area envelope;  // the building as a whole; empty if the walls surround little or nothing
  Area ground;
  std::vector<Segment> doorways;
};

// Tells indoors from outdoors where only walls are drawn, though the outer ones have doorways.
// `beyond` counts as a part of the building, so that an exit drawn before a door can be reached.
Enclosure enclose(const Area& walls, const Area& beyond, Notes& notes);

// In a drawing, a closed space of fewer m2 is furniture, a shaft or the swing of a door.
inline constexpr double kSmallestDrawnRoom = 4;

// Without the closed spaces that are narrow, as the hollows of walls are, or under `smallest` m2.
Area without_cavities(const Area& ground, double smallest, Notes& notes);

}  // namespace footfall::importer
