// Turns geometry as it was drawn into valid areas and edges.
#pragma once

#include <span>
#include <vector>

#include "engine/geometry/shapes.hpp"

namespace footfall::engine {

// The ground that a polygon encloses as someone drew it: its rings may run either way, and its
// holes may overlap each other or the outline. Throws InputError where a ring crosses itself or
// encloses nothing, or a hole lies outside.
Area enclosed_area(const Polygon& drawn);

// Unites parts that were drawn to meet. Rounded coordinates leave hairline gaps between such parts,
// which would be walls, so those under a millimetre are closed. Gaps within one part stay.
Area merge_parts(std::span<const Area> parts);

// The edges of an area, rounded to whole numbers, so that they meet only at their ends and none
// comes twice. A sliver that closes up leaves its line.
std::vector<Segment> snap_edges(const Area& area);

}  // namespace footfall::engine
