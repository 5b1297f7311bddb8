#include "engine/navigation/openings/exit_doors.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "engine/navigation/plan/barriers.hpp"

namespace footfall::engine {
namespace {

// Shorter stretches are rounding (m).
constexpr double kLeastStretch = 0.005;
// A door reaches this far into the room (m), or this many times its width. An area that reaches
// further is a place to gather, which happens to touch a wall.
constexpr double kDeepestExit = 3;
constexpr double kDeepestShape = 2;
// An obstacle this near to a doorway divides it (m).
constexpr double kPostReach = 0.6;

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

std::pair<double, double> extent_of(std::span<const Point> points, Point from, Point way) {
  const auto along = [&](Point point) { return dot(point - from, way); };
  const auto [least, most] = std::ranges::minmax(points, {}, along);
  return {along(least), along(most)};
}

// Along a side of the exit. In a room's corner the ends lie on two walls, and only one has the
// door. A post that the exit merely touches does not make it narrow.
double width_along_wall(const Polyline& piece, const Ring& ring) {
  double between_ends = 0;
  Point way{};
  for_each_edge({{ring}}, [&](const Segment& side) {
    if (length(side) <= kLeastStretch) return;
    const double along = std::abs(dot(piece.back() - piece.front(), unit_along(side)));
    if (along > between_ends) way = unit_along(side);
    between_ends = std::max(between_ends, along);
  });
  if (between_ends < 3 * kLeastStretch) return 0;
  const auto [from, to] = extent_of(piece, piece.front(), way);
  return to - from;
}

// Whether the line leads from wall to wall across open ground.
bool is_doorway(const Segment& gap, const Outline& outline) {
  // In a turned plan, rounding also makes gaps that run along a wall.
  const auto is_by_wall = [&](double part) {
    return outline.index().nearest(gap.a + (gap.b - gap.a) * part, kLeastStretch).has_value();
  };
  return outline.place_at(gap.a) && outline.place_at(gap.b) && !is_by_wall(0.05) &&
         !is_by_wall(0.95) && !outline.is_at_flight(middle_of(gap));
}

// Of the doorways that the exit covers or ends at, behind the line between those ends.
std::vector<double> doorway_widths(const Segment& ends, const Polygon& exit,
                                   std::span<const Polyline> pieces, const Outline& outline,
                                   double body_width) {
  const Point way = unit_along(ends);
  // Holes are left out, as there is no doorway beside a lone pillar.
  std::vector<Segment> gaps = find_narrow_gaps({{exit.front()}}, length(ends));
  for (const Polyline& piece : pieces) gaps.push_back(ends_of(piece));
  Stretches doorways;
  Stretches solid;
  for (const Segment& gap : gaps) {
    if (length(gap) <= body_width || std::abs(dot(unit_along(gap), way)) < 0.9 ||
        distance(ends, middle_of(gap)) > kDeepestExit || !is_doorway(gap, outline)) {
      continue;
    }
    const auto [from, to] = std::minmax({dot(gap.a - ends.a, way), dot(gap.b - ends.a, way)});
    if (from < -kLeastStretch || to > length(ends) + kLeastStretch) continue;
    doorways.emplace_back(from, to);
    for (const Ring& post : std::span(exit).subspan(1)) {
      const auto is_near = [&](Point point) { return distance(gap, point) < kPostReach; };
      if (std::ranges::any_of(post, is_near)) solid.push_back(extent_of(post, ends.a, way));
    }
  }
  if (doorways.empty()) return {};
  // Of two that lie one behind the other, the narrower counts.
  Stretches narrowest;
  for (const auto& outer : doorways) {
    const auto is_within = [&](const std::pair<double, double>& inner) {
      return inner.first > outer.first - kLeastStretch &&
             inner.second < outer.second + kLeastStretch &&
             inner.second - inner.first < outer.second - outer.first - kLeastStretch;
    };
    if (std::ranges::none_of(doorways, is_within)) narrowest.push_back(outer);
  }
  for (const auto& wall : left_over(narrowest, length(ends))) solid.push_back(wall);
  std::vector<double> widths;
  for (const auto& [from, to] : left_over(solid, length(ends))) {
    const double width = std::min(to, length(ends)) - from;
    if (width > body_width) widths.push_back(width);
  }
  return widths;
}

}  // namespace

double width_of(const ExitDoor& door) {
  return std::accumulate(door.widths.begin(), door.widths.end(), 0.0);
}

std::vector<ExitDoor> find_exit_doors(const Area& exit, const Outline& outline, double body_width) {
  std::vector<ExitDoor> doors;
  for (const Polygon& polygon : exit) {
    for (const Ring& ring : polygon) {
      const std::vector<Polyline> pieces = open_pieces(ring, outline, body_width);
      for (const Polyline& piece : pieces) {
        const Segment ends = ends_of(piece);
        const double width = width_along_wall(piece, ring);
        const double deepest = std::max(kDeepestExit, kDeepestShape * width);
        if (width == 0 || std::ranges::any_of(piece, [&](Point point) {
              return distance(ends, point) > deepest;
            })) {
          continue;
        }
        ExitDoor door{piece, doorway_widths(ends, polygon, pieces, outline, body_width)};
        if (door.widths.empty() || width_of(door) > width) {
          door.widths = {std::max(width, body_width)};
        }
        doors.push_back(std::move(door));
      }
    }
  }
  return doors;
}

}  // namespace footfall::engine
