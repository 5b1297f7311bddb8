// The sort of people by position on a GPU.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/cuda/device.hpp"

namespace footfall::kernels::cuda {

// Thrust's stable sort, queued on a stream. It keeps its scratch memory, so that only the first
// sort, or a larger one, allocates or waits.
class KeySorter {
 public:
  explicit KeySorter(Device& device) : device_(device) {}
  ~KeySorter() { device_.release(scratch_); }
  KeySorter(const KeySorter&) = delete;
  KeySorter& operator=(const KeySorter&) = delete;

  void sort(std::uint32_t* keys, std::uint32_t* values, int count);

  // The allocator that Thrust sees.
  using value_type = char;
  char* allocate(std::size_t size);
  void deallocate(char* /*memory*/, std::size_t /*size*/) { lent_ = false; }

 private:
  Device& device_;
  void* scratch_ = nullptr;
  std::size_t scratch_size_ = 0;
  bool lent_ = false;
};

}  // namespace footfall::kernels::cuda
