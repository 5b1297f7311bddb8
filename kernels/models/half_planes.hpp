#pragma once

#include "kernels/models/surroundings.hpp"

// Incremental linear programming over velocities, within a disc round zero.
namespace footfall::kernels {

// The velocities v with dot(normal, v) >= least. The normal is a unit vector.
struct HalfPlane {
  Vec2 normal;
  float least;

  [[nodiscard]] FOOTFALL_INLINE float violation(Vec2 velocity) const {
    return least - dot(normal, velocity);
  }
};

// To come nearest to `target`, or to go furthest along it.
struct Objective {
  Vec2 target;
  bool is_direction;
  float top_speed;
};

// The best point on the border of planes[border] that those before it allow. False if none is.
template <typename Planes>
FOOTFALL_INLINE bool best_on_border(const Planes& planes, int border, const Objective& objective,
                                    Vec2& best) {
  const HalfPlane plane = planes[border];
  const float spare = objective.top_speed * objective.top_speed - plane.least * plane.least;
  if (spare < 0) return false;
  const Vec2 foot = plane.normal * plane.least;
  const Vec2 along = left_of(plane.normal);
  float high = sqrt(spare);
  float low = -high;
  for (int index = 0; index < border; ++index) {
    const HalfPlane earlier = planes[index];
    const float gain = dot(earlier.normal, along);
    const float needed = earlier.violation(foot);
    if (gain > 1e-5F) {
      low = max(low, needed / gain);
    } else if (gain < -1e-5F) {
      high = min(high, needed / gain);
    } else if (needed > 1e-5F) {
      return false;
    }
  }
  if (low > high) return false;
  const float wish = dot(objective.target, along);
  best = foot + along * (objective.is_direction ? (wish > 0 ? high : low) : clamp(wish, low, high));
  return true;
}

// Returns how many of the planes, from the first on, `best` satisfies.
template <typename Planes>
FOOTFALL_INLINE int best_within(const Planes& planes, int count, const Objective& objective,
                                Vec2& best) {
  best = objective.is_direction ? objective.target * objective.top_speed
                                : at_most(objective.target, objective.top_speed);
  for (int index = 0; index < count; ++index) {
    if (planes[index].violation(best) > 0 && !best_on_border(planes, index, objective, best)) {
      return index;
    }
  }
  return count;
}

// The firm planes as they are, and for each other the velocities that violate it less than `worst`.
struct LesserViolations {
  const HalfPlane* planes;
  int firm;
  HalfPlane worst;

  FOOTFALL_INLINE HalfPlane operator[](int index) const {
    const HalfPlane plane = planes[index];
    if (index < firm) return plane;
    const Vec2 normal = plane.normal - worst.normal;
    const float size = length(normal);
    if (size < 1e-4F) return {plane.normal, -1e6F};
    return {normal * (1 / size), (plane.least - worst.least) / size};
  }
};

// The velocity nearest to the preferred one within all the planes. Where there is none, the one
// within the first `firm`, which must allow zero, whose worst violation of the rest is least: a
// program in three dimensions, solved as a series of those in two.
FOOTFALL_INLINE Vec2 safest_velocity(const HalfPlane* planes, int firm, int count, Vec2 preferred,
                                     float top_speed) {
  Vec2 best{0, 0};
  float worst = 0;
  for (int index = best_within(planes, count, {preferred, false, top_speed}, best); index < count;
       ++index) {
    const HalfPlane plane = planes[index];
    if (plane.violation(best) <= worst) continue;
    Vec2 better{0, 0};
    // Only rounding can make this fail.
    if (best_within(LesserViolations{planes, firm, plane}, index, {plane.normal, true, top_speed},
                    better) == index) {
      best = better;
    }
    worst = plane.violation(best);
  }
  return best;
}

}  // namespace footfall::kernels
