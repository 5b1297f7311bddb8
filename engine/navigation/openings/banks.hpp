#pragma once

#include <span>
#include <vector>

#include "engine/navigation/openings/opening.hpp"

namespace footfall::engine {

// The rows of narrow openings side by side, as gates are. Each lists its openings from end to end.
std::vector<std::vector<int>> find_banks(std::span<const Opening> openings);

}  // namespace footfall::engine
