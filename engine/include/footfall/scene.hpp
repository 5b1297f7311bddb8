// Reads and saves the text of a scene.

#pragma once

#include <filesystem>
#include <string>

#include "footfall/run.hpp"

namespace footfall {

/// The file as UTF-8, whatever its encoding, to change for `SceneOptions::text`. Throws InputError.
std::string read_scene_text(const std::filesystem::path& file);

/// Writes the scene with its overrides and seed, whole or not at all. Its names of other files are
/// made to hold in the new folder. Throws InputError if it is not TOML or an override leads
/// nowhere, and another std::exception if writing fails.
void save_scene(const std::filesystem::path& file, const std::filesystem::path& target,
                const SceneOptions& options = {});

}  // namespace footfall
