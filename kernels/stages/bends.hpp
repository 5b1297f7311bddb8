// Every shortest way grazes the inside of a bend, where a crowd would then jam. So in a crowd
// people keep the distance that they have from the inner wall, and go round in lanes.
#pragma once

#include "kernels/stages/routes.hpp"

namespace footfall::kernels {

// People start to keep their lane below the first pace, and do so in full at the second.
inline constexpr float kLanePace = 0.95F;
inline constexpr float kFullLanePace = 0.85F;

// From the corner's walls.
FOOTFALL_INLINE float lane_at(const BendCorner& bend, Vec2 from_corner) {
  const float along_one = dot(from_corner, bend.one_wall);
  const float along_other = dot(from_corner, bend.other_wall);
  if (max(along_one, along_other) <= 0) return length(from_corner);
  return abs(cross(from_corner, along_one > along_other ? bend.one_wall : bend.other_wall));
}

// The way, turned onto the tangent of their lane round a corner that it makes for.
FOOTFALL_INLINE Vec2 keep_lane(const Ground& ground, const Bin& bin, Vec2 point, float radius,
                               float pace, const Route& route, Vec2 heading) {
  const Vec2 way = route.way;
  const float crowding = min((kLanePace - pace) * (1 / (kLanePace - kFullLanePace)), 1);
  Vec2 widest = way;
  for (std::uint32_t item = bin.bends; item < bin.barriers; ++item) {
    const BendCorner& bend = ground.bends[ground.bin_items[item]];
    const Vec2 to_corner = bend.corner - point;
    const float distance = length(to_corner);
    if (dot(to_corner, way) <= 0 || distance > min(reach_of(bend), route.cost)) continue;
    const float clearance = cross(to_corner, way);
    const bool is_aimed_at = abs(clearance) < 2 * radius + 0.1F * distance;
    const float by_walls =
        cross(unit_or(bend.one_wall + bend.other_wall, {0, 0}) - heading * 0.5F, to_corner);
    // 1 where they pass to the left of it.
    const float side = (is_aimed_at ? by_walls + 2 * clearance : clearance) > 0 ? 1.0F : -1.0F;
    const float lane = min(lane_at(bend, point - bend.corner), bend.room - radius);
    const float sine = min((radius + crowding * (lane - radius)) / distance, 1);
    const Vec2 tangent =
        (to_corner * sqrt(1 - sine * sine) + left_of(to_corner) * (side * sine)) * (1 / distance);
    // Further round, their way no longer leads to the corner, and their heading keeps them in lane.
    if (!is_aimed_at && dot(heading, tangent - way) <= 0) continue;
    if (side * cross(way, tangent) > 0 && dot(tangent, way) < dot(widest, way)) widest = tangent;
  }
  return widest;
}

}  // namespace footfall::kernels
