#pragma once

#include "render/picture/drawing_painter.hpp"
#include "render/picture/people_painter.hpp"

namespace footfall::render {

// Paints a sight into the camera's viewport of the bound framebuffer. Text is in annotations.hpp.
class Picture {
 public:
  // Also empties the stencil buffer, so it must start each frame.
  static void clear();

  void paint(const Sight& sight, float lag, const Camera& camera, int target_height, float scale);

  [[nodiscard]] bool takes_device_instances() const { return people_.takes_device_instances(); }

 private:
  void paint_plan(const Sight& sight, float lag, const Camera& camera, float scale);
  void paint_stack(const Sight& sight, float lag, const Camera& camera, float scale);

  DrawingPainter drawings_;
  PeoplePainter people_;
};

}  // namespace footfall::render
