// The PullChannels stage: the funnel algorithm on each channel of a batch.
#pragma once

#include "kernels/paths/funnel.hpp"
#include "kernels/stages.hpp"

namespace footfall::kernels {

FOOTFALL_INLINE void run_item(const PullChannels& stage, int index) {
  const ChannelJob job = stage.jobs[index];
  stage.bend_counts[index] = pull_channel(
      stage.mesh, job, stage.radius, stage.edges + job.first_edge, stage.bends + job.first_bend);
}

}  // namespace footfall::kernels
