// The density potential. People feel for the delay a few steps ahead on either side, and bear
// towards the side that has less. So they go round a jam, and fill a queue from all sides.
#pragma once

#include "kernels/stages/deadlock.hpp"

namespace footfall::kernels {

// They feel so far along their route, and so far aside (m).
inline constexpr float kFeelAhead = 1.2F;
inline constexpr float kFeelAside = 0.8F;
// On a tile with no walls, each feels up to so many times as far, which opens up a wide jam.
inline constexpr float kFurthestFeel = 5;
// The tangent of their turn, between a jam on one side and free ground on the other.
inline constexpr float kSharpestVeer = 3;
// The turn is no sharper than this many times the jam that it saves them.
inline constexpr float kGainWeight = 2;
// The turn fades between these paces. Whoever has stopped faces their route, as the way out of a
// deadlock assumes.
inline constexpr float kFullVeerPace = 0.12F;
inline constexpr float kNoVeerPace = 0.02F;
// They ignore a smaller difference.
inline constexpr float kLeastVeer = 0.1F;

struct Feeler {
  int tile;
  int node;
  float jam;  // from 0 on free ground to 1 where nobody moves
};

FOOTFALL_INLINE Feeler feel_at(const FindDesiredDirection& stage, const Surface& surface,
                               Vec2 point) {
  const Cell cell = cell_at(stage.ground, surface, point);
  const int tile = tile_of(stage.ground, surface, cell);
  const int slot = tile != kNone ? stage.crowding.slots[tile] : kNone;
  const int node = index_in_tile(cell);
  if (slot == kNone) return {tile, node, 0};
  const float delay = stage.parameters.congestion_weight *
                      stage.crowding.delays[std::int64_t{slot} * kTileNodes + node];
  return {tile, node, delay / (1 + delay)};
}

FOOTFALL_INLINE bool feels_jams(const FindDesiredDirection& stage, int slot, int tile) {
  return stage.crowding.slots != nullptr && tile != kNone && stage.crowding.slots[tile] != kNone &&
         heeds_crowding(stage.fields.fields[field_of(stage.people.tag[slot])],
                        stage.heeds_crowding);
}

// Both points must be within sight of the bin.
FOOTFALL_INLINE bool is_walled_off(const Ground& ground, const Bin& bin, Vec2 from, Vec2 to) {
  for (std::uint32_t item = bin.screens; item < bin.joins; ++item) {
    if (crosses(ground.barriers[ground.bin_items[item]].edge, from, to)) return true;
  }
  return false;
}

// `way` is of about unit length, and `cost` is to the goal.
FOOTFALL_INLINE Vec2 veer_from_jam(const FindDesiredDirection& stage, int slot, int tile,
                                   const Bin& bin, Vec2 way, float cost) {
  const People& people = stage.people;
  const Surface& surface = stage.ground.surfaces[surface_of(people.tag[slot])];
  const bool is_open = stage.ground.tiles[tile].first_bin == 0;
  const Vec2 reach = way * (is_open ? 1 + (kFurthestFeel - 1) * scatter(people.id[slot]) : 1);
  const Vec2 point{people.x[slot], people.y[slot]};
  const Vec2 ahead = point + reach * kFeelAhead;
  const Vec2 aside = left_of(reach) * kFeelAside;
  const float leftward =
      feel_at(stage, surface, ahead - aside).jam - feel_at(stage, surface, ahead + aside).jam;
  if (abs(leftward) < kLeastVeer) return way;
  const float side = leftward > 0 ? 1.0F : -1.0F;
  // The ground behind a door's jamb is free and nearer to the goal, but no way leads through it.
  if (is_walled_off(stage.ground, bin, point, ahead + aside * side)) return way;
  const Feeler freer = feel_at(stage, surface, ahead + aside * side);
  const Guide guide =
      guide_of(stage.fields, stage.ways, people.id[slot], field_of(people.tag[slot]));
  const Flow* flows = flows_of(*guide.fields, stage.ground, guide.field, freer.tile);
  if (flows == nullptr || flows[freer.node].cost + guide.rest > cost) return way;
  // Someone who only passes a jam has no reason to turn.
  const float gain = kGainWeight * (feel_at(stage, surface, ahead).jam - freer.jam);
  const float moving =
      clamp((people.pace[slot] - kNoVeerPace) * (1 / (kFullVeerPace - kNoVeerPace)), 0, 1);
  const float turn = kSharpestVeer * moving * clamp(gain, 0, abs(leftward));
  return unit_or(way + left_of(way) * (side * turn), way);
}

}  // namespace footfall::kernels
