#pragma once

#include <cuda_runtime.h>
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "tests/cuda_check/planted_kernels.hpp"
#include "tests/cuda_check/runtime/device.hpp"

namespace footfall::cuda_check {

// A fresh device with one stream, used through CUDA's own functions.
class BareDevice : public testing::Test {
 protected:
  BareDevice() { restart({}); }

  void restart(const DeviceOptions& options) {
    reset_device(options);
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  }

  static int* allocate(std::size_t count) {
    void* memory = nullptr;
    EXPECT_EQ(cudaMalloc(&memory, count * sizeof(int)), cudaSuccess);
    return static_cast<int*>(memory);
  }

  [[nodiscard]] int* upload(const std::vector<int>& values) const {
    int* const memory = allocate(values.size());
    cudaMemcpyAsync(memory, values.data(), values.size() * sizeof(int), cudaMemcpyHostToDevice,
                    stream);
    cudaStreamSynchronize(stream);
    return memory;
  }

  [[nodiscard]] int* zeros(std::size_t count) const { return upload(std::vector<int>(count)); }

  std::vector<int> download(const int* memory, std::size_t count) const {
    std::vector<int> values(count);
    cudaMemcpyAsync(values.data(), memory, count * sizeof(int), cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);
    return values;
  }

  template <class Kernel, class... Arguments>
  cudaError_t launch(unsigned blocks, Kernel kernel, Arguments... arguments) const {
    const cudaLaunchConfig_t config{blocks, kPlantedBlock, stream};
    return cudaLaunchKernelEx(&config, kernel, arguments...);
  }

  // Every fault so far, once the stream has run.
  [[nodiscard]] std::vector<std::string> outcome() const {
    cudaStreamSynchronize(stream);
    return faults();
  }

  cudaStream_t stream = nullptr;
};

inline auto one_fault(const std::string& text) {
  return testing::ElementsAre(testing::HasSubstr(text));
}

inline auto no_fault() { return testing::IsEmpty(); }

}  // namespace footfall::cuda_check
