// From where someone stands to a steering target on the way that their crowd's planner has found.
#pragma once

#include "kernels/fixtures.hpp"
#include "kernels/paths/follow_route.hpp"

namespace footfall::kernels {

// They look so many points beyond the one they make for, and as many back.
inline constexpr int kPointsInView = 6;
inline constexpr int kDiscsInView = 24;
// An attraction point is at least this far away (m).
inline constexpr float kLeastAttraction = 1.5F;
// Nobody aims at a point that they stand on (m).
inline constexpr float kUnderfoot = 0.2F;

// A person's fixed bias, from 0 to 1.
FOOTFALL_INLINE float bias_of(std::uint32_t id) {
  return static_cast<float>(mix_bits(id, 0) >> 24) * (1.0F / 255);
}

// Returns whether it is a new one. A planned path holds for one surface and one leg of a journey.
FOOTFALL_INLINE bool take_up_path(const PlannedPath& path, std::uint32_t tag,
                                  PathFollower& follower) {
  const bool is_new = follower.path_serial != path.serial;
  follower.path_serial = path.serial;
  if (path.count == 0 || path.tag != tag) {
    follower.flags &= ~PathFollower::kHasPlannedPath;
    return false;
  }
  if (!is_new) return false;
  follower.next_point = 0;
  follower.serial = path.route_serial;
  follower.stop = path.stop;
  follower.beyond_stop = path.beyond_stop;
  follower.flags = (follower.flags & PathFollower::kHasTarget) | PathFollower::kHasPlannedPath;
  return true;
}

// Geraerts and Overmars draw someone to the furthest disc that holds their body. This is the point
// after that one, so that a disc no wider than the body still draws them on.
FOOTFALL_INLINE int attraction_point(const PathPoint* points, int last, int next_point,
                                     Vec2 point) {
  int chosen = next_point;
  for (int index = next_point; index < last && index < next_point + kDiscsInView; ++index) {
    if (length(points[index].centre - point) <= points[index].room ||
        (index == chosen && length(points[index].point - point) < kLeastAttraction)) {
      chosen = index + 1;
    }
  }
  return chosen;
}

// False once they are near its end, or have been swept out of sight of it.
FOOTFALL_INLINE bool follow_planned_path(const Viewpoint& from, const PlannedPath& path,
                                         const PathPoint* all_marks, PathFollower& follower) {
  const PathPoint* points = all_marks + path.first;
  const int last = path.count - 1;
  const int next_point = follower.next_point;
  const int furthest = path.is_corridor != 0
                           ? attraction_point(points, last, next_point, from.point)
                       : next_point + kPointsInView < last ? next_point + kPointsInView
                                                           : last;
  for (int index = furthest; index >= 0 && index >= next_point - kPointsInView; --index) {
    const Vec2 line = points[index].point - from.point;
    const float range = length(line);
    const bool is_too_far = path.is_corridor == 0 && index > next_point && range > kLookAheadRange;
    const bool is_passed =
        index < next_point && dot(line, points[next_point].point - from.point) <= 0;
    if (is_too_far || is_passed || (range < kUnderfoot && index < last) ||
        open_share(from, from.point, points[index].point, 0) < 1) {
      continue;
    }
    follower.next_point = index;
    if (index == last && range < kPlannedPathEnd) return false;
    follower.target = points[index].point;
    follower.beyond_target = points[index].beyond;
    follower.passage = kNone;
    follower.flags |= PathFollower::kHasTarget;
    return true;
  }
  return false;
}

}  // namespace footfall::kernels
