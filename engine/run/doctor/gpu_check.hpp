// Decides whether the GPU can be trusted, for `--backend auto` and `footfall doctor`.

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "engine/run/doctor/comparison.hpp"
#include "engine/run/doctor/verdict_cache.hpp"

namespace footfall::engine {

// How the GPU is put to the test, and where the verdict is kept.
struct GpuCheck {
  BackendMaker make_gpu = kernels::make_cuda_backend;
  ComparisonSize quick = kQuickComparison;
  ComparisonSize full = kFullComparison;
  VerdictCache cache{user_cache_folder(), build_identity()};
};

struct CpuFallback {
  std::string reason;
  bool has_gpu = false;  // there is a GPU and it goes unused, which deserves a warning

  [[nodiscard]] std::string warning() const { return "running on the CPU, as " + reason + "."; }
};

// Why a run that may take either back end should take the CPU. Nothing if the GPU passes the quick
// comparison now, or is remembered to have passed.
std::optional<CpuFallback> reason_to_avoid_gpu(const GpuCheck& check = {});

using LineSink = std::function<void(std::string_view)>;

// As footfall::diagnose, on the calling thread's TBB arena.
bool diagnose(const GpuCheck& check, const LineSink& say);

}  // namespace footfall::engine
