// Keeps a stream, and memory that is allocated and freed in its order.
#include <stdexcept>
#include <string>
#include <utility>

#include "kernels/backends.hpp"
#include "kernels/cuda/device.hpp"

namespace footfall::kernels::cuda {
namespace {

constexpr std::size_t kMebibyte = std::size_t{1} << 20;

std::string mebibytes(std::size_t bytes) {
  return std::to_string((bytes + kMebibyte - 1) / kMebibyte) + " MiB";
}

}  // namespace

Device::Device() {
  const std::string reason = cuda_unavailable_reason();
  if (!reason.empty()) throw std::runtime_error(reason);
  check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), "create", "a stream");
}

// Here and in freeing, only an earlier fault can cause an error, and any later call repeats that.
Device::~Device() {
  free_released();
  static_cast<void>(cudaStreamDestroy(stream_));
}

std::size_t Device::free_memory() {
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
  check(cudaMemGetInfo(&free_bytes, &total_bytes), "measure", "free memory");
  return free_bytes;
}

std::size_t Device::held() const {
  std::size_t bytes = 0;
  for (const auto& allocation : sizes_) bytes += allocation.second;
  return bytes;
}

void Device::refuse(const std::string& need) const {
  throw MemoryShortage("the GPU has too little memory: this scene needs " + need + ", and " +
                       std::to_string((held() + free_memory()) / kMebibyte) +
                       " MiB are available; close other programs that use the GPU, or run with "
                       "--backend cpu");
}

void Device::require_memory(std::size_t least, std::size_t most) {
  if (least <= free_memory()) return;
  // What was freed comes back only when the stream is waited for.
  wait();
  if (least <= free_memory()) return;
  refuse("at least " + mebibytes(held() + least) + " (" + mebibytes(held() + most) +
         " if routes cover the whole plan)");
}

void* Device::allocate(std::size_t size) {
  void* memory = nullptr;
  cudaError_t status = cudaMallocAsync(&memory, size, stream_);
  if (status == cudaErrorMemoryAllocation) {
    static_cast<void>(cudaGetLastError());
    wait();
    status = cudaMallocAsync(&memory, size, stream_);
  }
  if (status == cudaErrorMemoryAllocation) {
    static_cast<void>(cudaGetLastError());
    refuse("at least " + mebibytes(held() + size));
  }
  check(status, "allocate", "memory");
  sizes_[memory] = size;
  // So that `release` need not allocate.
  const std::scoped_lock lock(released_mutex_);
  if (released_.capacity() < sizes_.size()) released_.reserve(2 * sizes_.size());
  return memory;
}

void Device::release(void* memory) noexcept {
  const std::scoped_lock lock(released_mutex_);
  if (memory != nullptr) released_.push_back(memory);
}

void Device::free_released() noexcept {
  const std::scoped_lock lock(released_mutex_);
  for (void* memory : released_) {
    sizes_.erase(memory);
    static_cast<void>(cudaFreeAsync(memory, stream_));
  }
  released_.clear();
}

void Device::copy(void* to, const void* from, std::size_t size, cudaMemcpyKind kind) {
  check(cudaMemcpyAsync(to, from, size, kind, stream_), "copy", "memory");
}

void Device::zero(void* memory, std::size_t size) {
  check(cudaMemsetAsync(memory, 0, size, stream_), "clear", "memory");
}

void Device::wait() { check(cudaStreamSynchronize(stream_), "finish", "its queued work"); }

cudaLaunchConfig_t Device::config_for(const Kernel& kernel, dim3 blocks) const {
  cudaLaunchConfig_t config{};
  config.gridDim = blocks;
  config.blockDim = dim3(kernel.threads);
  config.stream = stream_;
  return config;
}

void Device::launch(const Kernel& kernel, int blocks, const void* arguments) {
  check(kernel.launch_alone(config_for(kernel, dim3(blocks)), arguments), "launch", kernel.name);
}

void Device::launch_together(const Kernel& kernel, int blocks, int runs, const void* entries) {
  check(kernel.launch_together(config_for(kernel, dim3(blocks, runs)), entries), "launch",
        kernel.name);
}

std::byte* Scratch::reserve(std::size_t size) {
  if (size > size_) {
    const std::size_t larger = size_ > 0 ? size + size / 4 : size;
    size_ = 0;
    device_.release(std::exchange(memory_, nullptr));
    memory_ = device_.allocate(larger);
    size_ = larger;
  }
  return static_cast<std::byte*>(memory_);
}

void check(cudaError_t status, const char* verb, const char* object) {
  if (status == cudaSuccess) return;
  // Left in place, the error would be taken by CUB for one of its own.
  static_cast<void>(cudaGetLastError());
  throw std::runtime_error(std::string("CUDA could not ") + verb + " " + object + ": " +
                           cudaGetErrorString(status));
}

}  // namespace footfall::kernels::cuda
