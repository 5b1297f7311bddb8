#pragma once

#include <span>

#include "engine/geometry/shapes.hpp"

// Measures and set operations on areas. All are safe to call from several threads.
namespace footfall::engine {

Box bounds(const Area& area);
double square_metres(const Area& area);

// Time grows with the number of edges; points on the outline count as inside.
bool contains(const Area& area, Point point);

// Some point strictly inside an area that is not empty.
Point interior_point(const Area& area);

Area unite(std::span<const Area> areas);
Area intersect(const Area& a, const Area& b);
Area subtract(const Area& from, const Area& removed);
// The same ground, sooner, as rings far from what is removed are carried over. Holes that touch may
// then part a polygon, which GEOS takes for a fault.
Area subtract_locally(Area from, const Area& removed);

// The part inside a box, which may be endless.
Area clip(const Area& area, const Box& box);

// The rectangle along a segment, between two distances to its left.
Area strip(const Segment& segment, double from, double to);

// Moves the outline outwards, or inwards for a negative margin, rounding the corners.
Area grow(const Area& area, double margin);

}  // namespace footfall::engine
