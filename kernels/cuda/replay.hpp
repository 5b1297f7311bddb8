// Replays repeated launches as a CUDA graph.
#pragma once

#include <cstdint>
#include <functional>

#include "kernels/cuda/device.hpp"

namespace footfall::kernels::cuda {

// Work of many launches that is queued again and again with the same arguments. From the second
// time on it goes as one CUDA graph. A driver that cannot record it gets the plain launches.
class Replay {
 public:
  explicit Replay(Device& device) : device_(device) {}
  ~Replay() { forget(); }
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;

  // `work` may allocate or wait only the first time.
  void queue(const std::function<void()>& work);

  // To be called when the arguments change.
  void forget() noexcept;

 private:
  [[nodiscard]] cudaGraphExec_t record(const std::function<void()>& work) const;

  Device& device_;
  cudaGraphExec_t graph_ = nullptr;
  std::int64_t times_ = 0;
};

}  // namespace footfall::kernels::cuda
