#pragma once

#include <filesystem>
#include <string>

namespace footfall::engine {

// Hex digits that change whenever the program or shared library that holds this code does: its ELF
// build id, or else a digest of its file. Empty if neither can be had.
std::string build_identity();

// Empty if the file cannot be read.
std::string file_digest(const std::filesystem::path& file);

}  // namespace footfall::engine
