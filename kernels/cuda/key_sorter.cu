// The sort of people by position on a GPU.
#include <cub/device/device_radix_sort.cuh>

#include "kernels/cuda/key_sorter.hpp"

namespace footfall::kernels::cuda {

void KeySorter::sort(std::uint32_t* keys, std::uint32_t* values, int count, int bits) {
  if (count < 2) return;
  cub::DoubleBuffer<std::uint32_t> key_buffers(keys, nullptr);
  cub::DoubleBuffer<std::uint32_t> value_buffers(values, nullptr);
  std::size_t own_bytes = 0;
  // With no memory, it only says how much it needs.
  const auto sort_with = [&](void* own) {
    check(cub::DeviceRadixSort::SortPairs(own, own_bytes, key_buffers, value_buffers, count, 0,
                                          bits, device_.stream()),
          "sort", "people");
  };
  sort_with(nullptr);
  const std::size_t bytes = count * sizeof(std::uint32_t);
  std::byte* const scratch = scratch_.reserve(padded(own_bytes) + 2 * bytes);
  key_buffers.d_buffers[1] = reinterpret_cast<std::uint32_t*>(scratch + padded(own_bytes));
  value_buffers.d_buffers[1] = key_buffers.d_buffers[1] + count;
  sort_with(scratch);
  if (key_buffers.Current() == keys) return;
  device_.copy(keys, key_buffers.Current(), bytes, cudaMemcpyDeviceToDevice);
  device_.copy(values, value_buffers.Current(), bytes, cudaMemcpyDeviceToDevice);
}

}  // namespace footfall::kernels::cuda
