// Unions, buffers, simplification and noding, mostly through GEOS.
#include "importer/geometry.hpp"

#include <array>
#include <map>
#include <numbers>

#include "engine/base/disjoint_sets.hpp"
#include "engine/geometry/area.hpp"
#include "engine/geometry/edge_index.hpp"
#include "engine/geometry/geos.hpp"
#include "engine/geometry/shapes.hpp"
#include "importer/large_overlays.hpp"
#include "importer/spatial_index.hpp"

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

using Buffer = Area (*)(const Polygon&, double);

// GEOS takes quadratic time to buffer many rings together.
Area buffer_by_rings(const Area& area, double margin, Buffer buffer) {
  constexpr std::size_t kMostRingsAtOnce = 100;
  std::vector<Area> pieces;
  pieces.reserve(area.size());
  for (const Polygon& polygon : area) {
    if (polygon.size() <= kMostRingsAtOnce) {
      pieces.push_back(buffer(polygon, margin));
      continue;
    }
    std::vector<Area> holes;
    holes.reserve(polygon.size());
    for (const Ring& hole : std::span(polygon).subspan(1)) holes.push_back(buffer({hole}, -margin));
    pieces.push_back(cut_out(buffer({polygon.front()}, margin), combine(holes)));
  }
  if (margin > 0) return combine(pieces);
  Area apart;
  for (Area& piece : pieces) append(apart, std::move(piece));
  return canonical(apart);
}

