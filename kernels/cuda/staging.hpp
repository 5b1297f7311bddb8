// Copies between host and device through pinned memory.
#pragma once

#include <cstddef>

#include "kernels/cuda/device.hpp"

namespace footfall::kernels::cuda {

// Copies between the host and the device. Small ones pass through pinned memory, so that an upload
// need not wait for the stream.
class Staging {
 public:
  static constexpr std::size_t kBytes = std::size_t{1} << 20;

  explicit Staging(Device& device);
  ~Staging();
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;

  // Has read `from` by the time it returns.
  void upload(void* to, const void* from, std::size_t size);
  void download(void* to, const void* from, std::size_t size);

 private:
  std::byte* take(std::size_t size);
  void wait();

  Device& device_;
  void* pinned_ = nullptr;
  std::size_t taken_ = 0;  // by copies that may still be queued
};

}  // namespace footfall::kernels::cuda
