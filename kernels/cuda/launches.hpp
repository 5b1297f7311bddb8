#pragma once

#include "kernels/cuda/device.hpp"
#include "kernels/stages.hpp"

// Each queues its stage on the device's stream, and returns without waiting.
namespace footfall::kernels::cuda {

// The parts of SortPeople before and after the sort itself.
void launch_list_slots(Device& device, const SortPeople& stage);
void launch_find_rows(Device& device, const SortPeople& stage);

void launch(Device& device, const Gather& stage);
void launch(Device& device, const FindDesiredDirection& stage);
void launch(Device& device, const Steer& stage);
void launch(Device& device, const Operate& stage);
void launch(Device& device, const Claim& stage);
void launch(Device& device, const Move& stage);
void launch(Device& device, const MarkTileDemand& stage);
void launch(Device& device, const Choose& stage);
void launch(Device& device, const Splat& stage);
void launch(Device& device, const PackInstances& stage);

void launch(Device& device, const BlendDelays& stage);
void launch(Device& device, const ClearTiles& stage);
void launch(Device& device, const RelaxTiles& stage);
void launch(Device& device, const DirectTiles& stage);

void launch(Device& device, const Behave& stage);
void launch(Device& device, const SteerOrca& stage);
void launch(Device& device, const SteerSocialForce& stage);
void launch(Device& device, const SteerContinuum& stage);
void launch(Device& device, const SplatVelocities& stage);
void launch(Device& device, const BlendVelocities& stage);

void launch(Device& device, const RefineSegments& stage);
void launch(Device& device, const FinishPaths& stage);
void launch(Device& device, const PullChannels& stage);
void launch(Device& device, const FollowPaths& stage);

// Whether this build has kernels that the GPU can run.
cudaError_t try_loading_kernels();

}  // namespace footfall::kernels::cuda
