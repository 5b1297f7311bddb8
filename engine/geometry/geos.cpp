// Converts areas to and from GEOS geometries.
#include "engine/geometry/geos.hpp"

#include <stdexcept>
#include <string>

#include "engine/geometry/area.hpp"

namespace footfall::engine::geos {
namespace {

class Context {
 public:
  Context() : handle_(GEOS_init_r()) {
    GEOSContext_setErrorMessageHandler_r(
        handle_,
        [](const char* message, void* kept) { *static_cast<std::string*>(kept) = message; },
        &last_error_);
  }
  ~Context() { GEOS_finish_r(handle_); }
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  [[nodiscard]] GEOSContextHandle_t handle() const { return handle_; }
  [[nodiscard]] const std::string& last_error() const { return last_error_; }

 private:
  GEOSContextHandle_t handle_;
  std::string last_error_;
};

const Context& thread_context() {
  thread_local Context instance;
  return instance;
}

[[noreturn]] void fail() {
  throw std::runtime_error("a geometry operation failed: " + thread_context().last_error());
}

// GEOS takes over the parts that a geometry is made from.
std::vector<GEOSGeometry*> release(std::vector<Geometry>& parts) {
  std::vector<GEOSGeometry*> released;
  released.reserve(parts.size());
  for (Geometry& part : parts) released.push_back(part.release());
  return released;
}

Geometry make_ring(const Ring& ring) {
  const auto count = static_cast<unsigned>(ring.size());
  GEOSCoordSequence* points = GEOSCoordSeq_create_r(context(), count + 1, 2);
  if (points == nullptr) fail();
  for (unsigned i = 0; i <= count; ++i) {
    const Point point = ring[i == count ? 0 : i];
    GEOSCoordSeq_setXY_r(context(), points, i, point.x, point.y);
  }
  return own(GEOSGeom_createLinearRing_r(context(), points));
}

Geometry make_collection(int type, std::span<const Area> areas) {
  std::vector<Geometry> parts;
  for (const Area& area : areas) {
    for (const Polygon& polygon : area) parts.push_back(make_polygon(polygon));
  }
  std::vector<GEOSGeometry*> released = release(parts);
  return own(GEOSGeom_createCollection_r(context(), type, released.data(),
                                         static_cast<unsigned>(released.size())));
}

Ring to_ring(const GEOSGeometry* geometry) {
  const GEOSCoordSequence* points = GEOSGeom_getCoordSeq_r(context(), geometry);
  unsigned count = 0;
  if (points == nullptr || GEOSCoordSeq_getSize_r(context(), points, &count) == 0) fail();
  Ring ring(count == 0 ? 0 : count - 1);
  for (unsigned i = 0; i < ring.size(); ++i) {
    GEOSCoordSeq_getXY_r(context(), points, i, &ring[i].x, &ring[i].y);
  }
  return ring;
}

Polygon to_polygon(const GEOSGeometry* geometry) {
  Polygon polygon{to_ring(GEOSGetExteriorRing_r(context(), geometry))};
  const int holes = GEOSGetNumInteriorRings_r(context(), geometry);
  for (int i = 0; i < holes; ++i) {
    polygon.push_back(to_ring(GEOSGetInteriorRingN_r(context(), geometry, i)));
  }
  return polygon;
}

}  // namespace

GEOSContextHandle_t context() { return thread_context().handle(); }

Geometry own(GEOSGeometry* result) {
  if (result == nullptr) fail();
  return Geometry(result);
}

Geometry make_polygon(std::span<const Ring> rings) {
  std::vector<Geometry> parts;
  for (const Ring& ring : rings) parts.push_back(make_ring(ring));
  std::vector<GEOSGeometry*> released = release(parts);
  return own(GEOSGeom_createPolygon_r(context(), released.front(), released.data() + 1,
                                      static_cast<unsigned>(released.size() - 1)));
}

Geometry make_multipolygon(const Area& area) {
  return make_collection(GEOS_MULTIPOLYGON, {&area, 1});
}

Geometry make_union(std::span<const Area> areas) {
  return own(GEOSUnaryUnion_r(context(), make_collection(GEOS_GEOMETRYCOLLECTION, areas).get()));
}

Area to_area(const Geometry& geometry) {
  Area area;
  std::vector<const GEOSGeometry*> pending{geometry.get()};
  while (!pending.empty()) {
    const GEOSGeometry* part = pending.back();
    pending.pop_back();
    const int type = GEOSGeomTypeId_r(context(), part);
    if (type == GEOS_POLYGON) {
      area.push_back(to_polygon(part));
    } else if (type == GEOS_MULTIPOLYGON || type == GEOS_GEOMETRYCOLLECTION) {
      const int count = GEOSGetNumGeometries_r(context(), part);
      for (int i = 0; i < count; ++i) pending.push_back(GEOSGetGeometryN_r(context(), part, i));
    }
  }
  return canonical(area);
}

Point to_point(const Geometry& geometry) {
  Point point;
  if (GEOSGeomGetX_r(context(), geometry.get(), &point.x) == 0 ||
      GEOSGeomGetY_r(context(), geometry.get(), &point.y) == 0) {
    fail();
  }
  return point;
}

}  // namespace footfall::engine::geos
