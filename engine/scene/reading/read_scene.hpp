// Reads a scene from a file or from text.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/scene/reading/document.hpp"
#include "engine/scene/scene.hpp"

// All throw InputError. Each override is `KEY=VALUE`, as after `--set`.
namespace footfall::engine {

// Decoded, and within the limit on a scene's size. The file is read only if no text is given.
std::string text_or_file(const std::optional<std::string>& text, const std::filesystem::path& file);

Scene read_scene(const std::filesystem::path& file, std::span<const std::string> overrides = {});

// `file` names the text in messages, and the files it refers to are found beside it.
Scene parse_scene(std::string_view text, const std::filesystem::path& file,
                  std::span<const std::string> overrides = {});

// The two halves of reading, for a caller that keeps the document. The text is decoded.
Value overridden_document(std::string_view text, const std::filesystem::path& file,
                          std::span<const std::string> overrides);
Scene read_document(const Value& document, const std::filesystem::path& file);

}  // namespace footfall::engine
