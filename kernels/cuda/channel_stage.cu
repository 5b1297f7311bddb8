// The one stage in doubles. It runs once for a path, and not in a step.

#include "kernels/cuda/launches.hpp"
#include "kernels/cuda/slots.hpp"
#include "kernels/paths/pull_channels.hpp"

namespace footfall::kernels::cuda {

__global__ void pull_channels_kernel(const __grid_constant__ PullChannels stage) {
  if (own_slot() < stage.count) pull_channel(stage, own_slot());
}

void launch(Device& device, const PullChannels& stage) {
  device.launch(PullChannels::kName, pull_channels_kernel, blocks_for(stage.count), kBlockThreads,
                stage);
}

}  // namespace footfall::kernels::cuda
