// The sort of people by position on a GPU.
#include <thrust/execution_policy.h>
#include <thrust/sort.h>

#include <stdexcept>
#include <utility>

#include "kernels/cuda/key_sorter.hpp"

namespace footfall::kernels::cuda {

void KeySorter::sort(std::uint32_t* keys, std::uint32_t* values, int count) {
  if (count < 2) return;
  thrust::stable_sort_by_key(thrust::cuda::par_nosync(*this).on(device_.stream()), keys,
                             keys + count, values);
}

char* KeySorter::allocate(std::size_t size) {
  if (lent_) throw std::logic_error("Thrust's sort asked for a second block of scratch memory");
  if (size > scratch_size_) {
    scratch_size_ = 0;
    device_.release(std::exchange(scratch_, nullptr));
    scratch_ = device_.allocate(size);
    scratch_size_ = size;
  }
  lent_ = true;
  return static_cast<char*>(scratch_);
}

}  // namespace footfall::kernels::cuda
