#pragma once

#include "importer/drawing.hpp"
#include "importer/ink.hpp"
#include "importer/layers.hpp"

// A door is drawn as its leaf and a quarter of a circle, which would shut it if they were walls.
namespace footfall::importer {

inline constexpr double kNarrowestLeaf = 0.55;
inline constexpr double kWidestLeaf = 1.8;

// Their radii, on any layer and at any scale.
std::vector<double> measure_swings(const Drawing& drawing);

// Takes them off the layers of walls. The drawing is in metres.
void drop_swings(Drawing& drawing, const Roles& roles, Notes& notes);

// Erases those in fine lines, where the walls are bolder.
void erase_swings(Ink& ink, Notes& notes);

}  // namespace footfall::importer
