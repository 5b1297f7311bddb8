// The bridge to GEOS, for this folder and the importer only.
#pragma once

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <memory>
#include <span>

#include "engine/geometry/shapes.hpp"

namespace footfall::engine::geos {

// The calling thread's own context.
GEOSContextHandle_t context();

struct Destroy {
  void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(context(), geometry); }
};
using Geometry = std::unique_ptr<GEOSGeometry, Destroy>;

// Takes over the result of a GEOS call; throws with GEOS's message where the call failed.
Geometry own(GEOSGeometry* result);

Geometry make_polygon(std::span<const Ring> rings);
Geometry make_multipolygon(const Area& area);

// The polygons may overlap.
Geometry make_union(std::span<const Area> areas);

// The polygonal parts, in canonical form.
Area to_area(const Geometry& geometry);

Point to_point(const Geometry& geometry);

}  // namespace footfall::engine::geos
