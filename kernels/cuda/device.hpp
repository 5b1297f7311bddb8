// A run's stream and memory on a GPU.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <string>
#include <unordered_map>

namespace footfall::kernels::cuda {

// Throws std::runtime_error: "CUDA could not `verb` `object`", and the reason.
void check(cudaError_t status, const char* verb, const char* object);

// One run's share of the GPU: a stream and the memory it holds. A call that fails throws
// std::runtime_error; a fault in a kernel does so at some later call.
class Device {
 public:
  Device();
  ~Device();
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  [[nodiscard]] cudaStream_t stream() const { return stream_; }

  void require_memory(std::size_t least, std::size_t most) const;
  void* allocate(std::size_t size);
  void release(void* memory) noexcept;
  void copy(void* to, const void* from, std::size_t size, cudaMemcpyKind kind);
  void zero(void* memory, std::size_t size);
  void wait();

  template <typename Arguments>
  void launch(const char* name, void (*kernel)(Arguments), int blocks, int threads,
              const Arguments& arguments) {
    if (blocks == 0) return;
    cudaLaunchConfig_t config{};
    config.gridDim = dim3(blocks);
    config.blockDim = dim3(threads);
    config.stream = stream_;
    check(cudaLaunchKernelEx(&config, kernel, arguments), "launch", name);
  }

 private:
  [[nodiscard]] static std::size_t free_memory();
  [[nodiscard]] std::size_t held() const;
  [[noreturn]] void refuse(const std::string& need) const;

  cudaStream_t stream_ = nullptr;
  std::unordered_map<void*, std::size_t> sizes_;
};

}  // namespace footfall::kernels::cuda
