#pragma once

#include <cuda_runtime.h>

#include <stdexcept>
#include <string>

namespace footfall::cuda_check {

// A broken rule. It never leaves the runtime: callers get the status, and tests the text.
class Fault : public std::runtime_error {
 public:
  explicit Fault(const std::string& text, cudaError_t status = cudaErrorInvalidValue)
      : std::runtime_error(text), status_(status) {}

  [[nodiscard]] cudaError_t status() const { return status_; }

 private:
  cudaError_t status_;
};

}  // namespace footfall::cuda_check
