// Repairs invalid rings, closes hairline gaps and snap-rounds edges.
#include "engine/geometry/repair.hpp"

#include <fmt/format.h>

#include <optional>
#include <tuple>
#include <utility>

#include "engine/geometry/area.hpp"
#include "engine/geometry/edge_index.hpp"
#include "engine/geometry/geos.hpp"
#include "engine/geometry/shapes.hpp"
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

constexpr double kWeldedGap = 0.00099;  // so that a gap drawn as 1 mm stays, however it rounds

class PartEdges {
 public:
  explicit PartEdges(std::span<const Area> parts) : index_(collect(parts, owners_)) {}

  [[nodiscard]] const Segment& edge(std::size_t number) const { return index_.edges()[number]; }
  [[nodiscard]] std::size_t size() const { return owners_.size(); }

  // Visits the edges of other parts within a hairline of the corner at which an edge starts.
  template <typename Visit>
  void for_each_beside_corner(std::size_t number, Visit visit) const {
    const Point corner = edge(number).a;
    index_.for_each_near(Box{corner, corner}.grown(kWeldedGap), [&](std::size_t other) {
      if (owners_[other] != owners_[number] && distance(edge(other), corner) < kWeldedGap) {
        visit(other);
      }
    });
  }

 private:
  static std::vector<Segment> collect(std::span<const Area> parts,
                                      std::vector<std::size_t>& owners) {
    std::vector<Segment> edges;
    for (std::size_t part = 0; part < parts.size(); ++part) {
      for_each_edge(parts[part], [&](const Segment& edge) { edges.push_back(edge); });
      owners.resize(edges.size(), part);
    }
    return edges;
  }

  std::vector<std::size_t> owners_;
  EdgeIndex index_;
};

// Builds every ring anew from what `append(edge number, ring)` adds for each of its edges.
template <typename Append>
void rebuild_rings(std::vector<Area>& parts, Append append) {
  std::size_t number = 0;
  for (Area& part : parts) {
    for (Polygon& polygon : part) {
      for (Ring& ring : polygon) {
        Ring rebuilt;
        for (const std::size_t end = number + ring.size(); number < end; ++number) {
          append(number, rebuilt);
        }
        ring = std::move(rebuilt);
      }
    }
  }
}

void snap_corners_together(std::vector<Area>& parts) {
  const PartEdges edges(parts);
  rebuild_rings(parts, [&](std::size_t number, Ring& ring) {
    const Point corner = edges.edge(number).a;
    Point target = corner;
    edges.for_each_beside_corner(number, [&](std::size_t other) {
      const Point candidate = edges.edge(other).a;
      if (length(candidate - corner) < kWeldedGap && precedes(candidate, target))
        target = candidate;
    });
    ring.push_back(target);
  });
}

void bend_edges_through_corners(std::vector<Area>& parts) {
  const PartEdges edges(parts);
  std::vector<std::vector<Point>> stops(edges.size());
  for (std::size_t number = 0; number < edges.size(); ++number) {
    const Point corner = edges.edge(number).a;
    edges.for_each_beside_corner(number, [&](std::size_t other) {
      const auto [a, b] = edges.edge(other);
      if (length(a - corner) >= kWeldedGap && length(b - corner) >= kWeldedGap) {
        stops[other].push_back(corner);
      }
    });
  }
  rebuild_rings(parts, [&](std::size_t number, Ring& ring) {
    const Segment& edge = edges.edge(number);
    std::ranges::sort(stops[number], {}, [&](Point stop) {
      return std::pair(dot(stop - edge.a, edge.b - edge.a), cross(stop - edge.a, edge.b - edge.a));
    });
    ring.push_back(edge.a);
    ring.insert(ring.end(), stops[number].begin(), stops[number].end());
  });
}

bool is_valid(const Area& area) {
  return GEOSisValid_r(geos::context(), geos::make_multipolygon(area).get()) == 1;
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

Area merge_parts(std::span<const Area> parts) {
  if (parts.size() == 1) return parts.front();
  std::vector<Area> snapped(parts.begin(), parts.end());
  snap_corners_together(snapped);
  bend_edges_through_corners(snapped);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    // A part with features of a hairline's size can fold over; it then stays as drawn.
    if (snapped[i] != parts[i] && !is_valid(snapped[i])) snapped[i] = parts[i];
  }
  return unite(snapped);
}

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
