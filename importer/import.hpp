// An import as a whole: what the user asked for, and the reader of each file format.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "importer/notes.hpp"
#include "importer/plan.hpp"

namespace footfall::importer {

// What the user asked for.
struct Request {
  std::filesystem::path plan;
  std::filesystem::path out;
  std::optional<double> scale;      // metres per unit or pixel
  std::vector<std::string> layers;  // each ROLE=PATTERN
  bool force = false;
};

// Writes the scene, its geometry and its preview, and returns lines that sum it up. `notes` is
// filled even if InputError is thrown.
std::vector<std::string> import_plan(const Request& request, Notes& notes);

enum class MapFormat { kGeoJson, kShapefile, kGeoPackage };

// The readers throw InputError. The first picks one of the others, by the file's start and name.
Plan read_plan(const Request& request, Notes& notes);
Plan read_dxf(const Request& request, Notes& notes);
Plan read_ifc(const Request& request, Notes& notes);
Plan read_map(MapFormat format, const Request& request, Notes& notes);
Plan read_picture(const Request& request, Notes& notes);
Plan read_vadere(const Request& request, Notes& notes);

}  // namespace footfall::importer
