// The stages that refine paths.

#include "kernels/cuda/launches.hpp"
#include "kernels/cuda/slots.hpp"
#include "kernels/paths/finish_paths.hpp"
#include "kernels/paths/follow_paths.hpp"
#include "kernels/paths/refine_segments.hpp"

namespace footfall::kernels::cuda {

__global__ void refine_segments_kernel(const __grid_constant__ RefineSegments stage) {
  if (own_slot() < stage.workers) refine_segments(stage, own_slot());
}

__global__ void finish_paths_kernel(const __grid_constant__ FinishPaths stage) {
  if (own_slot() < stage.count) finish_path(stage, own_slot());
}

__global__ void follow_paths_kernel(const __grid_constant__ FollowPaths stage) {
  if (own_slot() < stage.workers) follow_paths(stage, own_slot());
}

void launch(Device& device, const RefineSegments& stage) {
  device.launch(RefineSegments::kName, refine_segments_kernel, blocks_for(stage.workers),
                kBlockThreads, stage);
}

void launch(Device& device, const FinishPaths& stage) {
  device.launch(FinishPaths::kName, finish_paths_kernel, blocks_for(stage.count), kBlockThreads,
                stage);
}

void launch(Device& device, const FollowPaths& stage) {
  device.launch(FollowPaths::kName, follow_paths_kernel, blocks_for(stage.workers), kBlockThreads,
                stage);
}

}  // namespace footfall::kernels::cuda
