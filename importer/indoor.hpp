#pragma once

#include "importer/drawing.hpp"
#include "importer/notes.hpp"
#include "importer/plan.hpp"
#include "importer/request.hpp"

// OpenStreetMap's Simple Indoor Tagging.
namespace footfall::importer {

bool is_indoor_map(const Drawing& drawing);

// A storey for each level that has ground.
Plan assemble_indoors(Drawing drawing, const Request& request, Notes& notes);

// From its `level` and `repeat_on`, ascending.
std::vector<double> levels_of(const Shape& shape);

// The width in its tags, or else `usual`.
double width_of(const Shape& shape, double usual);

// Adds the flight along a `highway=steps` way, or says why the user must. `levels` are the
// storeys'.
void add_steps(const Shape& steps, const std::vector<double>& levels, Plan& plan, Notes& notes);

}  // namespace footfall::importer
