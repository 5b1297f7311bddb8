#pragma once

#include <memory>
#include <string>

namespace footfall::kernels {

class Backend;

// Runs on the calling thread's TBB arena, with the widest vectors that the processor has.
std::shared_ptr<Backend> make_cpu_backend();

// Why the CUDA back end cannot run here, or an empty string if it can.
std::string cuda_unavailable_reason();

// Throws std::runtime_error where it cannot run.
std::shared_ptr<Backend> make_cuda_backend();

}  // namespace footfall::kernels
