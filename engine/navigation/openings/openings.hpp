#pragma once

#include <span>
#include <vector>

#include "engine/navigation/plan/nodes.hpp"

namespace footfall::engine {

// The openings `known` from an earlier plan of the same run all stay, and keep their numbers.
FoundOpenings find_openings(const Scene& scene, const Bodies& bodies, const TileGrid& grid,
                            std::span<const Domain> domains, std::span<const Opening> known);

}  // namespace footfall::engine
