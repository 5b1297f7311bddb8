#include "tests/support/shape.hpp"

#include <fmt/format.h>
#include <geos_c.h>

#include <algorithm>
#include <stdexcept>

namespace footfall::test {
namespace {

using engine::Area;
using engine::Point;
using engine::Ring;

GEOSContextHandle_t geos() {
  thread_local const std::unique_ptr<GEOSContextHandle_HS, decltype(&GEOS_finish_r)> context(
      GEOS_init_r(), GEOS_finish_r);
  return context.get();
}

GEOSGeometry* read(const std::string& wkt) {
  GEOSWKTReader* reader = GEOSWKTReader_create_r(geos());
  GEOSGeometry* geometry = GEOSWKTReader_read_r(geos(), reader, wkt.c_str());
  GEOSWKTReader_destroy_r(geos(), reader);
  return geometry;
}

// GEOS's own writer drops digits.
std::string wkt_of(const Area& area) {
  if (area.empty()) return "POLYGON EMPTY";
  std::vector<std::string> polygons;
  for (const engine::Polygon& polygon : area) {
    std::vector<std::string> rings;
    for (const Ring& ring : polygon) {
      std::string points;
      for (const Point point : ring) points += fmt::format("{} {}, ", point.x, point.y);
      rings.push_back(fmt::format("({}{} {})", points, ring[0].x, ring[0].y));
    }
    polygons.push_back(fmt::format("({})", fmt::join(rings, ", ")));
  }
  if (polygons.size() == 1) return "POLYGON " + polygons[0];
  return fmt::format("MULTIPOLYGON ({})", fmt::join(polygons, ", "));
}

Ring ring_of(const GEOSGeometry* ring, bool anticlockwise) {
  const GEOSCoordSequence* sequence = GEOSGeom_getCoordSeq_r(geos(), ring);
  unsigned size = 0;
  GEOSCoordSeq_getSize_r(geos(), sequence, &size);
  Ring points(size - 1);
  for (unsigned i = 0; i < points.size(); ++i) {
    GEOSCoordSeq_getXY_r(geos(), sequence, i, &points[i].x, &points[i].y);
  }
  char is_anticlockwise = 0;
  GEOSCoordSeq_isCCW_r(geos(), sequence, &is_anticlockwise);
  if ((is_anticlockwise != 0) != anticlockwise) std::ranges::reverse(points);
  return points;
}

}  // namespace

Shape::Shape(GEOSGeometry* owned) {
  if (owned == nullptr) throw std::runtime_error("GEOS could not make a shape");
  geometry_.reset(owned, [](GEOSGeometry* geometry) { GEOSGeom_destroy_r(geos(), geometry); });
}

Shape::Shape(const std::string& wkt) : Shape(read(wkt)) {}

Shape::Shape(const Area& area) : Shape(wkt_of(area)) {}

Shape Shape::polygon(const Ring& corners) { return Shape(Area{engine::Polygon{corners}}); }

Shape Shape::line(Point from, Point to) {
  if (from == to) return Shape(GEOSGeom_createPointFromXY_r(geos(), from.x, from.y));
  GEOSCoordSequence* ends = GEOSCoordSeq_create_r(geos(), 2, 2);
  GEOSCoordSeq_setXY_r(geos(), ends, 0, from.x, from.y);
  GEOSCoordSeq_setXY_r(geos(), ends, 1, to.x, to.y);
  return Shape(GEOSGeom_createLineString_r(geos(), ends));
}

std::string Shape::wkt() const { return wkt_of(area()); }

Area Shape::area() const {
  Area area;
  std::vector<const GEOSGeometry*> pending{geometry_.get()};
  while (!pending.empty()) {
    const GEOSGeometry* part = pending.back();
    pending.pop_back();
    const int type = GEOSGeomTypeId_r(geos(), part);
    if (type == GEOS_MULTIPOLYGON || type == GEOS_GEOMETRYCOLLECTION) {
      for (int i = GEOSGetNumGeometries_r(geos(), part); i-- > 0;) {
        pending.push_back(GEOSGetGeometryN_r(geos(), part, i));
      }
    } else if (type == GEOS_POLYGON && GEOSisEmpty_r(geos(), part) == 0) {
      area.push_back({ring_of(GEOSGetExteriorRing_r(geos(), part), true)});
      for (int i = 0; i < GEOSGetNumInteriorRings_r(geos(), part); ++i) {
        area.back().push_back(ring_of(GEOSGetInteriorRingN_r(geos(), part, i), false));
      }
    }
  }
  return area;
}

double Shape::square_metres() const {
  double result = 0;
  GEOSArea_r(geos(), geometry_.get(), &result);
  return result;
}

bool Shape::valid() const { return GEOSisValid_r(geos(), geometry_.get()) == 1; }

const GEOSPreparedGeometry* Shape::prepared() const {
  if (!prepared_) {
    // The index refers to the geometry, so it keeps it alive.
    prepared_.reset(GEOSPrepare_r(geos(), geometry_.get()),
                    [indexed = geometry_](const GEOSPreparedGeometry* index) {
                      GEOSPreparedGeom_destroy_r(geos(), index);
                    });
  }
  return prepared_.get();
}

bool Shape::covers(Point from, Point to) const {
  const Shape step = line(from, to);
  // The first test is much the quicker, and settles all but contact with the outline.
  if (GEOSPreparedContainsProperly_r(geos(), prepared(), step.geometry_.get()) == 1) return true;
  return GEOSPreparedCovers_r(geos(), prepared(), step.geometry_.get()) == 1;
}

double Shape::distance(const Shape& other) const {
  double result = 0;
  if (GEOSPreparedDistance_r(geos(), prepared(), other.geometry_.get(), &result) == 0) {
    throw std::runtime_error("GEOS could not measure a distance");
  }
  return result;
}

Shape Shape::outline() const { return Shape(GEOSBoundary_r(geos(), geometry_.get())); }

Shape Shape::grown(double margin, int chords_per_quarter) const {
  return Shape(GEOSBuffer_r(geos(), geometry_.get(), margin, chords_per_quarter));
}

Shape Shape::plus(const Shape& other) const {
  return Shape(GEOSUnion_r(geos(), geometry_.get(), other.geometry_.get()));
}

Shape Shape::minus(const Shape& other) const {
  return Shape(GEOSDifference_r(geos(), geometry_.get(), other.geometry_.get()));
}

// Going through `area` drops the lines that slivers collapse into, which GEOS will not take back.
Shape Shape::minus_all(const Area& pieces, double grid) const {
  const Shape all(Shape(GEOSUnaryUnionPrec_r(geos(), Shape(pieces).geometry_.get(), grid)).area());
  return Shape(
      Shape(GEOSDifferencePrec_r(geos(), geometry_.get(), all.geometry_.get(), grid)).area());
}

Shape Shape::within(const Shape& other) const {
  return Shape(GEOSIntersection_r(geos(), geometry_.get(), other.geometry_.get()));
}

}  // namespace footfall::test
