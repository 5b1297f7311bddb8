// The Dear ImGui context, its fonts, and text at the display's scale.
#pragma once

#include <imgui.h>

#include <string_view>

#include "render/drawing/camera.hpp"
#include "render/drawing/palette.hpp"

namespace footfall::render {

// Dear ImGui with our look, drawing into the current OpenGL context. There is one at a time.
// Its coordinates are the framebuffer's own pixels.
class Gui {
 public:
  Gui();
  ~Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;

  // `scale` is 1 on an ordinary display, and 2 on one with twice as many pixels to the inch.
  void begin_frame(int width, int height, float scale);
  static void end_frame();

 private:
  float scale_ = 0;
};

enum class Font { kBody, kSmall, kStrong, kLarge };

ImFont* font(Font which);

// A length that is given for an ordinary display, in this one's pixels.
float scaled(float pixels);
inline ImVec2 scaled(float x, float y) { return {scaled(x), scaled(y)}; }

inline ImVec2 operator+(ImVec2 a, ImVec2 b) { return {a.x + b.x, a.y + b.y}; }
inline ImVec2 operator-(ImVec2 a, ImVec2 b) { return {a.x - b.x, a.y - b.y}; }
inline ImVec2 operator*(ImVec2 a, float factor) { return {a.x * factor, a.y * factor}; }
inline ImVec2 as_vector(Point point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

ImVec2 text_size(Font which, std::string_view text);

// `anchor` says which part of the text is at that place: 0 its left or top, 1 its right or bottom.
void draw_text(ImDrawList& list, Font which, ImVec2 place, Colour colour, std::string_view text,
               ImVec2 anchor = {0, 0});

}  // namespace footfall::render
