// Draws labels, legends, the scale bar and the caption over a picture.
#include <fmt/core.h>

#include "render/drawing/text.hpp"
#include "render/picture/picture.hpp"
#include "render/playback/ending.hpp"

namespace footfall::render {
namespace {

constexpr std::size_t kMostKeys = palette::kCategories.size();

void draw_colour_bar(ImDrawList& list, const ColourScale& scale, ImVec2 start, float width) {
  const auto at = [&](float value) {
    return start + ImVec2(width * (value - scale.low()) / (scale.high() - scale.low()), 0);
  };
  for (std::size_t i = 1; i < scale.stops.size(); ++i) {
    const ColourScale::Stop& from = scale.stops[i - 1];
    const ColourScale::Stop& to = scale.stops[i];
    list.AddRectFilledMultiColor(at(from.value), at(to.value) + scaled(0, 9), from.colour,
                                 to.colour, to.colour, from.colour);
  }
  for (const float share : {0.0F, 0.5F, 1.0F}) {
    const float value = std::lerp(scale.low(), scale.high(), share);
    draw_text(list, Font::kSmall, at(value) + scaled(0, 13), palette::kDimText,
              fmt::format("{:g}", value), {share, 0});
  }
}

// The ground of anything that floats over the plan.
void draw_card(ImDrawList& list, ImVec2 low, ImVec2 high) {
  list.AddRectFilled(low, high, palette::kPanel, scaled(6));
  list.AddRect(low, high, palette::kBorder, scaled(6));
}

// With its lower right at the corner. Returns its height.
float draw_legend(ImDrawList& list, const Legend& legend, ImVec2 corner) {
  const std::size_t keys = std::min(legend.keys.size(), kMostKeys);
  const std::string note = keys < legend.keys.size()
                               ? fmt::format("{} more. {}", legend.keys.size() - keys, legend.note)
                               : legend.note;
  const float line = scaled(18);
  const float bar = legend.scale.stops.empty() ? 0 : scaled(32);
  const auto lines = static_cast<float>(1 + keys + (note.empty() ? 0 : 1));
  float width = std::max(text_size(Font::kSmall, legend.title).x, text_size(Font::kSmall, note).x);
  for (std::size_t i = 0; i < keys; ++i) {
    width = std::max(width, text_size(Font::kSmall, legend.keys[i].text).x + scaled(18));
  }
  width = std::clamp(std::ceil(width), bar > 0 ? scaled(140) : 0, scaled(220));
  const ImVec2 size = ImVec2(width, lines * line + bar) + scaled(22, 14);
  draw_card(list, corner - size, corner);
  list.PushClipRect(corner - size, corner - scaled(6, 0), true);

  ImVec2 place = corner - size + scaled(11, 9);
  draw_text(list, Font::kSmall, place, palette::kText, legend.title);
  place.y += line;
  if (bar > 0) draw_colour_bar(list, legend.scale, place + scaled(0, 2), width);
  place.y += bar;
  for (std::size_t i = 0; i < keys; ++i, place.y += line) {
    list.AddRectFilled(place + scaled(0, 1), place + scaled(11, 12), legend.keys[i].colour,
                       scaled(2));
    draw_text(list, Font::kSmall, place + scaled(18, 0), palette::kDimText, legend.keys[i].text);
  }
  draw_text(list, Font::kSmall, place, palette::kDimText, note);
  list.PopClipRect();
  return size.y;
}

// Leaves out a name that would overlap an earlier one.
class LabelWriter {
 public:
  LabelWriter(ImDrawList& list, const Camera& camera) : list_(list), camera_(camera) {}

  void write(const Label& label) {
    if (camera_.pixels_per_metre() < label.least_pixels_per_metre * scaled(100) / 100) return;
    const Point pixel = camera_.to_pixel(label.place, label.height);
    const Point away = camera_.to_pixel(label.place + label.side, label.height) - pixel;
    write(pixel, as_vector(away * (1 / length(away))), label.text, label.colour);
  }

  void write(Point pixel, ImVec2 side, std::string_view text, Colour colour) {
    const Viewport& view = camera_.viewport();
    if (!holds({{view.left, view.top}, {view.left + view.width, view.top + view.height}}, pixel)) {
      return;
    }
    const ImVec2 half = text_size(Font::kSmall, text) * 0.5F + scaled(5, 2);
    const float reach = std::min(half.x / std::max(std::abs(side.x), 0.01F),
                                 half.y / std::max(std::abs(side.y), 0.01F));
    const ImVec2 centre = as_vector(pixel) + side * (reach + scaled(7));
    const ImVec2 low = centre - half;
    const ImVec2 high = centre + half;
    const auto overlaps = [&](const std::pair<ImVec2, ImVec2>& other) {
      return low.x < other.second.x && other.first.x < high.x && low.y < other.second.y &&
             other.first.y < high.y;
    };
    if (std::any_of(taken_.begin(), taken_.end(), overlaps)) return;
    taken_.emplace_back(low, high);
    list_.AddRectFilled(low, high, faded(palette::kVoid, 0.8F), scaled(3));
    draw_text(list_, Font::kSmall, centre, colour, text, {0.5F, 0.5F});
  }

