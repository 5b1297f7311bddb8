// The CUDA back end's host side and its sort.

#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <stdexcept>
#include <thread>
#include <vector>

#include "kernels/backends.hpp"
#include "kernels/buffer.hpp"
#include "kernels/cuda/staging.hpp"
#include "tests/cuda_check/runtime/device.hpp"

namespace footfall::cuda_check {
namespace {

using kernels::Backend;
using kernels::make_cuda_backend;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

struct Sorted {
  std::vector<std::uint32_t> keys;
  std::vector<std::uint32_t> order;
  std::vector<std::int32_t> row_start;

  bool operator==(const Sorted&) const = default;
};

Sorted sort_on(Backend& backend, const kernels::SortingGrid& grid,
               const std::vector<std::uint32_t>& keys) {
  kernels::Arena arena(backend);
  const kernels::Buffer<std::uint32_t> sorted_keys(backend, keys.size());
  const kernels::Buffer<std::uint32_t> order(backend, keys.size());
  const kernels::Buffer<std::int32_t> row_start(backend, grid.absent_row + 3);
  backend.run(kernels::SortPeople{grid, static_cast<int>(keys.size()), arena.share(keys),
                                  sorted_keys.data(), order.data(), row_start.data()});
  return {sorted_keys.read(keys.size()), order.read(keys.size()),
          row_start.read(grid.absent_row + 3)};
}

TEST(CudaBackend, SaysWhyItCannotRun) {
  reset_device();
  EXPECT_EQ(kernels::cuda_unavailable_reason(), "");
  reset_device({.driver = 0});
  EXPECT_THAT(make_cuda_backend, ThrowsMessage<std::runtime_error>(HasSubstr("no NVIDIA driver")));
  reset_device({.has_kernel_image = false});
  EXPECT_THAT(kernels::cuda_unavailable_reason(), HasSubstr("no code for the GPU"));
}

TEST(CudaBackend, SaysHowMuchMemoryItNeedsAndCarriesOn) {
  reset_device({.memory_bytes = 4 << 20});
  const auto backend = make_cuda_backend();
  kernels::Buffer<char> held(*backend, 3 << 20);
  EXPECT_THAT([&] { backend->allocate(2 << 20); },
              ThrowsMessage<std::runtime_error>(
                  HasSubstr("needs at least 5 MiB, and 4 MiB are available")));
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
  held.assign_zeros(1);
  EXPECT_THAT(held.read(1), testing::ElementsAre(0));
}

TEST(CudaBackend, HasReadAnUploadByTheTimeItReturns) {
  reset_device();
  const auto backend = make_cuda_backend();
  std::vector<int> values{1, 2};
  kernels::Buffer<int> buffer(*backend);
  buffer.assign(values);
  values[0] = 9;
  buffer.reserve(100, 2);
  EXPECT_THAT(buffer.read(2), testing::ElementsAre(1, 2));
  EXPECT_THAT(faults(), IsEmpty());
}

TEST(CudaBackend, WaitsOnceForAllThatIsFetchedAndNeverToUploadOrGrow) {
  reset_device();
  const auto backend = make_cuda_backend();
  constexpr int kPart = 100'000;
  kernels::Buffer<int> buffer(*backend);
  std::vector<int> expected;
  std::vector<kernels::Fetched<int>> fetched;
  for (int part = 0; part < 5; ++part) {
    buffer.assign(std::vector(kPart, part), expected.size());
    expected.resize(expected.size() + kPart, part);
    fetched.emplace_back(*backend, buffer.data(), expected.size());
  }
  fetched.erase(fetched.begin() + 1, fetched.end() - 1);
  EXPECT_EQ(activity().synchronisations, 0);
  EXPECT_TRUE(fetched[1].get() == expected);
  EXPECT_TRUE(fetched[0].get() == std::vector(kPart, 0));
  EXPECT_EQ(activity().synchronisations, 1);
  EXPECT_THAT(faults(), IsEmpty());
}

TEST(CudaBackend, CopiesWhatIsTooLargeToPin) {
  reset_device();
  const auto backend = make_cuda_backend();
  std::vector<int> values(kernels::cuda::Staging::kLargestCopy / sizeof(int) + 1, 7);
  values.back() = 8;
  kernels::Buffer<int> buffer(*backend);
  buffer.assign(std::vector(values));
  EXPECT_TRUE(buffer.read(values.size()) == values);
  EXPECT_THAT(faults(), IsEmpty());
}

TEST(CudaBackend, TakesMemoryBackFromAnotherThreadWhileItAllocates) {
  reset_device();
  const auto backend = make_cuda_backend();
  std::vector<kernels::Buffer<int>> frames;
  while (frames.size() < 200) frames.emplace_back(*backend, 10);
  std::thread window([&] { frames.clear(); });
  for (int frame = 0; frame < 200; ++frame) kernels::Buffer<int>(*backend).assign_zeros(10);
  window.join();
  backend->wait();
  EXPECT_EQ(activity().bytes_held, 0);
  EXPECT_THAT(faults(), IsEmpty());
}

TEST(CudaBackend, ThrowsOnceAKernelHasFailed) {
  reset_device();
  const auto backend = make_cuda_backend();
  const kernels::Buffer<int> buffer(*backend, 1);
  kernels::Move stage_without_memory{};
  stage_without_memory.count = 1;
  backend->run(stage_without_memory);
  EXPECT_THAT([&] { return buffer.read(1); },
              ThrowsMessage<std::runtime_error>(HasSubstr("kernels::Move")));
  EXPECT_THAT([&] { backend->run(stage_without_memory); },
              ThrowsMessage<std::runtime_error>(HasSubstr("could not launch move")));
}

TEST(CudaBackend, SortsAsTheCpuDoesAndFreesItsScratch) {
  reset_device();
  const kernels::SortingGrid grid{1, 1, 3, 1, 140};
  std::mt19937 random(1);
  {
    const auto backend = make_cuda_backend();
    for (const int count : {0, 1, 2, 127, 128, 129, 5000, 300}) {
      std::vector<std::uint32_t> keys(count);
      std::ranges::generate(keys, [&] { return random() % (kernels::gone_key(grid) + 1); });
      EXPECT_EQ(sort_on(*backend, grid, keys), sort_on(*kernels::make_cpu_backend(), grid, keys))
          << count << " keys";
    }
  }
  EXPECT_THAT(faults(), IsEmpty());
  EXPECT_EQ(activity().bytes_held, 0);
}

}  // namespace
}  // namespace footfall::cuda_check
