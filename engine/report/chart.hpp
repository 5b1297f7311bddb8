#pragma once

#include <string>
#include <vector>

#include "engine/geometry/shapes.hpp"
#include "engine/report/markup.hpp"

namespace footfall::report {

// Each is told from the others without colour.
enum class Mark { kLine, kDashes, kDots, kSpecks, kRings, kJoinedDots, kHairline, kOutline };

struct Series {
  std::string name;  // one with none stays out of the legend, and takes the colour before it
  Mark mark = Mark::kLine;
  std::vector<engine::Point> points{};  // one that is not finite breaks a line
};

struct Chart {
  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<Series> series{};
  // A map has one scale for both axes. Any other chart's y axis takes in zero.
  bool is_map = false;
};

// A whole SVG element, which needs no style sheet.
Markup svg(const Chart& chart);

}  // namespace footfall::report
