// The overlay of the flow field, as arrows.
#include "render/overlays/overlay.hpp"

namespace footfall::render {
namespace {

constexpr Colour kArrow = rgb(0x9fd2ff, 0.9F);

void draw_arrows(const OverlayInput& input, const engine::FieldSample& sample, Drawing& drawing) {
  const double half = std::min(0.36 * sample.spacing, 12 * input.pixel);
  for (int row = 0; row < sample.height; ++row) {
    for (int column = 0; column < sample.width; ++column) {
      const engine::FieldPoint& point = sample.points[row * sample.width + column];
      if (point.way_x == 0 && point.way_y == 0) continue;
      const Point centre = sample.low + Point{column + 0.5, row + 0.5} * sample.spacing;
      const Point ahead = Point{point.way_x, point.way_y} * half;
      const Point aside = Point{-ahead.y, ahead.x} * 0.36;
      drawing.line(centre - ahead, centre + ahead, kArrow, 1);
      drawing.line(centre + ahead * 0.35 + aside, centre + ahead, kArrow, 1);
      drawing.line(centre + ahead * 0.35 - aside, centre + ahead, kArrow, 1);
    }
  }
}

void draw_flow(const OverlayInput& input, Drawing& drawing) {
  drawing.legend = {.title = "Flow field", .keys = {{kArrow, "Way to the exit"}}};
  for (const engine::FieldSample& sample : sample_fields(input, 14))
    draw_arrows(input, sample, drawing);
}

}  // namespace

Overlay flow_overlay() {
  return {.name = "flow",
          .title = "Flow field",
          .meaning = "The way that the field leads, where it has been refined",
          .needs = Needs::kSimulation,
          .covers_floor = false,
          .draw = draw_flow};
}

}  // namespace footfall::render
