// Runs or recalls the comparison of the GPU with the CPU, and prints the doctor's report.

#include "engine/run/doctor/gpu_check.hpp"

#include <fmt/core.h>
#include <tbb/task_arena.h>

#include <stdexcept>
#include <utility>

#include "footfall/version.hpp"
#include "kernels/cpu/vector_stages.hpp"

namespace footfall::engine {
namespace {

GpuVerdict verdict_on(const kernels::Gpu& gpu, const GpuCheck& check) {
  if (std::optional<GpuVerdict> known = check.cache.recall(gpu)) return *std::move(known);
  GpuVerdict verdict{compare_with_cpu(check.make_gpu, check.quick).difference};
  check.cache.remember(gpu, verdict);
  return verdict;
}

// It lists no GPU, though there is most likely one.
bool has_old_driver() { return kernels::cuda_driver() == kernels::CudaDriver::kTooOld; }

std::string describe_cpu() {
  const int threads = tbb::this_task_arena::max_concurrency();
  return fmt::format("cpu: {} thread{}, {} vectors", threads, threads == 1 ? "" : "s",
                     kernels::cpu::vector_target());
}

std::string describe_gpu(std::size_t index, const kernels::Gpu& gpu) {
  return fmt::format("cuda: GPU {} is {}, sm_{}, {} MiB, with a driver for CUDA {}.{}", index,
                     gpu.name, gpu.capability, gpu.memory >> 20U, gpu.driver / 1000,
                     gpu.driver % 1000 / 10);
}

void list_agreements(const Comparison& comparison, const LineSink& say) {
  for (const AgreedStage& stage : comparison.stages) {
    say(fmt::format("  stage {:<13} {} values agree", stage.name, stage.values));
  }
  for (const AgreedScene& scene : comparison.scenes) {
    say(fmt::format("  scene {:<13} {} people agree after {} steps, state_hash {}", scene.name,
                    scene.people, scene.steps, scene.state_hash));
  }
}

// Only CUDA's failures are caught here, and none of the caller's in `say`.
template <typename Work>
std::optional<std::string> failure_of(const Work& work) {
  try {
    work();
    return std::nullopt;
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

bool examine(const kernels::Gpu& gpu, const GpuCheck& check, const LineSink& say) {
  say("Comparing GPU 0 with the CPU, bit for bit");
  Comparison comparison;
  const auto failure = failure_of([&] {
    comparison = compare_with_cpu(check.make_gpu, check.quick);
    if (!comparison.difference) comparison = compare_with_cpu(check.make_gpu, check.full);
  });
  if (failure) {
    // The failure may pass, so it is not remembered. But it leaves an earlier success in doubt.
    const std::optional<GpuVerdict> earlier = check.cache.recall(gpu);
    if (earlier && !earlier->difference) check.cache.forget(gpu);
    say(fmt::format("The comparison could not finish: {}", *failure));
    return false;
  }

  check.cache.remember(gpu, {comparison.difference});
  list_agreements(comparison, say);
  if (comparison.difference) {
    say("  " + *comparison.difference);
    say("The GPU does not give the CPU's results. Run with --backend cpu.");
    return false;
  }
  say("The GPU gives the CPU's results.");
  return true;
}

}  // namespace

std::optional<CpuFallback> reason_to_avoid_gpu(const GpuCheck& check) {
  try {
    const std::vector<kernels::Gpu> gpus = kernels::list_gpus();
    if (std::string reason = kernels::cuda_unavailable_reason(); !reason.empty()) {
      return CpuFallback{std::move(reason), !gpus.empty() || has_old_driver()};
    }
    const GpuVerdict verdict = verdict_on(gpus.at(0), check);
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

bool diagnose(const GpuCheck& check, const LineSink& say) {
  say(fmt::format("footfall {}", version()));
  say(describe_cpu());
  std::vector<kernels::Gpu> gpus;
  if (const auto failure = failure_of([&] { gpus = kernels::list_gpus(); })) {
    say(fmt::format("cuda: unavailable: {}", *failure));
    return false;
  }
  for (std::size_t index = 0; index < gpus.size(); ++index) say(describe_gpu(index, gpus[index]));
  if (const std::string reason = kernels::cuda_unavailable_reason(); !reason.empty()) {
    say(fmt::format("cuda: unavailable: {}", reason));
    say("Runs use the CPU.");
    return gpus.empty() && !has_old_driver();
  }
  return examine(gpus.at(0), check, say);
}

}  // namespace footfall::engine
