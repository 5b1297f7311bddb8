// Warns of measuring lines that nobody can cross.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/scene/scene.hpp"

namespace footfall::engine {

// One for each measuring line that people cannot cross, as they leave by an exit first or never
// come near. The scene holds all the ground, exits and crowds that its events bring.
std::vector<std::string> blind_line_warnings(const Scene& scene, std::span<const Event> events);

}  // namespace footfall::engine
