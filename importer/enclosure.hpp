#pragma once

#include "importer/notes.hpp"
#include "importer/plan.hpp"

namespace footfall::importer {

struct Enclosure {
  Area envelope;  // the building as a whole; empty if the walls surround little or nothing
  Area ground;
  Area doorways;
};

// Tells indoors from outdoors where only walls are drawn, though the outer ones have doorways.
// `beyond` counts as a part of the building, so that an exit drawn before a door can be reached.
Enclosure enclose(const Area& walls, const Area& beyond, Notes& notes);

// Without the hollows of walls, columns and furniture.
Area without_cavities(const Area& ground, Notes& notes);

}  // namespace footfall::importer
