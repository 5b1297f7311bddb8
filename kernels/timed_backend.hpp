// A back end that times the stages of another.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>

#include "kernels/forwarding_backend.hpp"

namespace footfall::kernels {

struct StageTime {
  const char* name = nullptr;  // null until the stage has run
  std::int64_t runs = 0;
  double seconds = 0;
};
using StageTimes = std::array<StageTime, std::variant_size_v<Stage>>;

// Sums the wall time of each stage. On a GPU that takes a wait round every stage, which adds some
// microseconds to each and keeps them from overlapping with the host.
class TimedBackend final : public ForwardingBackend {
 public:
  using ForwardingBackend::ForwardingBackend;

  void run(const Stage& stage) override {
    if (!is_timing_) return ForwardingBackend::run(stage);
    using Clock = std::chrono::steady_clock;
    wait();
    const Clock::time_point start = Clock::now();
    ForwardingBackend::run(stage);
    wait();
    StageTime& time = times_[stage.index()];
    time.name = name_of(stage);
    ++time.runs;
    time.seconds += std::chrono::duration<double>(Clock::now() - start).count();
  }

  void set_timing(bool is_on) { is_timing_ = is_on; }

  // The sums since the last call.
  StageTimes take_times() { return std::exchange(times_, {}); }

 private:
  StageTimes times_{};
  bool is_timing_ = true;
};

}  // namespace footfall::kernels
