// The text of an imported scene and of the files beside it.
#pragma once

#include <filesystem>

#include "importer/plan.hpp"

namespace footfall::importer {

struct NewFile {
  std::filesystem::path path;
  std::string bytes;
};

// The files of geometry and positions, and last the scene itself. Suggestions are commented out.
std::vector<NewFile> scene_files(const Plan& plan, const std::vector<Zone>& suggestions,
                                 const std::vector<std::string>& preamble,
                                 const std::filesystem::path& scene);

}  // namespace footfall::importer
