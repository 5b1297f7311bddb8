#pragma once

#include <cuda_runtime.h>

// The one policy that Footfall uses: no waiting, on a stream, with its own scratch memory.
namespace thrust::cuda {

template <class Allocator>
struct QueuedPolicy {
  Allocator& allocator;
  cudaStream_t stream;

  [[nodiscard]] QueuedPolicy on(cudaStream_t chosen) const { return {allocator, chosen}; }
};

template <class Allocator>
QueuedPolicy<Allocator> par_nosync(Allocator& allocator) {
  return {allocator, nullptr};
}

}  // namespace thrust::cuda
