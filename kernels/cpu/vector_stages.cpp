#include "kernels/cpu/vector_stages.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "kernels/stages/move.hpp"
#include "kernels/stages/orient.hpp"
#include "kernels/stages/survey.hpp"

// Highway compiles the rest of this file once per target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/vector_stages.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#define FOOTFALL_LANES HWY_INLINE
#define FOOTFALL_UNROLL_ON_DEVICE

HWY_BEFORE_NAMESPACE();
namespace footfall::kernels::cpu::HWY_NAMESPACE {

#include "kernels/cpu/lanes.inl"
#include "kernels/stages/delays.inl"
#include "kernels/stages/refine.inl"
#include "kernels/stages/steer.inl"

// The walls listed for any of the people in a vector.
Screens gather_screens(const Steer& stage, int first, int count) {
  thread_local std::vector<std::int32_t> merged;
  const Ground& ground = stage.ground;
  Screens screens{nullptr, nullptr};
  int lists = 0;
  for (int slot = first; slot < first + count; ++slot) {
    const Bin& bin = ground.bins[stage.intents.bin[slot]];
    if (bin.screens == bin.zones) continue;
    if (slot > first && stage.intents.bin[slot] == stage.intents.bin[slot - 1]) continue;
    if (lists == 1) merged.assign(screens.first, screens.end);
    screens = {ground.bin_items + bin.screens, ground.bin_items + bin.zones};
    if (++lists > 1) merged.insert(merged.end(), screens.first, screens.end);
  }
  if (lists <= 1) return screens;
  std::sort(merged.begin(), merged.end());
  merged.erase(std::unique(merged.begin(), merged.end()), merged.end());
  return {merged.data(), merged.data() + merged.size()};
}

// The slots [first, end) lie in one row. The strips only ever slide forward along it.
void steer_row(const Steer& stage, int row, int first, int end) {
  const std::uint32_t* keys = stage.sorted_keys;
  const std::uint32_t row_step = 1U << stage.grid.column_bits;
  const std::uint32_t reach = stage.grid.column_reach;
  Strips strips{};
  for (int strip = 0; strip < 3; ++strip) {
    const std::int32_t* start = stage.row_start + row + strip - 1;
    const std::uint32_t lowest = keys[first] + (strip - 1) * row_step - reach;
    strips.first[strip] = strips.end[strip] =
        static_cast<int>(std::lower_bound(keys + start[0], keys + start[1], lowest) - keys);
  }
  for (int slot = first; slot < end; slot += kLanes) {
    const int count = std::min(kLanes, end - slot);
    for (int strip = 0; strip < 3; ++strip) {
      const int row_end = stage.row_start[row + strip];
      const std::uint32_t lowest = keys[slot] + (strip - 1) * row_step - reach;
      const std::uint32_t highest = keys[slot + count - 1] + (strip - 1) * row_step + reach;
      int& from = strips.first[strip];
      int& to = strips.end[strip];
      while (from < row_end && keys[from] < lowest) ++from;
      while (to < row_end && keys[to] <= highest) ++to;
    }
    steer(stage, slot, count, strips, gather_screens(stage, slot, count));
  }
}

void steer_part(const Steer& stage, int first, int end) {
  end = std::min(end, stage.row_start[stage.grid.absent_row]);
  while (first < end) {
    const int row = static_cast<int>(stage.sorted_keys[first] >> stage.grid.column_bits);
    const int row_end = std::min(end, stage.row_start[row + 1]);
    steer_row(stage, row, first, row_end);
    first = row_end;
  }
}

// Stages are taken by value, which tells the compiler that no store can change them.
void orient_part(const Orient stage, int first, int end) {
  for (int slot = first; slot < end; ++slot) orient(stage, slot);
}

void move_part(const Move stage, int first, int end) {
  for (int slot = first; slot < end; ++slot) move(stage, slot);
}

void survey_part(const Survey stage, int first, int end) {
  for (int slot = first; slot < end; ++slot) survey(stage, slot);
}

void splat_part(const Splat stage, int first, int end) {
  for (int slot = first; slot < end; ++slot) splat(stage, slot);
}

void blend_part(const BlendDelays stage, int first, int end) {
  for (int job = first; job < end; ++job) blend_delays(stage, job);
}

void clear_part(const ClearTiles stage, int first, int end) {
  for (int job = first; job < end; ++job) clear_tile(stage, job);
}

void relax_part(const RelaxTiles stage, int first, int end) {
  TileScratch scratch;
  for (int job = first; job < end; ++job) relax_tile(stage, job, scratch);
}

void direct_part(const DirectTiles stage, int first, int end) {
  TileScratch scratch;
  for (int job = first; job < end; ++job) direct_tile(stage, job, scratch);
}

void solve_alone(const Ground& ground, const Node* nodes, std::span<const Seed> seeds,
                 TileCosts& costs) {
  TileScratch scratch;
  for (auto& layout : scratch.costs) std::fill(std::begin(layout), std::end(layout), kFar);
  load_steps(ground, nodes, nullptr, 0, scratch);
  solve(scratch, seeds.data(), static_cast<int>(seeds.size()));
  for (int y = 0; y < kTileSide; ++y) {
    std::copy_n(scratch.costs[0] + cost_index(0, y), kTileSide, costs.begin() + y * kTileSide);
  }
}

}  // namespace footfall::kernels::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace footfall::kernels::cpu {

#define FOOTFALL_DISPATCH(Stage, part)                    \
  HWY_EXPORT(part);                                       \
  void run_part(const Stage& stage, int first, int end) { \
    HWY_DYNAMIC_DISPATCH(part)(stage, first, end);        \
  }

FOOTFALL_DISPATCH(Orient, orient_part)
FOOTFALL_DISPATCH(Steer, steer_part)
FOOTFALL_DISPATCH(Move, move_part)
FOOTFALL_DISPATCH(Survey, survey_part)
FOOTFALL_DISPATCH(Splat, splat_part)
FOOTFALL_DISPATCH(BlendDelays, blend_part)
FOOTFALL_DISPATCH(ClearTiles, clear_part)
FOOTFALL_DISPATCH(RelaxTiles, relax_part)
FOOTFALL_DISPATCH(DirectTiles, direct_part)

HWY_EXPORT(solve_alone);
void solve_within_tile(const Ground& ground, const Node* nodes, std::span<const Seed> seeds,
                       TileCosts& costs) {
  HWY_DYNAMIC_DISPATCH(solve_alone)(ground, nodes, seeds, costs);
}

}  // namespace footfall::kernels::cpu
#endif
