#pragma once

#include <vector>

#include "engine/simulation/crowd_planners.hpp"
#include "kernels/courses.hpp"

namespace footfall::engine {

// What someone aims at in turn along a trail, from their floor's origin. `whim`, from 0 to 1, gives
// their lane in a corridor, and `beyond` is what they have left to go at the end.
std::vector<kernels::Mark> marks_along(const Trail& trail, Point origin, double radius, double whim,
                                       float beyond);

}  // namespace footfall::engine
