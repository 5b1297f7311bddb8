#pragma once

#include <string_view>

#include "engine/scene/reading/scene_draft.hpp"

namespace footfall::engine {

// For a crowd whose bodies have been read.
void read_goals(const Field& entry, const Field& goals, Crowd& crowd, SceneDraft& draft);

// Whether `goals` with this text names a file.
bool is_goals_file(std::string_view text);

}  // namespace footfall::engine
