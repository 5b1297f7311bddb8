// Reads grid maps in the Moving AI format.
#pragma once

#include <string>
#include <string_view>

#include "engine/geometry/grid.hpp"

namespace footfall::engine {

struct MapLetters {
  int width = 0;
  int height = 0;
  std::string letters;  // row after row
};

// Reads the decoded text of a Moving AI `.map`. Throws InputError, naming `file` and the line.
MapLetters parse_map_letters(std::string_view text, const std::string& file);

// The same, with ground and swamp open.
Grid parse_map(std::string_view text, const std::string& file);

}  // namespace footfall::engine
