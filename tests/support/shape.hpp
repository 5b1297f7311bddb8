#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/geometry/shapes.hpp"

struct GEOSGeom_t;
struct GEOSPrepGeom_t;

namespace footfall::test {

// Geometry that comes straight from GEOS, for checking the engine without using its code. A shape
// belongs to the thread that made it. Failures throw std::runtime_error.
class Shape {
 public:
  explicit Shape(const std::string& wkt);
  explicit Shape(const engine::Area& area);
  static Shape polygon(const engine::Ring& corners);
  static Shape line(engine::Point from, engine::Point to);  // a point where the two are equal

  [[nodiscard]] std::string wkt() const;
  [[nodiscard]] engine::Area area() const;  // its polygons, with the inside to the left
  [[nodiscard]] double square_metres() const;
  [[nodiscard]] bool valid() const;

  // The outline counts as inside.
  [[nodiscard]] bool covers(engine::Point point) const { return covers(point, point); }
  [[nodiscard]] bool covers(engine::Point from, engine::Point to) const;
  [[nodiscard]] double distance(const Shape& other) const;
  [[nodiscard]] double distance(engine::Point point) const { return distance(line(point, point)); }

  [[nodiscard]] Shape outline() const;
  [[nodiscard]] Shape grown(double margin, int chords_per_quarter = 16) const;
  [[nodiscard]] Shape plus(const Shape& other) const;
  [[nodiscard]] Shape minus(const Shape& other) const;
  // The pieces may overlap. Rounding to the grid copes with edges that nearly coincide.
  [[nodiscard]] Shape minus_all(const engine::Area& pieces, double grid) const;
  [[nodiscard]] Shape within(const Shape& other) const;

 private:
  explicit Shape(GEOSGeom_t* owned);
  [[nodiscard]] const GEOSPrepGeom_t* prepared() const;

  std::shared_ptr<GEOSGeom_t> geometry_;
  mutable std::shared_ptr<const GEOSPrepGeom_t> prepared_;
};

}  // namespace footfall::test
