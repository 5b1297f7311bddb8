#include "engine/geometry/snap.hpp"

#include <tuple>

#include "engine/geometry/geos.hpp"
#include "engine/geometry/predicates.hpp"

namespace footfall::engine {

std::vector<Segment> snap_edges(const Area& area) {
  std::vector<Segment> edges;
  bool is_snapped = true;
  for_each_edge(area, [&](const Segment& edge) {
    edges.push_back(edge);
    // Valid rings that run along the axes can touch only corner to corner.
    is_snapped = is_snapped && (edge.a.x == edge.b.x || edge.a.y == edge.b.y) &&
                 edge.a == Point{std::round(edge.a.x), std::round(edge.a.y)};
  });
  if (is_snapped) return edges;

  edges.clear();
  GEOSContextHandle_t context = geos::context();
  const geos::Geometry rings =
      geos::own(GEOSBoundary_r(context, geos::make_multipolygon(area).get()));
  const geos::Geometry lines = geos::own(GEOSUnaryUnionPrec_r(context, rings.get(), 1));
  for (int line = 0; line < GEOSGetNumGeometries_r(context, lines.get()); ++line) {
    const GEOSCoordSequence* points =
        GEOSGeom_getCoordSeq_r(context, GEOSGetGeometryN_r(context, lines.get(), line));
    unsigned count = 0;
    if (points != nullptr) GEOSCoordSeq_getSize_r(context, points, &count);
    Segment edge;
    for (unsigned index = 0; index < count; ++index) {
      edge.a = edge.b;
      GEOSCoordSeq_getXY_r(context, points, index, &edge.b.x, &edge.b.y);
      if (index > 0 && edge.a != edge.b) edges.push_back(edge);
    }
  }
  // Lines that were rounded together in part still share those edges.
  for (Segment& edge : edges) {
    if (precedes(edge.b, edge.a)) std::swap(edge.a, edge.b);
  }
  const auto ends = [](const Segment& it) { return std::tuple(it.a.x, it.a.y, it.b.x, it.b.y); };
  std::ranges::sort(edges, {}, ends);
  edges.erase(std::unique(edges.begin(), edges.end(),
                          [&](const Segment& a, const Segment& b) { return ends(a) == ends(b); }),
              edges.end());
  return edges;
}

}  // namespace footfall::engine
