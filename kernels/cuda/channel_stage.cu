// The one stage in doubles. It runs once for a path, and not in a step.

#include "kernels/cuda/launches.hpp"
#include "kernels/paths/pull_channels.hpp"

namespace footfall::kernels::cuda {

void launch(Device& device, const PullChannels& stage) {
  launch_threads(device, stage, item_kernel<PullChannels>);
}

}  // namespace footfall::kernels::cuda
