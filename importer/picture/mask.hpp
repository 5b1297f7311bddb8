// A picture of a plan, and the binary mask of what is drawn in it.
#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "engine/geometry/grid.hpp"
#include "importer/drawing.hpp"
#include "importer/symbols/symbols.hpp"

namespace footfall::importer {

inline constexpr double kTallestLetter = 1.2;  // m
inline constexpr std::array<std::pair<int, int>, 4> kNeighbours{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

struct Picture {
  int width = 0;                   // pixels
  int height = 0;                  // pixels
  double pixel = 0;                // the side of one, m
  std::vector<std::uint8_t> grey;  // 0 is black; row by row from the bottom

  [[nodiscard]] Point size() const { return Point{1.0 * width, 1.0 * height} * pixel; }  // m
};

// A cell is set, which a Grid calls open, where something is drawn.
struct Mask {
  engine::Grid cells;
  double cell = 0;  // the side of one, m
};

// The point is in cells.
inline bool is_set(const engine::Grid& grid, Point point) {
  return grid.is_open(static_cast<int>(std::floor(point.x)), static_cast<int>(std::floor(point.y)));
}

inline double count_set(const engine::Grid& grid) {
  return static_cast<double>(std::ranges::count(grid.open, 1));
}

// Thresholds the picture, and leaves out a frame round the page and, if asked, lettering and
// specks.
Mask find_mask(Picture picture, bool drops_lettering, Notes& notes);

// Without the lines too fine to be walls, such as the swings of doors.
engine::Grid without_hairlines(const Mask& mask);

// Whitens what is darker than `threshold` but is only a tint: the colour of a room within darker
// walls, or the highlight behind a word. Returns how many there were.
std::size_t whiten_fills(Picture& picture, int threshold);

// Erases the flights of stairs. `drawn` is the outline of the mask.
std::vector<Treads> erase_treads(const Area& drawn, Mask& mask);

// Erases the doors that are drawn in fine lines, where the walls are bolder.
std::vector<DoorSwing> erase_swings(Mask& mask, Notes& notes);

}  // namespace footfall::importer
