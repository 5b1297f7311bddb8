#include "engine/planning/exit_doors.hpp"

#include <algorithm>
#include <utility>

#include "engine/planning/barriers.hpp"

namespace footfall::engine {
namespace {

// Shorter stretches are rounding (m).
constexpr double kLeastStretch = 0.005;
// A door reaches this far into the room (m), or this many times its width. An area that reaches
// further is a place to gather, which happens to touch a wall.
constexpr double kDeepestExit = 3;
constexpr double kDeepestShape = 2;

// Metres along a line.
using Stretches = std::vector<std::pair<double, double>>;

Stretches joined(Stretches stretches) {
  std::ranges::sort(stretches);
  Stretches all;
  for (const auto& [from, to] : stretches) {
    if (all.empty() || from > all.back().second + kLeastStretch) all.emplace_back(from, to);
    all.back().second = std::max(all.back().second, to);
  }
  return all;
}

Stretches left_over(const Stretches& covered, double size) {
  Stretches rest;
  double done = 0;
  for (const auto& [from, to] : joined(covered)) {
    if (from - done > kLeastStretch) rest.emplace_back(done, from);
    done = to;
  }
  if (size - done > kLeastStretch) rest.emplace_back(done, size);
  return rest;
}

// The stretch of an exit's edge that a wall runs along, too near for a body to get between them.
void add_backed(const Segment& edge, const Segment& wall, double body_width, Stretches& backed) {
  const Point way = unit_along(edge);
  const auto locate = [&](Point point) {
    return Point{dot(point - edge.a, way), cross(point - edge.a, way)};
  };
  const Point a = locate(wall.a);
  const Point b = locate(wall.b);
  if (b.x - a.x < std::abs(b.y - a.y) || b.x - a.x < kLeastStretch) return;
  double from = std::max(a.x, 0.0);
  double to = std::min(b.x, length(edge));
  const double slope = (b.y - a.y) / (b.x - a.x);
  if (std::abs(b.y - a.y) > kLeastStretch) {
    const double near = a.x + (-kLeastStretch - a.y) / slope;
    const double far = a.x + (body_width - a.y) / slope;
    from = std::max(from, std::min(near, far));
    to = std::min(to, std::max(near, far));
  } else if (a.y < -2 * kLeastStretch || a.y > body_width - kLeastStretch) {
    return;
  }
  if (to - from > kLeastStretch) backed.emplace_back(from, to);
}

Stretches open_stretches(const Segment& edge, const Outline& outline, double body_width) {
  Box box;
  box.add(edge.a);
  box.add(edge.b);
  Stretches backed;
  outline.index().for_each_near(box.grown(body_width), [&](std::size_t wall) {
    add_backed(edge, outline.index().edges()[wall], body_width, backed);
  });
  Stretches open = left_over(backed, length(edge));
  for (const Segment& flight : outline.flight_edges()) add_backed(edge, flight, body_width, open);
  return joined(open);
}

// A ring that no wall touches gives one piece, which ends where it starts.
std::vector<Polyline> open_pieces(const Ring& ring, const Outline& outline, double body_width) {
  std::vector<Polyline> pieces;
  const auto meet = [](Point a, Point b) { return length(a - b) < 3 * kLeastStretch; };
  for_each_edge({{ring}}, [&](const Segment& edge) {
    if (length(edge) <= kLeastStretch) {
      if (!pieces.empty() && meet(pieces.back().back(), edge.a)) pieces.back().push_back(edge.b);
      return;
    }
    for (const auto& [from, to] : open_stretches(edge, outline, body_width)) {
      const Point start = edge.a + unit_along(edge) * from;
      if (pieces.empty() || !meet(pieces.back().back(), start)) pieces.push_back({start});
      pieces.back().push_back(edge.a + unit_along(edge) * to);
    }
  });
  if (pieces.size() > 1 && meet(pieces.back().back(), pieces.front().front())) {
    pieces.front().insert(pieces.front().begin(), pieces.back().begin(), pieces.back().end() - 1);
    pieces.pop_back();
  }
  return pieces;
}

// Along a side of the exit. In a room's corner the ends lie on two walls, and only one has the
// door.
double width_between(const Segment& ends, const Ring& ring) {
  double width = 0;
  for_each_edge({{ring}}, [&](const Segment& side) {
    if (length(side) > kLeastStretch) {
      width = std::max(width, std::abs(dot(ends.b - ends.a, unit_along(side))));
    }
  });
  return width;
}

// Of the doorways that the exit covers, behind the line between those ends.
double doorway_width(const Segment& ends, const Ring& exit, const Outline& outline,
                     double body_width) {
  const Point way = unit_along(ends);
  Stretches covered;
  // Holes are left out, as there is no doorway beside a pillar.
  for (const Segment& gap : find_narrow_gaps({{exit}}, length(ends))) {
    if (length(gap) <= body_width || std::abs(dot(unit_along(gap), way)) < 0.9 ||
        distance(ends, middle_of(gap)) > kDeepestExit || !outline.place_at(gap.a) ||
        !outline.place_at(gap.b)) {
      continue;
    }
    // In a turned plan, rounding also makes gaps that run along a wall.
    const auto is_by_wall = [&](double part) {
      return outline.index().nearest(gap.a + (gap.b - gap.a) * part, kLeastStretch).has_value();
    };
    if (is_by_wall(0.05) || is_by_wall(0.95)) continue;
    const auto [from, to] = std::minmax({dot(gap.a - ends.a, way), dot(gap.b - ends.a, way)});
    if (from > -kLeastStretch && to < length(ends) + kLeastStretch) covered.emplace_back(from, to);
  }
  double width = 0;
  for (const auto& [from, to] : joined(covered)) width += to - from;
  return width;
}

}  // namespace

std::vector<ExitDoor> find_exit_doors(const Area& exit, const Outline& outline, double body_width) {
  std::vector<ExitDoor> doors;
  for (const Polygon& polygon : exit) {
    for (const Ring& ring : polygon) {
      for (Polyline& piece : open_pieces(ring, outline, body_width)) {
        const Segment ends{piece.front(), piece.back()};
        double width = width_between(ends, ring);
        const double deepest = std::max(kDeepestExit, kDeepestShape * width);
        if (width < 3 * kLeastStretch || std::ranges::any_of(piece, [&](Point point) {
              return distance(ends, point) > deepest;
            })) {
          continue;
        }
        const double doorway = doorway_width(ends, polygon.front(), outline, body_width);
        if (doorway > 0) width = std::min(width, doorway);
        doors.push_back({std::move(piece), std::max(width, body_width)});
      }
    }
  }
  return doors;
}

}  // namespace footfall::engine
