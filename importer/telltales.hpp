#pragma once

#include <vector>

#include "importer/layers.hpp"

namespace footfall::importer {

// The sizes of things that are much alike in all buildings, in a drawing's own units.
struct Telltales {
  std::vector<double> swings;    // radii
  std::vector<double> doorways;  // widths of gaps in walls, and of exits
  std::vector<double> walls;     // thicknesses, at the doorways
};

// Adds those of doorways and walls.
void measure_doorways(const Drawing& drawing, const Roles& roles, Telltales& telltales);

}  // namespace footfall::importer
