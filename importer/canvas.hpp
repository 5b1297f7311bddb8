#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "importer/outlines.hpp"

namespace footfall::importer {

using Colour = std::uint32_t;  // 0xRRGGBB

// A white picture to draw on with smooth edges. Coordinates are pixels from the top left.
class Canvas {
 public:
  Canvas(int width, int height);

  void fill(const Area& area, Colour colour, double opacity = 1);
  void line(Point from, Point to, Colour colour, double width = 1);

  // In ASCII, about 14 pixels high. `align` is the share of its width that lies left of `at`.
  void text(Point at, std::string_view words, Colour colour, double align = 0);
  static double text_width(std::string_view words);

  [[nodiscard]] std::string png() const;

 private:
  void blend(int x, int y, Colour colour, double opacity);

  int width_;
  int height_;
  std::vector<std::uint8_t> pixels_;
};

}  // namespace footfall::importer
