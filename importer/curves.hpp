#pragma once

#include <vector>

#include "importer/placement.hpp"

namespace footfall::importer {

// A non-uniform rational B-spline.
struct Spline {
  int degree = 3;
  std::vector<Vector> controls{};
  std::vector<double> knots{};
  std::vector<double> weights{};  // all 1 if empty

  [[nodiscard]] bool is_sound() const;
};

// The cubic through two or more points that CAD programs draw: its parameter grows with the length
// of the chords, and an end with no tangent has no curvature.
Spline spline_through(std::vector<Vector> points, bool is_closed, Vector first_tangent,
                      Vector last_tangent);

// Draws curves on the plan as polylines that stray from them by at most `tolerance`.
struct Pen {
  Placement place;
  double tolerance = 0;

  [[nodiscard]] Pen within(const Placement& inner) const { return {place * inner, tolerance}; }

  // The points centre + major cos t + minor sin t, as t runs through `sweep` radians from `start`.
  [[nodiscard]] Polyline arc(Vector centre, Vector major, Vector minor, double start,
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
