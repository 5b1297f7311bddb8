// Fruin's levels of service.

#pragma once

#include <array>

namespace footfall::engine {

// The upper limits of levels A to E, in people per m2. Level F has none.
using LevelLimits = std::array<double, 5>;
inline constexpr LevelLimits kWalkwayLevels{0.31, 0.43, 0.72, 1.08, 2.17};
inline constexpr LevelLimits kStairLevels{0.54, 0.72, 1.08, 1.54, 2.69};

}  // namespace footfall::engine
