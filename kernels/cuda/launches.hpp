// The launches of stages. Each queues its kernels on the device's stream, and returns without
// waiting.
#pragma once

#include <cstdint>

#include "kernels/cuda/device.hpp"
#include "kernels/cuda/lanes.hpp"
#include "kernels/stages.hpp"

namespace footfall::kernels::cuda {

inline constexpr int kBlockThreads = 128;

inline int blocks_for(std::int64_t threads) {
  return static_cast<int>((threads + kBlockThreads - 1) / kBlockThreads);
}

FOOTFALL_LANES int own_slot() { return static_cast<int>(blockIdx.x * kBlockThreads + threadIdx.x); }

// __grid_constant__ lets a body refer to its stage without a copy in each thread's local memory.
template <typename AnyStage>
__global__ void item_kernel(const __grid_constant__ AnyStage stage) {
  if (own_slot() < item_count(stage)) run_item(stage, own_slot());
}

// With a thread to each item.
template <typename AnyStage>
void launch_threads(Device& device, const AnyStage& stage, void (*kernel)(AnyStage)) {
  device.launch(AnyStage::kInfo.name, kernel, blocks_for(item_count(stage)), kBlockThreads, stage);
}

// Any stage but the sort: by its overload below, or else by `item_kernel`.
void launch_stage(Device& device, const Stage& stage);

// The parts of SortPeople before and after the sort itself.
void launch_list_slots(Device& device, const SortPeople& stage);
void launch_find_rows(Device& device, const SortPeople& stage);

// The stages that have kernels of their own.
void launch(Device& device, const Steer& stage);
void launch(Device& device, const SteerOrca& stage);
void launch(Device& device, const BlendDelays& stage);
void launch(Device& device, const BlendVelocities& stage);
void launch(Device& device, const ClearTiles& stage);
void launch(Device& device, const RelaxTiles& stage);
void launch(Device& device, const DirectTiles& stage);
void launch(Device& device, const PullChannels& stage);

// Whether this build has kernels that the GPU can run.
cudaError_t try_loading_kernels();

}  // namespace footfall::kernels::cuda
