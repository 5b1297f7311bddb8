// Finds the GPUs, and keeps a run's stream and memory.
#include <stdexcept>
#include <string>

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
  check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), "create", "a stream");
}

// Here and in `release`, only an earlier fault can cause an error, and any later call repeats that.
Device::~Device() { static_cast<void>(cudaStreamDestroy(stream_)); }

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

void Device::require_memory(std::size_t least, std::size_t most) const {
  if (least <= free_memory()) return;
  refuse("at least " + mebibytes(held() + least) + " (" + mebibytes(held() + most) +
         " if routes cover the whole plan)");
}

void* Device::allocate(std::size_t size) {
  void* memory = nullptr;
  const cudaError_t status = cudaMalloc(&memory, size);
  if (status == cudaErrorMemoryAllocation) {
    static_cast<void>(cudaGetLastError());
    refuse("at least " + mebibytes(held() + size));
  }
  check(status, "allocate", "memory");
  sizes_[memory] = size;
  return memory;
}

void Device::release(void* memory) noexcept {
  sizes_.erase(memory);
  static_cast<void>(cudaFree(memory));
}

void Device::copy(void* to, const void* from, std::size_t size, cudaMemcpyKind kind) {
  check(cudaMemcpyAsync(to, from, size, kind, stream_), "copy", "memory");
}

void Device::zero(void* memory, std::size_t size) {
  check(cudaMemsetAsync(memory, 0, size, stream_), "clear", "memory");
}

void Device::wait() { check(cudaStreamSynchronize(stream_), "finish", "its queued work"); }

void check(cudaError_t status, const char* verb, const char* object) {
  if (status == cudaSuccess) return;
  // Left in place, the error would be taken by Thrust for one of its own.
  static_cast<void>(cudaGetLastError());
  throw std::runtime_error(std::string("CUDA could not ") + verb + " " + object + ": " +
                           cudaGetErrorString(status));
}

}  // namespace footfall::kernels::cuda
