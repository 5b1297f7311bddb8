#pragma once

#include <vector>

#include "engine/geometry/shapes.hpp"

namespace footfall::engine {

// The edges of an area, rounded to whole numbers, so that they meet only at their ends and none
// comes twice. A sliver that closes up leaves its line.
std::vector<Segment> snap_edges(const Area& area);

}  // namespace footfall::engine
