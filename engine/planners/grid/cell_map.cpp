// Reads and edits a map's terrains, and marks where an agent fits.
#include "engine/planners/grid/cell_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/base/words.hpp"
#include "footfall/error.hpp"

namespace footfall::engine::paths {

CellMap::CellMap(int width, int height) { planes_.fill(BitGrid(width, height)); }

CellMap::CellMap(BitGrid ground) : CellMap(ground.width(), ground.height()) {
  for (const std::uint64_t word : ground.words()) counts_[0] += std::popcount(word);
  planes_[0] = std::move(ground);
}

unsigned CellMap::terrain_at(Cell cell) const {
  for (std::size_t kind = 0; kind < planes_.size(); ++kind) {
    if (planes_[kind].at(cell)) return 1U << kind;
  }
  return kBlocked;
}

void CellMap::set_terrain(Cell cell, unsigned terrain) {
  for (std::size_t kind = 0; kind < planes_.size(); ++kind) {
    const bool is_of_kind = terrain == 1U << kind;
    if (planes_[kind].at(cell) == is_of_kind) continue;
    planes_[kind].set(cell, is_of_kind);
    counts_[kind] += is_of_kind ? 1 : -1;
  }
}

unsigned CellMap::terrains_present() const {
  unsigned terrains = 0;
  for (std::size_t kind = 0; kind < counts_.size(); ++kind) {
    if (counts_[kind] > 0) terrains |= 1U << kind;
  }
  return terrains;
}

Grid CellMap::cells_of(unsigned terrains) const {
  Grid grid{width(), height(), {}};
  grid.open.reserve(grid.index(0, grid.height));
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) grid.open.push_back(terrain_at({x, y}) & terrains);
  }
  return grid;
}

void CellMap::mark_room(CellAgent agent, int first, int last, BitGrid& free) const {
  const auto allowed = [&](int x, int y) {
    std::uint64_t bits = 0;
    for (std::size_t kind = 0; kind < planes_.size(); ++kind) {
      if (((agent.terrains >> kind) & 1) != 0) bits |= bits_from(planes_[kind].rows(), x, y);
    }
    return bits;
  };
  for (int y = std::max(first, 0); y <= last && y + agent.size <= height(); ++y) {
    const std::span<std::uint64_t> row = free.row(y);
    for (int x = 0; x < width(); x += 64) {
      std::uint64_t bits = allowed(x, y);
      for (int down = 1; down < agent.size && bits != 0; ++down) bits &= allowed(x, y + down);
      row[x / 64] = bits;
    }
    // Each pass doubles the width that is known to be free.
    for (int known = 1; known < agent.size; known *= 2) {
      const int shift = std::min(known, agent.size - known);
      for (int x = 0; x < width(); x += 64) {
        row[x / 64] &= bits_from(free.rows(), std::min(x + shift, width()), y);
      }
    }
  }
}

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
