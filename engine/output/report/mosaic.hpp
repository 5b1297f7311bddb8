// The coloured squares of a heat map.

#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/geometry/shapes.hpp"

namespace footfall::report {

struct Swatch {
  std::string label;
  std::string_view colour;
};

// A heat map: the index of a Swatch for each square, row by row from the bottom.
struct Mosaic {
  static constexpr int kBlank = -1;

  engine::Point corner;
  double size = 1;  // m, of a square
  int columns = 0;
  int rows = 0;
  std::vector<int> swatches{};

  // Takes as many columns and rows as hold the point, and returns the number of squares.
  std::size_t reach(engine::Point point);
  [[nodiscard]] std::optional<std::size_t> square_at(engine::Point point) const;
  [[nodiscard]] engine::Point middle_of(std::size_t square) const;
};

// SVG: each row's runs of one swatch, as strokes one square wide.
std::string mosaic_paths(const Mosaic& mosaic, std::span<const Swatch> swatches);

}  // namespace footfall::report
