// The list of overlays, and the sampling of fields that some share.
#include "render/overlays/overlay.hpp"

#include <array>

#include "engine/geometry/area.hpp"

namespace footfall::render {

Overlay flow_overlay();
Overlay potential_overlay();
Overlay density_overlay();
Overlay clearance_overlay();
Overlay graph_overlay();
Overlay trails_overlay();
Overlay openings_overlay();
Overlay visibility_overlay();
Overlay temperature_overlay();

std::span<const Overlay> all_overlays() {
  static const std::array kOverlays = {
      flow_overlay(),      potential_overlay(),  density_overlay(),
      clearance_overlay(), graph_overlay(),      trails_overlay(),
      openings_overlay(),  visibility_overlay(), temperature_overlay()};
  return kOverlays;
}

std::vector<engine::FieldSample> sample_fields(const OverlayInput& input, double pixels_apart) {
  std::vector<engine::FieldSample> samples;
  for (const int surface : input.storey.surfaces) {
    const engine::Area& ground = input.frame.scene->floors[surface].walkable;
    const Box box = common_part(input.box, engine::bounds(ground).grown(1));
    if (is_empty(box)) continue;
    const Point size = box.high - box.low;
    const auto across = static_cast<int>(std::max(size.x, size.y) / (input.pixel * pixels_apart));
    samples.push_back(
        engine::sample_field(*input.simulation, input.field, surface, box, std::max(across, 2)));
  }
  return samples;
}

}  // namespace footfall::render
