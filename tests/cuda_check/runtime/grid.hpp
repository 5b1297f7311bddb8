#pragma once

#include <cuda_runtime.h>

#include <cstddef>

#include "tests/cuda_check/runtime/heap.hpp"
#include "tests/cuda_check/runtime/region.hpp"

namespace footfall::cuda_check {

inline constexpr unsigned kMaxBlockThreads = 1024;

// Runs every thread of a launch, with the heap unlocked. Throws Fault at the first broken rule.
void run_grid(const cudaLaunchConfig_t& config, const KernelCall& call, Heap& heap, bool backwards);

// These are called from instrumented code, and do nothing outside a kernel. At a fault they do not
// return. `code` is the caller's address.
void check_access(const void* address, std::size_t bytes, std::size_t alignment, Access access,
                  const void* code);
void report_undefined(const char* what, const void* code);

}  // namespace footfall::cuda_check
