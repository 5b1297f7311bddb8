// Straight ways all graze the same corners, in both directions. Where there is traffic, people
// swing wide of walls: each by their own amount, and further on their left, so that streams part.
#pragma once

#include "kernels/paths/tile_walk.hpp"

namespace footfall::kernels {

// They feel for walls half left and half right. On the right, someone's feeler is up to this long,
// and on the left it is this much longer (m).
inline constexpr float kFeelerLength = 7;
// Nearer to their target they go straight for it (m).
inline constexpr float kLeastClearanceRange = 2;

// A nearer target from which the present one is in sight, or that itself.
FOOTFALL_INLINE Vec2 clear_of_walls(const Viewpoint& from, Vec2 aim) {
  const float range = length(aim - from.point);
  if (from.traffic == 0 || range < kLeastClearanceRange) return aim;
  const Vec2 ahead = unit_or(aim - from.point, {0, 0});
  const auto point_at = [&](float leftward, float distance) {
    return from.point + unit_or(ahead + Vec2{-ahead.y, ahead.x} * leftward, ahead) * distance;
  };
  const float speed = speed_at(from, from.tile, from.node);
  const auto shove_from = [&](float leftward, float feeler) {
    const Vec2 tip = point_at(leftward, min(from.traffic * kFeelerLength * feeler, range));
    return -leftward * min(3 * (1 - open_share(from, from.point, tip, speed)), 1);
  };
  const float leftward = shove_from(1, 2 - from.bias) + shove_from(-1, from.bias);
  if (leftward == 0) return aim;
  const Vec2 nearer = point_at(leftward, min(0.5F * range, 2.5F));
  return open_share(from, from.point, nearer, speed) == 1 && open_share(from, nearer, aim, 0) == 1
             ? nearer
             : aim;
}

}  // namespace footfall::kernels
