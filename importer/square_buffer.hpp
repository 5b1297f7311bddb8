// GEOS's buffer with sharp corners, for areas and lines alike.
#pragma once

#include "engine/geometry/geos.hpp"
#include "importer/geometry.hpp"

namespace footfall::importer {

inline Area square_buffer(const engine::geos::Geometry& geometry, double margin,
                          Ends ends = Ends::kSquare) {
  constexpr double kMitreLimit = 2;  // so that a sharp spike does not shoot out
  return engine::geos::to_area(engine::geos::own(
      GEOSBufferWithStyle_r(engine::geos::context(), geometry.get(), margin, 8,
                            ends == Ends::kFlat ? GEOSBUF_CAP_FLAT : GEOSBUF_CAP_SQUARE,
                            GEOSBUF_JOIN_MITRE, kMitreLimit)));
}

}  // namespace footfall::importer
