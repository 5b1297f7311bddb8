// Repairs self-intersections, nests rings into polygons, and closes gaps between lines.
#include "importer/repair.hpp"

#include <optional>

#include "engine/geometry/area.hpp"
#include "engine/geometry/edge_index.hpp"
#include "engine/geometry/geos.hpp"

namespace footfall::importer {
namespace {

namespace geos = engine::geos;

constexpr double kWidestGap = 0.3;  // m
constexpr double kLargestLoopShare = 0.02;

std::optional<Point> find_crossing(const geos::Geometry& polygon) {
  char* reason = nullptr;
  GEOSGeometry* place = nullptr;
  const char valid = GEOSisValidDetail_r(geos::context(), polygon.get(), 0, &reason, &place);
  GEOSFree_r(geos::context(), reason);
  if (valid == 1) return std::nullopt;
  return geos::to_point(geos::own(place));
}

Area repair_ring(Ring ring, std::string_view place, InDoubt in_doubt, Notes& notes) {
  ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
  if (ring.size() > 1 && length(ring.front() - ring.back()) < 1e-9) ring.pop_back();
  if (ring.size() < 3) return {};
  const geos::Geometry polygon = geos::make_polygon({&ring, 1});
  const std::optional<Point> crossing = find_crossing(polygon);
  if (!crossing) return canonical(Area{{ring}});

  Area area = geos::to_area(geos::own(GEOSMakeValid_r(geos::context(), polygon.get())));
  if (area.empty()) return area;
  // The two measures agree unless some ground is circled backwards or twice.
  const double doubtful = std::abs(square_metres(area) - std::abs(signed_area(ring)));
  if (doubtful <= kLargestLoopShare * square_metres(area)) {
    notes.note("Repaired {}, whose outline meets itself at {}.", place, point_text(*crossing));
    return area;
  }
  if (in_doubt == InDoubt::kReject) {
    reject(
        "the outline of {} has a self-intersection at {}, so its inside is unclear. Redraw it "
        "with its corners in order.",
        place, point_text(*crossing));
  }
  notes.warn("The outline of {} has a self-intersection at {}. All that it surrounds was taken.",
             place, point_text(*crossing));
  return without_holes(area);
}

// The edges of many lines, and how far along its line each begins.
struct LineEdges {
  std::vector<Segment> edges;
  std::vector<std::size_t> line;
  std::vector<double> start;
  std::vector<double> line_length;

  explicit LineEdges(const std::vector<Polyline>& lines) {
    for (const Polyline& points : lines) {
      double along = 0;
      for (std::size_t i = 1; i < points.size(); ++i) {
        edges.push_back({points[i - 1], points[i]});
        line.push_back(line_length.size());
        start.push_back(along);
        along += length(points[i] - points[i - 1]);
      }
      line_length.push_back(along);
    }
  }
};

// From the end of a line to the nearest other, or to where its own comes round again.
std::optional<Polyline> find_link(Point end, std::size_t line, double along, const LineEdges& all,
                                  const engine::EdgeIndex& index) {
  std::optional<Polyline> link;
  double shortest = kWidestGap;
  index.for_each_near(Box{end, end}.grown(kWidestGap), [&](std::size_t number) {
    const Segment& edge = all.edges[number];
    Point target = nearest_point(edge, end);
    const double gap = length(target - end);
    const double walk = std::abs(all.start[number] + length(target - edge.a) - along);
    if (gap >= shortest || (all.line[number] == line && walk <= 2.5 * gap + 1e-6)) return;
    shortest = gap;
    if (length(target - edge.b) < 1e-6) {
      target = edge.b;
    } else if (target != edge.a && gap > 0) {
      target = target + (target - end) * (1e-4 / gap);  // through the edge, whatever the rounding
    }
    link = {end, target};
  });
  return shortest > 0 ? link : std::nullopt;
}

}  // namespace

Area repair(const Polygon& drawn, std::string_view place, InDoubt in_doubt, Notes& notes) {
  if (drawn.empty()) return {};
  Area outline = repair_ring(drawn.front(), place, in_doubt, notes);
  if (drawn.size() == 1 || outline.empty()) return outline;
  std::vector<Area> holes;
  for (const Ring& ring : std::span(drawn).subspan(1)) {
    Area hole = repair_ring(ring, place, InDoubt::kFill, notes);
    if (hole.empty()) continue;
    if (!contains(outline, interior_point(hole)) && intersect(hole, outline).empty()) {
      notes.warn("Skipped a hole of {} at {}, which lies outside its outline.", place,
                 point_text(ring.front()));
    }
    holes.push_back(std::move(hole));
  }
  return subtract(outline, combine(holes));
}

std::vector<Polygon> nest_rings(std::vector<Ring> rings, int deepest) {
  if (rings.size() < 2) return {std::move(rings)};
  std::erase_if(rings, [](const Ring& ring) { return ring.size() < 4 || signed_area(ring) == 0; });
  std::ranges::stable_sort(rings, {},
                           [](const Ring& ring) { return -std::abs(signed_area(ring)); });
  struct Placed {
    Area area;
    Box box;
    std::optional<std::size_t> polygon;  // none for a hole
    int depth = 0;
  };
  std::vector<Placed> placed;
  std::vector<Polygon> polygons;
  for (Ring& ring : rings) {
    Placed own{{{ring}}, bounds_of(ring), polygons.size()};
    const Point inside = interior_point(own.area);
    const auto around = std::find_if(placed.rbegin(), placed.rend(), [&](const Placed& outer) {
      const Box room = outer.box.grown(1e-6 * extent(outer.box));
      return overlap(room, Box{own.box.low, own.box.low}) &&
             overlap(room, Box{own.box.high, own.box.high}) && contains(outer.area, inside);
    });
    if (around != placed.rend()) own.depth = around->depth + 1;
    if (own.depth > deepest) continue;
    if (around != placed.rend() && around->polygon) {
      polygons[around->polygon.value_or(0)].push_back(std::move(ring));
      own.polygon.reset();
    } else {
      polygons.push_back({std::move(ring)});
    }
    placed.push_back(std::move(own));
  }
  return polygons;
}

std::vector<Polyline> join_gaps(std::span<const Polyline> lines, Notes& notes) {
  if (lines.empty()) return {};
  std::vector<Polyline> whole = noded(lines);
  const LineEdges all(whole);
  const engine::EdgeIndex index(all.edges);
  double widest = 0.001;
  std::optional<Point> widest_at;
  for (std::size_t line = 0; line < all.line_length.size(); ++line) {
    for (const double along : {0.0, all.line_length[line]}) {
      const Point end = along == 0 ? whole[line].front() : whole[line].back();
      const std::optional<Polyline> link = find_link(end, line, along, all, index);
      if (!link) continue;
      whole.push_back(*link);
      if (length(link->back() - end) <= widest) continue;
      widest = length(link->back() - end);
      widest_at = end;
    }
  }
  if (widest_at) {
    notes.note("Closed gaps between loose lines, the widest of {:.2g} m at {}.", widest,
               point_text(*widest_at));
  }
  return noded(whole);
}

}  // namespace footfall::importer
