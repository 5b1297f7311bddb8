#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/verify/suite.hpp"

namespace footfall::engine::verification {

std::string json_text(const Verification& verification);

// The names of the scenes that an earlier file lists; none if it is absent or not one of ours.
std::vector<std::string> listed_scene_files(const std::filesystem::path& file);

}  // namespace footfall::engine::verification
