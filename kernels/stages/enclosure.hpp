// How much of the ground within a person's density kernel lies behind walls.
#pragma once

#include "kernels/stages.hpp"
#include "kernels/stages/barriers.hpp"

namespace footfall::kernels {

// Each of the three readings takes one byte, in these units, to keep a person's memory small.
inline constexpr float kShareUnit = 1.0F / 255;
inline constexpr float kSideUnit = 0.004F;  // m, counted from kNoSide
inline constexpr float kNoSide = 128;
inline constexpr float kWidthUnit = 0.01F;  // m
inline constexpr float kWidestWay = 255 * kWidthUnit;

// The share of the kernel behind walls, that times its offset to the left of the route, and the
// width between the walls to the left and right.
FOOTFALL_INLINE std::uint32_t pack_enclosure(float behind_walls, float to_left, float way_width) {
  const auto byte = [](float units) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround is a slow call
    return static_cast<std::uint32_t>(clamp(units, 0, 255) + 0.5F);
  };
  return byte(behind_walls * (1 / kShareUnit)) | byte(to_left * (1 / kSideUnit) + kNoSide) << 8 |
         byte(way_width * (1 / kWidthUnit)) << 16;
}

// atan(opposite / adjacent) to 0.003, for adjacent > 0.
FOOTFALL_INLINE float angle_of(float opposite, float adjacent) {
  const float both = 0.596F * adjacent * abs(opposite);
  const float size = (0.5F * kPi) * (opposite * opposite + both) /
                     (opposite * opposite + 2 * both + adjacent * adjacent);
  return opposite < 0 ? -size : size;
}

// The density kernel holds (1 - r^2)^3 of its weight beyond r, in units of its radius. This is that
// share integrated over the angle, along a wall `away` from the centre, from its foot to `along`.
FOOTFALL_INLINE float hidden_up_to(float along, float away) {
  const float a = away * away;
  const float s = along * along;
  return angle_of(along, away) +
         away * along * ((3 - a) * a - 3 + s * (1 - (2.0F / 3) * a - 0.2F * s));
}

// What one edge hides of the kernel round a point on its left.
struct Shadow {
  float share;
  Vec2 centre;  // of the shadow, roughly, from the point
};

FOOTFALL_INLINE Shadow shadow_of(const Edge& edge, Vec2 point, float radius) {
  const Vec2 along = edge.b - edge.a;
  const Vec2 start = edge.a - point;
  const float area = cross(start, along);
  if (area <= 1e-6F || area * area >= dot(along, along) * (radius * radius)) return {};
  const float scale = 1 / (length(along) * radius);
  const float away = area * scale;
  const float half_chord = sqrt(max(1 - away * away, 0));
  const float from = max(dot(start, along) * scale, -half_chord);
  const float to = min(dot(edge.b - point, along) * scale, half_chord);
  if (from >= to) return {};
  const Vec2 sideways = along * (0.5F * (from + to) * scale * radius * radius);
  const Vec2 outwards = Vec2{along.y, -along.x} * (scale * radius * radius);
  return {(hidden_up_to(to, away) - hidden_up_to(from, away)) * (0.5F / kPi),
          sideways + outwards * (0.3F + 0.7F * away)};
}

// For someone whose route leads along `way`.
FOOTFALL_INLINE std::uint32_t read_enclosure(const FindDesiredDirection& stage, const Bin& bin,
                                             Vec2 point, Vec2 way) {
  if (bin.screens == bin.joins) return pack_enclosure(0, 0, kWidestWay);
  const float radius = stage.parameters.density_radius;
  float behind_walls = 0;
  Vec2 side{0, 0};
  const Vec2 left{-way.y, way.x};
  float to_left = kWidestWay;
  float to_right = kWidestWay;
  for (std::uint32_t item = bin.screens; item < bin.joins; ++item) {
    const Edge& wall = stage.ground.barriers[stage.ground.bin_items[item]].edge;
    const Shadow shadow = shadow_of(wall, point, radius);
    if (shadow.share == 0) continue;
    behind_walls += shadow.share;
    side = side + shadow.centre * shadow.share;

    const float from_a = cross(left, wall.a - point);
    const float from_b = cross(left, wall.b - point);
    if ((from_a > 0) == (from_b > 0)) continue;
    const float across = cross(wall.a - point, wall.b - wall.a) / (from_b - from_a);
    if (across > 0) to_left = min(to_left, across);
    if (across < 0) to_right = min(to_right, -across);
  }

  return pack_enclosure(behind_walls, dot(left, side), to_left + to_right);
}

}  // namespace footfall::kernels
