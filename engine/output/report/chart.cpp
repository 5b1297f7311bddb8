// Scales a chart's axes, and writes the chart as SVG or CSV.

#include "engine/output/report/chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "engine/base/csv.hpp"
#include "engine/output/report/page.hpp"

namespace footfall::report {
namespace {

constexpr double kMostSteps = 7;
constexpr double kSlack = 1e-9;  // so that 0.3 counts as three steps of 0.1

using engine::Box;
using engine::Point;

constexpr double kWidth = 420;
constexpr Box kLargestPlot{{50, 28}, {406, 228}};
constexpr double kLegendRow = 16;
constexpr double kLetterWidth = 6;  // a generous mean, as no font is at hand to measure

// From Okabe and Ito's palette for colour-blind readers.
constexpr std::array kColours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};
constexpr const char* kOutlineColour = "#333";

bool is_finite(Point point) { return std::isfinite(point.x) && std::isfinite(point.y); }

std::string svg_text(Point at, std::string_view text, std::string_view attributes) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" {}>{}</text>)", at.x, at.y, attributes,
                     Markup(text).source());
}

std::string svg_path(std::span<const Point> pixels, std::string_view colour, double width,
                     std::string_view dashes = "none") {
  std::string steps;
  bool is_pen_down = false;
  for (const Point pixel : pixels) {
    if (is_finite(pixel)) {
      steps += fmt::format("{}{:.1f} {:.1f}", is_pen_down ? 'L' : 'M', pixel.x, pixel.y);
    }
    is_pen_down = is_finite(pixel);
  }
  return fmt::format(
      R"(<path d="{}" fill="none" stroke="{}" stroke-width="{}" stroke-dasharray="{}"/>)", steps,
      colour, width, dashes);
}

std::string svg_circles(std::span<const Point> pixels, std::string_view colour, double radius,
                        bool is_solid = true) {
  std::string circles =
      fmt::format(R"(<g stroke="{}" fill="{}">)", colour, is_solid ? colour : "none");
  for (const Point pixel : pixels) {
    if (!is_finite(pixel)) continue;
    circles += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}"/>)", pixel.x, pixel.y, radius);
  }
  return circles + "</g>";
}

// One shape for each `corners` pixels.
std::string svg_shapes(std::span<const Point> pixels, std::size_t corners, std::string_view colour,
                       Mark mark) {
  std::string steps;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    steps += fmt::format("{}{:.1f} {:.1f}{}", i % corners == 0 ? 'M' : 'L', pixels[i].x,
                         pixels[i].y, (i + 1) % corners == 0 ? "Z" : "");
  }
  const bool is_band = mark == Mark::kBand;
  return fmt::format(R"(<path d="{}" fill="{}" fill-opacity="{}" stroke="{}" stroke-width="0.6"/>)",
                     steps, colour, is_band ? 0.22 : 0.55, is_band ? "none" : colour);
}

bool is_filled(Mark mark) { return mark == Mark::kBand || mark == Mark::kBars; }

// The points that a series reaches: round a band, and round each bar.
std::vector<Point> corners_of(const Series& series) {
  if (!is_filled(series.mark)) return series.points;
  std::vector<Point> corners;
  std::vector<Point> way_back;
  for (std::size_t i = 0; i < series.points.size(); ++i) {
    const Point at = series.points[i];
    if (!is_finite(at)) continue;
    if (series.mark == Mark::kBars) {
      const double end = at.x + series.bar_width;
      corners.insert(corners.end(), {{at.x, 0}, at, {end, at.y}, {end, 0}});
    } else if (std::isfinite(series.highs.at(i))) {
      corners.push_back(at);
      way_back.push_back({at.x, series.highs[i]});
    }
  }
  corners.insert(corners.end(), way_back.rbegin(), way_back.rend());
  return corners;
}

std::string svg_marks(Mark mark, std::span<const Point> line, std::span<const Point> dots,
                      std::string_view colour) {
  switch (mark) {
    case Mark::kDots:
      return svg_circles(dots, colour, 2.3);
    case Mark::kSpecks:
      return svg_circles(dots, colour, 0.7);
    case Mark::kRings:
      return svg_circles(dots, colour, 3.6, false);
    case Mark::kJoinedDots:
      return svg_path(line, colour, 1.2) + svg_circles(dots, colour, 2.3);
    case Mark::kDashes:
      return svg_path(line, colour, 1.3, "5 3");
    case Mark::kBand:
      return svg_shapes(line, line.size(), colour, mark);
    case Mark::kBars:
      return svg_shapes(line, 4, colour, mark);
    case Mark::kHairline:
      return svg_path(line, colour, 0.6);
    default:
      return svg_path(line, colour, 1.5);
  }
}

