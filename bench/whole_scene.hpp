#pragma once

#include <string>

#include "footfall/run.hpp"

namespace footfall::bench {

// Steps a scene to its end on the CPU, and says in JSON where the time went.
std::string time_whole_scene(const std::string& file, const SceneOptions& options);

}  // namespace footfall::bench
