#pragma once

#include <unordered_map>

#include "kernels/forwarding_backend.hpp"

namespace footfall::bench {

// Counts what the engine asks of a back end. What a back end allocates for itself, such as the
// sort's scratch memory, does not pass through here.
class CountingBackend final : public kernels::ForwardingBackend {
 public:
  using ForwardingBackend::ForwardingBackend;

  void* allocate(std::size_t size) override {
    void* memory = ForwardingBackend::allocate(size);
    sizes_[memory] = size;
    bytes_held_ += size;
    return memory;
  }

  void release(void* memory) noexcept override {
    bytes_held_ -= sizes_[memory];
    sizes_.erase(memory);
    ForwardingBackend::release(memory);
  }

  [[nodiscard]] std::size_t bytes_held() const { return bytes_held_; }

 private:
  std::unordered_map<void*, std::size_t> sizes_;
  std::size_t bytes_held_ = 0;
};

}  // namespace footfall::bench
