#pragma once

#include <optional>

#include "importer/curves.hpp"
#include "importer/drawing.hpp"
#include "importer/dxf_file.hpp"

// The geometry of each kind of DXF entity, on the plan.
namespace footfall::importer {

// Nothing for a kind that is not read. A polyline is taken along its middle.
std::optional<Shape> draw_entity(const Record& entity, const Pen& pen);

// The ground under a polyline that has a width.
std::vector<Polygon> draw_width(const Record& entity, const Pen& pen);

std::vector<Polygon> draw_hatch(const Record& hatch, const Pen& pen);

// The parts that a hatch's edges share with entities of their own.
Polyline draw_corners(const std::vector<Groups>& corners, bool is_closed, const Pen& pen);
Polyline draw_spline(Spline spline, const Record& entity, const Pen& pen);

// Whether the coordinates are numbers, and small enough to calculate with.
inline bool is_drawable(std::span<const Point> points) {
  return std::ranges::all_of(points, [](Point point) { return length(point) < 1e15; });
}

inline double radians(double degrees) { return degrees * (std::acos(-1.0) / 180); }

}  // namespace footfall::importer
