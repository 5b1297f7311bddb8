// Draws a floor as SVG, simplified to fit a budget of bytes.

#include "engine/output/report/floor_picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/geometry/area.hpp"
#include "engine/geometry/shapes.hpp"
#include "engine/output/report/chart.hpp"
#include "engine/output/report/page.hpp"

namespace footfall::report {
namespace {

using engine::Area;
using engine::Box;
using engine::Point;

constexpr double kUnitsAcross = 4096;
// Shared among the floors.
constexpr std::size_t kOutlineBytes = 500'000;
constexpr std::size_t kFeatureBytes = 400'000;
constexpr int kMostWidePlans = 6;
constexpr double kLargeFloor = 200;   // metres across, from which its maps are wide too
constexpr double kLargestScale = 32;  // pixels to the metre, or an attic would dwarf the floors
constexpr double kMeanLetter = 6.2;
constexpr double kLineHeight = 13;

struct Look {
  std::string_view kind;
  std::string_view colour;
  std::string_view attributes;
};
constexpr Look kExitLook{"Exit", "#00794f", R"(fill-opacity=".6" stroke-width="3")"};
constexpr Look kDoorLook{"Door", "#0060c0", R"(fill="none" stroke-width="3.5")"};
constexpr Look kFlightLook{"Stair, ramp or escalator", "#55207a", R"(fill-opacity=".18")"};
constexpr Look kLiftLook{"Lift", "#8a5a00", R"(fill-opacity=".45")"};
constexpr Look kMeasureLook{"Measure", "#c2410c", R"(fill="none" stroke-dasharray="5 3")"};
constexpr Look kHazardLook{"Hazard", "#555", R"(fill-opacity=".2" stroke-dasharray="1 3")"};
constexpr Look kRefugeLook{"Refuge", "#00727f", R"(fill-opacity=".35")"};
constexpr Look kClosedLook{"Closed", "#000", R"(fill-opacity=".6" stroke-width="4")"};
constexpr Look kRoomLook{"", "#555", ""};  // only its name is shown
constexpr Look kFocusLook{"Focus", "#b3261e", R"(fill="none" stroke-dasharray="9 3 2 3")"};

}  // namespace

struct FloorPicture::Feature {
  const Look* look;
  std::string name;
  Area shape;
  bool is_closed = true;
};

// One SVG element in the making.
class FloorPicture::Sheet {
 public:
  Sheet(const FloorPicture& picture, std::string_view title, bool is_wide)
      : picture_(picture),
        title_(shortened(title, is_wide ? 110 : 62)),
        width_(is_wide ? 840 : 420) {
    const Box& box = picture.box_;
    const Point extent = box.high - box.low;
    y_axis_ = scale_for(box.low.y, box.high.y);
    // Map coordinates have seven digits.
    const std::size_t digits =
        std::max(y_axis_.label(y_axis_.low).size(), y_axis_.label(y_axis_.high).size());
    corner_ = {12 + kMeanLetter * static_cast<double>(digits), 28};
    scale_ = std::min((width_ - corner_.x - 14) / extent.x, (is_wide ? 620 : 330) / extent.y);
    if (picture.storeys_->floors().size() > 1) scale_ = std::min(scale_, kLargestScale);
    size_ = extent * scale_;
    key_ = {corner_.x, corner_.y + size_.y + 34};
    if (!std::exchange(picture.is_defined_, true)) body_ = picture.definitions();
    in_units(fmt::format(R"(<rect width="{:.0f}" height="{:.0f}" fill="#dcdcdc"/>)"
                         R"(<use href="#{}-ground" fill="#fff"/>)",
                         extent.x * picture.units_per_metre_, extent.y * picture.units_per_metre_,
                         picture.id_));
  }

  [[nodiscard]] Point pixel(Point at) const {
    return corner_ + Point{at.x - picture_.box_.low.x, picture_.box_.high.y - at.y} * scale_;
  }

  [[nodiscard]] std::size_t bytes() const { return body_.size() + labels_.size(); }
  void in_pixels(std::string_view elements) { body_ += elements; }
  void in_units(std::string_view elements) {
    body_ += fmt::format(R"~(<g transform="translate({:.1f} {:.1f})scale({:.5g})">{}</g>)~",
                         corner_.x, corner_.y, scale_ / picture_.units_per_metre_, elements);
  }

  void walls() {
    in_units(
        fmt::format(R"(<g fill="none" stroke="#222" stroke-width=".8"><use href="#{0}-ground"/>)"
                    R"(<use href="#{0}-flights"/></g>)",
                    picture_.id_));
  }

