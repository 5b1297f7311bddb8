#include "tests/cuda_check/runtime/host_sort.hpp"

#ifdef THRUST_DEVICE_SYSTEM
#include <thrust/sort.h>
#include <thrust/system/cpp/execution_policy.h>
#else
#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>
#endif

namespace footfall::cuda_check {

void sort_on_host(std::uint32_t* keys, std::uint32_t* values, std::size_t count) {
#ifdef THRUST_DEVICE_SYSTEM
  thrust::stable_sort_by_key(thrust::cpp::par, keys, keys + count, values);
#else
  using Pair = std::pair<std::uint32_t, std::uint32_t>;
  std::vector<Pair> pairs(count);
  for (std::size_t i = 0; i < count; ++i) pairs[i] = {keys[i], values[i]};
  std::ranges::stable_sort(pairs, {}, &Pair::first);
  for (std::size_t i = 0; i < count; ++i) std::tie(keys[i], values[i]) = pairs[i];
#endif
}

}  // namespace footfall::cuda_check
