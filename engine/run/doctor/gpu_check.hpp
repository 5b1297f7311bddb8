#pragma once

#include "engine/run/doctor/build_identity.hpp"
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

}  // namespace footfall::engine
