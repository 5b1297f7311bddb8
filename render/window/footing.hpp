#pragma once

#include "engine/geometry/shapes.hpp"

namespace footfall::render {

// Moves a point that misses the ground by less than `reach`, or lies too near a wall, to where a
// disc fits. From far away, a street is too thin to hit. With no such place, the point stays.
engine::Point find_footing(const engine::Area& ground, engine::Point point, double radius,
                           double reach);

}  // namespace footfall::render
