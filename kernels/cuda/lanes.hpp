// The team on CUDA. Its lane type is that of one_lane.inl.
#pragma once

#include <cuda_runtime.h>

#include "kernels/ground.hpp"

#define FOOTFALL_LANES __device__ __forceinline__

// A lane is a thread, and a team is a block.
namespace footfall::kernels::cuda {

inline constexpr int kTeamThreads = kTileSide;

// The remainder tells the compiler that a loop along a row runs once.
FOOTFALL_LANES int team_rank() { return static_cast<int>(threadIdx.x % kTeamThreads); }
FOOTFALL_LANES int team_size() { return kTeamThreads; }
FOOTFALL_LANES void team_sync() { __syncthreads(); }
FOOTFALL_LANES bool team_any(bool vote) { return __syncthreads_or(static_cast<int>(vote)) != 0; }

}  // namespace footfall::kernels::cuda
