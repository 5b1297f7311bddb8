// A stream and its memory on a GPU.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

namespace footfall::kernels::cuda {

// Throws std::runtime_error: "CUDA could not `verb` `object`", and the reason.
void check(cudaError_t status, const char* verb, const char* object);

// A kernel in its two forms. One takes a run's arguments by value. The other takes an array of
// EnsembleEntry in device memory, with a row of blocks to each.
struct Kernel {
  const char* name;
  int threads;
  std::size_t argument_bytes;
  cudaError_t (*launch_alone)(const cudaLaunchConfig_t& config, const void* arguments);
  cudaError_t (*launch_together)(const cudaLaunchConfig_t& config, const void* entries);
};

// Where launches go: to a stream, or into a run's list for its ensemble.
class Launcher {
 public:
  Launcher() = default;
  virtual ~Launcher() = default;
  Launcher(const Launcher&) = delete;
  Launcher& operator=(const Launcher&) = delete;

  virtual void launch(const Kernel& kernel, int blocks, const void* arguments) = 0;
};

// A share of the GPU: a stream and the memory it holds. A call that fails throws
// std::runtime_error; a fault in a kernel does so at some later call.
class Device final : public Launcher {
 public:
  Device();
  ~Device() override;
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  [[nodiscard]] cudaStream_t stream() const { return stream_; }

  void require_memory(std::size_t least, std::size_t most);
  void* allocate(std::size_t size);
  // Any thread may call this. It only notes the memory, for `free_released` to free once the work
  // that is queued by then is done.
  void release(void* memory) noexcept;
  void free_released() noexcept;

  void copy(void* to, const void* from, std::size_t size, cudaMemcpyKind kind);
  void zero(void* memory, std::size_t size);
  void wait();

  void launch(const Kernel& kernel, int blocks, const void* arguments) override;
  void launch_together(const Kernel& kernel, int blocks, int runs, const void* entries);

 private:
  [[nodiscard]] static std::size_t free_memory();
  [[nodiscard]] std::size_t held() const;
  [[noreturn]] void refuse(const std::string& need) const;
  [[nodiscard]] cudaLaunchConfig_t config_for(const Kernel& kernel, dim3 blocks) const;

  cudaStream_t stream_ = nullptr;
  std::unordered_map<void*, std::size_t> sizes_;
  std::mutex released_mutex_;
  std::vector<void*> released_;
};

// Device memory that grows on demand, and keeps nothing when it does.
class Scratch {
 public:
  explicit Scratch(Device& device) : device_(device) {}
  ~Scratch() { device_.release(memory_); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  std::byte* reserve(std::size_t size);

 private:
  Device& device_;
  void* memory_ = nullptr;
  std::size_t size_ = 0;
};

// Up to a size that keeps whatever follows aligned as CUDA's own allocations are.
inline std::size_t padded(std::size_t size) {
  constexpr std::size_t kAlignment = 256;
  return (size + kAlignment - 1) / kAlignment * kAlignment;
}

}  // namespace footfall::kernels::cuda
