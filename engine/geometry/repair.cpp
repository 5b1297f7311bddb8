#include "engine/geometry/repair.hpp"

#include <fmt/format.h>

#include <optional>

#include "engine/geometry/area.hpp"
#include "engine/geometry/canonical.hpp"
#include "engine/geometry/geos.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

// Where the geometry is invalid, if anywhere.
std::optional<Point> find_fault(const geos::Geometry& geometry, int allowed = 0) {
  char* reason = nullptr;
  GEOSGeometry* place = nullptr;
  const char valid = GEOSisValidDetail_r(geos::context(), geometry.get(), allowed, &reason, &place);
  GEOSFree_r(geos::context(), reason);
  if (valid == 1) return std::nullopt;
  return geos::to_point(geos::own(place));
}

Area ring_area(const Ring& ring) {
  const geos::Geometry polygon = geos::make_polygon({&ring, 1});
  if (!find_fault(polygon)) return canonical({{ring}});
  const geos::Geometry repaired = geos::own(GEOSMakeValid_r(geos::context(), polygon.get()));
  Area area = geos::to_area(repaired);
  if (area.empty()) {
    throw InputError(fmt::format(
        "the ring that starts at ({} {}) encloses nothing; give three corners that are not in line",
        ring.front().x, ring.front().y));
  }
  // Some GIS programs draw a hole as a loop of the outline that touches it at one point.
  if (const auto fault = find_fault(polygon, GEOSVALID_ALLOW_SELFTOUCHING_RING_FORMING_HOLE)) {
    throw InputError(
        fmt::format("the ring has a self-intersection at ({:.10g} {:.10g}); list its corners in "
                    "order round the outline, or split it into several polygons",
                    fault->x, fault->y));
  }
  return area;
}

}  // namespace

Area enclosed_area(const Polygon& drawn) {
  if (!find_fault(geos::make_polygon(drawn))) return canonical({drawn});

  const Area outline = ring_area(drawn.front());
  std::vector<Area> holes;
  for (const Ring& ring : std::span(drawn).subspan(1)) {
    Area hole = ring_area(ring);
    if (!hole.empty() && !contains(outline, interior_point(hole)) &&
        intersect(hole, outline).empty()) {
      throw InputError(
          fmt::format("the hole that starts at ({} {}) lies outside its polygon; put the outline "
                      "first, and separate areas in a MULTIPOLYGON",
                      ring.front().x, ring.front().y));
    }
    holes.push_back(std::move(hole));
  }
  return subtract(outline, unite(holes));
}

}  // namespace footfall::engine
