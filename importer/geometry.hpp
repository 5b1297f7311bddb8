// The operations on shapes that the importer needs and the engine does not.
#pragma once

#include <array>
#include <iterator>
#include <span>
#include <vector>

#include "engine/geometry/area.hpp"

namespace footfall::importer {

using engine::Area;
using engine::Box;
using engine::Point;
using engine::Polygon;
using engine::Polyline;
using engine::rectangle;
using engine::Ring;
using engine::Segment;

// The longer side.
inline double extent(const Box& box) {
  return std::max(box.high.x - box.low.x, box.high.y - box.low.y);
}
inline Point middle(const Box& box) { return (box.low + box.high) * 0.5; }

inline Box box_round(Point centre, double reach) { return Box{centre, centre}.grown(reach); }
inline bool encloses(const Box& outer, const Box& inner) {
  return overlap(outer, Box{inner.low, inner.low}) && overlap(outer, Box{inner.high, inner.high});
}

// A quarter turn anticlockwise.
inline Point left_of(Point direction) { return {-direction.y, direction.x}; }

inline Point rounded(Point point, double steps_per_metre) {
  return {std::round(point.x * steps_per_metre) / steps_per_metre + 0.0,
          std::round(point.y * steps_per_metre) / steps_per_metre + 0.0};
}

// Of unit length.
inline Point left_of(const Segment& segment) { return left_of(unit_along(segment)); }

// The stretch of this width that has `centre` in its middle and runs the way of `along`.
inline Segment centred(Point centre, Point along, double width) {
  const Point half = along * (width / 2 / length(along));
  return {centre - half, centre + half};
}

template <typename Item>
void append(std::vector<Item>& all, std::vector<Item> more) {
  all.insert(all.end(), std::move_iterator(more.begin()), std::move_iterator(more.end()));
}

template <typename Visit>
void for_each_point(Area& area, Visit visit) {
  for (Polygon& polygon : area) {
    for (Ring& ring : polygon) std::ranges::for_each(ring, visit);
  }
}

Box bounds_of(std::span<const Point> points);
inline Box bounds_of(const Segment& line) { return bounds_of(std::array{line.a, line.b}); }
Area disc(Point centre, double radius);
Polyline closed_line(const Ring& ring);
bool is_loop(const Polyline& line);
std::vector<Segment> segments_of(const std::vector<Polyline>& lines);
double perimeter(const Area& area);
std::size_t corners_in(const Area& area);
Area largest_first(Area area);

// How much of an area, which must not be empty, lies in the other.
double share_within(const Area& area, const Area& other);

// Like `unite`, but much faster where most polygons lie apart.
Area combine(std::span<const Area> areas);

// One overlay, where `unite` would take each area apart first.
Area unite_two(const Area& a, const Area& b);

// Like `grow`, but much faster for thousands of holes.
Area swell(const Area& area, double margin);

// Like `swell`, but corners stay sharp.
Area offset(const Area& area, double margin);

// With the gaps narrower than `width` filled in.
Area bridged(const Area& area, double width);

// A buffer: the ground within `reach` of the lines. Square ends stick out by as much.
enum class Ends { kSquare, kFlat };
Area stroke(std::span<const Polyline> lines, double reach, Ends ends = Ends::kSquare);

Area without_holes(const Area& area);
// Their union without its holes; quick where most of the second lies within the first.
Area filled_union(const Area& first, const Area& second);

Area convex_hull(const Area& area);
Area simplified(const Area& area, double tolerance);
Polyline simplified(const Polyline& line, double tolerance);

// With only the holes that hold one of the points.
Area with_holes_round(Polygon polygon, std::span<const Point> kept_out);

// Still valid, with coordinates that are whole multiples of 1 / `steps_per_metre`.
Area rounded(const Area& area, double steps_per_metre);

// The stretches of a line on one side of an area's outline.
enum class Side { kInside, kOutside };
std::vector<Polyline> pieces_of(const Polyline& line, Side side, const Area& area);

// The same lines, each stretch once, broken only where three or more meet.
std::vector<Polyline> noded(std::span<const Polyline> lines);

struct Faces {
  std::vector<Ring> outlines;
  std::vector<Polyline> loose;  // the lines that bound no face
};
Faces find_faces(std::span<const Polyline> noded_lines);

// The ground that the edges wind round. They may come in any order, and cross or cancel each other.
Area filled(std::span<const Segment> edges);

}  // namespace footfall::importer
