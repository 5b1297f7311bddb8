// The order in which the parts of a picture are painted.
#include "render/picture/picture.hpp"

namespace footfall::render {
namespace {

// Uncoloured people fade under overlays, the more so when they are too small to see between.
float opacity_of_people(const Visuals& visuals, const Camera& camera) {
  if (visuals.dims_people) return camera.pixels_per_metre() < 5 ? 0.12F : 0.25F;
  if (visuals.bodies->colouring != Colouring::kPlain || visuals.overlays.empty()) return 1;
  const bool is_on_colour = !visuals.overlays.front()->rasters.empty();
  const auto size = static_cast<float>(std::min(camera.pixels_per_metre() / 20, 1.0));
  return std::lerp(is_on_colour ? 0.03F : 0.2F, 0.42F, size);
}

}  // namespace

void Picture::clear() {
  const std::array<float, 4> colour = channels(palette::kVoid);
  glDisable(GL_SCISSOR_TEST);
  glStencilMask(0xff);
  glClearColor(colour[0], colour[1], colour[2], 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void Picture::paint(const Visuals& visuals, float lag, const Camera& camera, int target_height,
                    float scale) {
  const Viewport& viewport = camera.viewport();
  glViewport(static_cast<GLint>(viewport.left),
             target_height - static_cast<GLint>(viewport.top + viewport.height),
             static_cast<GLsizei>(viewport.width), static_cast<GLsizei>(viewport.height));
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glEnable(GL_DEPTH_CLAMP);
  if (visuals.bodies->is_stacked) {
    paint_stack(visuals, lag, camera, scale);
  } else {
    paint_plan(visuals, lag, camera, scale);
  }
  drawings_.paint(visuals.overcome, camera, scale);
  drawings_.paint(visuals.path, camera, scale);
  drawings_.paint(visuals.routes, camera, scale);
}

// People are drawn first, and only they write depth, so each floor then dims just those behind it.
void Picture::paint_stack(const Visuals& visuals, float lag, const Camera& camera, float scale) {
  glEnable(GL_DEPTH_TEST);
  people_.paint(visuals.bodies, lag, camera, 1);
  glDepthMask(GL_FALSE);
  const auto weight = static_cast<float>(std::clamp(camera.pixels_per_metre() / 14, 0.4, 1.0));
  for (const auto& storey : visuals.storeys) drawings_.paint(storey, camera, scale * weight);
  drawings_.paint(visuals.smoke, camera, scale);
  drawings_.paint(visuals.lifts, camera, scale);
  glDepthMask(GL_TRUE);
  glDisable(GL_DEPTH_TEST);
}

void Picture::paint_plan(const Visuals& visuals, float lag, const Camera& camera, float scale) {
  drawings_.paint(visuals.ground, camera, scale);
  const float opacity = opacity_of_people(visuals, camera);
  const auto paint_overlays = [&](bool is_over_people) {
    for (const auto& overlay : visuals.overlays) {
      const bool belongs_over = opacity < 1 && overlay->rasters.empty();
      if (belongs_over == is_over_people) drawings_.paint(overlay, camera, scale);
    }
  };
  paint_overlays(false);
  drawings_.paint(visuals.search, camera, scale);
  drawings_.paint(visuals.smoke, camera, scale);
  // From far away, walls at full weight would outshine the people between them.
  const auto weight = static_cast<float>(std::clamp(0.4 + camera.pixels_per_metre() / 8, 0.4, 1.0));
  drawings_.paint(visuals.fixtures, camera, scale * weight);
  drawings_.paint(visuals.lifts, camera, scale * weight);
  people_.paint(visuals.bodies, lag, camera, opacity);
  paint_overlays(true);
}

}  // namespace footfall::render
