// The sort of people by position on a GPU.
#pragma once

#include <cstdint>

#include "kernels/cuda/device.hpp"

namespace footfall::kernels::cuda {

// CUB's stable radix sort, queued on a stream. Only the first sort, or a larger one, allocates.
class KeySorter {
 public:
  explicit KeySorter(Device& device) : device_(device), scratch_(device) {}

  // In place, by the lowest `bits` of the keys.
  void sort(std::uint32_t* keys, std::uint32_t* values, int count, int bits);

 private:
  Device& device_;
  Scratch scratch_;
};

}  // namespace footfall::kernels::cuda
