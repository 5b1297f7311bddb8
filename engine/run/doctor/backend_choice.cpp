#include "engine/run/doctor/backend_choice.hpp"

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace footfall::engine {
namespace {

Verdict verdict_on(const kernels::Gpu& gpu, const GpuCheck& check) {
  if (std::optional<Verdict> known = check.cache.recall(gpu)) return *std::move(known);
  Verdict verdict{compare_with_cpu(check.make_gpu, check.quick).difference};
  check.cache.remember(gpu, verdict);
  return verdict;
}

}  // namespace

std::optional<CpuFallback> reason_to_avoid_gpu(const GpuCheck& check) {
  try {
    const std::vector<kernels::Gpu> gpus = kernels::list_gpus();
    if (std::string reason = kernels::cuda_unavailable_reason(); !reason.empty()) {
      return CpuFallback{std::move(reason), !gpus.empty()};
    }
    const Verdict verdict = verdict_on(gpus.at(0), check);
    if (!verdict.difference) return std::nullopt;
    return CpuFallback{fmt::format("the GPU does not give the CPU's results ({}); \"footfall "
                                   "doctor\" compares them again",
                                   *verdict.difference),
                       true};
  } catch (const std::runtime_error& error) {
    // Not remembered, since a GPU that is busy or full now may be free for the next run.
    return CpuFallback{fmt::format("the GPU could not be compared with the CPU ({})", error.what()),
                       true};
  }
}

}  // namespace footfall::engine
