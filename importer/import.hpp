// An import as a whole: what the user asked for, and the reader of each file format.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/words.hpp"
#include "importer/notes.hpp"
#include "importer/plan.hpp"

namespace footfall::importer {

// What the user asked for.
struct Request {
  std::vector<std::filesystem::path> files;  // one, or one for each storey from the lowest
  std::filesystem::path plan;                // the one of them that a reader is to read
  std::filesystem::path out;
  std::optional<double> scale;          // metres per unit or pixel
  std::vector<std::string> layers;      // each ROLE=PATTERN
  std::optional<double> storey_height;  // m
  std::optional<double> load;           // m2 a person, in every room
  bool force = false;

  // With several files, a layer need be in only one. The readers add each of `layers` that fits.
  std::set<std::string>* used_layers = nullptr;
};

// Writes the scene, its geometry and its preview, and returns lines that sum it up. `notes` is
// filled even if InputError is thrown.
std::vector<std::string> import_plan(const Request& request, Notes& notes);

// Puts the file's name in front of any fault that `work` finds in its plan.
template <typename Work>
auto blame(const std::filesystem::path& file, Work work) {
  try {
    return work();
  } catch (const PlanError& error) {
    throw InputError(fmt::format("{}: {}", engine::excerpt(file.string(), 1000), error.what()));
  }
}

// Each of the request's files as a storey, lined up with the one below.
Plan read_stack(const Request& request, Notes& notes);

enum class MapFormat { kGeoJson, kShapefile, kGeoPackage };

// The readers throw InputError. The first picks one of the others, by the file's start and name.
Plan read_plan(const Request& request, Notes& notes);
Plan read_dxf(const Request& request, Notes& notes);
Plan read_ifc(const Request& request, Notes& notes);
Plan read_map(MapFormat format, const Request& request, Notes& notes);
Plan read_picture(const Request& request, Notes& notes);
Plan read_vadere(const Request& request, Notes& notes);

}  // namespace footfall::importer
