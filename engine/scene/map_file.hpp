#pragma once

#include <string>
#include <string_view>

#include "engine/geometry/grid.hpp"

namespace footfall::engine {

// Reads the decoded text of a Moving AI `.map`, in which ground and swamp are open. Throws
// InputError, naming `file` and the line.
Grid parse_map(std::string_view text, const std::string& file);

}  // namespace footfall::engine
