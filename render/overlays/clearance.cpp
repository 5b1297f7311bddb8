// The overlay of the distance to the nearest wall.
#include "engine/geometry/edge_index.hpp"
#include "render/drawing/building.hpp"
#include "render/overlays/overlay.hpp"

namespace footfall::render {
namespace {

constexpr float kFarthest = 4;
// Between two contours, as one along the rim of the level part would be ragged.
constexpr float kReach = kFarthest + 0.25F;

void draw_clearance(const OverlayInput& input, Drawing& drawing) {
  std::vector<engine::Segment> edges;
  for (const int surface : input.storey.surfaces) {
    const std::vector<engine::Segment> own = walls_of(*input.frame.scene, surface);
    edges.insert(edges.end(), own.begin(), own.end());
  }
  const engine::EdgeIndex walls(std::move(edges));
  Raster raster = Raster::over(input.box, 3 * input.pixel);
  for (int row = 0; row < raster.height; ++row) {
    for (int column = 0; column < raster.width; ++column) {
      const Point place = raster.centre(column, row);
      const std::optional<Point> wall = walls.nearest(place, kReach);
      raster.values.push_back(wall ? static_cast<float>(length(*wall - place)) : kReach);
    }
  }
  raster.scale = viridis(0, kFarthest);
  // Narrow places are what the reader looks for, so they get the bright end.
  for (std::size_t i = 0, j = raster.scale.stops.size() - 1; i < j; ++i, --j) {
    std::swap(raster.scale.stops[i].colour, raster.scale.stops[j].colour);
  }
  raster.opacity = 0.75F;
  raster.contour_interval = 0.5F;
  drawing.legend = {
      .title = "Distance to a wall, m", .scale = raster.scale, .note = "Contours every 0.5 m"};
  drawing.rasters.push_back(std::move(raster));
}

}  // namespace

Overlay clearance_overlay() {
  return {.name = "clearance",
          .title = "Clearance",
          .meaning = "The distance to the nearest wall: the radius of the largest body that fits",
          .needs = Needs::kPlan,
          .covers_floor = true,
          .draw = draw_clearance};
}

}  // namespace footfall::render