class Plot {
 public:
  explicit Plot(const Chart& chart) : chart_(chart) {
    Box data;
    for (const Series& series : chart.series) {
      for (const Point point : corners_of(series)) {
        if (is_finite(point)) data.add(point);
      }
    }
    if (!chart.is_map && data.low.x <= data.high.x) data.add({data.low.x, 0});
    x_ = scale_for(data.low.x, data.high.x);
    if (!chart.x_names.empty()) x_ = {-0.5, static_cast<double>(chart.x_names.size()) - 0.5, 1};
    y_ = scale_for(data.low.y, data.high.y);
    if (chart.is_map) shrink_to_one_scale();
  }

  [[nodiscard]] std::string text() const {
    std::string body = svg_text({4, 15}, chart_.title, R"(font-weight="bold" font-size="12")");
    body += axes();
    Point key{kLargestPlot.low.x, area_.high.y + 48};
    std::size_t coloured = 0;
    const char* colour = kColours[0];
    for (const Series& series : chart_.series) {
      if (series.mark == Mark::kOutline) {
        colour = kOutlineColour;
      } else if (!series.name.empty()) {
        colour = kColours.at(coloured++ % kColours.size());
      }
      std::vector<Point> pixels = corners_of(series);
      for (Point& at : pixels) at = pixel(at);
      body += svg_marks(series.mark, pixels, pixels, colour);
      if (!series.name.empty()) body += legend_entry(series, colour, key);
    }
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1:.0f}" width="{0}" )"
        R"(height="{1:.0f}" role="img" font-family="sans-serif" font-size="11" fill="#222" )"
        R"(stroke-linejoin="round"><title>{2}</title>{3}</svg>)",
        kWidth, key.y + 10, Markup(chart_.title).source(), body);
  }

 private:
  void shrink_to_one_scale() {
    const Point room = area_.high - area_.low;
    const Point extent{x_.high - x_.low, y_.high - y_.low};
    area_.high = area_.low + extent * std::min(room.x / extent.x, room.y / extent.y);
  }

  [[nodiscard]] Point pixel(Point point) const {
    const Point size = area_.high - area_.low;
    return {area_.low.x + size.x * x_.share(point.x), area_.high.y - size.y * y_.share(point.y)};
  }

  [[nodiscard]] std::vector<std::pair<double, std::string>> x_labels() const {
    std::vector<std::pair<double, std::string>> labels;
    const double letters = (area_.high.x - area_.low.x) / (x_.high - x_.low) / kLetterWidth;
    labels.reserve(chart_.x_names.size());
    for (const std::string& name : chart_.x_names) {
      labels.emplace_back(labels.size(),
                          shortened(name, static_cast<std::size_t>(std::max(letters - 1, 3.0))));
    }
    if (!labels.empty()) return labels;
    for (const double tick : x_.ticks()) labels.emplace_back(tick, x_.label(tick));
    return labels;
  }

  [[nodiscard]] std::string axes() const {
    constexpr std::string_view kCentred = R"(text-anchor="middle")";
    const auto rule = [](Point from, Point to) {
      return svg_path(std::array{from, to}, "#ddd", 0.7);
    };
    std::string drawn;
    // A map's axis may be too short to label every tick.
    Point last{-kWidth, 2 * kWidth};
    for (const auto& [tick, label] : x_labels()) {
      const Point foot = pixel({tick, y_.low});
      drawn += rule(foot, {foot.x, area_.low.y});
      if (foot.x - last.x < 4 * kLetterWidth) continue;
      drawn += svg_text(foot + Point{0, 14}, label, kCentred);
      last.x = foot.x;
    }
    for (const double tick : y_.ticks()) {
      const Point start = pixel({x_.low, tick});
      drawn += rule(start, {area_.high.x, start.y});
      if (last.y - start.y < kLegendRow) continue;
      // Six digits would run into the axis's name.
      const bool is_long = y_.high >= 1e5 && y_.step >= 1000 && tick != 0;
      const std::string label = is_long ? fmt::format("{:.0f}k", tick / 1000) : y_.label(tick);
      drawn += svg_text(start + Point{-5, 4}, label, R"(text-anchor="end")");
      last.y = start.y;
    }
    const Point middle = (area_.low + area_.high) * 0.5;
    return drawn + svg_text({middle.x, area_.high.y + 29}, chart_.x_label, kCentred) +
           svg_text({-middle.y, 13}, chart_.y_label,
                    fmt::format("{} transform=\"rotate(-90)\"", kCentred));
  }

  // Moves `at` past the entry.
  static std::string legend_entry(const Series& series, const char* colour, Point& at) {
    const double width = 32 + kLetterWidth * static_cast<double>(series.name.size());
    if (at.x > kLargestPlot.low.x && at.x + width > kWidth) {
      at = {kLargestPlot.low.x, at.y + kLegendRow};
    }
    std::vector line{at + Point{0, -4}, at + Point{18, -4}};
    if (is_filled(series.mark))
      line = {at, at + Point{0, -8}, at + Point{18, -8}, at + Point{18, 0}};
    const std::array dot{at + Point{9, -4}};
    std::string entry =
        svg_marks(series.mark, line, dot, colour) + svg_text(at + Point{22, 0}, series.name, "");
    at.x += width;
    return entry;
  }

  const Chart& chart_;
  Box area_ = kLargestPlot;
  Scale x_;
  Scale y_;
};

}  // namespace

