#include "engine/simulation/marks.hpp"

#include "engine/planning/tile_grid.hpp"

namespace footfall::engine {
namespace {

// The next mark is then within sight's range of the last (m).
constexpr double kWidestMarkGap = 16;
// Lanes lie between these shares of a corridor's room to the right, so opposed streams part.
constexpr double kLeftmostLane = -0.5;
constexpr double kRightmostLane = 0.8;
// A hall has more room than anyone would go out of their way for (m).
constexpr double kMostLaneRoom = 10;
constexpr double kClosestDiscs = 0.3;

void mark_line(std::span<const Point> line, Point origin, double radius,
               std::vector<kernels::Mark>& marks) {
  Point last = line.front();
  for (std::size_t end = 1; end < line.size(); ++end) {
    const Point leg = line[end] - line[end - 1];
    const int parts = static_cast<int>(length(leg) / kWidestMarkGap) + 1;
    for (int part = 1; part <= parts; ++part) {
      const Point point = line[end - 1] + leg * (static_cast<double>(part) / parts);
      // An arc round a corner has more points than anyone needs.
      if (end + 1 < line.size() && length(point - last) < 0.6 * radius) continue;
      last = point;
      marks.push_back({to_vec2(point - origin), {0, 0}, 0, 0});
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
                   double lane, std::vector<kernels::Mark>& marks) {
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
    marks.push_back(
        {to_vec2(centre + aside - origin), to_vec2(centre - origin), static_cast<float>(room), 0});
  }
  marks.push_back({to_vec2(goal - origin), {0, 0}, 0, 0});
}

}  // namespace

std::vector<kernels::Mark> marks_along(const Trail& trail, Point origin, double radius, double whim,
                                       float beyond) {
  std::vector<kernels::Mark> marks;
  if (trail.line.empty()) return marks;
  if (trail.discs.empty()) {
    mark_line(trail.line, origin, radius, marks);
  } else {
    mark_corridor(trail.discs, trail.line.back(), origin, radius,
                  kLeftmostLane + whim * (kRightmostLane - kLeftmostLane), marks);
  }
  for (auto mark = marks.rbegin(); mark != marks.rend(); ++mark) {
    if (mark != marks.rbegin()) beyond += kernels::length(mark[-1].point - mark->point);
    mark->beyond = beyond;
  }
  return marks;
}

}  // namespace footfall::engine
