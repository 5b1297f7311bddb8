// Finds the doorways that an exit's area stands for, and their widths.
#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "engine/navigation/openings/features.hpp"

namespace footfall::engine {
namespace {

// Shorter parts of an edge come from rounding (m).
constexpr double kLeastPart = 0.005;
// A door reaches this far into the room (m), or this many times its width. An area that reaches
// further is a place to gather, which happens to touch a wall.
constexpr double kDeepestExit = 3;
constexpr double kDeepestShape = 2;
// An obstacle this near to a doorway divides it (m).
constexpr double kPostReach = 0.6;

EdgeParts uncovered(const EdgeParts& covered, double size) {
  EdgeParts rest;
  double done = 0;
  for (const auto& [from, to] : join_parts(covered, kLeastPart)) {
    if (from - done > kLeastPart) rest.push_back({done, from});
    done = to;
  }
  if (size - done > kLeastPart) rest.push_back({done, size});
  return rest;
}

// Adds the part of an exit's edge that a wall runs along, too near for a body to get between them.
void add_backed(const Segment& edge, const Segment& wall, double body_width, EdgeParts& backed) {
  const Point way = unit_along(edge);
  const auto locate = [&](Point point) {
    return Point{dot(point - edge.a, way), cross(point - edge.a, way)};
  };
  const Point a = locate(wall.a);
  const Point b = locate(wall.b);
  if (b.x - a.x < std::abs(b.y - a.y) || b.x - a.x < kLeastPart) return;
  double from = std::max(a.x, 0.0);
  double to = std::min(b.x, length(edge));
  const double slope = (b.y - a.y) / (b.x - a.x);
  if (std::abs(b.y - a.y) > kLeastPart) {
    const double near = a.x + (-kLeastPart - a.y) / slope;
    const double far = a.x + (body_width - a.y) / slope;
    from = std::max(from, std::min(near, far));
    to = std::min(to, std::max(near, far));
  } else if (a.y < -2 * kLeastPart || a.y > body_width - kLeastPart) {
    return;
  }
  if (to - from > kLeastPart) backed.push_back({from, to});
}

EdgeParts open_parts(const Segment& edge, const Outline& outline, double body_width) {
  EdgeParts backed;
  outline.index().for_each_near(segment_box(edge).grown(body_width), [&](std::size_t wall) {
    add_backed(edge, outline.index().edges()[wall], body_width, backed);
  });
  EdgeParts open = uncovered(backed, length(edge));
  for (const Segment& flight : outline.flight_edges()) add_backed(edge, flight, body_width, open);
  return join_parts(open, kLeastPart);
}

// A ring that no wall touches gives one piece, which ends where it starts.
std::vector<Polyline> open_pieces(const Ring& ring, const Outline& outline, double body_width) {
  std::vector<Polyline> pieces;
  const auto meet = [](Point a, Point b) { return length(a - b) < 3 * kLeastPart; };
  for_each_edge({{ring}}, [&](const Segment& edge) {
    if (length(edge) <= kLeastPart) {
      if (!pieces.empty() && meet(pieces.back().back(), edge.a)) pieces.back().push_back(edge.b);
      return;
    }
    for (const auto& [from, to] : open_parts(edge, outline, body_width)) {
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

EdgePart extent_along(std::span<const Point> points, Point from, Point way) {
  const auto along = [&](Point point) { return dot(point - from, way); };
  const auto [least, most] = std::ranges::minmax(points, {}, along);
  return {along(least), along(most)};
}

// The width, measured along a side of the exit. In a room's corner the ends lie on two walls, and
// only one has the door. A post that the exit merely touches does not make it narrow.
double width_along_wall(const Polyline& piece, const Ring& ring) {
  double between_ends = 0;
  Point way{};
  for_each_edge({{ring}}, [&](const Segment& side) {
    if (length(side) <= kLeastPart) return;
    const double along = std::abs(dot(piece.back() - piece.front(), unit_along(side)));
    if (along > between_ends) way = unit_along(side);
    between_ends = std::max(between_ends, along);
  });
  if (between_ends < 3 * kLeastPart) return 0;
  const auto [from, to] = extent_along(piece, piece.front(), way);
  return to - from;
}

// Whether the line leads from wall to wall across open ground.
bool is_doorway(const Segment& gap, const Outline& outline) {
  // In a turned plan, rounding also makes gaps that run along a wall.
  const auto is_by_wall = [&](double part) {
    return outline.index().nearest(gap.a + (gap.b - gap.a) * part, kLeastPart).has_value();
  };
  return outline.place_at(gap.a) && outline.place_at(gap.b) && !is_by_wall(0.05) &&
         !is_by_wall(0.95) && !outline.is_at_flight(middle_of(gap));
}

// The widths of the doorways that the exit covers or ends at, behind the line between its ends.
std::vector<double> doorway_widths(const Segment& ends, const Polygon& exit,
                                   std::span<const Polyline> pieces, const Outline& outline,
                                   double body_width) {
  const Point way = unit_along(ends);
  // Holes are left out, as there is no doorway beside a lone pillar.
  std::vector<Segment> gaps = find_narrow_gaps({{exit.front()}}, length(ends));
  for (const Polyline& piece : pieces) gaps.push_back(ends_of(piece));
  EdgeParts doorways;
  EdgeParts solid;
  for (const Segment& gap : gaps) {
    if (length(gap) <= body_width || std::abs(dot(unit_along(gap), way)) < 0.9 ||
        distance(ends, middle_of(gap)) > kDeepestExit || !is_doorway(gap, outline)) {
      continue;
    }
    const auto [from, to] = std::minmax({dot(gap.a - ends.a, way), dot(gap.b - ends.a, way)});
    if (from < -kLeastPart || to > length(ends) + kLeastPart) continue;
    doorways.push_back({from, to});
    for (const Ring& post : std::span(exit).subspan(1)) {
      const auto is_near = [&](Point point) { return distance(gap, point) < kPostReach; };
      if (std::ranges::any_of(post, is_near)) solid.push_back(extent_along(post, ends.a, way));
    }
  }
  if (doorways.empty()) return {};
  // Of two that lie one behind the other, the narrower counts.
  EdgeParts narrowest;
  for (const auto& outer : doorways) {
    const auto is_within = [&](const EdgePart& inner) {
      return inner.from > outer.from - kLeastPart && inner.to < outer.to + kLeastPart &&
             inner.to - inner.from < outer.to - outer.from - kLeastPart;
    };
    if (std::ranges::none_of(doorways, is_within)) narrowest.push_back(outer);
  }
  for (const auto& wall : uncovered(narrowest, length(ends))) solid.push_back(wall);
  std::vector<double> widths;
  for (const auto& [from, to] : uncovered(solid, length(ends))) {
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
