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

}  // namespace footfall::importer
