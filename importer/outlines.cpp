#include "importer/outlines.hpp"

#include <numbers>

#include "engine/geometry/geos.hpp"

namespace footfall::importer {
namespace {

namespace geos = engine::geos;
using geos::context;
using geos::own;

constexpr double kMitreLimit = 2;  // so that a sharp spike does not shoot out

geos::Geometry make_lines(std::span<const Polyline> lines) {
  std::vector<GEOSGeometry*> parts;
  for (const Polyline& line : lines) {
    if (line.size() < 2) continue;
    GEOSCoordSequence* points =
        GEOSCoordSeq_create_r(context(), static_cast<unsigned>(line.size()), 2);
    for (unsigned i = 0; i < line.size(); ++i) {
      GEOSCoordSeq_setXY_r(context(), points, i, line[i].x, line[i].y);
    }
    parts.push_back(own(GEOSGeom_createLineString_r(context(), points)).release());
  }
  return own(GEOSGeom_createCollection_r(context(), GEOS_MULTILINESTRING, parts.data(),
                                         static_cast<unsigned>(parts.size())));
}

std::vector<Polyline> to_lines(const geos::Geometry& geometry) {
  std::vector<Polyline> lines;
  for (int part = 0; part < GEOSGetNumGeometries_r(context(), geometry.get()); ++part) {
    const GEOSCoordSequence* points =
        GEOSGeom_getCoordSeq_r(context(), GEOSGetGeometryN_r(context(), geometry.get(), part));
    unsigned count = 0;
    if (points == nullptr || GEOSCoordSeq_getSize_r(context(), points, &count) == 0) continue;
    Polyline line(count);
    for (unsigned i = 0; i < count; ++i) {
      GEOSCoordSeq_getXY_r(context(), points, i, &line[i].x, &line[i].y);
    }
    if (count > 1) lines.push_back(std::move(line));
  }
  return lines;
}

Area square_buffer(const geos::Geometry& geometry, double margin, Ends ends = Ends::kSquare) {
  return geos::to_area(
      own(GEOSBufferWithStyle_r(context(), geometry.get(), margin, 8,
                                ends == Ends::kFlat ? GEOSBUF_CAP_FLAT : GEOSBUF_CAP_SQUARE,
                                GEOSBUF_JOIN_MITRE, kMitreLimit)));
}

}  // namespace

Area rectangle(const Box& box) {
  return {{{box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}}}};
}

Area disc(Point centre, double radius) {
  constexpr int kCorners = 48;
  Ring ring;
  for (int i = 0; i < kCorners; ++i) {
    const double angle = 2 * std::numbers::pi * i / kCorners;
    ring.push_back(centre + Point{std::cos(angle), std::sin(angle)} * radius);
  }
  return {{ring}};
}

Polyline closed_line(const Ring& ring) {
  Polyline line = ring;
  if (!ring.empty()) line.push_back(ring.front());
  return line;
}

double perimeter(const Area& area) {
  double sum = 0;
  for_each_edge(area, [&](const Segment& edge) { sum += length(edge.b - edge.a); });
  return sum;
}

Area offset(const Area& area, double margin) {
  return area.empty() ? area : square_buffer(geos::make_multipolygon(area), margin);
}

Area bridged(const Area& area, double width) {
  // Sharp corners are blunted on the way, so the area itself is put back.
  return unite(std::vector{area, offset(offset(area, width / 2), -width / 2)});
}

Area stroke(std::span<const Polyline> lines, double reach, Ends ends) {
  // One by one, as GEOS takes quadratic time to buffer many lines together.
  std::vector<Area> strokes;
  for (const Polyline& line : lines)
    strokes.push_back(square_buffer(make_lines({&line, 1}), reach, ends));
  return unite(strokes);
}

Area without_holes(const Area& area) {
  std::vector<Area> solids;
  for (const Polygon& polygon : area) solids.push_back({{polygon.front()}});
  return unite(solids);
}

Area convex_hull(const Area& area) {
  return geos::to_area(own(GEOSConvexHull_r(context(), geos::make_multipolygon(area).get())));
}

Area simplified(const Area& area, double tolerance) {
  const geos::Geometry simple = own(
      GEOSTopologyPreserveSimplify_r(context(), geos::make_multipolygon(area).get(), tolerance));
  // An edge can still jump over a small ring.
  return geos::to_area(own(GEOSMakeValid_r(context(), simple.get())));
}

Polyline simplified(const Polyline& line, double tolerance) {
  const std::vector<Polyline> simple =
      to_lines(own(GEOSSimplify_r(context(), make_lines({&line, 1}).get(), tolerance)));
  return simple.empty() ? line : simple.front();
}

Area rounded(const Area& area, double steps_per_metre) {
  Area snapped = geos::to_area(own(GEOSGeom_setPrecision_r(
      context(), geos::make_multipolygon(area).get(), 1 / steps_per_metre, 0)));
  // GEOS multiplies by the step, which misses the number that prints short.
  for_each_point(snapped, [&](Point& point) { point = rounded(point, steps_per_metre); });
  return snapped;
}

std::vector<Polyline> noded(std::span<const Polyline> lines) {
  constexpr double kGrid = 1e-5;  // ends that differ by rounding become one
  const geos::Geometry pieces =
      own(GEOSUnaryUnionPrec_r(context(), make_lines(lines).get(), kGrid));
  return to_lines(own(GEOSLineMerge_r(context(), pieces.get())));
}

Faces find_faces(std::span<const Polyline> noded_lines) {
  GEOSGeometry* cuts = nullptr;
  GEOSGeometry* dangles = nullptr;
  GEOSGeometry* invalid = nullptr;
  const geos::Geometry polygons = own(
      GEOSPolygonize_full_r(context(), make_lines(noded_lines).get(), &cuts, &dangles, &invalid));
  Faces faces;
  for (GEOSGeometry* unused : {cuts, dangles, invalid}) {
    for (Polyline& line : to_lines(own(unused))) faces.loose.push_back(std::move(line));
  }
  for (Polygon& polygon : geos::to_area(polygons)) {
    faces.outlines.push_back(std::move(polygon.front()));
  }
  return faces;
}

}  // namespace footfall::importer
