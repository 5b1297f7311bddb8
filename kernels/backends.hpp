// Makes the CPU and CUDA back ends, and lists the GPUs.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace footfall::kernels {

class Backend;

// A GPU has too little memory. The message gives the amounts and the remedy.
class MemoryShortage : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Gpu {
  std::string name;
  std::string uuid;
  int capability = 0;  // 90 for sm_90
  std::size_t memory = 0;
  int driver = 0;  // the newest CUDA that the driver supports: 13000 for 13.0
};

// Empty where there is no driver, or no CUDA in this build.
std::vector<Gpu> list_gpus();

enum class CudaDriver { kAbsent, kTooOld, kFit };

// It is quick, as it starts no GPU. A build without CUDA finds none.
CudaDriver cuda_driver();

// Which of them the calling thread's CUDA back ends take from now on, in place of the first. Such a
// back end must stay with the thread.
void select_gpu(int index);

// Runs on the calling thread's TBB arena, with the widest vectors that the processor has.
std::shared_ptr<Backend> make_cpu_backend();

// Why the CUDA back end cannot run here, or an empty string if it can.
std::string cuda_unavailable_reason();

// Throws std::runtime_error where it cannot run.
std::shared_ptr<Backend> make_cuda_backend();

using BackendMaker = std::function<std::shared_ptr<Backend>()>;

// Makes CUDA back ends whose runs step in the same launches. A wait returns once all that exist are
// waiting, so each needs a thread of its own, with the same GPU selected. Throws as above.
BackendMaker make_cuda_ensemble();

}  // namespace footfall::kernels
