#include "engine/run/start.hpp"

#include <fmt/core.h>

namespace footfall::engine {

void require_available(Backend choice) {
  if (choice != Backend::kCuda) return;
  const std::string reason = kernels::cuda_unavailable_reason();
  if (reason.empty()) return;
  throw InputError(
      fmt::format("the cuda back end is unavailable: {}. Choose cpu or auto.", reason));
}

std::optional<CpuFallback> start_on(
    Backend choice, const std::function<void(std::shared_ptr<kernels::Backend>)>& start) {
  if (choice != Backend::kAuto) {
    start(choice == Backend::kCpu ? kernels::make_cpu_backend() : kernels::make_cuda_backend());
    return std::nullopt;
  }
  std::optional<CpuFallback> fallback = reason_to_avoid_gpu();
  try {
    if (!fallback) start(kernels::make_cuda_backend());
  } catch (const kernels::MemoryShortage& shortage) {
    fallback = {shortage.what(), true};
  }
  if (fallback) start(kernels::make_cpu_backend());
  return fallback;
}

// The searches on the CPU take most of a batch's time, so `auto` does not pay for starting a GPU.
std::shared_ptr<kernels::Backend> backend_for_paths(Backend choice) {
  require_available(choice);
  return choice == Backend::kCuda ? kernels::make_cuda_backend() : kernels::make_cpu_backend();
}

}  // namespace footfall::engine
