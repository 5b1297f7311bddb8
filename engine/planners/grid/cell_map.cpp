#include "engine/planners/grid/cell_map.hpp"

#include <algorithm>
#include <bit>
#include <utility>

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

}  // namespace footfall::engine::paths
