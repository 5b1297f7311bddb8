// Copies between host and device through pinned memory.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "kernels/cuda/device.hpp"

namespace footfall::kernels::cuda {

// Copies between the host and the device. All but the largest pass through pinned memory, so that
// none need wait for the stream.
class Staging {
 public:
  static constexpr std::size_t kLargestCopy = std::size_t{1} << 25;

  explicit Staging(Device& device) : device_(device) {}
  ~Staging();
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;

  // Has read `from` by the time it returns.
  void upload(void* to, const void* from, std::size_t size);
  // Has written `to` by the time that the next `wait` returns.
  void download(std::shared_ptr<void> to, const void* from, std::size_t size);
  void wait();

 private:
  struct Block {
    void* memory;
    std::size_t size;
    std::size_t taken;  // by copies that may still be queued
  };
  struct Landing {
    std::shared_ptr<void> to;
    const void* pinned;
    std::size_t size;
  };

  std::byte* take(std::size_t size);

  Device& device_;
  std::vector<Block> blocks_;
  std::size_t pinned_bytes_ = 0;
  std::vector<Landing> landings_;
};

}  // namespace footfall::kernels::cuda
