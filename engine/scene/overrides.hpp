#pragma once

#include <string>

#include "engine/scene/document.hpp"

namespace footfall::engine {

// Edits the document as `--set KEY=VALUE` asks. The value is checked later, with the rest of the
// scene. Throws InputError where the key leads nowhere.
void apply_override(Value& document, const std::string& assignment, const std::string& file);

}  // namespace footfall::engine
