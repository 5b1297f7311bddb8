// The operations of geometry.hpp on lines: strokes, noding, and the faces that they bound.
#include <array>
#include <map>

#include "engine/geometry/edge_index.hpp"
#include "importer/geometry.hpp"
#include "importer/large_overlays.hpp"
#include "importer/square_buffer.hpp"

namespace footfall::importer {
namespace {

namespace geos = engine::geos;
using geos::context;
using geos::own;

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

// Without the pairs that run both ways between the same points.
std::vector<Segment> uncancelled(std::span<const Segment> edges, double steps_per_metre) {
  std::map<std::array<double, 4>, int> turns;
  for (const Segment& edge : edges) {
    const Point a = rounded(edge.a, steps_per_metre);
    const Point b = rounded(edge.b, steps_per_metre);
    if (precedes(a, b)) ++turns[{a.x, a.y, b.x, b.y}];
    if (precedes(b, a)) --turns[{b.x, b.y, a.x, a.y}];
  }
  std::vector<Segment> left;
  for (const auto& [ends, count] : turns) {
    const Segment edge{{ends[0], ends[1]}, {ends[2], ends[3]}};
    left.insert(left.end(), std::abs(count), count > 0 ? edge : reversed(edge));
  }
  return left;
}

int winding_number(const engine::EdgeIndex& index, Point point) {
  int turns = 0;
  const Box ray{point, {std::numeric_limits<double>::infinity(), point.y}};
  index.for_each_near(ray, [&](std::size_t number) {
    const auto [a, b] = index.edges()[number];
    const bool rises = a.y < b.y;
    if ((a.y <= point.y) == (b.y <= point.y) || (cross(b - a, point - a) > 0) != rises) return;
    turns += rises ? 1 : -1;
  });
  return turns;
}

}  // namespace

Polyline closed_line(const Ring& ring) {
  Polyline line = ring;
  if (!ring.empty()) line.push_back(ring.front());
  return line;
}

bool is_loop(const Polyline& line) {
  return line.size() > 3 && length(line.front() - line.back()) < 1e-6;
}

std::vector<Segment> segments_of(const std::vector<Polyline>& lines) {
  std::vector<Segment> segments;
  for (const Polyline& line : lines) {
    for (std::size_t i = 1; i < line.size(); ++i) {
      if (line[i - 1] != line[i]) segments.push_back({line[i - 1], line[i]});
    }
  }
  return segments;
}

Area stroke(std::span<const Polyline> lines, double reach, Ends ends) {
  std::vector<Box> boxes;
  for (const Polyline& line : lines) boxes.push_back(bounds_of(line).grown(reach));
  return canonical(unite_by_halves(boxes, [&](std::span<const std::size_t> few) {
    std::vector<Polyline> batch;
    for (const std::size_t member : few) batch.push_back(lines[member]);
    return square_buffer(make_lines(batch), reach, ends);
  }));
}

Polyline simplified(const Polyline& line, double tolerance) {
  const std::vector<Polyline> simple =
      to_lines(own(GEOSSimplify_r(context(), make_lines({&line, 1}).get(), tolerance)));
  return simple.empty() ? line : simple.front();
}

std::vector<Polyline> pieces_of(const Polyline& line, Side side, const Area& area) {
  const auto cut = side == Side::kInside ? GEOSIntersection_r : GEOSDifference_r;
  const geos::Geometry pieces =
      own(cut(context(), make_lines({&line, 1}).get(), geos::make_multipolygon(area).get()));
  return to_lines(own(GEOSLineMerge_r(context(), pieces.get())));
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
  for (GEOSGeometry* unused : {cuts, dangles, invalid}) append(faces.loose, to_lines(own(unused)));
  for (Polygon& polygon : geos::to_area(polygons)) {
    faces.outlines.push_back(std::move(polygon.front()));
  }
  return faces;
}

Area filled(std::span<const Segment> edges) {
  constexpr double kGrid = 1e-5;
  const engine::EdgeIndex index(uncancelled(edges, 1 / kGrid));
  if (index.edges().empty()) return {};
  std::vector<Polyline> lines;
  for (const Segment& edge : index.edges()) lines.push_back({edge.a, edge.b});
  const geos::Geometry pieces =
      own(GEOSUnaryUnionPrec_r(context(), make_lines(lines).get(), kGrid));
  const GEOSGeometry* input = pieces.get();
  Area faces = geos::to_area(own(GEOSPolygonize_r(context(), &input, 1)));
  std::erase_if(faces, [&](const Polygon& face) {
    return winding_number(index, interior_point(Area{face})) == 0;
  });
  return faces.size() > 1 ? unite(std::span(&faces, 1)) : faces;
}

}  // namespace footfall::importer