// The indices of the boxes in each cluster of overlapping ones.
std::map<std::int32_t, std::vector<std::size_t>> find_clusters(const std::vector<Box>& boxes) {
  const BoxIndex index(boxes);
  engine::DisjointSets sets(boxes.size());
  for (std::size_t one = 0; one < boxes.size(); ++one) {
    for (const std::size_t other : index.meeting(boxes[one])) {
      sets.join(static_cast<std::int32_t>(one), static_cast<std::int32_t>(other));
    }
  }
  const std::vector<std::int32_t> names = std::move(sets).names();
  std::map<std::int32_t, std::vector<std::size_t>> clusters;
  for (std::size_t box = 0; box < boxes.size(); ++box) clusters[names[box]].push_back(box);
  return clusters;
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

Box bounds_of(std::span<const Point> points) {
  Box box;
  for (const Point point : points) box.add(point);
  return box;
}

Area combine(std::span<const Area> areas) {
  std::vector<const Polygon*> polygons;
  std::vector<const Area*> owners;
  std::vector<Box> boxes;
  for (const Area& area : areas) {
    for (const Polygon& polygon : area) {
      polygons.push_back(&polygon);
      owners.push_back(&area);
      boxes.push_back(bounds_of(polygon.front()));
    }
  }
  Area all;
  std::vector<const Polygon*> mixed;
  std::vector<Box> mixed_boxes;
  for (const auto& [name, members] : find_clusters(boxes)) {
    // The polygons of one area do not overlap.
    const Area* const first = owners[members.front()];
    const bool is_mixed =
        std::ranges::any_of(members, [&](std::size_t member) { return owners[member] != first; });
    for (const std::size_t member : members) {
      if (is_mixed) {
        mixed.push_back(polygons[member]);
        mixed_boxes.push_back(boxes[member]);
      } else {
        all.push_back(*polygons[member]);
      }
    }
  }
  append(all, unite_by_halves(mixed_boxes, [&](std::span<const std::size_t> few) {
           Area near;
           for (const std::size_t member : few) near.push_back(*mixed[member]);
           return unite(std::span(&near, 1));
         }));
  return canonical(all);
}

Area unite_two(const Area& a, const Area& b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  return geos::to_area(own(
      GEOSUnion_r(context(), geos::make_multipolygon(a).get(), geos::make_multipolygon(b).get())));
}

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

double perimeter(const Area& area) {
  double sum = 0;
  for_each_edge(area, [&](const Segment& edge) { sum += length(edge); });
  return sum;
}

std::size_t corners_in(const Area& area) {
  std::size_t count = 0;
  for (const Polygon& polygon : area) {
    for (const Ring& ring : polygon) count += ring.size();
  }
  return count;
}

Area largest_first(Area area) {
  std::multimap<double, Polygon*> by_size;
  for (Polygon& polygon : area) by_size.emplace(-square_metres(Area{polygon}), &polygon);
  Area sorted;
  sorted.reserve(area.size());
  for (const auto& [size, polygon] : by_size) sorted.push_back(std::move(*polygon));
  return sorted;
}

double share_within(const Area& area, const Area& other) {
  return square_metres(intersect(area, other)) / square_metres(area);
}

Area swell(const Area& area, double margin) {
  return buffer_by_rings(area, margin,
                         [](const Polygon& polygon, double by) { return grow(Area{polygon}, by); });
}

Area offset(const Area& area, double margin) {
  return buffer_by_rings(area, margin, [](const Polygon& polygon, double by) {
    return square_buffer(geos::make_polygon(polygon), by);
  });
}

Area bridged(const Area& area, double width) {
  // Sharp corners are blunted on the way, so the area itself is put back.
  return unite(std::vector{area, offset(offset(area, width / 2), -width / 2)});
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

Area without_holes(const Area& area) {
  // The polygons of an area lie apart or in each other's holes, so no union is needed.
  std::vector<Box> boxes;
  for (const Polygon& polygon : area) boxes.push_back(bounds_of(polygon.front()));
  const BoxIndex index(boxes);
  std::vector<bool> is_island(area.size());
  for (std::size_t outer = 0; outer < area.size(); ++outer) {
    if (area[outer].size() == 1 || is_island[outer]) continue;
    const engine::EdgeIndex outline(Area{{area[outer].front()}});
    for (const std::size_t inner : index.meeting(boxes[outer])) {
      if (inner == outer || is_island[inner] || !encloses(boxes[outer], boxes[inner])) continue;
      is_island[inner] = outline.encloses(interior_point(Area{area[inner]}));
    }
  }
  Area solids;
  for (std::size_t i = 0; i < area.size(); ++i) {
    if (!is_island[i]) solids.push_back({area[i].front()});
  }
  return canonical(solids);
}

Area filled_union(const Area& first, const Area& second) {
  const Area solid = without_holes(first);
  const TiledArea tiled(solid);
  Area outside;
  for (Polygon& polygon : without_holes(second)) {
    const Area piece{std::move(polygon)};
    if (!subtract(piece, tiled.near(bounds(piece))).empty()) outside.push_back(piece.front());
  }
  return without_holes(unite_two(solid, outside));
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

Area with_holes_round(Polygon polygon, std::span<const Point> kept_out) {
  if (polygon.size() > 1) {
    const Box box = bounds_of(polygon.front());
    std::vector<Box> boxes;
    for (const Point point : kept_out) {
      if (overlap(box, Box{point, point})) boxes.push_back({point, point});
    }
    const BoxIndex index(boxes);
    const auto is_empty = [&](const Ring& hole) {
      return std::ranges::none_of(index.meeting(bounds_of(hole)), [&](std::size_t number) {
        return contains(Area{{hole}}, boxes[number].low);
      });
    };
    polygon.erase(std::remove_if(polygon.begin() + 1, polygon.end(), is_empty), polygon.end());
  }
  return {std::move(polygon)};
}

Area rounded(const Area& area, double steps_per_metre) {
  const auto round_points = [steps_per_metre](Area moved) {
    for_each_point(moved, [&](Point& point) { point = rounded(point, steps_per_metre); });
    return moved;
  };
  const auto is_valid = [](const Area& whole) {
    return GEOSisValid_r(context(), geos::make_multipolygon(whole).get()) == 1;
  };
  const auto snapped = [&](const Area& whole) {
    // GEOS multiplies by the step, which gives numbers such as 0.30000000000000004.
    return round_points(geos::to_area(own(GEOSGeom_setPrecision_r(
        context(), geos::make_multipolygon(whole).get(), 1 / steps_per_metre, 0))));
  };
  // Snapping is slow, so only the polygons that need it are snapped, unless they then meet.
  Area all;
  for (const Polygon& polygon : area) {
    Area plain = round_points({polygon});
    append(all, is_valid(plain) ? std::move(plain) : snapped({polygon}));
  }
  return area.size() == 1 || is_valid(all) ? canonical(all) : snapped(area);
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
