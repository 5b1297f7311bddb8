#pragma once

#include "engine/geometry/shapes.hpp"

namespace footfall::engine {

// Positive where the ring runs anticlockwise.
double signed_area(const Ring& ring);

// Brings valid polygons into the form that `Area` promises: no repeated or collinear points, the
// inside on the left, each ring starting at its lowest point, and rings and polygons sorted.
Area canonical(const Area& area);

}  // namespace footfall::engine