std::vector<double> Scale::ticks() const {
  std::vector<double> values;
  for (auto k = std::llround(low / step); k <= std::llround(high / step); ++k) {
    values.push_back(static_cast<double>(k) * step);
  }
  return values;
}

std::string Scale::label(double tick) const {
  const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(step) + kSlack)));
  return fmt::format("{:.{}f}", tick, decimals);
}

Scale scale_for(double least, double most) {
  if (least > most) return {};
  if (most - least <= kSlack * std::abs(most)) most = least + std::max(1.0, std::abs(least) / 10);
  const double rough = (most - least) / kMostSteps;
  const double decade = std::pow(10, std::floor(std::log10(rough)));
  double step = 10 * decade;
  for (const double multiple : {5, 2, 1}) {
    if (multiple * decade >= rough) step = multiple * decade;
  }
  return {std::floor(least / step + kSlack) * step, std::ceil(most / step - kSlack) * step, step};
}

Series histogram(std::string name, std::span<const double> values) {
  Series bars{std::move(name), Mark::kBars};
  if (values.empty()) return bars;
  const auto [least, most] = std::ranges::minmax(values);
  // An axis has up to seven steps, and a histogram wants about as many bars as the count's root.
  const double axes = std::clamp(std::sqrt(static_cast<double>(values.size())) / 4, 1.0, 5.0);
  bars.bar_width = scale_for(0, (most - least) / axes).step;
  // With slack, so that 0.3 is in the class that starts at three times 0.1.
  const auto class_of = [&](double value) { return std::floor(value / bars.bar_width + 1e-9); };
  const double first = class_of(least);
  bars.points.resize(static_cast<std::size_t>(class_of(most) - first) + 1);
  for (std::size_t i = 0; i < bars.points.size(); ++i) {
    bars.points[i].x = (first + static_cast<double>(i)) * bars.bar_width;
  }
  for (const double value : values)
    ++bars.points[static_cast<std::size_t>(class_of(value) - first)].y;
  return bars;
}

Markup svg(const Chart& chart) { return Markup::verbatim(Plot(chart).text()); }

void write_csv(const std::filesystem::path& path, const Chart& chart, std::string_view x,
               std::string_view y) {
  const bool has_bars = std::ranges::count(chart.series, Mark::kBars, &Series::mark) > 0;
  const bool has_band = std::ranges::count(chart.series, Mark::kBand, &Series::mark) > 0;
  engine::CsvWriter csv(
      path, fmt::format("series,{}{},{}{}", x, has_bars ? fmt::format(",{}_end", x) : "", y,
                        has_band ? fmt::format(",{}_high", y) : ""));
  for (const Series& series : chart.series) {
    const engine::CsvText name(series.name);
    for (std::size_t i = 0; i < series.points.size(); ++i) {
      const engine::Point point = series.points[i];
      csv.text(name);
      if (chart.x_names.empty()) {
        csv.decimal_or_blank(point.x);
      } else {
        csv.text(engine::CsvText(chart.x_names.at(static_cast<std::size_t>(point.x))));
      }
      if (has_bars)
        csv.decimal_or_blank(series.mark == Mark::kBars ? point.x + series.bar_width : NAN);
      csv.decimal_or_blank(point.y);
      if (has_band) csv.decimal_or_blank(series.mark == Mark::kBand ? series.highs.at(i) : NAN);
      csv.end_row();
    }
  }
  csv.close();
}

}  // namespace footfall::report
