// From a parsed DXF to shapes in metres: its entities, a first scan, its units and its doors.
#pragma once

#include <optional>
#include <vector>

#include "importer/dxf/file.hpp"
#include "importer/layer_names.hpp"
#include "importer/symbols/symbols.hpp"

namespace footfall::importer {

// Every layer, in the drawing's own units and with coarse curves: enough to choose layers and a
// scale.
Drawing scan_model(const DxfFile& file, const Request& request, Notes& notes);

// The layers that have a role, in metres, with curves true to a millimetre.
Drawing draw_model(const DxfFile& file, const Roles& roles, double scale, const Request& request,
                   Notes& notes);

// The sizes of things that are much alike in all buildings, in a drawing's own units.
struct ScaleClues {
  std::vector<double> swings;    // radii
  std::vector<double> doorways;  // widths of gaps in walls, and of exits
  std::vector<double> walls;     // thicknesses, at the doorways
};

// Fills in `doorways` and `walls`.
void measure_doorways(const Drawing& drawing, const Roles& roles, ScaleClues& clues);

// Metres per unit of a drawing that is `span` units across and has this $INSUNITS. Its own units
// stand unless others give its doors, walls and extent far likelier sizes.
double choose_scale(int declared_code, double span, const ScaleClues& clues, Notes& notes);

// The swings of doors, on any layer but these, and at any scale.
std::vector<DoorSwing> find_door_swings(const Drawing& drawing,
                                        const std::set<std::string>& skipped);

// The radii of the swings that have a leaf.
std::vector<double> measure_swings(const std::vector<DoorSwing>& swings);

// Takes the treads of stairs off the layers of walls and obstacles. The drawing is in metres.
std::vector<Treads> take_treads(Drawing& drawing, const Roles& roles, Notes& notes);

// Takes doors off the layers of walls. The drawing is in metres.
void drop_swings(Drawing& drawing, const Roles& roles, Notes& notes);

// An entity's geometry on the plan. Nothing for a kind that is not read. A polyline is taken along
// its middle.
std::optional<Shape> draw_entity(const Record& entity, const Pen& pen);

// The ground under a polyline that has a width.
std::vector<Polygon> draw_width(const Record& entity, const Pen& pen);

std::vector<Polygon> draw_hatch(const Record& hatch, const Pen& pen);

// The parts that a hatch's edges share with entities of their own.
Polyline draw_corners(const std::vector<Groups>& corners, bool is_closed, const Pen& pen);
Polyline draw_spline(Groups groups, bool is_closed, const Record& entity, const Pen& pen);

// Whether the coordinates are numbers, and small enough to calculate with.
inline bool is_drawable(std::span<const Point> points) {
  return std::ranges::all_of(points, [](Point point) { return length(point) < 1e15; });
}

inline double radians(double degrees) { return degrees * (std::acos(-1.0) / 180); }

}  // namespace footfall::importer
