// What the preview is drawn on: a picture, through Cairo, and a storey's panel in it.
#pragma once

#include <cairo.h>
#include <fmt/core.h>

#include <memory>
#include <stdexcept>
#include <string>

#include "engine/base/words.hpp"
#include "importer/geometry.hpp"

namespace footfall::importer {

using Colour = std::uint32_t;  // 0xRRGGBB

inline constexpr Colour kText = 0x20242A;
inline constexpr Colour kGridLine = 0xE2E4E8;
inline constexpr double kFontSize = 16;  // pixels

// A white picture. Coordinates are pixels from the top left.
class Canvas {
 public:
  Canvas(int width, int height)
      : surface_(cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height),
                 cairo_surface_destroy) {
    cairo_paint(context(0xFFFFFF).get());
  }

  void fill(const Area& area, Colour colour, double opacity = 1) {
    cairo_fill(with_path(area, context(colour, opacity)).get());
  }

  // A ring of two points gives a line.
  void outline(const Area& area, Colour colour, double width) {
    const Context cairo = with_path(area, context(colour));
    cairo_set_line_width(cairo.get(), width);
    cairo_set_line_join(cairo.get(), CAIRO_LINE_JOIN_BEVEL);
    cairo_stroke(cairo.get());
  }

  // `at` is level with the middle of the letters; `align` is the share of the width left of it.
  void text(Point at, const std::string& words, Colour colour, double align = 0) {
    const Context cairo = context(colour);
    cairo_move_to(cairo.get(), at.x - align * text_width(words), at.y + kFontSize / 3);
    cairo_show_text(cairo.get(), words.c_str());
  }

  double text_width(const std::string& words) {
    cairo_text_extents_t extents{};
    cairo_text_extents(context(kText).get(), words.c_str(), &extents);
    return extents.x_advance;
  }

  [[nodiscard]] std::string png() const {
    const auto write = [](void* bytes, const unsigned char* data, unsigned size) {
      static_cast<std::string*>(bytes)->append(data, data + size);
      return CAIRO_STATUS_SUCCESS;
    };
    std::string bytes;
    const cairo_status_t status = cairo_surface_write_to_png_stream(surface_.get(), write, &bytes);
    if (status == CAIRO_STATUS_SUCCESS) return bytes;
    throw std::runtime_error(
        fmt::format("cannot encode the preview: {}", cairo_status_to_string(status)));
  }

 private:
  using Context = std::unique_ptr<cairo_t, decltype(&cairo_destroy)>;

  // One for each operation, as a context draws nothing more once Cairo has refused a name's text.
  Context context(Colour colour, double opacity = 1) {
    Context cairo(cairo_create(surface_.get()), cairo_destroy);
    const auto channel = [colour](unsigned shift) { return ((colour >> shift) & 0xFFU) / 255.0; };
    cairo_set_source_rgba(cairo.get(), channel(16), channel(8), channel(0), opacity);
    cairo_select_font_face(cairo.get(), "Roboto", CAIRO_FONT_SLANT_NORMAL,
                           CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cairo.get(), kFontSize);
    return cairo;
  }

  static Context with_path(const Area& area, Context cairo) {
    cairo_set_fill_rule(cairo.get(), CAIRO_FILL_RULE_EVEN_ODD);
    for (const Polygon& polygon : area) {
      for (const Ring& ring : polygon) {
        cairo_new_sub_path(cairo.get());
        for (const Point point : ring) cairo_line_to(cairo.get(), point.x, point.y);
        cairo_close_path(cairo.get());
      }
    }
    return cairo;
  }

  std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface_;
};

// One storey's share of the canvas. Coordinates are those of the plan.
class Panel {
 public:
  Panel(Canvas& canvas, const Box& shown, Point corner, double pixels_per_metre)
      : canvas_(canvas), shown_(shown), corner_(corner), zoom_(pixels_per_metre) {}

  void draw_axes(const std::string& title) {
    const double least =
        std::max(80.0, canvas_.text_width(fmt::format("{:.0f}", shown_.low.x)) + 40) / zoom_;
    double step = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {2.0, 2.5, 2.0}) step *= step < least ? factor : 1;
    const auto ticks = [step](double low, double high) {
      std::vector<double> all;
      for (auto i = std::llround(std::ceil(low / step)); static_cast<double>(i) * step <= high;
           ++i) {
        all.push_back(static_cast<double>(i) * step);
      }
      return all;
    };
    for (const double x : ticks(shown_.low.x, shown_.high.x)) {
      const Point foot = pixel({x, shown_.low.y});
      canvas_.outline({{{pixel({x, shown_.high.y}), foot + Point{0, 6}}}}, kGridLine, 1);
      canvas_.text(foot + Point{0, 18}, fmt::format("{:.10g}", x), kText, 0.5);
    }
    for (const double y : ticks(shown_.low.y, shown_.high.y)) {
      const Point start = pixel({shown_.low.x, y});
      canvas_.outline({{{start - Point{6, 0}, pixel({shown_.high.x, y})}}}, kGridLine, 1);
      canvas_.text(start - Point{10, 0}, fmt::format("{:.10g}", y), kText, 1);
    }
    outline(rectangle(shown_), 0xB0B4BA, 1);
    canvas_.text(corner_ - Point{0, 18}, title, kText);
  }

  void fill(const Area& area, Colour colour, double opacity = 1) {
    canvas_.fill(in_pixels(area), colour, opacity);
  }

  void outline(const Area& area, Colour colour, double width) {
    canvas_.outline(in_pixels(area), colour, width);
  }

  // With a ring round it if it is too small to be seen.
  void mark(const Area& area, Colour colour, double opacity) {
    if (area.empty()) return;
    fill(area, colour, opacity);
    outline(area, colour, 2);
    const Box box = bounds(area);
    if (extent(box) * zoom_ < 8) outline(disc(middle(box), 9 / zoom_), colour, 1.5);
  }

  // Left out where it would cover another.
  void label(Point at, const std::string& words, Colour colour, double lift = 0) {
    const Point half{canvas_.text_width(words) / 2 + 2, 10};
    const Point centre = pixel(at) - Point{0, lift};
    const Box box{centre - half, centre + half};
    if (std::ranges::any_of(labels_, [&](const Box& other) { return overlap(box, other); })) return;
    labels_.push_back(box);
    if (lift > 0) canvas_.fill(rectangle(box), 0xFFFFFF, 0.7);
    canvas_.text(centre, words, colour, 0.5);
  }

  // Cut short to fit across the area, and left out where the area is too small for a word.
  void label_within(const Area& area, std::string words, Colour colour) {
    const Box box = bounds(area);
    const double room = (box.high.x - box.low.x) * zoom_;
    if (room < 24) return;
    for (std::size_t most = words.size(); most > 3 && canvas_.text_width(words) > room + 24;
         --most) {
      words = engine::excerpt(words, most - 1);
    }
    label(interior_point(area), words, colour);
  }

  [[nodiscard]] double zoom() const { return zoom_; }

 private:
  [[nodiscard]] Point pixel(Point point) const {
    return corner_ + Point{point.x - shown_.low.x, shown_.high.y - point.y} * zoom_;
  }

  [[nodiscard]] Area in_pixels(Area area) const {
    for_each_point(area, [this](Point& point) { point = pixel(point); });
    return area;
  }

  Canvas& canvas_;
  Box shown_;
  Point corner_;
  double zoom_;
  std::vector<Box> labels_;
};

}  // namespace footfall::importer
