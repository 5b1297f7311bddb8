// Divides a floor at its doorways into the spaces that a person would call rooms.
#include "importer/spatial_index.hpp"
#include "importer/symbols/symbols.hpp"

namespace footfall::importer {
namespace {

constexpr double kThickestJamb = 0.65;     // m
constexpr double kWidestOpening = 2.6;     // m, between two jambs
constexpr double kWidestBesideWall = 1.3;  // m, between a jamb and the side of another wall
constexpr double kDividerReach = 0.005;    // m

// The ground turns back round it, and it is no side of a column.
bool is_wall_end(Point before, const Segment& edge, Point after) {
  const Point along = edge.b - edge.a;
  const Segment coming{before, edge.a};
  const Segment going{edge.b, after};
  return length(edge) < kThickestJamb && cross(edge.a - before, along) < 0 &&
         dot(unit_along(coming), unit_along(going)) < -0.95 &&
         std::max(length(coming), length(going)) > std::max(1.5 * length(edge), 0.3);
}

}  // namespace

std::vector<Segment> find_wall_gaps(const Area& floor) {
  const engine::EdgeIndex index(floor);
  std::vector<Segment> gaps;
  for (const Polygon& polygon : floor) {
    for (const Ring& ring : polygon) {
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const auto corner = [&](std::size_t ahead) { return ring[(i + ahead) % ring.size()]; };
        const Segment end{corner(1), corner(2)};
        if (!is_wall_end(corner(0), end, corner(3))) continue;
        const Point ahead = unit_along(Segment{corner(0), end.a});
        const Point start = middle_of(end) + ahead * 0.01;
        const std::optional<Hit> hit = first_hit(index, {start, start + ahead * kWidestOpening});
        if (!hit) continue;
        const bool faces_jamb = length(hit->edge) < kThickestJamb;
        if (faces_jamb || length(hit->point - start) < kWidestBesideWall) {
          gaps.push_back({middle_of(end), hit->point});
        }
      }
    }
  }
  return gaps;
}

Area split_into_spaces(const Area& floor, const std::vector<Segment>& dividers) {
  std::vector<Polyline> lines;
  lines.reserve(dividers.size());
  for (const Segment& divider : dividers) lines.push_back({divider.a, divider.b});
  const Area divided = subtract(floor, stroke(lines, kDividerReach));
  // Rooms that are joined only by a slit come apart, and the hollows of walls vanish.
  Area spaces;
  for (const Polygon& core : offset(divided, -kBodyRadius))
    append(spaces, offset({core}, kBodyRadius));
  return spaces;
}

}  // namespace footfall::importer
