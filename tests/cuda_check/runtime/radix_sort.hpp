#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>

namespace footfall::cuda_check {

struct Pairs {
  std::uint32_t* keys;
  std::uint32_t* values;
};

// A stable sort by some bits of the keys, which checks every range and runs on the host.
cudaError_t queue_radix_pass(cudaStream_t stream, Pairs from, Pairs to, std::size_t count,
                             int first_bit, int bits, void* scratch, std::size_t scratch_bytes);

}  // namespace footfall::cuda_check
