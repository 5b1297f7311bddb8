// Draws the preview with Cairo.
#include <cairo.h>

#include <array>
#include <memory>

#include "engine/base/words.hpp"
#include "engine/geometry/shapes.hpp"
#include "importer/parts.hpp"

namespace footfall::importer {
namespace {

using Colour = std::uint32_t;  // 0xRRGGBB

constexpr Colour kText = 0x20242A;
constexpr Colour kWall = 0x4A505A;
constexpr Colour kGridLine = 0xE2E4E8;
constexpr Colour kFlight = 0x8A4FBF;
constexpr Colour kLargestPart = 0xD6E8F7;
constexpr std::array<Colour, 7> kOtherParts{0xFBE3B8, 0xE9D5F0, 0xFAD4D4, 0xEEF0B0,
                                            0xE5D5C3, 0xC9EEE6, 0xD9D9D9};
constexpr std::array<Colour, 7> kUseColours{0x0B9444, 0xC78A00, 0x1F5FD0, 0x1F5FD0,
                                            0x8A4FBF, 0x00929E, 0x7A6A55};

// In pixels.
constexpr double kFontSize = 16;
constexpr Point kTopLeftMargin{110, 44};
constexpr Point kBottomRightMargin{50, 40};
constexpr double kLegendHeight = 36;
constexpr double kLeastWidth = 900;

Colour colour_of(Use use) { return kUseColours[static_cast<std::size_t>(use)]; }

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

void draw_storey(Panel& panel, const Plan& plan, std::size_t index, const std::vector<Part>& parts,
                 const std::vector<Zone>& suggestions) {
  const Storey& storey = plan.storeys[index];
  panel.draw_axes(fmt::format("{}: {:.0f} m2 in {}; axes in metres", storey.name,
                              square_metres(storey.ground),
                              counted(std::ranges::count(parts, index, &Part::storey), "part")));
  if (storey.ground.empty()) return;
  panel.fill(without_holes(storey.ground), 0xA9AEB6);
  panel.fill(clip(storey.walls, bounds(storey.ground).grown(1)), kWall);
  panel.fill(storey.ground, 0xF4F4F4);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].storey != index) continue;
    panel.fill(parts[i].ground, i == 0 ? kLargestPart : kOtherParts[(i - 1) % kOtherParts.size()]);
  }
  panel.outline(storey.ground, kText, 1.2);
  for (const Stair& stair : plan.stairs) {
    if (stair.lower.storey == index || stair.upper.storey == index)
      panel.mark(stair.footprint(), kFlight, 0.6);
  }
  for (const Zone& zone : plan.zones) {
    if (zone.storey != index) continue;
    panel.mark(intersect(zone.area, storey.ground), colour_of(zone.use),
               zone.use == Use::kExit ? 0.8 : 0.25);
    for (const Point point : zone.positions)
      panel.fill(disc(point, kBodyRadius), colour_of(zone.use));
  }
  for (const Zone& zone : suggestions) {
    if (zone.storey != index || zone.use != Use::kExit) continue;
    panel.mark(zone.area, colour_of(zone.use), 0.1);
  }
  for (const std::vector<Zone>* zones : {&plan.zones, &suggestions}) {
    for (const Zone& zone : *zones) {
      if (zone.storey != index || zone.use != Use::kExit || zone.area.empty()) continue;
      const Box box = bounds(zone.area);
      panel.label({middle(box).x, box.high.y},
                  engine::excerpt(zone.name, 16) + (zones == &suggestions ? "?" : ""),
                  colour_of(zone.use), 20);
    }
  }
  for (std::size_t i = 0; parts.size() > 1 && i < parts.size(); ++i) {
    if (parts[i].storey != index || std::sqrt(parts[i].size) * panel.zoom() < 16) continue;
    panel.label(parts[i].inside, std::to_string(i + 1), kText);
  }
}

void draw_legend(Canvas& canvas, Point at) {
  const std::array<std::pair<const char*, Colour>, 7> entries{
      {{"largest part", kLargestPart},
       {"others", kOtherParts[0]},
       {"wall", kWall},
       {"exit", colour_of(Use::kExit)},
       {"people", colour_of(Use::kCrowd)},
       {"waypoint", colour_of(Use::kWaypoint)},
       {"stair", kFlight}}};
  for (const auto& [words, colour] : entries) {
    canvas.fill(rectangle({at - Point{0, 8}, at + Point{16, 8}}), colour);
    canvas.text(at + Point{22, 0}, words, kText);
    at.x += canvas.text_width(words) + 44;
  }
}

}  // namespace

std::string draw_preview(const Plan& plan, const std::vector<Part>& parts,
                         const std::vector<Zone>& suggestions) {
  Box shown;
  for (const Storey& storey : plan.storeys) {
    for_each_edge(storey.ground, [&](const Segment& edge) { shown.add(edge.a); });
  }
  shown = shown.grown(std::max(1.0, 0.03 * extent(shown)));
  const std::size_t panels = std::min(plan.storeys.size(), kMostPreviewedStoreys);
  const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(panels))));
  const std::size_t rows = (panels + columns - 1) / columns;
  const double zoom = (panels <= 2 ? 1200 : 900) / extent(shown);
  Point cell = (shown.high - shown.low) * zoom + kTopLeftMargin + kBottomRightMargin;
  cell.x = std::max(cell.x, 650.0);
  const auto corner_of = [&](std::size_t column, std::size_t row) {
    return Point{cell.x * static_cast<double>(column), cell.y * static_cast<double>(row)};
  };
  const Point size = corner_of(columns, rows);
  Canvas canvas(static_cast<int>(std::max(size.x, kLeastWidth)),
                static_cast<int>(size.y + kLegendHeight));
  for (std::size_t index = 0; index < panels; ++index) {
    Panel panel(canvas, shown, corner_of(index % columns, index / columns) + kTopLeftMargin, zoom);
    draw_storey(panel, plan, index, parts, suggestions);
  }
  draw_legend(canvas, {kTopLeftMargin.x, size.y + kLegendHeight / 3});
  return canvas.png();
}

}  // namespace footfall::importer
