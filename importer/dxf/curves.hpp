// A DXF's 3D transforms, and its curves flattened into polylines on the plan.
#pragma once

#include <vector>

#include "importer/geometry.hpp"

namespace footfall::importer {

// A DXF has three dimensions. Heights are dropped only after all its transforms.
struct Vector3 {
  double x = 0;
  double y = 0;
  double z = 0;

  friend Vector3 operator+(Vector3 a, Vector3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Vector3 operator-(Vector3 a, Vector3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Vector3 operator*(Vector3 a, double by) { return {a.x * by, a.y * by, a.z * by}; }
};

inline Vector3 cross(Vector3 a, Vector3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(Vector3 a) { return std::hypot(a.x, a.y, a.z); }
inline Vector3 normalised(Vector3 a) { return a * (1 / length(a)); }

// An affine map from an entity's or a block's coordinates, given by where it takes their axes.
struct Transform {
  Vector3 x{1, 0, 0};
  Vector3 y{0, 1, 0};
  Vector3 z{0, 0, 1};
  Vector3 origin{};

  [[nodiscard]] Vector3 linear(Vector3 v) const { return x * v.x + y * v.y + z * v.z; }

  // First `inner`, and then this.
  [[nodiscard]] Transform operator*(const Transform& inner) const {
    return {linear(inner.x), linear(inner.y), linear(inner.z), origin + linear(inner.origin)};
  }

  // A direction or a point, transformed and then seen from above.
  [[nodiscard]] Point step(Vector3 along) const { return {linear(along).x, linear(along).y}; }
  [[nodiscard]] Point at(Vector3 place) const { return Point{origin.x, origin.y} + step(place); }
  [[nodiscard]] Point at_flat(Point place) const { return at({place.x, place.y, 0}); }
};

inline Transform translation(Vector3 by) { return {.origin = by}; }

// A non-uniform rational B-spline.
struct Spline {
  int degree = 3;
  std::vector<Vector3> controls{};
  std::vector<double> knots{};
  std::vector<double> weights{};  // all 1 if empty

  [[nodiscard]] bool is_sound() const;
};

// The cubic through two or more points that CAD programs draw: its parameter grows with the length
// of the chords, and an end with no tangent has no curvature.
Spline spline_through(std::vector<Vector3> points, bool is_closed, Vector3 first_tangent,
                      Vector3 last_tangent);

// Draws curves on the plan as polylines that stray from them by at most `tolerance`.
struct Pen {
  Transform place;
  double tolerance = 0;  // in the units of the plan

  [[nodiscard]] Pen within(const Transform& inner) const { return {place * inner, tolerance}; }

  // The points centre + major cos t + minor sin t, as t runs through `sweep` radians from `start`.
  [[nodiscard]] Polyline arc(Vector3 centre, Vector3 major, Vector3 minor, double start,
                             double sweep) const;

  // The bulge is the tangent of a quarter of the arc's angle, and is positive anticlockwise.
  [[nodiscard]] Polyline bulge(Point from, Point to, double bulge) const;

  [[nodiscard]] Polyline spline(const Spline& spline) const;
};

// The anticlockwise angle from one to the other, in radians. They may be a whole turn apart.
double sweep_between(double start, double end);

// Goes on along `more`, whose first point is left out if the line already ends there.
void extend(Polyline& line, const Polyline& more);

}  // namespace footfall::importer
