#pragma once

#include "engine/geometry/shapes.hpp"

namespace footfall::engine {

// The ground that a polygon encloses as someone drew it: its rings may run either way, and its
// holes may overlap each other or the outline. Throws InputError where a ring crosses itself or
// encloses nothing, or a hole lies outside.
Area enclosed_area(const Polygon& drawn);

}  // namespace footfall::engine
