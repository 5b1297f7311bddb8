// The stages that take a block to each tile.

#include <cstdint>

#include "kernels/cuda/lanes.hpp"
#include "kernels/cuda/launches.hpp"
#include "kernels/stages/tile_demand.hpp"

namespace footfall::kernels::cuda {

#include "kernels/stages/delays.inl"
#include "kernels/stages/refine.inl"

FOOTFALL_LANES int own_job() { return static_cast<int>(blockIdx.x); }

__global__ void __launch_bounds__(kTeamThreads)
    blend_delays_kernel(const __grid_constant__ BlendDelays stage) {
  blend_delays(stage, own_job());
}

__global__ void __launch_bounds__(kTeamThreads)
    clear_tiles_kernel(const __grid_constant__ ClearTiles stage) {
  clear_tile(stage, own_job());
}

__global__ void __launch_bounds__(kTeamThreads)
    relax_tiles_kernel(const __grid_constant__ RelaxTiles stage) {
  __shared__ TileScratch scratch;
  NoSideCosts none;
  relax_tile(stage, own_job(), scratch, none);
}

__global__ void __launch_bounds__(kTeamThreads)
    direct_tiles_kernel(const __grid_constant__ DirectTiles stage) {
  __shared__ TileScratch scratch;
  NoSideCosts none;
  direct_tile(stage, own_job(), scratch, none);
}

// Kernels of their own, as directional costs take three times the shared memory.
__global__ void __launch_bounds__(kTeamThreads)
    relax_directional_kernel(const __grid_constant__ RelaxTiles stage) {
  __shared__ TileScratch scratch;
  __shared__ SideCosts side_costs;
  NoSideCosts none;
  if (has_directional_costs(stage.work, own_job())) {
    relax_tile(stage, own_job(), scratch, side_costs);
  } else {
    relax_tile(stage, own_job(), scratch, none);
  }
}

__global__ void __launch_bounds__(kTeamThreads)
    direct_directional_kernel(const __grid_constant__ DirectTiles stage) {
  __shared__ TileScratch scratch;
  __shared__ SideCosts side_costs;
  NoSideCosts none;
  if (has_directional_costs(stage.work, own_job())) {
    direct_tile(stage, own_job(), scratch, side_costs);
  } else {
    direct_tile(stage, own_job(), scratch, none);
  }
}

void launch(Device& device, const BlendDelays& stage) {
  device.launch(BlendDelays::kInfo.name, blend_delays_kernel, stage.count, kTeamThreads, stage);
}

void launch(Device& device, const ClearTiles& stage) {
  device.launch(ClearTiles::kInfo.name, clear_tiles_kernel, stage.work.count, kTeamThreads, stage);
}

void launch(Device& device, const RelaxTiles& stage) {
  const bool is_directional = stage.work.velocity_field.slots != nullptr;
  device.launch(RelaxTiles::kInfo.name,
                is_directional ? relax_directional_kernel : relax_tiles_kernel, stage.work.count,
                kTeamThreads, stage);
}

void launch(Device& device, const DirectTiles& stage) {
  const bool is_directional = stage.work.velocity_field.slots != nullptr;
  device.launch(DirectTiles::kInfo.name,
                is_directional ? direct_directional_kernel : direct_tiles_kernel, stage.work.count,
                kTeamThreads, stage);
}

}  // namespace footfall::kernels::cuda
