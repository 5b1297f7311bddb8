#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/scene/reading/document.hpp"

namespace footfall::engine {

// As a TOML string.
std::string toml_text(std::string_view text);

// TOML that reads back as the document. Each comment goes above the value that it stood at.
std::string document_text(const Value& document, std::span<const Comment> comments);

}  // namespace footfall::engine
