// The ground that is left once forbidden terrain or shut doors are taken out.
#pragma once

#include <cstdint>

#include "engine/scene/scene.hpp"

namespace footfall::engine {

// A door that is shut is a wall this thick (m), so that hardly anyone is caught in it.
inline constexpr double kDoorLeaf = 0.002;

// An area of a floor, less that floor's terrains of the forbidden kinds (a bit for each).
Area allowed_ground(const Scene& scene, int floor, std::uint64_t forbidden_kinds, const Area& area);

// The thin wall that a door is while it is shut.
Area leaf_of(const Door& door);

// A floor's walkable area, with a thin wall at each shut door that people do not queue at.
Area less_shut_doors(const Scene& scene, int floor);

}  // namespace footfall::engine
