// The overlay of the cost to the exit, with contours.
#include <fmt/core.h>

#include "render/overlays/overlay.hpp"

namespace footfall::render {
namespace {

constexpr double kMostContours = 40;

void draw_potential(const OverlayInput& input, Drawing& drawing) {
  std::vector<Raster> rasters;
  float least = std::numeric_limits<float>::infinity();
  float most = 0;
  for (const engine::FieldSample& sample : sample_fields(input, 1.5)) {
    rasters.push_back({sample.low, sample.spacing, sample.width, sample.height});
    for (const engine::FieldPoint& point : sample.points) {
      rasters.back().values.push_back(point.cost);
      if (!std::isfinite(point.cost)) continue;
      least = std::min(least, point.cost);
      most = std::max(most, point.cost);
    }
  }
  drawing.legend = {.title = "Cost to the exit, m", .note = "No route is refined here"};
  if (least > most) return;

  // Round ends keep the colours still while the costs change a little.
  const auto interval =
      static_cast<float>(round_step(std::max(2.5 * (most - least) / kMostContours, 0.1)));
  const float notch = 2 * interval;
  drawing.legend.scale =
      viridis(std::floor(least / notch) * notch, (std::floor(most / notch) + 1) * notch);
  for (Raster& raster : rasters) {
    raster.scale = drawing.legend.scale;
    raster.opacity = 0.8F;
    raster.contour_interval = interval;
  }
  drawing.legend.note = fmt::format("Contours every {:g} m", interval);
  drawing.rasters = std::move(rasters);
}

}  // namespace

Overlay potential_overlay() {
  return {.name = "potential",
          .title = "Potential",
          .meaning = "The cost of reaching an exit, in metres of free walking",
          .needs = Needs::kSimulation,
          .covers_floor = true,
          .draw = draw_potential};
}

}  // namespace footfall::render
