#include "engine/planners/letters.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/words.hpp"
#include "footfall/error.hpp"

namespace footfall::engine::paths {

std::optional<unsigned> terrain_of_letter(char letter) {
  switch (letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter) {
    case '.':
    case 'G':
      return kGround;
    case 'S':
      return kSwamp;
    case 'T':
      return kTrees;
    case 'W':
      return kWater;
    case '@':
    case 'O':
      return kBlocked;
    default:
      return std::nullopt;
  }
}

CellMap map_of_letters(int width, int height, std::string_view letters) {
  if (std::min(width, height) < 1 || std::max(width, height) > kWidestMap) {
    throw InputError(
        fmt::format("the map is {} by {} cells. Keep each side from 1 to the limit of {}.", width,
                    height, kWidestMap));
  }
  if (std::ssize(letters) != std::int64_t{width} * height) {
    throw InputError(
        fmt::format("a map of {} by {} cells is given {} letters. Give one for each cell.", width,
                    height, letters.size()));
  }
  CellMap map(width, height);
  std::size_t next = 0;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x, ++next) {
      const std::optional<unsigned> terrain = terrain_of_letter(letters[next]);
      if (!terrain) {
        throw InputError(fmt::format("cell ({}, {}) is {}. Give one of . G S T W @ O.", x, y,
                                     in_quotes(letters.substr(next, 1))));
      }
      if (*terrain != kBlocked) map.set_terrain({x, y}, *terrain);
    }
  }
  return map;
}

unsigned terrains_named(std::span<const std::string> names) {
  unsigned terrains = names.empty() ? CellAgent().terrains : 0;
  for (const std::string& name : names) {
    const auto* const known = std::ranges::find(kCellTerrains, lower_case(name));
    if (known != kCellTerrains.end()) {
      terrains |= 1U << (known - kCellTerrains.begin());
    } else if (name.size() == 1 && terrain_of_letter(name[0]).value_or(kBlocked) != kBlocked) {
      terrains |= *terrain_of_letter(name[0]);
    } else {
      throw InputError(fmt::format("a map has no terrain {}; {}", in_quotes(name),
                                   suggest(name, kCellTerrains)));
    }
  }
  return terrains;
}

}  // namespace footfall::engine::paths