 private:
  ImDrawList& list_;
  const Camera& camera_;
  std::vector<std::pair<ImVec2, ImVec2>> taken_;
};

// Beside whichever corner is now furthest to the right.
void name_storey(LabelWriter& writer, const Visuals& visuals, std::size_t index,
                 const Camera& camera, Colour colour) {
  const Storey& storey = visuals.building->storeys[index];
  Point pixel = Box().high;
  for (const Point corner : corners(storey.floor_bounds)) {
    const Point seen = camera.to_pixel(corner, storey.elevation);
    if (seen.x > pixel.x) pixel = seen;
  }
  writer.write(pixel, {1, 0},
               fmt::format("{}  ·  {}", visuals.bodies->frame->scene->floors[storey.floor].name,
                           grouped(visuals.head_counts[index])),
               colour);
}

void draw_ring(ImDrawList& list, const Visuals& visuals, float lag, const Camera& camera) {
  if (!visuals.person_instance) return;
  const Point3 point = visuals.bodies->position_of(*visuals.person_instance, lag);
  const ImVec2 centre = as_vector(camera.to_pixel(point.place, point.height));
  const float radius =
      static_cast<float>(visuals.person->radius * camera.pixels_per_metre()) + scaled(4);
  list.AddCircle(centre, radius, palette::kVoid, 48, scaled(5));
  list.AddCircle(centre, radius, palette::kFieldWay, 48, scaled(2));
}

void draw_scale_bar(ImDrawList& list, ImVec2 corner, const Camera& camera) {
  const double pixels_per_metre = camera.pixels_per_metre();
  const double metres = round_step(scaled(150) / pixels_per_metre);
  std::string text =
      metres < 1000 ? fmt::format("{:g} m", metres) : fmt::format("{:g} km", metres / 1000);
  const double spread = camera.angle().spread;
  if (spread > 1) text += fmt::format("  ·  heights {:.1f}×", spread);
  const auto bar = static_cast<float>(std::round(metres * pixels_per_metre));
  const ImVec2 size = ImVec2(bar + text_size(Font::kSmall, text).x, 0) + scaled(28, 26);
  draw_card(list, corner - ImVec2(0, size.y), corner + ImVec2(size.x, 0));
  const ImVec2 start = corner + scaled(10, -9);
  const ImVec2 end = start + ImVec2(bar, 0);
  list.AddRectFilled(start - scaled(0, 2), end, palette::kText);
  list.AddRectFilled(start - scaled(0, 8), start + scaled(1, 0), palette::kText);
  list.AddRectFilled(end - scaled(1, 8), end, palette::kText);
  draw_text(list, Font::kSmall, end + scaled(8, -4), palette::kText, text, {0, 0.5F});
}

}  // namespace

void annotate(const Visuals& visuals, float lag, const Camera& camera,
              std::optional<int> chosen_floor) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const Viewport& viewport = camera.viewport();
  const ImVec2 low(viewport.left, viewport.top);
  const ImVec2 high = low + ImVec2(viewport.width, viewport.height);
  list.PushClipRect(low, high);

  const Bodies& bodies = *visuals.bodies;
  std::vector<const Drawing*> drawings = {visuals.overcome.get(), visuals.routes.get(),
                                          visuals.lifts.get(), visuals.fixtures.get(),
                                          visuals.smoke.get()};
  for (const auto& storey : visuals.storeys) drawings.push_back(storey.get());
  for (const auto& overlay : visuals.overlays) drawings.push_back(overlay.get());
  drawings.insert(drawings.end(), {visuals.ground.get(), visuals.search.get(), visuals.path.get()});
  std::erase(drawings, nullptr);

  LabelWriter writer(list, camera);
  if (bodies.is_stacked && chosen_floor) {
    name_storey(writer, visuals, visuals.building->storey_indices[*chosen_floor], camera,
                palette::kAccent);
  }
  for (std::size_t index = 0; index < visuals.storeys.size(); ++index) {
    name_storey(writer, visuals, index, camera, palette::kDimText);
  }
  for (const Drawing* drawing : drawings) {
    for (const Label& label : drawing->labels) writer.write(label);
  }
  draw_ring(list, visuals, lag, camera);
  draw_scale_bar(list, ImVec2(low.x, high.y) + scaled(12, -12), camera);

  ImVec2 corner = high - scaled(12, 12);
  const auto stack = [&](const Legend& legend) {
    if (!legend.title.empty()) corner.y -= draw_legend(list, legend, corner) + scaled(6);
  };
  stack(legend_of(bodies.colouring, *bodies.frame, bodies.floor, bodies.is_stacked));
  for (const Drawing* drawing : drawings) stack(drawing->legend);
  list.PopClipRect();
}

void draw_caption(const Visuals& visuals, double time) {
  const engine::Frame& frame = *visuals.bodies->frame;
  const engine::Scene& scene = *frame.scene;
  const std::string title =
      scene.floors.size() == 1 || visuals.bodies->is_stacked
          ? scene.name
          : fmt::format("{}  ·  {}", scene.name, scene.floors[visuals.bodies->floor].name);
  const std::string state =
      fmt::format("{}  ·  {}{}", clock_time(time), describe_head_count(frame, visuals.head_counts),
                  describe_fates(visuals) + describe_focus(frame));
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const float width = std::max(text_size(Font::kLarge, title).x, text_size(Font::kBody, state).x);
  draw_card(list, scaled(12, 12), scaled(38, 73) + ImVec2(width, 0));
  draw_text(list, Font::kLarge, scaled(25, 21), palette::kText, title);
  draw_text(list, Font::kBody, scaled(25, 48), palette::kDimText, state);
}

}  // namespace footfall::render
