// The stages that take a block to each tile.

#include <cstdint>

#include "kernels/cuda/lanes.hpp"
#include "kernels/cuda/launches.hpp"
#include "kernels/stages/survey.hpp"

namespace footfall::kernels::cuda {

#include "kernels/stages/delays.inl"
#include "kernels/stages/refine.inl"

FOOTFALL_LANES int own_job() { return static_cast<int>(blockIdx.x); }

__global__ void blend_delays_kernel(const __grid_constant__ BlendDelays stage) {
  blend_delays(stage, own_job());
}

__global__ void clear_tiles_kernel(const __grid_constant__ ClearTiles stage) {
  clear_tile(stage, own_job());
}

__global__ void relax_tiles_kernel(const __grid_constant__ RelaxTiles stage) {
  __shared__ TileScratch scratch;
  relax_tile(stage, own_job(), scratch);
}

__global__ void direct_tiles_kernel(const __grid_constant__ DirectTiles stage) {
  __shared__ TileScratch scratch;
  direct_tile(stage, own_job(), scratch);
}

void launch(Device& device, const BlendDelays& stage) {
  device.launch("blend delays", blend_delays_kernel, stage.count, kTeamThreads, stage);
}

void launch(Device& device, const ClearTiles& stage) {
  device.launch("clear tiles", clear_tiles_kernel, stage.work.count, kTeamThreads, stage);
}

void launch(Device& device, const RelaxTiles& stage) {
  device.launch("relax tiles", relax_tiles_kernel, stage.work.count, kTeamThreads, stage);
}

void launch(Device& device, const DirectTiles& stage) {
  device.launch("direct tiles", direct_tiles_kernel, stage.work.count, kTeamThreads, stage);
}

}  // namespace footfall::kernels::cuda
