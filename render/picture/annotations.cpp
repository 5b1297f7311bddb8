#include "render/picture/annotations.hpp"

#include <fmt/core.h>

#include "render/drawing/text.hpp"
#include "render/picture/legend.hpp"

namespace footfall::render {
namespace {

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
void name_storey(LabelWriter& writer, const Sight& sight, std::size_t index, const Camera& camera,
                 Colour colour) {
  const Storey& storey = sight.building->storeys[index];
  Point pixel = Box().high;
  for (const Point corner : corners(storey.floor_bounds)) {
    const Point seen = camera.to_pixel(corner, storey.elevation);
    if (seen.x > pixel.x) pixel = seen;
  }
  writer.write(pixel, {1, 0},
               fmt::format("{}  ·  {}", sight.bodies->frame->scene->floors[storey.floor].name,
                           grouped(sight.head_counts[index])),
               colour);
}

void draw_ring(ImDrawList& list, const Sight& sight, float lag, const Camera& camera) {
  if (!sight.person_instance) return;
  const Spot spot = sight.bodies->spot_of(*sight.person_instance, lag);
  const ImVec2 centre = as_vector(camera.to_pixel(spot.place, spot.height));
  const float radius =
      static_cast<float>(sight.person->radius * camera.pixels_per_metre()) + scaled(4);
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

void annotate(const Sight& sight, float lag, const Camera& camera,
              std::optional<int> chosen_floor) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const Viewport& viewport = camera.viewport();
  const ImVec2 low(viewport.left, viewport.top);
  const ImVec2 high = low + ImVec2(viewport.width, viewport.height);
  list.PushClipRect(low, high);

  const Bodies& bodies = *sight.bodies;
  std::vector<const Drawing*> drawings = {sight.routes.get(), sight.lifts.get(),
                                          sight.fixtures.get(), sight.smoke.get()};
  for (const auto& storey : sight.storeys) drawings.push_back(storey.get());
  for (const auto& overlay : sight.overlays) drawings.push_back(overlay.get());
  drawings.insert(drawings.end(), {sight.ground.get(), sight.search.get(), sight.path.get()});
  std::erase(drawings, nullptr);

  LabelWriter writer(list, camera);
  if (bodies.is_stacked && chosen_floor) {
    name_storey(writer, sight, sight.building->homes[*chosen_floor], camera, palette::kAccent);
  }
  for (std::size_t index = 0; index < sight.storeys.size(); ++index) {
    name_storey(writer, sight, index, camera, palette::kDimText);
  }
  for (const Drawing* drawing : drawings) {
    for (const Label& label : drawing->labels) writer.write(label);
  }
  draw_ring(list, sight, lag, camera);
  draw_scale_bar(list, ImVec2(low.x, high.y) + scaled(12, -12), camera);

  ImVec2 corner = high - scaled(12, 12);
  const auto stack = [&](const Legend& legend) {
    if (!legend.title.empty()) corner.y -= draw_legend(list, legend, corner) + scaled(6);
  };
  stack(legend_of(bodies.colouring, *bodies.frame->scene, bodies.floor, bodies.is_stacked));
  for (const Drawing* drawing : drawings) stack(drawing->legend);
  list.PopClipRect();
}

void draw_caption(const Sight& sight, double time) {
  const engine::Frame& frame = *sight.bodies->frame;
  const engine::Scene& scene = *frame.scene;
  const std::string title =
      scene.floors.size() == 1 || sight.bodies->is_stacked
          ? scene.name
          : fmt::format("{}  ·  {}", scene.name, scene.floors[sight.bodies->floor].name);
  const std::string state =
      fmt::format("{}  ·  {}{}", clock_time(time), describe_head_count(frame, sight.head_counts),
                  describe_focus(frame));
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const float width = std::max(text_size(Font::kLarge, title).x, text_size(Font::kBody, state).x);
  draw_card(list, scaled(12, 12), scaled(38, 73) + ImVec2(width, 0));
  draw_text(list, Font::kLarge, scaled(25, 21), palette::kText, title);
  draw_text(list, Font::kBody, scaled(25, 48), palette::kDimText, state);
}

}  // namespace footfall::render
