// The air of fires and hazards at one moment, and what it does to people.
#pragma once

#include "kernels/ground.hpp"
#include "kernels/quantities.hpp"

namespace footfall::kernels {

// The nodes of a slice along x or y, from a surface's origin.
struct Axis {
  float low;  // m
  float high;
  float cells_per_metre;
  std::int32_t cells;
  std::int32_t first_node;  // into Air::stretched_nodes; kNone where the cells are all alike
};

// One level of a fire's slice, over one surface.
struct SlicePlane {
  Quantity quantity;
  std::int32_t fire;
  std::int32_t first_value;  // into a frame, which has `x.cells + 1` for each row
  std::int32_t is_in_cells;  // and not on nodes; the first row and column are then unused
  Axis x;
  Axis y;
};

// A hazard's smoke at a node is that of its course so much earlier, and no later than a door has
// shut it in. The delay is kFar where it never comes (s).
struct SmokeLag {
  float delay;
  float until;
};

// The smoke that leaves a hazard from some time of its course on, in one tile.
struct SmokePatch {
  std::int32_t first_point;  // into Air::courses
  std::int32_t end_point;
  float from;              // s
  std::int32_t first_lag;  // in units of kTileNodes
  std::int32_t mixture;    // into Air::mixtures, or kNone for smoke alone
};

// What a hazard's air holds where its smoke is thickest.
struct Mixture {
  float values[kQuantities];  // NOLINT(modernize-avoid-c-arrays): std::array is host-only
  std::int32_t has_temperature;
};

struct Air {
  const std::int32_t* first_plane;  // by tile and one more, into `tile_planes`; null with no fire
  const std::int32_t* tile_planes;  // by quantity, then by fire, and then the best first
  const SlicePlane* planes;
  const float* stretched_nodes;
  const float* before;  // the frames round this moment
  const float* after;
  float blend;              // the share of the later one
  std::int32_t first_flag;  // of a frame; by tile, 1 if smoke shows there or on a flight from it

  const std::int32_t* first_patch;  // by tile and one more; null with no hazard
  const SmokePatch* patches;
  const SmokeLag* lags;
  const Mixture* mixtures;
  const Vec2* courses;               // a time, and the extinction then
  const std::uint8_t* hazard_flags;  // as a frame's, for any time

  float time;  // s
};

// Smoke any thinner is not seen (1/m). With it one sees 60 m.
inline constexpr float kVisibleExtinction = 0.05F;

// What someone has breathed, by id. It starts as zeros, and times are one more than the step.
struct Dose {
  float extinction;  // at the last sample, 1/m
  float most_extinction;
  std::int32_t smoke_sampled_at;
  std::int32_t gases_sampled_at;
  float highest_temperature;  // K; zero if unknown
  float fed;                  // the fractional effective dose of gases
  float fed_rate;             // at the last sample, 1/s
  float heat;
  float heat_rate;
  float overcome_at;  // s; zero if they are not
};

inline constexpr int kWordsOfDose = sizeof(Dose) / sizeof(float);

inline constexpr float kZeroCelsius = 273.15F;

// Exposure in any less counts for no time (1/m), as a fire leaves traces everywhere.
inline constexpr float kTraceOfSmoke = 1e-3F;

}  // namespace footfall::kernels
