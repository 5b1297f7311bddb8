// The stages that take a block to each tile.

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "kernels/cuda/lanes.hpp"
#include "kernels/cuda/launches.hpp"
#include "kernels/stages/tile_demand.hpp"

namespace footfall::kernels::cuda {

#include "kernels/stages/delays.inl"
#include "kernels/stages/refine.inl"

FOOTFALL_LANES int own_job() { return static_cast<int>(blockIdx.x); }

struct BlendTileDelays : BodyOf<BlendDelays, kTeamThreads> {
  template <bool kIsInEnsemble>
  static FOOTFALL_LANES void run(const BlendDelays& stage) {
    blend_delays(stage, own_job());
  }
};

struct ClearTile : BodyOf<ClearTiles, kTeamThreads> {
  template <bool kIsInEnsemble>
  static FOOTFALL_LANES void run(const ClearTiles& stage) {
    clear_tile(stage.work, own_job());
  }
};

// Set in TileCounts::offered once the solve is done.
constexpr std::uint32_t kIsSolved = 1U << 31;
constexpr unsigned kPollNanoseconds = 200;

FOOTFALL_LANES std::uint32_t offered_now(const TileCounts& counts) {
  return *static_cast<const volatile std::uint32_t*>(&counts.offered);
}

// All the rounds of a solve are one launch. Blocks take numbered tickets, each good for one tile
// once that many have been offered, and whichever finishes a round's last tile chooses the next
// round. A block thus waits only for blocks that are running, however few of them the GPU runs at
// once. Ticket zero has no tile, so its holder chooses the first round.
//
// Directional costs take three times the shared memory, so they have kernels of their own.
template <typename Costs>
struct RelaxInRounds : BodyOf<RelaxTiles, kTeamThreads> {
  // For one thread. Returns a place in the chosen list, kNone for ticket zero, or less at the end.
  static FOOTFALL_LANES int take_ticket(TileCounts& counts) {
    const std::uint32_t ticket = atomic_add(counts.taken, 1);
    if (ticket == 0) return kNone;
    std::uint32_t offered = offered_now(counts);
    for (; offered < ticket; offered = offered_now(counts)) __nanosleep(kPollNanoseconds);
    return offered >= kIsSolved ? kNone - 1 : static_cast<int>(offered - ticket);
  }

  // Makes what this block has written visible to all, and what others have to it.
  static FOOTFALL_LANES void fence() {
    __threadfence();
    team_sync();
  }

  template <bool kIsInEnsemble>
  static FOOTFALL_LANES void run(const RelaxTiles& stage) {
    __shared__ TileScratch scratch;
    __shared__ Costs side_costs;
    __shared__ int place;
    const TileWork& work = stage.work;
    TileCounts& counts = *work.queue.counts;
    const bool is_first = team_rank() == 0;
    for (NoSideCosts none;;) {
      if (is_first) place = take_ticket(counts);
      fence();
      if (place < kNone) return;
      if (place != kNone) {
        const auto slot = static_cast<int>(work.queue.chosen[place]);
        if (std::is_same_v<Costs, SideCosts> && has_directional_costs(work, slot)) {
          relax_tile(work, slot, scratch, side_costs);
        } else {
          relax_tile(work, slot, scratch, none);
        }
      }
      fence();
      if (!team_any(is_first && atomic_add(counts.finished, 1) == offered_now(counts))) continue;
      fence();
      const int chosen = choose_round(work);
      fence();
      if (is_first) atomic_add(counts.offered, chosen > 0 ? chosen : kIsSolved);
    }
  }
};

template <typename Costs>
struct DirectTile : BodyOf<DirectTiles, kTeamThreads> {
  template <bool kIsInEnsemble>
  static FOOTFALL_LANES void run(const DirectTiles& stage) {
    __shared__ TileScratch scratch;
    __shared__ Costs side_costs;
    if (stage.work.queue.has_changed[own_job()] == 0) return;
    NoSideCosts none;
    if (std::is_same_v<Costs, SideCosts> && has_directional_costs(stage.work, own_job())) {
      direct_tile(stage.work, own_job(), scratch, side_costs);
    } else {
      direct_tile(stage.work, own_job(), scratch, none);
    }
  }
};

template <template <typename> typename Body, typename AnyStage>
void launch_by_costs(Launcher& launcher, int blocks, const AnyStage& stage) {
  stage.work.velocity_field.slots != nullptr
      ? launch_blocks<Body<SideCosts>>(launcher, blocks, stage)
      : launch_blocks<Body<NoSideCosts>>(launcher, blocks, stage);
}

void launch(Launcher& launcher, const BlendDelays& stage) {
  launch_blocks<BlendTileDelays>(launcher, stage.count, stage);
}

void launch(Launcher& launcher, const ClearTiles& stage) {
  launch_blocks<ClearTile>(launcher, stage.work.count, stage);
}

void launch(Launcher& launcher, const RelaxTiles& stage) {
  // A round takes a small share of the tiles, and spare blocks would only poll.
  constexpr int kTilesPerBlock = 8;
  constexpr int kMostBlocks = 1024;
  launch_by_costs<RelaxInRounds>(
      launcher, std::min(stage.blank_count / kTilesPerBlock + 1, kMostBlocks), stage);
}

void launch(Launcher& launcher, const DirectTiles& stage) {
  launch_by_costs<DirectTile>(launcher, stage.work.count, stage);
}

}  // namespace footfall::kernels::cuda
