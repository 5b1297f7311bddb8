// Turns a planner's path into points to follow.
#pragma once

#include <vector>

#include "engine/simulation/guidance/crowd_planners.hpp"
#include "kernels/path_followers.hpp"

namespace footfall::engine {

// What someone aims at in turn along a path, from their floor's origin. `bias`, from 0 to 1, gives
// their lane in a corridor, and `beyond` is what they have left to go at the end.
std::vector<kernels::PathPoint> points_along(const FoundPath& found_path, Point origin,
                                             double radius, double bias, float beyond);

}  // namespace footfall::engine
