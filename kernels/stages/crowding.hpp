#pragma once

#include "kernels/stages/routes.hpp"

// The density potential. People feel for the delay a few steps ahead on either side, and bear
// towards the side that has less. So they go round a jam, and fill a queue from all sides.
namespace footfall::kernels {

// They feel so far along their route, and so far aside (m).
inline constexpr float kFeelAhead = 1.2F;
inline constexpr float kFeelAside = 0.8F;
// The tangent of their turn, between a jam on one side and free ground on the other.
inline constexpr float kSharpestVeer = 1.5F;

// From 0 on free ground to 1 where nobody moves. It is negative where their field cannot be
// followed from there at about its cost, as beyond a wall.
FOOTFALL_INLINE float jam_at(const Orient& stage, const Surface& surface, const Guide& guide,
                             Vec2 point, float cost) {
  const Cell cell = cell_at(stage.ground, surface, point);
  const int tile = tile_of(stage.ground, surface, cell);
  const Flow* flows = flows_of(*guide.fields, stage.ground, guide.field, tile);
  if (flows == nullptr || flows[index_in_tile(cell)].cost + guide.rest > cost) return -1;
  const int slot = stage.crowding.slots[tile];
  if (slot == kNone) return 0;
  const float delay = stage.parameters.congestion_weight *
                      stage.crowding.delays[std::int64_t{slot} * kTileNodes + index_in_tile(cell)];
  return delay / (1 + delay);
}

FOOTFALL_INLINE bool feels_jams(const Orient& stage, int slot, int tile) {
  return stage.crowding.slots != nullptr && tile != kNone && stage.crowding.slots[tile] != kNone &&
         heeds_crowding(stage.fields.fields[field_of(stage.people.tag[slot])], stage.heeds_crowding);
}

// `way` is of about unit length, and `cost` is to the goal.
FOOTFALL_INLINE Vec2 veer_from_jam(const Orient& stage, int slot, const Guide& guide, Vec2 way,
                                   float cost) {
  const Surface& surface = stage.ground.surfaces[surface_of(stage.people.tag[slot])];
  const Vec2 ahead = Vec2{stage.people.x[slot], stage.people.y[slot]} + way * kFeelAhead;
  const float left = jam_at(stage, surface, guide, ahead + left_of(way) * kFeelAside, cost);
  const float right = jam_at(stage, surface, guide, ahead - left_of(way) * kFeelAside, cost);
  if (left == right) return way;
  // A wall is no better and no worse than what lies straight ahead.
  const float middle = min(left, right) < 0 ? jam_at(stage, surface, guide, ahead, cost) : 0;
  const float leftward =
      left < 0 ? min(right - middle, 0) : right < 0 ? max(middle - left, 0) : right - left;
  if (middle < 0 || leftward == 0) return way;
  return unit_or(way + left_of(way) * (kSharpestVeer * leftward), way);
}

}  // namespace footfall::kernels
