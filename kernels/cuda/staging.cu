// Copies between host and device through pinned memory.
#include <cstring>

#include "kernels/cuda/staging.hpp"

namespace footfall::kernels::cuda {

Staging::Staging(Device& device) : device_(device) {
  check(cudaMallocHost(&pinned_, kBytes), "pin", "host memory");
}

Staging::~Staging() {
  static_cast<void>(cudaStreamSynchronize(device_.stream()));
  static_cast<void>(cudaFreeHost(pinned_));
}

void Staging::upload(void* to, const void* from, std::size_t size) {
  if (size > kBytes) {
    device_.copy(to, from, size, cudaMemcpyHostToDevice);
    return wait();
  }
  device_.copy(to, std::memcpy(take(size), from, size), size, cudaMemcpyHostToDevice);
}

void Staging::download(void* to, const void* from, std::size_t size) {
  void* const landing = size > kBytes ? to : take(size);
  device_.copy(landing, from, size, cudaMemcpyDeviceToHost);
  wait();
  if (landing != to) std::memcpy(to, landing, size);
}

std::byte* Staging::take(std::size_t size) {
  constexpr std::size_t kAlignment = 256;
  if (taken_ + size > kBytes) wait();
  std::byte* const start = static_cast<std::byte*>(pinned_) + taken_;
  taken_ += (size + kAlignment - 1) / kAlignment * kAlignment;
  return start;
}

void Staging::wait() {
  device_.wait();
  taken_ = 0;
}

}  // namespace footfall::kernels::cuda
