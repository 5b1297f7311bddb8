#pragma once

#include <cstdint>

#include "engine/scene/scene.hpp"

namespace footfall::engine {

// An area of a floor, less that floor's terrains of the forbidden kinds (a bit for each).
Area allowed_ground(const Scene& scene, int floor, std::uint64_t forbidden_kinds, const Area& area);

// The ground of a floor that routes may take, with its doors as they are.
Area less_shut_doors(const Scene& scene, int floor);

}  // namespace footfall::engine
