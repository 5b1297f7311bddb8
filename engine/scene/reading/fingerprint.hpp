#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "engine/scene/reading/document.hpp"

// Sixteen hex digits each. They are stored in users' files, so they must never change.
namespace footfall::engine {

std::string fingerprint_of_text(std::string_view text);

// Of all that a scene says, and of the files that it names beside `file`. Comments, layout, the
// order of keys and the seed do not count.
std::string fingerprint_of(const Value& document, const std::filesystem::path& file);

// What that was in release 0.1.0, if the named files were in Windows-1252 and have been saved as
// UTF-8 since. So its batches and checkpoints still open.
std::string former_fingerprint_of(const Value& document, const std::filesystem::path& file);

}  // namespace footfall::engine
