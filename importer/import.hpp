#pragma once

#include "importer/notes.hpp"
#include "importer/request.hpp"

namespace footfall::importer {

// Writes the scene, its geometry and its preview, and returns lines that sum it up. `notes` is
// filled even if InputError is thrown.
std::vector<std::string> import_plan(const Request& request, Notes& notes);

}  // namespace footfall::importer
