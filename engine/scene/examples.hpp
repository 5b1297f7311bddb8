// The example scenes that come with the running program.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace footfall::engine {

// As installed, wherever that tree now is, or as built.
std::optional<std::filesystem::path> examples_folder();

// A bare word that names no file, and no run's folder, may name an example. Throws InputError if it
// names nothing at all. Any other path is returned as it is.
std::filesystem::path file_or_example(const std::string& name, bool may_be_run = false);

}  // namespace footfall::engine