  // Beside the box if there is room, and else not at all.
  void label(const Box& box, std::string_view name, std::string_view colour) {
    if (name.empty()) return;
    const std::string text = shortened(name, 30);
    const Point half = half_size_of(text);
    const Point middle = pixel((box.low + box.high) * 0.5);
    const Point room = (box.high - box.low) * (scale_ / 2);
    const Point away = room + half + Point{3, 2};
    std::vector<Point> offsets{{0, -away.y}, {0, away.y}, {away.x, 0}, {-away.x, 0}};
    if (room.y > room.x) std::rotate(offsets.begin(), offsets.begin() + 2, offsets.end());
    offsets.insert(room.x > half.x && room.y > half.y ? offsets.begin() : offsets.end(), Point{});
    for (const Point offset : offsets) {
      Point at = middle + offset;
      if (offset.x == 0) at.x = std::max(std::min(at.x, width_ - half.x), corner_.x + half.x);
      if (try_label(at, text, colour)) return;
    }
  }

  // Beside it, a room's name would be taken for that of the next.
  void label_inside(const Box& box, std::string_view name, std::string_view colour) {
    const auto letters = static_cast<std::size_t>((box.high.x - box.low.x) * scale_ / kMeanLetter);
    if (letters < 4) return;
    try_label(pixel((box.low + box.high) * 0.5), shortened(name, letters), colour);
  }

  void legend_entry(std::string_view text, std::string_view colour) {
    if (text.empty()) return;
    const double width = 22 + kMeanLetter * static_cast<double>(text.size());
    if (key_.x + width > width_) key_ = {corner_.x, key_.y + 16};
    body_ += fmt::format(
        R"(<path d="M{:.0f} {:.0f}h12v-10h-12z" fill="{}"/><text x="{:.0f}" y="{:.0f}">{}</text>)",
        key_.x, key_.y + 1, colour, key_.x + 15, key_.y, Markup(text).source());
    key_.x += width;
  }

  void caption(std::string_view text) {
    key_ = {corner_.x, key_.y + 16};
    body_ += fmt::format(R"(<text x="{:.0f}" y="{:.0f}" font-style="italic">{}</text>)", key_.x,
                         key_.y, Markup(shortened(text, width_ > 420 ? 140 : 68)).source());
  }

  [[nodiscard]] Markup finish() const {
    const std::string labels =
        labels_.empty() ? "" : fmt::format(R"(<g class="names">{}</g>)", labels_);
    return Markup::verbatim(
        fmt::format(R"(<svg class="floor{0}" viewBox="0 0 {1} {2:.0f}" width="{1}" role="img">)"
                    R"(<text class="title" x="4" y="15">{3}</text>{4}{5}{6}</svg>)",
                    width_ > 420 ? " wide" : "", width_, key_.y + 10, Markup(title_).source(),
                    body_, axes(), labels));
  }

 private:
  static Point half_size_of(std::string_view text) {
    return {kMeanLetter / 2 * static_cast<double>(text.size()) + 1, kLineHeight / 2};
  }

  bool try_label(Point at, std::string_view text, std::string_view colour) {
    const Box wanted{at - half_size_of(text), at + half_size_of(text)};
    if (wanted.low.x < corner_.x - 1 || wanted.high.x > width_ + 1 ||
        wanted.low.y < corner_.y - 8 || wanted.high.y > corner_.y + size_.y + 4 ||
        std::ranges::any_of(taken_, [&](const Box& it) { return overlap(it, wanted); })) {
      return false;
    }
    taken_.push_back(wanted);
    labels_ += fmt::format(R"(<text x="{:.0f}" y="{:.0f}" fill="{}">{}</text>)", at.x, at.y + 4,
                           colour, Markup(text).source());
    return true;
  }

