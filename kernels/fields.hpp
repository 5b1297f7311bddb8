// Flow fields: one per set of exits and body class, held only for the tiles in use.
#pragma once

#include <cstdint>

#include "kernels/ground.hpp"
#include "kernels/parameters.hpp"

namespace footfall::kernels {

enum class Heed : std::int32_t { kAsTheScene, kNever, kAlways };

struct Field {
  std::int32_t body;
  std::int32_t goal;           // equal for fields with the same exits
  std::uint32_t first_demand;  // its first bit in MarkTileDemand::demand
  Heed heeds_crowding;
  bool has_own_goals;        // its people follow PathFollowers, and it is never refined
  bool has_choice = false;   // its people choose among Ways
  bool heeds_smoke = false;  // its people have seen some
  // For the field of a Way, what takes its body class to the row of Ground::body_tiles in which the
  // openings of the network are shut.
  std::int32_t shut_rows = 0;
};

inline constexpr int kWordsOfField = sizeof(Field) / sizeof(std::int32_t);

FOOTFALL_INLINE bool heeds_crowding(const Field& field, bool does_the_scene) {
  return field.heeds_crowding == Heed::kAsTheScene ? does_the_scene
                                                   : field.heeds_crowding == Heed::kAlways;
}

// The cost to go from a node, and the way on as a vector of length kFlowUnit. Beside an exit the
// vector is much shorter: the offset, in millimetres, of the point to aim at. Where it leads
// through a passage, its length is kLinkUnit.
struct alignas(8) Flow {
  float cost;
  std::int16_t x;
  std::int16_t y;
};
inline constexpr float kFlowUnit = 32000;
inline constexpr float kLinkUnit = 26000;
inline constexpr float kAimUnit = 1000;

// A node in or beside an exit, where a field starts.
struct Seed {
  std::int32_t node;
  Flow flow;
};

struct Fields {
  const Field* fields;
  std::int32_t destinations;
  const std::uint8_t* uses_exit;  // [goal][destination]
  const std::int32_t* slots;      // [field][tile], into `flows`; kNone where not refined
  Flow* flows;                    // [slot][node]
};

FOOTFALL_INLINE Flow* flows_in_slot(const Fields& fields, int slot) {
  return fields.flows + std::int64_t{slot} * kTileNodes;
}

// Null where the tile is not refined.
FOOTFALL_INLINE Flow* flows_of(const Fields& fields, const Ground& ground, int field, int tile) {
  if (tile == kNone) return nullptr;
  const int slot = fields.slots[std::int64_t{field} * ground.tile_count + tile];
  return slot == kNone ? nullptr : flows_in_slot(fields, slot);
}

// Delay from crowding, held only for the tiles that have some.
struct Crowding {
  const std::int32_t* slots;  // [tile]; kNone where there is none
  std::uint32_t* sums;        // [slot][node]: weight in the high half, weight times pace in the low
  float* delays;              // [slot][node]: extra time as a multiple of the free time
};

// The four straight Directions; a side's is twice its number.
inline constexpr int kSides = 4;
// The radius over which a person counts in the VelocityField (m).
inline constexpr float kVelocityRadius = 1;

// Fixed-point sums over the people near a node. The fluxes are signed.
struct VelocitySums {
  std::uint32_t density;
  std::uint32_t flux_x;
  std::uint32_t flux_y;
  std::uint32_t traffic;  // density times speed
};

// What is remembered of them. Directional costs are extra costs, as multiples of the free cost.
struct MeanFlow {
  // The continuum's, for a step towards each side.
  float side_costs[kSides];  // NOLINT(modernize-avoid-c-arrays): std::array is host-only
  Vec2 prevailing;           // the direction map: going against it has this directional cost
  float contested;           // and going any way has this, for the traffic that cancels out in it
  Vec2 flux;
  float traffic;
};

// How the crowd flows, held only for the tiles that it is or lately was on.
struct VelocityField {
  const std::int32_t* slots;  // [tile]; null where the run needs none
  VelocitySums* sums;         // [slot][node]
  MeanFlow* nodes;            // [slot][node]
};

// Null where there are none.
FOOTFALL_INLINE const MeanFlow* mean_flows_in(const VelocityField& velocity_field, int tile) {
  if (velocity_field.slots == nullptr || velocity_field.slots[tile] == kNone) return nullptr;
  return velocity_field.nodes + std::int64_t{velocity_field.slots[tile]} * kTileNodes;
}

// The smoke that people know of, as its extinction coefficient (1/m). It is held only for the tiles
// that smoke may reach.
struct Haze {
  const std::int32_t* slots;  // [tile]; null where the scene has no smoke
  const float* extinction;    // [slot][node]
};

// Null where there is none.
FOOTFALL_INLINE const float* haze_in(const Haze& haze, int tile) {
  if (haze.slots == nullptr || tile == kNone || haze.slots[tile] == kNone) return nullptr;
  return haze.extinction + std::int64_t{haze.slots[tile]} * kTileNodes;
}

#include "kernels/smoke_speed.inl"

// What smoke adds to the cost of a step, as a multiple of the free cost.
FOOTFALL_INLINE float cost_of_smoke(const Parameters& parameters, float extinction) {
  return 1 / speed_in_smoke(parameters, extinction) - 1 + parameters.smoke_discomfort * extinction;
}

// What a slot of Fields::flows holds.
struct TileJob {
  std::int32_t field;  // kNone while the slot is free
  std::int32_t tile;
  std::int32_t first_seed;
  std::int32_t end_seed;
  std::int32_t first_link;  // into Ground::links, by node
  std::int32_t end_link;
  // Into TileWork::linked: the slots that have Links into this tile, then those that its own lead
  // to.
  std::int32_t first_source;
  std::int32_t first_target;
  std::int32_t end_target;
  std::int32_t is_blank;  // so it is solved afresh
};

// The lengths of a solve's work lists, and how far a GPU's blocks have got with them.
struct TileCounts {
  std::uint32_t waiting;
  std::uint32_t deferred;
  std::uint32_t chosen;
  std::uint32_t most_urgent;
  std::uint32_t offered;
  std::uint32_t taken;
  std::uint32_t finished;
};

// The work lists of a solve. Each array has room for every slot. The first three start as zeros.
struct TileQueue {
  TileCounts* counts;
  std::uint32_t* urgencies;    // by slot: the inverted bits of the lowest cost that it has news of
  std::uint32_t* has_changed;  // by slot
  std::uint32_t* waiting;      // the slots with an urgency, in no particular order
  std::uint32_t* deferred;     // those of them that the round leaves for later
  std::uint32_t* chosen;       // and the others
};

}  // namespace footfall::kernels
