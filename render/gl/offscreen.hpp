// Drawing with no display: an EGL context, and a framebuffer to read back.
#pragma once

#include <cstdint>
#include <vector>

#include "render/gl/objects.hpp"

namespace footfall::render::gl {

// An OpenGL 3.3 context that needs no display, current on the thread that made it.
class OffscreenContext {
 public:
  // Throws std::runtime_error.
  OffscreenContext();
  ~OffscreenContext();
  OffscreenContext(const OffscreenContext&) = delete;
  OffscreenContext& operator=(const OffscreenContext&) = delete;

 private:
  void* display_ = nullptr;
};

// Stands in for a window: it is bound from its start.
class Canvas {
 public:
  // Throws InputError for a size that the driver cannot give.
  Canvas(int width, int height);

  // Red, green and blue, from the top row down.
  [[nodiscard]] std::vector<std::uint8_t> pixels() const;

 private:
  int width_;
  int height_;
  Object colour_{Kind::kRenderbuffer};
  Object stencil_{Kind::kRenderbuffer};
  Object framebuffer_{Kind::kFramebuffer};
};

}  // namespace footfall::render::gl
