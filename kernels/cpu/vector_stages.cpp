// Compiles the hot stages for each Highway target, and picks one at run time.
#include "kernels/cpu/vector_stages.hpp"

#include <tbb/cache_aligned_allocator.h>

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "kernels/bodies.hpp"
#include "kernels/models/orca.hpp"

// Highway compiles the rest of this file once per target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/vector_stages.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#define FOOTFALL_LANES HWY_INLINE
#define FOOTFALL_LANES_LAMBDA __attribute__((always_inline)) HWY_ATTR

HWY_BEFORE_NAMESPACE();
namespace footfall::kernels::cpu::HWY_NAMESPACE {

// Each of these needs those before it.
// clang-format off
#include "kernels/cpu/lanes.inl"
#include "kernels/cpu/quads.inl"
#include "kernels/cpu/tables.inl"
#include "kernels/vectors.inl"
#include "kernels/lattice.inl"
#include "kernels/smoke_speed.inl"
#include "kernels/stages/views.inl"
#include "kernels/stages/barriers.inl"
#include "kernels/stages/routes.inl"
#include "kernels/stages/bends.inl"
#include "kernels/stages/crowding.inl"
#include "kernels/stages/enclosure.inl"
#include "kernels/stages/openings.inl"
#include "kernels/stages/desired_direction.inl"
#include "kernels/stages/move.inl"
#include "kernels/stages/delays.inl"
#include "kernels/stages/refine.inl"
#include "kernels/stages/steer.inl"
#include "kernels/cpu/batches.inl"
#include "kernels/cpu/strips.inl"
#include "kernels/cpu/sifting.inl"
#include "kernels/cpu/rounds.inl"
#include "kernels/cpu/screening.inl"
#include "kernels/cpu/steer_rows.inl"
#include "kernels/models/half_planes.inl"
#include "kernels/models/orca.inl"
#include "kernels/cpu/orca_rows.inl"
// clang-format on

const char* target_name() { return hwy::TargetName(HWY_TARGET); }

// Stages are taken by value, which tells the compiler that no store can change them.
template <typename AnyStage>
void run_items(const AnyStage stage, int first, int end) {
  for (int item = first; item < end; ++item) run_item(stage, item);
}

void run_items(const BlendDelays stage, int first, int end) {
  for (int job = first; job < end; ++job) blend_delays(stage, job);
}

void run_items(const ClearTiles stage, int first, int end) {
  for (int slot = first; slot < end; ++slot) clear_tile(stage.work, slot);
}

// The items are those of the round.
void run_items(const RelaxTiles stage, int first, int end) {
  TileScratch scratch;
  SideCosts side_costs;
  NoSideCosts none;
  for (int index = first; index < end; ++index) {
    const auto slot = static_cast<int>(stage.work.queue.chosen[index]);
    if (has_directional_costs(stage.work, slot)) {
      relax_tile(stage.work, slot, scratch, side_costs);
    } else {
      relax_tile(stage.work, slot, scratch, none);
    }
  }
}

void run_items(const DirectTiles stage, int first, int end) {
  TileScratch scratch;
  SideCosts side_costs;
  NoSideCosts none;
  for (int slot = first; slot < end; ++slot) {
    if (stage.work.queue.has_changed[slot] == 0) continue;
    if (has_directional_costs(stage.work, slot)) {
      direct_tile(stage.work, slot, scratch, side_costs);
    } else {
      direct_tile(stage.work, slot, scratch, none);
    }
  }
}

int next_round(const TileWork& work) { return choose_round(work); }

void run_any(const Stage& stage, int first, int end) {
  const auto run = [&]<typename AnyStage>(const AnyStage& it) HWY_ATTR {
    if constexpr (AnyStage::kInfo.is_hot) run_items(it, first, end);
  };
  std::visit(run, stage);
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

HWY_EXPORT(run_any);
void run_hot_items(const Stage& stage, int first, int end) {
  HWY_DYNAMIC_DISPATCH(run_any)(stage, first, end);
}

HWY_EXPORT(next_round);
int choose_round_of_tiles(const TileWork& work) { return HWY_DYNAMIC_DISPATCH(next_round)(work); }

HWY_EXPORT(target_name);
const char* vector_target() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

HWY_EXPORT(solve_alone);
void solve_within_tile(const Ground& ground, const Node* nodes, std::span<const Seed> seeds,
                       TileCosts& costs) {
  HWY_DYNAMIC_DISPATCH(solve_alone)(ground, nodes, seeds, costs);
}

}  // namespace footfall::kernels::cpu
#endif
