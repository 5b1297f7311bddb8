// Draws the icons as vector shapes.
#include <initializer_list>

#include "render/window/widgets.hpp"

namespace footfall::render {
namespace {

// Works in pixels of an ordinary display, from the icon's centre.
struct Pen {
  [[nodiscard]] ImVec2 at(ImVec2 point) const { return centre + point * unit; }

  void trace(std::initializer_list<ImVec2> points) const {
    for (const ImVec2 point : points) list.PathLineTo(at(point));
  }
  void stroke(std::initializer_list<ImVec2> points, float width = 1.6F) const {
    trace(points);
    list.PathStroke(colour, 0, width * unit);
  }
  void loop(std::initializer_list<ImVec2> points) const {
    trace(points);
    list.PathStroke(colour, ImDrawFlags_Closed, 1.5F * unit);
  }
  // Convex, and clockwise.
  void fill(std::initializer_list<ImVec2> points) const {
    trace(points);
    list.PathFillConvex(colour);
  }
  void bar(ImVec2 low, ImVec2 high) const { list.AddRectFilled(at(low), at(high), colour, unit); }
  void disc(ImVec2 point, float radius) const {
    list.AddCircleFilled(at(point), radius * unit, colour, 16);
  }
  void arc(ImVec2 point, float radius, float from, float to) const {
    list.PathArcTo(at(point), radius * unit, from, to, 20);
  }

  ImDrawList& list;
  ImVec2 centre;
  float unit;
  Colour colour;
};

}  // namespace

void draw_icon(ImDrawList& list, Icon icon, ImVec2 centre, Colour colour) {
  const Pen pen{list, {std::round(centre.x), std::round(centre.y)}, scaled(100) / 100, colour};
  switch (icon) {
    case Icon::kPlay:
      return pen.fill({{-4, -7}, {7, 0}, {-4, 7}});
    case Icon::kPause:
      pen.bar({-5, -6}, {-1, 6});
      return pen.bar({1, -6}, {5, 6});
    case Icon::kStep:
      pen.fill({{-6, -6}, {3, 0}, {-6, 6}});
      return pen.bar({3, -6}, {6, 6});
    case Icon::kReset:
      pen.arc({0, 0.5F}, 6, -2.5F, 2.7F);
      pen.stroke({}, 1.8F);
      return pen.fill({{-7.5F, -7}, {-1.5F, -1.5F}, {-7.5F, -1}});
    case Icon::kUndo:
      pen.trace({{-4, -3}});
      pen.arc({2, 1.5F}, 4.5F, -1.57F, 1.57F);
      pen.stroke({{-3, 6}});
      return pen.fill({{-8, -3}, {-3, -7}, {-3, 1}});
    case Icon::kFit:
      for (const float x : {-1.0F, 1.0F}) {
        for (const float y : {-1.0F, 1.0F}) {
          pen.stroke({{6.5F * x, 2 * y}, {6.5F * x, 6.5F * y}, {2 * x, 6.5F * y}});
        }
      }
      return;
    case Icon::kStack:
      pen.loop({{0, -7.5F}, {8, -3.5F}, {0, 0.5F}, {-8, -3.5F}});
      pen.stroke({{-8, 0.5F}, {0, 4.5F}, {8, 0.5F}}, 1.4F);
      return pen.stroke({{-8, 4.5F}, {0, 8.5F}, {8, 4.5F}}, 1.4F);
    case Icon::kHelp:
      return draw_text(list, Font::kStrong, centre, colour, "?", {0.5F, 0.5F});
    case Icon::kClose:
      pen.stroke({{-4, -4}, {4, 4}});
      return pen.stroke({{-4, 4}, {4, -4}});
    case Icon::kSelect:
      pen.fill({{-5, -8}, {6, 2}, {-0.5F, 2.5F}, {-5, 6.5F}});
      return pen.stroke({{-0.5F, 1}, {2.5F, 8}}, 2.4F);
    case Icon::kWall:
      pen.stroke({{-6, 6}, {6, -6}}, 2.6F);
      pen.disc({-6, 6}, 2.6F);
      return pen.disc({6, -6}, 2.6F);
    case Icon::kBox:
      return pen.bar({-7, -6}, {7, 6});
    case Icon::kErase:
      pen.loop({{-7, 2}, {2, -7}, {7.5F, -1.5F}, {-0.5F, 6.5F}, {-2.5F, 6.5F}});
      pen.fill({{-3, -2}, {2, -7}, {7.5F, -1.5F}, {2.5F, 3.5F}});
      return pen.stroke({{-1, 6.5F}, {7, 6.5F}}, 1.2F);
    case Icon::kCrowd:
      pen.disc({0, -4.5F}, 3.3F);
      pen.disc({-4.8F, 3.8F}, 3.3F);
      return pen.disc({4.8F, 3.8F}, 3.3F);
    case Icon::kExit:
      pen.stroke({{1, -6.5F}, {-6.5F, -6.5F}, {-6.5F, 6.5F}, {1, 6.5F}});
      pen.stroke({{-2, 0}, {4, 0}}, 2);
      return pen.fill({{3, -4.5F}, {8.5F, 0}, {3, 4.5F}});
    case Icon::kPath:
      pen.stroke({{-6, 6}, {-4, -2}, {4, 2}, {6, -6}});
      pen.disc({-6, 6}, 2.6F);
      return pen.disc({6, -6}, 2.6F);
    case Icon::kFolder:
      pen.bar({-7, -6}, {0, -2});
      return pen.bar({-7, -4}, {7, 6});
    case Icon::kScene:
      return pen.loop({{-4.5F, -6.5F}, {2, -6.5F}, {5.5F, -3}, {5.5F, 6.5F}, {-4.5F, 6.5F}});
  }
}

}  // namespace footfall::render
