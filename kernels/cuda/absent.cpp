// Stands in for the CUDA back end in a build without a toolkit.

#include <stdexcept>

#include "kernels/backends.hpp"

namespace footfall::kernels {

std::string cuda_unavailable_reason() {
  return "this build has no CUDA back end; build again with a CUDA toolkit's nvcc on the PATH";
}

std::vector<Gpu> list_gpus() { return {}; }

CudaDriver cuda_driver() { return CudaDriver::kAbsent; }

BackendMaker make_cuda_ensemble() { throw std::runtime_error(cuda_unavailable_reason()); }

void select_gpu(int /*index*/) { throw std::runtime_error(cuda_unavailable_reason()); }

std::shared_ptr<Backend> make_cuda_backend() {
  throw std::runtime_error(cuda_unavailable_reason());
}

}  // namespace footfall::kernels