  [[nodiscard]] std::string axes() const {
    const Box& box = picture_.box_;
    const Scale x_axis = scale_for(box.low.x, box.high.x);
    std::string ticks;
    std::string across;
    std::string up;
    Point last{-width_, 2 * width_};
    for (const double tick : x_axis.ticks()) {
      const Point at = pixel({tick, box.low.y});
      const std::string text = x_axis.label(tick);
      const double needed = kMeanLetter * static_cast<double>(text.size() + 2);
      if (tick < box.low.x || tick > box.high.x || at.x - last.x < needed) continue;
      ticks += fmt::format("M{:.1f} {:.0f}v4", at.x, at.y);
      across += fmt::format(R"(<text x="{:.0f}" y="{:.0f}">{}</text>)", at.x, at.y + 15, text);
      last.x = at.x;
    }
    for (const double tick : y_axis_.ticks()) {
      const Point at = pixel({box.low.x, tick});
      if (tick < box.low.y || tick > box.high.y || last.y - at.y < kLineHeight) continue;
      ticks += fmt::format("M{:.0f} {:.1f}h-4", at.x, at.y);
      up += fmt::format(R"(<text x="{:.0f}" y="{:.0f}">{}</text>)", at.x - 6, at.y + 4,
                        y_axis_.label(tick));
      last.y = at.y;
    }
    return fmt::format(
        R"(<path d="{}" stroke="#222"/><g text-anchor="middle">{}</g><g text-anchor="end">{}</g>)",
        ticks, across, up);
  }

