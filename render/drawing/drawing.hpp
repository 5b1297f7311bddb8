// Lists of strokes, fills, rasters and labels, with no OpenGL in them.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "render/drawing/camera.hpp"
#include "render/drawing/palette.hpp"

namespace footfall::render {

// How high a surface is. On a flight that follows from the distances to its two edges.
struct Relief {
  double low = 0;          // m
  double high = 0;         // m
  engine::Segment foot{};  // each with the flight on its right
  engine::Segment head{};

  [[nodiscard]] double at(engine::Point place) const {
    if (low == high) return low;
    const auto beyond = [place](const engine::Segment& edge) {
      return cross(place - edge.a, edge.b - edge.a) / length(edge.b - edge.a);
    };
    // Edges that are not parallel meet somewhere off the flight.
    constexpr double kLeastRun = 0.25;
    return low + (high - low) * beyond(foot) / std::max(beyond(foot) + beyond(head), kLeastRun);
  }
};

struct Vertex {
  float x = 0;  // m, from the drawing's origin
  float y = 0;
  float height = 0;  // m
  Colour colour = 0;
  float width = 0;  // in pixels, of a stroke
};

// An even-odd stencil fill: a run of triangles that mark the area, and two that then colour it.
struct Fill {
  enum class Kind {
    kGround,
    kOnGround,  // as a raster does, it shows only on ground
    kFaces,     // the triangles are painted as they are, and have no cover
  };

  int first = 0;
  int count = 0;  // of vertices, without the cover's
  Kind kind = Kind::kOnGround;
};

// Values over squares, row by row from the lower left. One that is not finite is left blank.
struct Raster {
  Point low;
  double spacing = 0;  // m
  int width = 0;       // in squares
  int height = 0;
  std::vector<float> values{};
  ColourScale scale{};
  float opacity = 1;
  float contour_interval = 0;  // zero for no contours
  Relief relief{};

  // With no values yet. The squares are about `spacing` wide, and keep their places as the box
  // moves.
  static Raster over(const Box& box, double spacing);
  [[nodiscard]] Point centre(int column, int row) const;
};

struct Label {
  Point place;
  Point side;  // a unit vector from the place to the text
  std::string text;
  Colour colour = 0;
  double least_pixels_per_metre = 0;  // a minor one waits for a closer look
  double height = 0;                  // m
};

// Shapes in the user's coordinates, which any thread can build and a Picture can show. Widths are
// in pixels of an ordinary display, whatever the zoom.
struct Drawing {
  // Anywhere on the plan.
  explicit Drawing(Point near) : origin(near) {}

  [[nodiscard]] Point3 on_relief(Point place) const { return {place, relief.at(place)}; }

  void line(const Point3& from, const Point3& to, Colour colour, float width);
  void line(Point from, Point to, Colour colour, float width) {
    line(on_relief(from), on_relief(to), colour, width);
  }
  void dashes(const engine::Segment& segment, Colour colour, float width);
  // It is as long as `ahead`.
  void arrow_head(Point tip, Point ahead, Colour colour, float width);
  void dot(Point place, Colour colour, float width) { line(place, place, colour, width); }
  void polyline(std::span<const Point> points, Colour colour, float width);
  void outline(const engine::Area& area, Colour colour, float width);
  void strike_out(const engine::Area& area, Colour colour);
  void fill(const engine::Area& area, Colour colour, Fill::Kind kind = Fill::Kind::kOnGround);
  // Convex.
  void face(const std::array<Point3, 4>& points, Colour colour);
  void label(Label label);

  Point origin;
  Relief relief;                // on which the next shapes lie
  std::vector<Vertex> strokes;  // in pairs
  std::vector<Vertex> triangles;
  std::vector<Fill> fills;
  std::vector<Raster> rasters;
  std::vector<Label> labels;
  Legend legend{};
};

engine::Ring corners(const Box& box);
bool holds(const Box& box, Point point);
Box common_part(const Box& a, const Box& b);
bool is_empty(const Box& box);

}  // namespace footfall::render
