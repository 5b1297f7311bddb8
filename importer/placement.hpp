#pragma once

#include "importer/outlines.hpp"

namespace footfall::importer {

struct Vector {
  double x = 0;
  double y = 0;
  double z = 0;

  friend Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Vector operator*(Vector a, double by) { return {a.x * by, a.y * by, a.z * by}; }
};

inline Vector cross(Vector a, Vector b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double size_of(Vector a) { return std::hypot(a.x, a.y, a.z); }
inline Vector normalised(Vector a) { return a * (1 / size_of(a)); }

// An affine map from an entity's or a block's coordinates, given by where it takes their axes.
struct Placement {
  Vector x{1, 0, 0};
  Vector y{0, 1, 0};
  Vector z{0, 0, 1};
  Vector origin{};

  [[nodiscard]] Vector turn(Vector step) const { return x * step.x + y * step.y + z * step.z; }

  // First `inner`, and then this.
  [[nodiscard]] Placement operator*(const Placement& inner) const {
    return {turn(inner.x), turn(inner.y), turn(inner.z), origin + turn(inner.origin)};
  }

  // Both as seen from above.
  [[nodiscard]] Point step(Vector along) const { return {turn(along).x, turn(along).y}; }
  [[nodiscard]] Point at(Vector place) const { return Point{origin.x, origin.y} + step(place); }
  [[nodiscard]] Point at_flat(Point place) const { return at({place.x, place.y, 0}); }
};

inline Placement translation(Vector by) { return {.origin = by}; }

}  // namespace footfall::importer
