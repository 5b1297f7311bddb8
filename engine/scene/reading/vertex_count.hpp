#pragma once

#include <filesystem>

#include "engine/scene/reading/field.hpp"

namespace footfall::engine {

// Counts the vertices of a scene's shapes and floor files before any is built, which takes far more
// time and memory. Throws InputError if they are past the limit, or would not fit in memory.
void require_room_for_vertices(const Field& root, const std::filesystem::path& file);

}  // namespace footfall::engine
