// Measures areas, and combines them through GEOS.
#include "engine/geometry/area.hpp"

#include "engine/geometry/geos.hpp"
#include "engine/geometry/shapes.hpp"

namespace footfall::engine {
namespace {

constexpr int kSegmentsPerQuarterCircle = 8;

Box ring_bounds(const Ring& ring) {
  Box box;
  for (const Point point : ring) box.add(point);
  return box;
}

// The same ground within the box, without the polygons and holes that lie wholly outside it.
Area near(const Area& area, const Box& box) {
  Area kept;
  for (const Polygon& polygon : area) {
    if (!overlap(ring_bounds(polygon.front()), box)) continue;
    Polygon& rings = kept.emplace_back();
    for (const Ring& ring : polygon) {
      if (overlap(ring_bounds(ring), box)) rings.push_back(ring);
    }
  }
  return kept;
}

struct BoxedArea {
  Box box;
  const Area* area;
  Area* part;
};

// Halves the areas, and gives each half only the ground round it.
void intersect_by_halves(std::span<BoxedArea> areas, const Area& whole) {
  constexpr std::size_t kFewAreas = 8;
  if (areas.size() <= kFewAreas) {
    for (const BoxedArea& it : areas) *it.part = intersect(*it.area, whole);
    return;
  }
  Box around;
  for (const BoxedArea& it : areas) {
    around.add(it.box.low);
    around.add(it.box.high);
  }
  const Area nearby = clip(whole, around.grown(1));
  const Point size = around.high - around.low;
  const double Point::*axis = size.x > size.y ? &Point::x : &Point::y;
  std::ranges::stable_sort(areas, {}, [&](const BoxedArea& it) { return it.box.low.*axis; });
  intersect_by_halves(areas.first(areas.size() / 2), nearby);
  intersect_by_halves(areas.subspan(areas.size() / 2), nearby);
}

}  // namespace

Box bounds(const Area& area) {
  Box box;
  for (const Polygon& polygon : area) {
    for (const Point point : polygon.front()) box.add(point);
  }
  return box;
}

double square_metres(const Area& area) {
  double sum = 0;
  for (const Polygon& polygon : area) {
    for (const Ring& ring : polygon) sum += signed_area(ring);
  }
  return sum;
}

bool contains(const Area& area, Point point) {
  bool inside = false;
  bool on_outline = false;
  for_each_edge(area, [&](const Segment& edge) {
    if (point.y < std::min(edge.a.y, edge.b.y) || point.y > std::max(edge.a.y, edge.b.y)) return;
    const double side = cross(edge.b - edge.a, point - edge.a);
    if (side == 0 && dot(edge.a - point, edge.b - point) <= 0) on_outline = true;
    const bool rises = edge.b.y > point.y;
    if (rises != (edge.a.y > point.y) && rises == (side > 0)) inside = !inside;
  });
  return inside || on_outline;
}

Point interior_point(const Area& area) {
  return geos::to_point(
      geos::own(GEOSPointOnSurface_r(geos::context(), geos::make_multipolygon(area).get())));
}

Area unite(std::span<const Area> areas) { return geos::to_area(geos::make_union(areas)); }

Area intersect(const Area& a, const Area& b) {
  const Area near_a = near(a, bounds(b));
  const Area near_b = near(b, bounds(a));
  if (near_a.empty() || near_b.empty()) return {};
  return geos::to_area(
      geos::own(GEOSIntersection_r(geos::context(), geos::make_multipolygon(near_a).get(),
                                   geos::make_multipolygon(near_b).get())));
}

std::vector<Area> intersect_each(std::span<const Area> areas, const Area& whole) {
  std::vector<Area> parts(areas.size());
  std::vector<BoxedArea> boxed;
  for (std::size_t index = 0; index < areas.size(); ++index) {
    if (!areas[index].empty())
      boxed.push_back({bounds(areas[index]), &areas[index], &parts[index]});
  }
  intersect_by_halves(boxed, whole);
  return parts;
}

Area translated(Area area, Point shift) {
  if (shift == Point{}) return area;
  for (Polygon& polygon : area) {
    for (Ring& ring : polygon) {
      for (Point& point : ring) point = point + shift;
    }
  }
  return canonical(area);
}

Area subtract(const Area& from, const Area& removed) {
  const Area near_removed = near(removed, bounds(from));
  if (near_removed.empty()) return from;
  return geos::to_area(
      geos::own(GEOSDifference_r(geos::context(), geos::make_multipolygon(from).get(),
                                 geos::make_multipolygon(near_removed).get())));
}

Area subtract_locally(Area from, const Area& removed) {
  std::vector<Box> boxes;
  boxes.reserve(removed.size());
  for (const Polygon& polygon : removed) boxes.push_back(ring_bounds(polygon.front()));
  const auto is_near = [&](const Ring& ring) {
    const Box own = ring_bounds(ring);
    return std::ranges::any_of(boxes, [&](const Box& box) { return overlap(own, box); });
  };
  Area left;
  for (Polygon& polygon : from) {
    if (!is_near(polygon.front())) {
      left.push_back(std::move(polygon));
      continue;
    }
    const auto far = std::stable_partition(polygon.begin() + 1, polygon.end(), is_near);
    Area parts = subtract({{polygon.begin(), far}}, removed);
    if (parts.size() == 1) {
      std::move(far, polygon.end(), std::back_inserter(parts.front()));
    } else {
      parts = subtract({polygon}, removed);
    }
    std::ranges::move(parts, std::back_inserter(left));
  }
  return left;
}

Area clip(const Area& area, const Box& box) {
  // GEOS's own rectangle clipping can return invalid polygons, so this only narrows the overlay.
  const Box around = bounds(area).grown(1);
  const Point low{std::max(box.low.x, around.low.x), std::max(box.low.y, around.low.y)};
  const Point high{std::min(box.high.x, around.high.x), std::min(box.high.y, around.high.y)};
  if (low.x >= high.x || low.y >= high.y) return {};
  if (low == around.low && high == around.high) return area;
  return intersect(area, {{{low, {high.x, low.y}, high, {low.x, high.y}}}});
}

Area rectangle(const Box& box) {
  return {{{box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}}}};
}

Area strip(const Segment& segment, double from, double to) {
  const Point along = segment.b - segment.a;
  const Point left = Point{-along.y, along.x} * (1 / length(along));
  return canonical({{{segment.a + left * from, segment.b + left * from, segment.b + left * to,
                      segment.a + left * to}}});
}

Area grow(const Area& area, double margin) {
  if (area.empty() || margin == 0) return area;
  return geos::to_area(geos::own(GEOSBuffer_r(geos::context(), geos::make_multipolygon(area).get(),
                                              margin, kSegmentsPerQuarterCircle)));
}

}  // namespace footfall::engine
