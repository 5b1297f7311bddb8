#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/geometry/shapes.hpp"
#include "engine/output/report/markup.hpp"

namespace footfall::report {

// Each is told from the others without colour.
enum class Mark {
  kLine,
  kDashes,
  kDots,
  kSpecks,
  kRings,
  kJoinedDots,
  kHairline,
  kOutline,
  kBand,
  kBars
};

struct Series {
  std::string name;  // one with none stays out of the legend, and takes the colour before it
  Mark mark = Mark::kLine;
  std::vector<engine::Point> points{};  // one that is not finite breaks a line
  std::vector<double> highs{};          // a band lies between its points and these, one for each
  double bar_width = 1;                 // a bar starts at its point's x
};

struct Chart {
  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<Series> series{};
  // A map has one scale for both axes. Any other chart's y axis takes in zero.
  bool is_map = false;
  // If there are any, each x is the place of one of them, from 0.
  std::vector<std::string> x_names{};
};

// Bars that count the values in classes of a round width. Each class includes its lower end.
Series histogram(std::string name, std::span<const double> values);

// A whole SVG element, which needs no style sheet.
Markup svg(const Chart& chart);

}  // namespace footfall::report
