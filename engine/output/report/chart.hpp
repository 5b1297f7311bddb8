// Line, dot, band and bar charts for the reports.

#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/geometry/shapes.hpp"
#include "engine/output/report/markup.hpp"

namespace footfall::report {

// The range of an axis, widened to round numbers.
struct Scale {
  double low = 0;
  double high = 1;
  double step = 1;  // 1, 2 or 5 times a power of ten

  [[nodiscard]] std::vector<double> ticks() const;
  [[nodiscard]] std::string label(double tick) const;
  // 0 at the low end and 1 at the high one.
  [[nodiscard]] double share(double value) const { return (value - low) / (high - low); }
};

// Any range will do, also a single value, or none at all with `least` above `most`.
Scale scale_for(double least, double most);

// How a series is drawn. The marks can be told apart in grey.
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
  // Names for a categorical x axis; each x is then an index into them.
  std::vector<std::string> x_names{};
};

// Bars that count the values in classes of a round width. Each class includes its lower end.
Series histogram(std::string name, std::span<const double> values);

// A whole SVG element, which needs no style sheet.
Markup svg(const Chart& chart);

// A row for each point, under "series", `x` and `y`, which are plain words. A chart with bars gets
// the column X_end too, and one with a band Y_high. Throws std::system_error.
void write_csv(const std::filesystem::path& path, const Chart& chart, std::string_view x,
               std::string_view y);

}  // namespace footfall::report
