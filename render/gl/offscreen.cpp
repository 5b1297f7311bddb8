// Finds an EGL display that needs no screen, and reads pixels back from a framebuffer.
#include "render/gl/offscreen.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "footfall/error.hpp"

namespace footfall::render::gl {
namespace {

// Mesa's platform first. Other vendors offer only their devices.
std::vector<EGLDisplay> headless_displays() {
  std::vector<EGLDisplay> displays = {
      eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)};
  const auto query_devices =
      reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
  std::array<EGLDeviceEXT, 16> devices{};
  EGLint count = 0;
  if (query_devices != nullptr && query_devices(devices.size(), devices.data(), &count) != 0) {
    for (EGLint i = 0; i < count; ++i) {
      displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
    }
  }
  return displays;
}

bool make_current(EGLDisplay display) {
  if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == 0) return false;
  constexpr std::array<EGLint, 7> kCoreProfile = {EGL_CONTEXT_MAJOR_VERSION,
                                                  3,
                                                  EGL_CONTEXT_MINOR_VERSION,
                                                  3,
                                                  EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                                  EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                                  EGL_NONE};
  eglBindAPI(EGL_OPENGL_API);
  EGLContext context =
      eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kCoreProfile.data());
  if (context != EGL_NO_CONTEXT &&
      eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) != 0) {
    return true;
  }
  eglTerminate(display);
  return false;
}

}  // namespace

OffscreenContext::OffscreenContext() {
  const std::vector<EGLDisplay> displays = headless_displays();
  const auto working = std::find_if(displays.begin(), displays.end(), make_current);
  if (working == displays.end()) {
    throw InputError(
        "no EGL driver gives OpenGL 3.3 without a display. For Mesa's, on Debian or Ubuntu, run "
        "\"sudo apt-get install libegl-mesa0 libgl1-mesa-dri\".");
  }
  display_ = *working;
  start_drawing(eglGetProcAddress);
}

OffscreenContext::~OffscreenContext() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglTerminate(display_);
}

Canvas::Canvas(int width, int height) : width_(width), height_(height) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  const auto attach = [&](const Object& buffer, GLenum format, GLenum role) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
    glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, role, GL_RENDERBUFFER, buffer.name());
  };
  attach(colour_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
  attach(stencil_, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw InputError(fmt::format(
        "the OpenGL driver cannot draw {} by {} pixels. Give a smaller --size.", width, height));
  }
}

std::vector<std::uint8_t> Canvas::pixels() const {
  const std::ptrdiff_t row = std::ptrdiff_t{width_} * 3;
  std::vector<std::uint8_t> bytes(row * height_);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, width_, height_, GL_RGB, GL_UNSIGNED_BYTE, bytes.data());
  if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
    throw std::runtime_error(fmt::format("drawing failed with OpenGL error {:#x}.", error));
  }
  for (int y = 0; y < height_ / 2; ++y) {
    const auto top = bytes.begin() + y * row;
    std::swap_ranges(top, top + row, bytes.begin() + (height_ - 1 - y) * row);
  }
  return bytes;
}

}  // namespace footfall::render::gl
