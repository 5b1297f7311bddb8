// One whole picture of the plan or the stacked view, for a window or a file.
#pragma once

#include "render/picture/drawing_painter.hpp"
#include "render/picture/gui.hpp"
#include "render/picture/people_painter.hpp"

namespace footfall::render {

// Paints visuals into the camera's viewport of the bound framebuffer. Text is left to `annotate`.
class Picture {
 public:
  // Also empties the stencil buffer, so it must start each frame.
  static void clear();

  void paint(const Visuals& visuals, float lag, const Camera& camera, int target_height,
             float scale);

  [[nodiscard]] bool takes_device_instances() const { return people_.takes_device_instances(); }

 private:
  void paint_plan(const Visuals& visuals, float lag, const Camera& camera, float scale);
  void paint_stack(const Visuals& visuals, float lag, const Camera& camera, float scale);

  DrawingPainter drawings_;
  PeoplePainter people_;
};

// Names, the chosen person's ring, legends and the scale bar, behind any of ImGui's windows.
// In the stacked view, the name of `chosen_floor` stands out.
void annotate(const Visuals& visuals, float lag, const Camera& camera,
              std::optional<int> chosen_floor = {});

// The scene, floor, time and head count, for a picture that has no window round it.
void draw_caption(const Visuals& visuals, double time);

}  // namespace footfall::render
