#pragma once

#include "kernels/stages/deadlock.hpp"

// The density potential. People feel for the delay a few steps ahead on either side, and bear
// towards the side that has less. So they go round a jam, and fill a queue from all sides.
namespace footfall::kernels {

// They feel so far along their route, and so far aside (m).
inline constexpr float kFeelAhead = 1.2F;
inline constexpr float kFeelAside = 0.8F;
// On a tile with no walls, each feels up to so many times as far, which opens up a wide jam.
inline constexpr float kFurthestFeel = 5;
// The tangent of their turn, between a jam on one side and free ground on the other.
inline constexpr float kSharpestVeer = 1.5F;

// They ignore a smaller difference.
inline constexpr float kLeastVeer = 0.1F;

struct Feeler {
  int tile;
  int node;
  float jam;  // from 0 on free ground to 1 where nobody moves
};

FOOTFALL_INLINE Feeler feel_at(const Orient& stage, const Surface& surface, Vec2 point) {
  const Cell cell = cell_at(stage.ground, surface, point);
  const int tile = tile_of(stage.ground, surface, cell);
  const int slot = tile != kNone ? stage.crowding.slots[tile] : kNone;
  const int node = index_in_tile(cell);
  if (slot == kNone) return {tile, node, 0};
  const float delay = stage.parameters.congestion_weight *
                      stage.crowding.delays[std::int64_t{slot} * kTileNodes + node];
  return {tile, node, delay / (1 + delay)};
}

FOOTFALL_INLINE bool feels_jams(const Orient& stage, int slot, int tile) {
  return stage.crowding.slots != nullptr && tile != kNone && stage.crowding.slots[tile] != kNone &&
         heeds_crowding(stage.fields.fields[field_of(stage.people.tag[slot])], stage.heeds_crowding);
}

// `way` is of about unit length, and `cost` is to the goal.
FOOTFALL_INLINE Vec2 veer_from_jam(const Orient& stage, int slot, int tile, Vec2 way, float cost) {
  const People& people = stage.people;
  const Surface& surface = stage.ground.surfaces[surface_of(people.tag[slot])];
  const bool is_open = stage.ground.tiles[tile].first_bin == 0;
  const Vec2 reach = way * (is_open ? 1 + (kFurthestFeel - 1) * scatter(people.id[slot]) : 1);
  const Vec2 ahead = Vec2{people.x[slot], people.y[slot]} + reach * kFeelAhead;
  const Feeler left = feel_at(stage, surface, ahead + left_of(reach) * kFeelAside);
  const Feeler right = feel_at(stage, surface, ahead - left_of(reach) * kFeelAside);
  const float leftward = right.jam - left.jam;
  if (abs(leftward) < kLeastVeer) return way;
  // The freer side may be in a wall, or beyond one.
  const Feeler freer = leftward > 0 ? left : right;
  const Guide guide = guide_of(stage.fields, stage.ways, people.id[slot], field_of(people.tag[slot]));
  const Flow* flows = flows_of(*guide.fields, stage.ground, guide.field, freer.tile);
  if (flows == nullptr || flows[freer.node].cost + guide.rest > cost) return way;
  return unit_or(way + left_of(way) * (kSharpestVeer * leftward), way);
}

}  // namespace footfall::kernels
