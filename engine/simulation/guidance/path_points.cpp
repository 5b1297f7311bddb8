// Turns a planner's line or corridor into points to follow.
#include "engine/simulation/guidance/path_points.hpp"

#include "engine/navigation/plan/tile_grid.hpp"

namespace footfall::engine {
namespace {

// The next point is then within sight's range of the last (m).
constexpr double kWidestPointGap = 16;
// Lanes lie between these shares of a corridor's room to the right, so opposed streams part.
constexpr double kLeftmostLane = -0.5;
constexpr double kRightmostLane = 0.8;
// A hall has more room than anyone would go out of their way for (m).
constexpr double kMostLaneRoom = 10;
constexpr double kClosestDiscs = 0.3;

void points_along_line(std::span<const Point> line, Point origin, double radius,
                       std::vector<kernels::PathPoint>& points) {
  Point last = line.front();
  for (std::size_t end = 1; end < line.size(); ++end) {
    const Point leg = line[end] - line[end - 1];
    const int parts = static_cast<int>(length(leg) / kWidestPointGap) + 1;
    for (int part = 1; part <= parts; ++part) {
      const Point point = line[end - 1] + leg * (static_cast<double>(part) / parts);
      // An arc round a corner has more points than anyone needs.
      if (end + 1 < line.size() && length(point - last) < 0.6 * radius) continue;
      last = point;
      points.push_back({to_vec2(point - origin), {0, 0}, 0, 0});
    }
  }
}

// The way that a corridor runs, over the width of one of its discs, which evens out its kinks.
Point heading_at(std::span<const mesh::Disc> discs, std::size_t index) {
  const auto is_within = [&](std::size_t other) {
    return length(discs[other].centre - discs[index].centre) < discs[index].radius;
  };
  std::size_t behind = index;
  std::size_t ahead = index;
  while (behind > 0 && is_within(behind)) --behind;
  while (ahead + 1 < discs.size() && is_within(ahead)) ++ahead;
  const Point line = discs[ahead].centre - discs[behind].centre;
  return line * (1 / std::max(length(line), 1e-9));
}

void mark_corridor(std::span<const mesh::Disc> discs, Point goal, Point origin, double radius,
                   double lane, std::vector<kernels::PathPoint>& points) {
  // The goal is in sight from all of a disc that holds it.
  const auto holds_goal = [&](const mesh::Disc& it) {
    return length(goal - it.centre) <= it.radius;
  };
  const auto last =
      static_cast<std::size_t>(std::ranges::find_if(discs, holds_goal) - discs.begin());
  Point kept = discs.front().centre;
  for (std::size_t index = 0; index <= last && index < discs.size(); ++index) {
    const auto [centre, clearance] = discs[index];
    const double room = std::max(clearance - radius, 0.0);
    if (index > 0 && index < last && length(centre - kept) < std::max(0.3 * room, kClosestDiscs)) {
      continue;
    }
    kept = centre;
    const Point heading = heading_at(discs, index);
    const Point aside = Point{heading.y, -heading.x} * (lane * std::min(room, kMostLaneRoom));
    points.push_back(
        {to_vec2(centre + aside - origin), to_vec2(centre - origin), static_cast<float>(room), 0});
  }
  points.push_back({to_vec2(goal - origin), {0, 0}, 0, 0});
}

}  // namespace

std::vector<kernels::PathPoint> points_along(const FoundPath& found_path, Point origin,
                                             double radius, double bias, float beyond) {
  std::vector<kernels::PathPoint> points;
  if (found_path.line.empty()) return points;
  if (found_path.discs.empty()) {
    points_along_line(found_path.line, origin, radius, points);
  } else {
    mark_corridor(found_path.discs, found_path.line.back(), origin, radius,
                  kLeftmostLane + bias * (kRightmostLane - kLeftmostLane), points);
  }
  for (auto next_point = points.rbegin(); next_point != points.rend(); ++next_point) {
    if (next_point != points.rbegin())
      beyond += kernels::length(next_point[-1].point - next_point->point);
    next_point->beyond = beyond;
  }
  return points;
}

}  // namespace footfall::engine
