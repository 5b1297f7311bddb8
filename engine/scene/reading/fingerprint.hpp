// Hashes that identify a scene. They are stored in users' files, so they must never change.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "engine/scene/reading/document.hpp"

namespace footfall::engine {

inline constexpr std::uint64_t kFnvBasis = 0xCBF29CE484222325;

// 64-bit FNV-1a, continued from `hash`. For a value that is never stored, use std::hash.
std::uint64_t fnv1a(std::string_view bytes, std::uint64_t hash = kFnvBasis);

// A fingerprint is sixteen hex digits.
std::string fingerprint_of_text(std::string_view text);

// Of all that a scene says, and of the files that it names beside `file`. Comments, layout, the
// order of keys and the seed do not count.
std::string fingerprint_of(const Value& document, const std::filesystem::path& file);

// The fingerprint that release 0.1.0 gave, if the named files were then in Windows-1252 and are now
// in UTF-8. It lets batches and checkpoints of that release still open.
std::string former_fingerprint_of(const Value& document, const std::filesystem::path& file);

}  // namespace footfall::engine
