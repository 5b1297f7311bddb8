// A back end that measures how long its caller spends in another.
#pragma once

#include <chrono>

#include "kernels/forwarding_backend.hpp"

namespace footfall::kernels {

// It sums the wall time of the device's own work and of waiting for it, and adds no wait.
class MeteredBackend final : public ForwardingBackend {
 public:
  using ForwardingBackend::ForwardingBackend;

  void copy(void* to, const void* from, std::size_t size) override {
    meter([&] { ForwardingBackend::copy(to, from, size); });
  }
  void zero(void* memory, std::size_t size) override {
    meter([&] { ForwardingBackend::zero(memory, size); });
  }
  void run(const Stage& stage) override {
    meter([&] { ForwardingBackend::run(stage); });
  }

  [[nodiscard]] double seconds() const { return spent_.count(); }

 private:
  void finish() override {
    meter([&] { ForwardingBackend::finish(); });
  }

  template <typename Work>
  void meter(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    spent_ += std::chrono::steady_clock::now() - start;
  }

  std::chrono::duration<double> spent_{};
};

}  // namespace footfall::kernels
