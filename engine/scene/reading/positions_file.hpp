// Reads CSV files of positions.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/scene.hpp"

namespace footfall::engine {

// An upper bound on the rows, found without allocating.
std::size_t most_positions(std::string_view text);

// Reads decoded CSV text with the columns x, y and optionally t. Throws InputError. Its messages
// and the warnings start with `file` and the line.
std::vector<GivenPosition> parse_positions(std::string_view text, const std::string& file,
                                           std::vector<std::string>& warnings);

}  // namespace footfall::engine
