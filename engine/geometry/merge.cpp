#include "engine/geometry/merge.hpp"

#include <utility>

#include "engine/geometry/area.hpp"
#include "engine/geometry/edge_index.hpp"
#include "engine/geometry/geos.hpp"
#include "engine/geometry/predicates.hpp"

namespace footfall::engine {
namespace {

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

}  // namespace footfall::engine
