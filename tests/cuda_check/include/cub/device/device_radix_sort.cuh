#pragma once

#include <cuda_runtime.h>

#include <cstdint>

#include "tests/cuda_check/runtime/radix_sort.hpp"

// NOLINTBEGIN: the names and layouts are CUB's.
namespace cub {
// The namespace keeps these apart from the real ones, which the library may link.
inline namespace checked_cub {

template <class T>
struct DoubleBuffer {
  DoubleBuffer(T* current, T* alternate) : d_buffers{current, alternate} {}
  T* Current() { return d_buffers[selector]; }

  T* d_buffers[2];
  int selector = 0;
};

struct DeviceRadixSort {
  // As in CUB, each pass over eight bits moves the pairs to the other buffer.
  static cudaError_t SortPairs(void* scratch, std::size_t& scratch_bytes,
                               DoubleBuffer<std::uint32_t>& keys,
                               DoubleBuffer<std::uint32_t>& values, int count, int first_bit,
                               int end_bit, cudaStream_t stream) {
    scratch_bytes = 64;
    cudaError_t status = cudaSuccess;
    for (int bit = first_bit; scratch != nullptr && bit < end_bit; bit += 8) {
      const footfall::cuda_check::Pairs from{keys.Current(), values.Current()};
      keys.selector ^= 1;
      values.selector ^= 1;
      status = footfall::cuda_check::queue_radix_pass(
          stream, from, {keys.Current(), values.Current()}, count, bit,
          end_bit - bit < 8 ? end_bit - bit : 8, scratch, scratch_bytes);
    }
    return status;
  }
};

}  // namespace checked_cub
}  // namespace cub
// NOLINTEND
