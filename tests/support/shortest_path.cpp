#include "tests/support/shortest_path.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include "tests/support/shape.hpp"

namespace footfall::test {
namespace {

using engine::Area;
using engine::Point;

constexpr double kUnreached = std::numeric_limits<double>::infinity();

struct Corner {
  Point point;
  Point before;  // towards its neighbours on the outline
  Point after;
  double walked = kUnreached;
  bool settled = false;

  // A shortest path only grazes a corner: both edges lie to one side of it.
  [[nodiscard]] bool grazed_by(Point direction) const {
    return cross(direction, before) * cross(direction, after) >= -1e-12;
  }
};

// Far from the origin, rounding would hide corners from their own neighbours.
Shape seen_from(Point origin, Area area) {
  for (engine::Polygon& polygon : area) {
    for (engine::Ring& ring : polygon) {
      for (Point& point : ring) point = point - origin;
    }
  }
  return Shape(area);
}

std::vector<Corner> jutting_corners(const Area& area) {
  std::vector<Corner> corners;
  for (const engine::Polygon& polygon : area) {
    for (const engine::Ring& ring : polygon) {
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const Point before = ring[(i + ring.size() - 1) % ring.size()] - ring[i];
        const Point after = ring[(i + 1) % ring.size()] - ring[i];
        if (cross(before, after) > 0) corners.push_back({ring[i], before, after});
      }
    }
  }
  return corners;
}

}  // namespace

std::optional<double> shortest_path_length(const Area& floor, double radius, Point start,
                                           const Area& exit_area) {
  const Shape eroded = seen_from(start, floor).grown(-radius);
  const Shape open = eroded.grown(1e-6, 1);
  const Shape goal = eroded.within(seen_from(start, exit_area));
  if (!open.covers(Point{})) return std::nullopt;
  if (goal.covers(Point{})) return 0;
  const Area goal_area = goal.area();

  std::vector<Corner> corners = jutting_corners(eroded.area());
  corners.push_back({Point{}, Point{}, Point{}, 0});
  double shortest = kUnreached;
  for (;;) {
    Corner& here = *std::ranges::min_element(corners, {}, [](const Corner& corner) {
      return corner.settled ? kUnreached : corner.walked;
    });
    if (here.settled || here.walked >= shortest) break;
    here.settled = true;
    for_each_edge(goal_area, [&](const engine::Segment& edge) {
      const Point end = nearest_point(edge, here.point);
      const double walked = here.walked + length(end - here.point);
      if (walked < shortest && open.covers(here.point, end)) shortest = walked;
    });
    for (Corner& next : corners) {
      const Point leg = next.point - here.point;
      const double walked = here.walked + length(leg);
      if (walked < next.walked && here.grazed_by(leg) && next.grazed_by(leg) &&
          open.covers(here.point, next.point)) {
        next.walked = walked;
      }
    }
  }
  if (shortest == kUnreached) return std::nullopt;
  return shortest;
}

}  // namespace footfall::test
