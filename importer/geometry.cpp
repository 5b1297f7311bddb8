// The operations of geometry.hpp on areas: unions, buffers and simplification, mostly through GEOS.
#include "importer/geometry.hpp"

#include <map>
#include <numbers>

#include "engine/base/disjoint_sets.hpp"
#include "engine/geometry/area.hpp"
#include "engine/geometry/edge_index.hpp"
#include "engine/geometry/geos.hpp"
#include "engine/geometry/shapes.hpp"
#include "importer/large_overlays.hpp"
#include "importer/spatial_index.hpp"
#include "importer/square_buffer.hpp"

namespace footfall::importer {
namespace {

namespace geos = engine::geos;
using geos::context;
using geos::own;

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

Area disc(Point centre, double radius) {
  constexpr int kCorners = 48;
  Ring ring;
  for (int i = 0; i < kCorners; ++i) {
    const double angle = 2 * std::numbers::pi * i / kCorners;
    ring.push_back(centre + Point{std::cos(angle), std::sin(angle)} * radius);
  }
  return {{ring}};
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

}  // namespace footfall::importer
