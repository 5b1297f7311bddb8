#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "kernels/backends.hpp"
#include "kernels/buffer.hpp"

namespace footfall::kernels {
namespace {

TEST(CpuMemory, IdleZerosCoverTheirRangeAndNoMore) {
  const auto backend = make_cpu_backend();
  constexpr std::ptrdiff_t kRim = 1001;
  for (const std::ptrdiff_t size : {1, 5000, 2 << 20, (7 << 20) + 3}) {
    Buffer<std::uint8_t> buffer(*backend);
    std::vector<std::uint8_t> expected(size + 2 * kRim, 7);
    buffer.assign(expected);
    backend->zero_idle(buffer.data() + kRim, size);
    std::fill_n(expected.begin() + kRim, size, 0);
    EXPECT_TRUE(buffer.read(expected.size()) == expected) << size;
  }
}

}  // namespace
}  // namespace footfall::kernels
