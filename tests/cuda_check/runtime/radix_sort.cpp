#include "tests/cuda_check/runtime/radix_sort.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "tests/cuda_check/runtime/device.hpp"
#include "tests/cuda_check/runtime/heap.hpp"

namespace footfall::cuda_check {

cudaError_t queue_radix_pass(cudaStream_t stream, Pairs from, Pairs to, std::size_t count,
                             int first_bit, int bits, void* scratch, std::size_t scratch_bytes) {
  return enqueue_library_work(stream, [=](Heap& heap) {
    const std::size_t bytes = count * sizeof(std::uint32_t);
    heap.region_at(scratch).check_bounds(scratch, scratch_bytes);
    for (const auto* read : {from.keys, from.values}) heap.region_at(read).host_read(read, bytes);
    for (const auto* made : {to.keys, to.values}) heap.region_at(made).host_write(made, bytes);
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) {
      return from.keys[index] >> first_bit & ((1U << bits) - 1);
    });
    for (std::size_t place = 0; place < count; ++place) {
      to.keys[place] = from.keys[order[place]];
      to.values[place] = from.values[order[place]];
    }
  });
}

}  // namespace footfall::cuda_check
