#pragma once

#include "importer/notes.hpp"
#include "importer/plan.hpp"
#include "importer/request.hpp"

// All throw InputError.
namespace footfall::importer {

// Chooses among the others by the file's first bytes and its name.
Plan read_plan(const Request& request, Notes& notes);

enum class MapFormat { kGeoJson, kShapefile, kGeoPackage };

Plan read_dxf(const Request& request, Notes& notes);
Plan read_map(MapFormat format, const Request& request, Notes& notes);
Plan read_picture(const Request& request, Notes& notes);
Plan read_vadere(const Request& request, Notes& notes);
Plan read_wkt(const Request& request, Notes& notes);

}  // namespace footfall::importer
