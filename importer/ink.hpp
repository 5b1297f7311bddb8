#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "engine/geometry/grid.hpp"
#include "importer/notes.hpp"

// What is drawn in a picture. In these grids an open cell is an inked one.
namespace footfall::importer {

inline constexpr double kTallestLetter = 1.2;
inline constexpr std::array<std::pair<int, int>, 4> kNeighbours{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

// Brightness, row by row from the bottom.
struct Picture {
  int width = 0;
  int height = 0;
  double pixel = 0;  // metres
  std::vector<std::uint8_t> light;
};

struct Ink {
  engine::Grid cells;
  double cell = 0;  // metres
};

// Tells ink from paper, and leaves out a frame round the page and, if asked, lettering and specks.
Ink find_ink(Picture picture, bool drops_lettering, Notes& notes);

// Without the lines too fine to be walls, such as the swings of doors.
engine::Grid without_hairlines(const Ink& ink);

}  // namespace footfall::importer
