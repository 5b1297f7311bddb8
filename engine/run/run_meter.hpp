// Measures a run's time on the host and its waits for the back end.

#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <utility>

#include "engine/base/archive.hpp"
#include "engine/base/wall_time.hpp"
#include "kernels/metered_backend.hpp"

namespace footfall::engine {

// It counts only what the run itself needs, and not what a caller reads between steps or what a
// checkpoint does. So the waits are the same however the run was stepped, stopped or resumed.
class RunMeter {
 public:
  explicit RunMeter(std::shared_ptr<kernels::Backend> backend)
      : backend_(std::make_shared<kernels::MeteredBackend>(std::move(backend))) {}

  // For the run to use.
  [[nodiscard]] std::shared_ptr<kernels::Backend> backend() const { return backend_; }

  // What has happened since the last of these two calls does not count.
  void skip() {
    mark_ = std::chrono::steady_clock::now();
    backend_seconds_ = backend_->seconds();
    skip_waits();
  }
  // It does.
  void count() {
    host_seconds_ += seconds_since(mark_) - (backend_->seconds() - backend_seconds_);
    count_waits();
    skip();
  }

  // The same for the waits alone, as before the first step and after the last.
  void skip_waits() { backend_waits_ = backend_->waits(); }
  void count_waits() {
    waits_ += backend_->waits() - backend_waits_;
    skip_waits();
  }

  [[nodiscard]] double host_seconds() const { return host_seconds_; }
  [[nodiscard]] std::int64_t waits() const { return waits_; }

  void archive(const Archive& archive) {
    // Format 1 has neither.
    if (archive.format() < 2) return;
    archive.value("run.host_seconds", host_seconds_);
    archive.value("run.device_waits", waits_);
  }

 private:
  std::shared_ptr<kernels::MeteredBackend> backend_;
  double host_seconds_ = 0;
  std::int64_t waits_ = 0;
  // At the last call.
  std::chrono::steady_clock::time_point mark_;
  double backend_seconds_ = 0;
  std::int64_t backend_waits_ = 0;
};

}  // namespace footfall::engine
