#pragma once

#include "kernels/stages.hpp"
#include "kernels/stages/barriers.hpp"

// What the walls and the exits within sight mean for the crowd that a person feels.
namespace footfall::kernels {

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

// The part of the density kernel round a point that walls hide.
struct Enclosure {
  float share;
  Vec2 side;  // the share times the offset of its centre, roughly
};

FOOTFALL_INLINE Enclosure enclosure_at(const Ground& ground, const Bin& bin, Vec2 point,
                                       float radius) {
  Enclosure sum{0, {0, 0}};
  for (std::uint32_t item = bin.screens; item < bin.joins; ++item) {
    const Edge& wall = ground.barriers[ground.bin_items[item]].edge;
    const Vec2 along = wall.b - wall.a;
    const Vec2 start = wall.a - point;
    const float area = cross(start, along);
    if (area <= 1e-6F || area * area >= dot(along, along) * (radius * radius)) continue;
    const float scale = 1 / (length(along) * radius);
    const float away = area * scale;
    const float half_chord = sqrt(max(1 - away * away, 0));
    const float from = max(dot(start, along) * scale, -half_chord);
    const float to = min(dot(wall.b - point, along) * scale, half_chord);
    if (from >= to) continue;
    const float share = (hidden_up_to(to, away) - hidden_up_to(from, away)) * (0.5F / kPi);
    const Vec2 middle =
        along * (0.5F * (from + to)) + Vec2{along.y, -along.x} * (0.3F + 0.7F * away);
    sum.share += share;
    sum.side = sum.side + middle * (share * scale * radius * radius);
  }
  return sum;
}

// To the nearest exit of the field, or kExitSight.
FOOTFALL_INLINE float distance_to_exit(const Orient& stage, const Bin& bin, const Field& field,
                                       Vec2 point) {
  const Ground& ground = stage.ground;
  const std::uint8_t* uses = stage.fields.uses_exit + field.goal * stage.fields.destinations;
  float least = kExitSight * kExitSight;
  for (std::uint32_t item = bin.zones; item < bin.measures; ++item) {
    const ExitZone& zone = ground.zones[ground.bin_items[item]];
    if (zone.body != field.body || zone.exit >= stage.fixtures.first_waypoint) continue;
    if (uses[zone.exit] == 0) continue;
    for (int index = zone.first_edge; index < zone.end_edge; ++index) {
      const Vec2 offset = offset_from(ground.zone_edges[index], point);
      least = min(least, dot(offset, offset));
    }
  }
  return sqrt(least);
}

// Once the slot's speed is written.
FOOTFALL_INLINE void read_surroundings(const Orient& stage, int slot, const Bin& bin,
                                       const Field& field, Vec2 point) {
  const Parameters& parameters = stage.parameters;
  const Intents& intents = stage.intents;
  const Enclosure enclosure = enclosure_at(stage.ground, bin, point, parameters.density_radius);
  intents.enclosure[slot] = enclosure.share;
  intents.enclosure_to_left[slot] =
      cross({intents.route_x[slot], intents.route_y[slot]}, enclosure.side);
  const float part = distance_to_exit(stage, bin, field, point) * (1 / kExitSight);
  intents.exit_nearness[slot] = 1 - part * part;
}

}  // namespace footfall::kernels