  const FloorPicture& picture_;
  std::string title_;
  double width_;
  Scale y_axis_;
  Point corner_;
  Point size_;
  double scale_ = 1;  // pixels to the metre
  Point key_;
  std::string body_;
  std::string labels_;
  std::vector<Box> taken_;
};

const FloorPicture& picture_of(std::span<const FloorPicture> pictures, int surface) {
  const int storey = pictures.front().storeys().storey_of(surface);
  return *std::ranges::lower_bound(pictures, storey, {}, &FloorPicture::floor);
}

std::vector<FloorPicture> FloorPicture::of_floors(const engine::Scene& scene,
                                                  const engine::Scene& end, const PictureSet& set) {
  const auto storeys = std::make_shared<const Storeys>(scene);
  const auto floors = static_cast<int>(storeys->floors().size());
  std::vector<FloorPicture> pictures;
  pictures.reserve(floors);
  const auto size_of = [](const FloorPicture& it) {
    return (it.box_.high.x - it.box_.low.x) * (it.box_.high.y - it.box_.low.y);
  };
  double total = 0;
  for (const int floor : storeys->floors()) {
    pictures.push_back({scene, end, storeys, floor, set});
    total += size_of(pictures.back());
  }
  for (FloorPicture& it : pictures) {
    it.share_ = (1.0 / floors + size_of(it) / total) / 2;
    it.is_wide_ = floors <= kMostWidePlans || it.share_ > 1.0 / kMostWidePlans;
    it.share_ *= set.share;
  }
  return pictures;
}

FloorPicture::FloorPicture(const engine::Scene& scene, const engine::Scene& end,
                           std::shared_ptr<const Storeys> storeys, int floor, const PictureSet& set)
    : scene_(&scene),
      end_(&end),
      storeys_(std::move(storeys)),
      floor_(floor),
      surfaces_{floor},
      id_(fmt::format("{}-{}", set.id, floor)),
      caption_(set.caption),
      box_(bounds(scene.floors[floor].walkable)) {
  for (int index = 0; index < std::ssize(scene.floors); ++index) {
    const engine::Floor& surface = scene.floors[index];
    const bool is_arriving = surface.flight && surface.flight->upper.floor == floor;
    if (index == floor || (!shows(index) && !is_arriving)) continue;
    if (shows(index)) surfaces_.push_back(index);
    for_each_edge(ground_of(surface), [&](const engine::Segment& edge) { box_.add(edge.a); });
  }
  const double across = std::max(box_.high.x - box_.low.x, box_.high.y - box_.low.y);
  box_ = box_.grown(across / 60);
  units_per_metre_ = kUnitsAcross / across;
}

std::string FloorPicture::trace(const Area& area, std::size_t most_bytes, bool is_closed) const {
  const auto trace_ring = [&](const engine::Ring& ring, int grain) {
    const auto snap = [&](double metres) {
      return grain * std::llround(metres * units_per_metre_ / grain);
    };
    std::string steps;
    std::int64_t last_x = 0;
    std::int64_t last_y = 0;
    for (const Point point : ring) {
      const std::int64_t x = snap(point.x - box_.low.x);
      const std::int64_t y = snap(box_.high.y - point.y);
      if (steps.empty()) {
        steps = fmt::format("M{} {}", x, y);
      } else if (x != last_x) {
        steps += y == last_y ? fmt::format("h{}", x - last_x)
                             : fmt::format("l{} {}", x - last_x, y - last_y);
      } else if (y != last_y) {
        steps += fmt::format("v{}", y - last_y);
      }
      last_x = x;
      last_y = y;
    }
    const bool has_vanished = grain > 1 && steps.find_first_of("hvl") == std::string::npos;
    return has_vanished ? "" : steps + (is_closed ? "z" : "");
  };
  for (int grain = 1; grain < kUnitsAcross / 8; grain *= 2) {
    std::string steps;
    for (const engine::Polygon& polygon : area) {
      for (std::size_t i = 0; i < polygon.size() && steps.size() <= most_bytes; ++i) {
        steps += trace_ring(polygon[i], grain);
      }
    }
    if (steps.size() <= most_bytes) return steps;
  }
  const Box all = bounds(area);
  return trace_ring({all.low, {all.high.x, all.low.y}, all.high, {all.low.x, all.high.y}}, 1);
}

std::vector<FloorPicture::Feature> FloorPicture::features() const {
  std::vector<Feature> features;
  const auto add_areas = [&](const Look& look, const auto& items) {
    for (const auto& it : items) {
      if (shows(it.floor)) features.push_back({&look, it.name, it.area});
    }
  };
  const auto add_lines = [&](const Look& look, const auto& items) {
    for (const auto& it : items) {
      if (shows(it.floor)) features.push_back({&look, it.name, {{it.line}}, false});
    }
  };
  add_areas(kExitLook, scene_->exits);
  for (const Stairway& stair : storeys_->stairs()) {
    std::string name = stair.name;
    for (const int flight : stair.flights) {
      const engine::Floor& surface = scene_->floors[flight];
      if (!shows(flight) && surface.flight->upper.floor != floor_) continue;
      features.push_back({&kFlightLook, std::exchange(name, {}), ground_of(surface)});
    }
    add_areas(kFlightLook, stair.landings);
  }
  for (const engine::Waypoint& it : scene_->waypoints) {
    if (it.refuge_capacity > 0) add_areas(kRefugeLook, std::span(&it, 1));
  }
  for (const engine::Lift& lift : scene_->lifts) {
    for (const engine::LiftStop& stop : lift.stops) {
      if (shows(stop.floor)) features.push_back({&kLiftLook, lift.name, stop.area});
    }
  }
  for (const engine::Room& it : scene_->rooms) add_areas(kRoomLook, std::span(&it.zone, 1));
  add_lines(kDoorLook, scene_->doors);
  add_lines(kMeasureLook, scene_->measures);
  add_areas(kMeasureLook, scene_->measuring_areas);
  add_areas(kHazardLook, scene_->hazards);
  add_areas(kFocusLook, scene_->focus);
  return features;
}

// As the events have left them.
std::vector<FloorPicture::Feature> FloorPicture::ways_out() const {
  std::vector<Feature> features;
  for (const bool is_open : {true, false}) {
    for (const engine::Exit& it : end_->exits) {
      if (!shows(it.floor) || it.is_open != is_open) continue;
      features.push_back({is_open ? &kExitLook : &kClosedLook, is_open ? "" : "closed", it.area});
    }
  }
  for (const engine::Door& it : end_->doors) {
    if (!shows(it.floor) || it.is_open) continue;
    features.push_back({&kClosedLook, "closed", {{it.line}}, false});
  }
  for (const int surface : surfaces_) {
    const engine::Floor& it = end_->floors[surface];
    if (it.flight && !it.flight->is_open) features.push_back({&kClosedLook, "", ground_of(it)});
  }
  return features;
}

void FloorPicture::draw_features(Sheet& sheet, std::span<const Feature> features) const {
  const std::size_t most_bytes = sheet.bytes() + part_of(kFeatureBytes);
  std::string shapes;
  std::size_t drawn = 0;
  for (const Look* last = nullptr; drawn < features.size(); ++drawn) {
    if (sheet.bytes() + shapes.size() > most_bytes) break;
    const Feature& it = features[drawn];
    if (it.look == &kRoomLook) {
      sheet.label_inside(bounds(it.shape), it.name, it.look->colour);
      continue;
    }
    if (it.look != last) {
      shapes +=
          fmt::format(R"({0}<g fill="{1}" stroke="{1}"><g {2}>)", last != nullptr ? "</g></g>" : "",
                      it.look->colour, it.look->attributes);
      sheet.legend_entry(it.look->kind, it.look->colour);
      last = it.look;
    }
    shapes += fmt::format(R"(<path class="thin" d="{}"/>)", trace(it.shape, 1000, it.is_closed));
    sheet.label(bounds(it.shape), it.name, it.look->colour);
  }
  if (!shapes.empty()) sheet.in_units(shapes + "</g></g>");
  if (drawn < features.size()) {
    sheet.legend_entry(fmt::format("{} more are not drawn", features.size() - drawn), "none");
  }
}

bool FloorPicture::is_reshaped() const {
  return end_->floors[floor_].walkable != scene_->floors[floor_].walkable;
}

std::string FloorPicture::definitions() const {
  const std::size_t most_bytes = part_of(kOutlineBytes) / (is_reshaped() ? 2 : 1);
  std::string flights;
  for (const int surface : std::span(surfaces_).subspan(1)) {
    flights += trace(ground_of(scene_->floors[surface]), 1000);
  }
  const std::string last_ground =
      is_reshaped() ? fmt::format(R"(<path class="thin" id="{}-end" d="{}"/>)", id_,
                                  trace(end_->floors[floor_].walkable, most_bytes))
                    : "";
  // The flights of one stair may lie over each other.
  return fmt::format(
      R"(<defs><path class="thin" id="{0}-ground" d="{1}"/>)"
      R"(<path class="thin" id="{0}-flights" d="{2}" fill-rule="nonzero" clip-rule="nonzero"/>{3})"
      R"(<clipPath id="{0}-on-ground"><use href="#{0}-ground"/>{4}</clipPath>)"
      R"(<clipPath id="{0}-on-flights"><use href="#{0}-flights"/></clipPath></defs>)",
      id_, trace(scene_->floors[floor_].walkable, most_bytes), flights, last_ground,
      is_reshaped() ? fmt::format(R"(<use href="#{}-end"/>)", id_) : "");
}

Markup FloorPicture::plan() const {
  const engine::Floor& floor = scene_->floors[floor_];
  Sheet sheet(*this, fmt::format("{}, at {:g} m", shortened(floor.name, 40), floor.elevation),
              is_wide_);
  if (is_reshaped()) {
    sheet.in_units(fmt::format(
        R"(<g fill="none" stroke="#d0208f" stroke-dasharray="3 2"><use href="#{}-end"/></g>)",
        id_));
    sheet.legend_entry("Walls after the events", "#d0208f");
  }
  sheet.walls();
  draw_features(sheet, features());
  return sheet.finish();
}

Markup FloorPicture::map(std::string_view title, const Mosaic& floor, const Mosaic& flights,
                         std::span<const Swatch> swatches) const {
  Sheet sheet(*this, fmt::format("{}: {}", shortened(scene_->floors[floor_].name, 22), title),
              is_wide_ && kUnitsAcross / units_per_metre_ > kLargeFloor);
  std::string layers = fmt::format(R"(<use href="#{}-flights" fill="#fff"/>)", id_);
  for (const Mosaic* mosaic : {&floor, &flights}) {
    const std::string paths = mosaic_paths(*mosaic, swatches);
    if (paths.empty()) continue;
    layers += fmt::format(
        R"~(<g clip-path="url(#{1}-on-{0})"><g class="squares" transform="matrix({2:.6g} 0 0 -{2:.6g} {3:.0f} {4:.0f})">{5}</g></g>)~",
        mosaic == &floor ? "ground" : "flights", id_, mosaic->size * units_per_metre_,
        (mosaic->corner.x - box_.low.x) * units_per_metre_,
        (box_.high.y - mosaic->corner.y - mosaic->size / 2) * units_per_metre_, paths);
  }
  sheet.in_units(layers);
  sheet.walls();
  for (const Swatch& swatch : swatches) sheet.legend_entry(swatch.label, swatch.colour);
  if (!caption_.empty()) {
    draw_features(sheet, ways_out());
    sheet.caption(caption_);
  }
  return sheet.finish();
}

Markup FloorPicture::scatter(std::string_view title, std::span<const Point> dots,
                             std::span<const Pin> pins) const {
  Sheet sheet(*this, title, is_wide_ && kUnitsAcross / units_per_metre_ > kLargeFloor);
  sheet.walls();
  std::string steps;
  for (const Point dot : dots)
    steps += fmt::format("M{:.1f} {:.1f}h0", sheet.pixel(dot).x, sheet.pixel(dot).y);
  sheet.in_pixels(
      fmt::format(R"(<path d="{}" stroke="#d55e00" stroke-width="{}" stroke-linecap="round"/>)",
                  steps, dots.size() > 300 ? 2 : 4));
  for (const Pin& pin : pins) {
    const Point at = sheet.pixel(pin.point);
    sheet.in_pixels(fmt::format(
        R"(<circle cx="{:.1f}" cy="{:.1f}" r="3" fill="none" stroke="#000"/>)", at.x, at.y));
    sheet.label({pin.point, pin.point}, pin.label, "#000");
  }
  return sheet.finish();
}

}  // namespace footfall::report
