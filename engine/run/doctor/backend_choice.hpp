#pragma once

#include <optional>
#include <string>

#include "engine/run/doctor/gpu_check.hpp"

namespace footfall::engine {

struct CpuFallback {
  std::string reason;
  bool has_gpu = false;  // whose owner will want to be warned

  [[nodiscard]] std::string warning() const { return "running on the CPU, as " + reason + "."; }
};

// Why a run that may take either back end should take the CPU. Nothing if the GPU passes the quick
// comparison now, or is remembered to have passed.
std::optional<CpuFallback> reason_to_avoid_gpu(const GpuCheck& check = {});

}  // namespace footfall::engine
