// Measures and set operations on areas. All are safe to call from several threads.
#pragma once

#include <span>

#include "engine/geometry/shapes.hpp"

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
// Faster, as rings far from what is removed are copied. Holes that touch may then split a polygon,
// which GEOS treats as invalid.
Area subtract_locally(Area from, const Area& removed);

// The part of `whole` within each of the areas. Unlike `intersect` for each, the time follows the
// sum of their sizes and not the product.
std::vector<Area> intersect_each(std::span<const Area> areas, const Area& whole);

Area translated(Area area, Point shift);

// The part inside a box, which may be endless.
Area clip(const Area& area, const Box& box);

Area rectangle(const Box& box);

// The rectangle along a segment, between two distances to its left.
Area strip(const Segment& segment, double from, double to);

// Moves the outline outwards, or inwards for a negative margin, rounding the corners.
Area grow(const Area& area, double margin);

// Positive where the ring runs anticlockwise.
double signed_area(const Ring& ring);

// Brings valid polygons into the form that `Area` promises: no repeated or collinear points, the
// inside on the left, each ring starting at its lowest point, and rings and polygons sorted.
Area canonical(const Area& area);

}  // namespace footfall::engine
