// A map of cells with terrains, and the square agents that move on it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>

#include "engine/geometry/grid.hpp"
#include "engine/planners/grid/bit_grid.hpp"

namespace footfall::engine::paths {

// A cell is of one of these, or blocked. A set of them has a bit for each.
inline constexpr std::array<std::string_view, 4> kCellTerrains{"ground", "swamp", "trees", "water"};
inline constexpr unsigned kGround = 1;
inline constexpr unsigned kSwamp = 2;
inline constexpr unsigned kTrees = 4;
inline constexpr unsigned kWater = 8;
inline constexpr unsigned kBlocked = 0;

// So that a cell fits in a kernels::PackedCell, and the cost of a path in a CellRecord.
inline constexpr int kWidestMap = 20'000;

// A square of cells. It stands at its cell of the least x and y.
struct CellAgent {
  int size = 1;
  unsigned terrains = kGround | kSwamp;

  friend bool operator<(const CellAgent& a, const CellAgent& b) {
    return std::tie(a.size, a.terrains) < std::tie(b.size, b.terrains);
  }
};

class CellMap {
 public:
  // All blocked.
  CellMap(int width, int height);
  explicit CellMap(BitGrid ground);

  [[nodiscard]] int width() const { return planes_[0].width(); }
  [[nodiscard]] int height() const { return planes_[0].height(); }
  [[nodiscard]] bool holds(Cell cell) const { return planes_[0].holds(cell); }

  [[nodiscard]] unsigned terrain_at(Cell cell) const;
  void set_terrain(Cell cell, unsigned terrain);
  [[nodiscard]] unsigned terrains_present() const;

  [[nodiscard]] Grid cells_of(unsigned terrains) const;

  // Marks where the agent fits, in the rows from `first` to `last`. That is where a cell's
  // clearance for its terrains is at least its size, so no clearances are stored.
  void mark_room(CellAgent agent, int first, int last, BitGrid& free) const;

 private:
  std::array<BitGrid, kCellTerrains.size()> planes_;
  std::array<std::int64_t, kCellTerrains.size()> counts_{};
};

// Nothing for a letter that a .map file may not hold.
std::optional<unsigned> terrain_of_letter(char letter);

// From the letters and names by which users give terrains. Both throw InputError.
CellMap map_of_letters(int width, int height, std::string_view letters);
unsigned terrains_named(std::span<const std::string> names);

}  // namespace footfall::engine::paths
