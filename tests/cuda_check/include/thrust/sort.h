#pragma once

#include <thrust/execution_policy.h>

#include <cstdint>
#include <stdexcept>

#include "tests/cuda_check/runtime/device.hpp"
#include "tests/cuda_check/runtime/heap.hpp"
#include "tests/cuda_check/runtime/host_sort.hpp"

namespace thrust {

// Asks for scratch memory as the radix sort does, checks every range, and sorts on the host.
template <class Allocator>
void stable_sort_by_key(const cuda::QueuedPolicy<Allocator>& policy, std::uint32_t* keys,
                        std::uint32_t* keys_end, std::uint32_t* values) {
  namespace check = footfall::cuda_check;
  const auto count = static_cast<std::size_t>(keys_end - keys);
  const std::size_t bytes = count * sizeof(std::uint32_t);
  char* const scratch = policy.allocator.allocate(2 * bytes);
  const cudaError_t status = check::enqueue_library_work(policy.stream, [=](check::Heap& heap) {
    heap.region_at(scratch).check_bounds(scratch, 2 * bytes);
    heap.region_at(keys).host_read(keys, bytes);
    heap.region_at(values).host_read(values, bytes);
    check::sort_on_host(keys, values, count);
  });
  policy.allocator.deallocate(scratch, 2 * bytes);
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

}  // namespace thrust
