// Reads [project], and the scenario that was chosen.
#pragma once

#include "engine/scene/reading/field.hpp"
#include "engine/scene/scene.hpp"

namespace footfall::engine {

// Warns if the scene has scenarios and none was chosen. Throws InputError.
void read_study(const Field& root, Scene& scene);

}  // namespace footfall::engine
