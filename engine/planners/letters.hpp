#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/planners/grid/cell_map.hpp"

// How users name a map's terrains.
namespace footfall::engine::paths {

// Nothing for a letter that a .map file may not hold.
std::optional<unsigned> terrain_of_letter(char letter);

// Both throw InputError.
CellMap map_of_letters(int width, int height, std::string_view letters);
unsigned terrains_named(std::span<const std::string> names);

}  // namespace footfall::engine::paths
