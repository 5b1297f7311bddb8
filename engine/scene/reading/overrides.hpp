#pragma once

#include <array>
#include <string>
#include <string_view>

#include "engine/scene/reading/document.hpp"

namespace footfall::engine {

// The lists of a scene, whose entries go by name.
inline constexpr auto kSceneLists = std::to_array<std::string_view>(
    {"floor", "stair", "ramp", "escalator", "lift", "terrain", "door", "exit", "waypoint", "hazard",
     "crowd", "source", "measure", "region", "focus", "event"});

// Edits the document as `--set KEY=VALUE` asks. The value is checked later, with the rest of the
// scene. Throws InputError where the key leads nowhere.
void apply_override(Value& document, const std::string& assignment, const std::string& file);

}  // namespace footfall::engine
