#pragma once

#include <cstdint>

#include "kernels/ground.hpp"

// Flow fields: one per set of exits and body class, held only for the tiles in use.
namespace footfall::kernels {

struct Field {
  std::int32_t body;
  std::int32_t goal;           // equal for fields with the same exits
  std::uint32_t first_demand;  // its first bit in Survey::demand
};

// The cost to go from a node, and the way on as a vector of length kFlowUnit. Beside an exit the
// vector is much shorter: the offset, in millimetres, of the point to aim at.
struct alignas(8) Flow {
  float cost;
  std::int16_t x;
  std::int16_t y;
};
inline constexpr float kFlowUnit = 32000;
inline constexpr float kAimUnit = 1000;

// A node in or beside an exit, where a field starts.
struct Seed {
  std::int32_t node;
  Flow flow;
};

struct Fields {
  const Field* fields;
  std::int32_t exit_count;
  const std::uint8_t* uses_exit;  // [goal][exit]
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

struct TileJob {
  std::int32_t field;
  std::int32_t tile;
  std::int32_t first_seed;
  std::int32_t end_seed;
};

// The lowest cost among the changes that the neighbour in each Direction should take up, or kFar.
struct TileReport {
  float news[kDirections];  // NOLINT(modernize-avoid-c-arrays): std::array is host-only
};

}  // namespace footfall::kernels
