#pragma once

#include "importer/request.hpp"
#include "importer/scene_text.hpp"

namespace footfall::importer {

// Writes the preview and the files, of which the scene is the last, each whole or not at all.
// Unless forced, it replaces only what an earlier import wrote and nobody has edited since.
void publish_files(std::vector<NewFile> files, const NewFile& preview, const Request& request);

}  // namespace footfall::importer
