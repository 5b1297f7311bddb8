// The launches of stages. Each hands its kernels to a Launcher, and returns without waiting.
#pragma once

#include <bit>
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

// A kernel is made from a Body, which has `Arguments`, `kThreads` in a block, and `run`. That is a
// template so that each of the kernel's two forms has __shared__ variables of its own.
template <typename AnyArguments, int kBlockSize = kBlockThreads>
struct BodyOf {
  using Arguments = AnyArguments;
  static constexpr int kThreads = kBlockSize;
};

template <typename Arguments>
struct EnsembleEntry {
  std::int64_t blocks;
  Arguments arguments;
};

// __grid_constant__ lets a body refer to its stage without a copy in each thread's local memory.
template <typename Body>
__global__ void kernel(const __grid_constant__ typename Body::Arguments arguments) {
  Body::template run<false>(arguments);
}

template <typename Body>
__global__ void ensemble_kernel(
    const EnsembleEntry<typename Body::Arguments>* __restrict__ entries) {
  const auto& own = entries[blockIdx.y];
  if (blockIdx.x < own.blocks) Body::template run<true>(own.arguments);
}

template <typename Body>
cudaError_t launch_alone(const cudaLaunchConfig_t& config, const void* arguments) {
  return cudaLaunchKernelEx(&config, kernel<Body>,
                            *static_cast<const typename Body::Arguments*>(arguments));
}

template <typename Body>
cudaError_t launch_together(const cudaLaunchConfig_t& config, const void* entries) {
  return cudaLaunchKernelEx(&config, ensemble_kernel<Body>,
                            static_cast<const EnsembleEntry<typename Body::Arguments>*>(entries));
}

template <typename Body>
void launch_blocks(Launcher& launcher, int blocks, const typename Body::Arguments& arguments) {
  using Arguments = typename Body::Arguments;
  static_assert(sizeof(EnsembleEntry<Arguments>) == sizeof(std::int64_t) + sizeof(Arguments));
  static constexpr Kernel kKernel{Arguments::kInfo.name, Body::kThreads, sizeof(Arguments),
                                  launch_alone<Body>, launch_together<Body>};
  if (blocks > 0) launcher.launch(kKernel, blocks, &arguments);
}

template <typename AnyStage>
struct EachItem : BodyOf<AnyStage> {
  template <bool kIsInEnsemble>
  static FOOTFALL_LANES void run(const AnyStage& stage) {
    if (own_slot() < item_count(stage)) run_item(stage, own_slot());
  }
};

// With a thread to each item.
template <typename Body>
void launch_threads(Launcher& launcher, const typename Body::Arguments& stage) {
  launch_blocks<Body>(launcher, blocks_for(item_count(stage)), stage);
}

// Any stage but the sort: by its overload below, or else by EachItem.
void launch_stage(Launcher& launcher, const Stage& stage);

// A run's part of the arrays that a KeySorter sorts. Its keys there start with its number.
struct SortPart {
  static constexpr StageInfo kInfo = SortPeople::kInfo;
  SortPeople stage;
  std::uint32_t* keys;
  std::uint32_t* order;
  std::uint32_t run_bits;
};

inline int key_bits(const SortPeople& stage) {
  return static_cast<int>(std::bit_width(gone_key(stage.grid)));
}

// The parts of SortPeople before and after the sort itself.
void launch_list_slots(Launcher& launcher, const SortPart& part);
void launch_find_rows(Launcher& launcher, const SortPart& part);

// A copy as a kernel, which lets an ensemble make those of all its runs in one launch.
struct Transfer {
  static constexpr StageInfo kInfo{"transfer"};
  std::byte* to;
  const std::byte* from;  // null for zeros
  std::size_t size;
};

void launch(Launcher& launcher, const Transfer& transfer);

// The stages that have kernels of their own.
void launch(Launcher& launcher, const Steer& stage);
void launch(Launcher& launcher, const SteerOrca& stage);
void launch(Launcher& launcher, const BlendDelays& stage);
void launch(Launcher& launcher, const BlendVelocities& stage);
void launch(Launcher& launcher, const ClearTiles& stage);
void launch(Launcher& launcher, const RelaxTiles& stage);
void launch(Launcher& launcher, const DirectTiles& stage);
void launch(Launcher& launcher, const PullChannels& stage);

// Whether this build has kernels that the GPU can run.
cudaError_t try_loading_kernels();

}  // namespace footfall::kernels::cuda
