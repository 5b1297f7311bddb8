#pragma once

#include <span>

#include "engine/scene/scene.hpp"

namespace footfall::engine {

// For crowds that come into the scene together.
void add_group_ways(std::span<Crowd> crowds);

}  // namespace footfall::engine
