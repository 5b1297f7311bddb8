// The one stage in doubles. It runs once for a path, and not in a step.

#include "kernels/cuda/launches.hpp"
#include "kernels/paths/pull_channels.hpp"

namespace footfall::kernels::cuda {

void launch(Launcher& launcher, const PullChannels& stage) {
  launch_threads<EachItem<PullChannels>>(launcher, stage);
}

}  // namespace footfall::kernels::cuda
