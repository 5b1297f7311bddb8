#include "kernels/cpu/vector_stages.hpp"

#include <tbb/cache_aligned_allocator.h>

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "kernels/models/orca.hpp"
#include "kernels/stages/desired_direction.hpp"
#include "kernels/stages/move.hpp"
#include "kernels/stages/pack_instances.hpp"
#include "kernels/stages/tile_demand.hpp"

// Highway compiles the rest of this file once per target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/vector_stages.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#define FOOTFALL_LANES HWY_INLINE
#define FOOTFALL_LANES_LAMBDA __attribute__((always_inline)) HWY_ATTR

HWY_BEFORE_NAMESPACE();
namespace footfall::kernels::cpu::HWY_NAMESPACE {

#include "kernels/cpu/lanes.inl"
#include "kernels/stages/delays.inl"
#include "kernels/stages/refine.inl"
#include "kernels/stages/steer.inl"
// Each of these needs those before it.
// clang-format off
#include "kernels/cpu/quads.inl"
#include "kernels/cpu/strips.inl"
#include "kernels/cpu/sifting.inl"
#include "kernels/cpu/rounds.inl"
#include "kernels/cpu/screening.inl"
#include "kernels/cpu/steer_rows.inl"
#include "kernels/cpu/open_ground.inl"
#include "kernels/models/half_planes.inl"
#include "kernels/models/orca.inl"
#include "kernels/cpu/orca_rows.inl"
// clang-format on

const char* target_name() { return hwy::TargetName(HWY_TARGET); }

// Stages are taken by value, which tells the compiler that no store can change them.
void operate_part(const Operate stage, int first, int end) {
  for (int index = first; index < end; ++index) operate(stage, index);
}

void claim_part(const Claim stage, int first, int end) {
  for (int slot = first; slot < end; ++slot) claim(stage, slot);
}

void demand_part(const MarkTileDemand stage, int first, int end) {
  for (int slot = first; slot < end; ++slot) mark_tile_demand(stage, slot);
}

void choose_part(const Choose stage, int first, int end) {
  for (int slot = first; slot < end; ++slot) choose(stage, slot);
}

void splat_part(const Splat stage, int first, int end) {
  for (int slot = first; slot < end; ++slot) splat(stage, slot);
}

void pack_part(const PackInstances stage, int first, int end) {
  for (int slot = first; slot < end; ++slot) pack_instance(stage, slot);
}

void blend_part(const BlendDelays stage, int first, int end) {
  for (int job = first; job < end; ++job) blend_delays(stage, job);
}

void clear_part(const ClearTiles stage, int first, int end) {
  for (int job = first; job < end; ++job) clear_tile(stage, job);
}

void relax_part(const RelaxTiles stage, int first, int end) {
  TileScratch scratch;
  SideCosts side_costs;
  NoSideCosts none;
  for (int job = first; job < end; ++job) {
    if (has_directional_costs(stage.work, job)) {
      relax_tile(stage, job, scratch, side_costs);
    } else {
      relax_tile(stage, job, scratch, none);
    }
  }
}

void direct_part(const DirectTiles stage, int first, int end) {
  TileScratch scratch;
  SideCosts side_costs;
  NoSideCosts none;
  for (int job = first; job < end; ++job) {
    if (has_directional_costs(stage.work, job)) {
      direct_tile(stage, job, scratch, side_costs);
    } else {
      direct_tile(stage, job, scratch, none);
    }
  }
}

void solve_alone(const Ground& ground, const Node* nodes, std::span<const Seed> seeds,
                 TileCosts& costs) {
  TileScratch scratch;
  for (auto& layout : scratch.costs) std::fill(std::begin(layout), std::end(layout), kFar);
  load_steps(ground, nodes, {}, scratch);
  solve(scratch, NoSideCosts{}, seeds.data(), static_cast<int>(seeds.size()));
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

FOOTFALL_DISPATCH(FindDesiredDirection, desired_direction_part)
FOOTFALL_DISPATCH(Steer, steer_part)
FOOTFALL_DISPATCH(SteerOrca, orca_part)
FOOTFALL_DISPATCH(Operate, operate_part)
FOOTFALL_DISPATCH(Claim, claim_part)
FOOTFALL_DISPATCH(Move, move_part)
FOOTFALL_DISPATCH(MarkTileDemand, demand_part)
FOOTFALL_DISPATCH(Choose, choose_part)
FOOTFALL_DISPATCH(Splat, splat_part)
FOOTFALL_DISPATCH(BlendDelays, blend_part)
FOOTFALL_DISPATCH(ClearTiles, clear_part)
FOOTFALL_DISPATCH(RelaxTiles, relax_part)
FOOTFALL_DISPATCH(DirectTiles, direct_part)
FOOTFALL_DISPATCH(PackInstances, pack_part)

HWY_EXPORT(target_name);
const char* vector_target() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

HWY_EXPORT(solve_alone);
void solve_within_tile(const Ground& ground, const Node* nodes, std::span<const Seed> seeds,
                       TileCosts& costs) {
  HWY_DYNAMIC_DISPATCH(solve_alone)(ground, nodes, seeds, costs);
}

}  // namespace footfall::kernels::cpu
#endif
