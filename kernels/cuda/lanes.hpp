// The lane type and the team on CUDA.
#pragma once

#include <cuda_runtime.h>

#include "kernels/ground.hpp"

#define FOOTFALL_LANES __device__ __forceinline__

// A lane is a thread, and a team is a block.
namespace footfall::kernels::cuda {

using Real = float;
using Mask = bool;
inline constexpr int kLanes = 1;
inline constexpr int kTeamThreads = kTileSide;

FOOTFALL_LANES bool any(Mask mask) { return mask; }
FOOTFALL_LANES Real select(Mask mask, Real yes, Real no) { return mask ? yes : no; }
FOOTFALL_LANES Real keep(Mask mask, Real yes) { return mask ? yes : 0.0F; }
FOOTFALL_LANES Mask has_bit(Real a, int bit) { return ((bits_of(a) >> bit) & 1) != 0; }

FOOTFALL_LANES Real load(const float* from, int /*count*/ = 1) { return *from; }
FOOTFALL_LANES Real load_byte(const std::uint32_t* from, int /*count*/, int byte) {
  return static_cast<float>((*from >> (8 * byte)) & 0xFF);
}
FOOTFALL_LANES void store(float* to, Real value) { *to = value; }
FOOTFALL_LANES void store(float* to, int /*count*/, Real value) { *to = value; }
FOOTFALL_LANES void store_whole(std::uint32_t* to, int /*count*/, Real value) {
  *to = static_cast<std::uint32_t>(value);
}

// The remainder tells the compiler that a loop along a row runs once.
FOOTFALL_LANES int team_rank() { return static_cast<int>(threadIdx.x % kTeamThreads); }
FOOTFALL_LANES int team_size() { return kTeamThreads; }
FOOTFALL_LANES void team_sync() { __syncthreads(); }
FOOTFALL_LANES bool team_any(bool vote) { return __syncthreads_or(static_cast<int>(vote)) != 0; }

}  // namespace footfall::kernels::cuda
