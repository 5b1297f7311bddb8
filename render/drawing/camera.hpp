// The camera, for both the plan and the stacked view.
#pragma once

#include <array>
#include <numbers>
#include <span>

#include "engine/geometry/shapes.hpp"

namespace footfall::render {

using engine::Box;
using engine::Point;

// Column-major.
using Matrix = std::array<float, 16>;

// In pixels, from the top left of the window or image.
struct Viewport {
  float left = 0;
  float top = 0;
  float width = 1;
  float height = 1;
};

// A point in space: a place on the plan, and a height.
struct Point3 {
  Point place;
  double height = 0;  // m
};

inline constexpr double kDegree = std::numbers::pi / 180;
inline constexpr double kWidestSpread = 8;
inline constexpr double kDeepestView = 20'000;  // in metres, each way from the centre

// The direction of view. At first straight down, with north up.
struct Angle {
  double turn = 0;             // radians, anticlockwise round the building
  double tilt = 90 * kDegree;  // radians above the horizon
  double spread = 1;           // heights are stretched by this
};

// Orthographic, so a metre is as long on every floor.
class Camera {
 public:
  void set_viewport(const Viewport& viewport) { viewport_ = viewport; }
  [[nodiscard]] const Viewport& viewport() const { return viewport_; }
  [[nodiscard]] double pixels_per_metre() const { return pixels_per_metre_; }

  [[nodiscard]] const Angle& angle() const { return angle_; }
  // What lies in the middle stays there.
  void set_angle(const Angle& angle);

  // Shows all of the box, at least `margin` pixels from the viewport's edges.
  void fit(const Box& box, Point margin);
  void fit(std::span<const Point3> points, Point margin);
  void pan(Point pixels);
  // What lies under that pixel stays there.
  void zoom(double factor, Point pixel);

  [[nodiscard]] Point to_pixel(Point place, double height = 0) const;
  [[nodiscard]] Point middle_pixel() const;
  // These two are for looking straight down.
  [[nodiscard]] Point to_place(Point pixel) const;
  [[nodiscard]] Box visible() const;

  // To clip space, from metres counted from `origin`. The user's own coordinates may be too large
  // for floats, so the difference is taken here in doubles.
  [[nodiscard]] Matrix matrix(Point origin) const;

 private:
  // Both are in metres from the middle of the view, to the right and up.
  [[nodiscard]] Point project(const Point3& point) const;
  void move_centre(Point by);

  Viewport viewport_;
  Angle angle_;
  Point right_{1, 0};  // on the plan
  double sine_ = 1;    // of the tilt
  double cosine_ = 0;
  Point3 centre_;
  double pixels_per_metre_ = 10;
};

// The greatest of 1, 2 or 5 times a power of ten that is at most `limit`.
double round_step(double limit);

}  // namespace footfall::render
