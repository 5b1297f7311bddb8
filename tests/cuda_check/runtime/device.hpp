#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

// What a test may set on the simulated device and learn from it.
namespace footfall::cuda_check {

struct DeviceOptions {
  std::size_t memory_bytes = std::size_t{1} << 30;
  int driver = CUDART_VERSION;  // zero for none
  bool has_kernel_image = true;
  bool records_graphs = true;
  char serial = 1;  // the first byte of its UUID

  // Runs blocks and threads from last to first, which shows up results that depend on the order of
  // atomics.
  bool backwards = false;

  int gpus = 1;  // which share one memory
};

struct Activity {
  std::int64_t allocations = 0;
  std::int64_t synchronisations = 0;
  std::int64_t launches = 0;  // a graph counts as one
  std::size_t bytes_to_host = 0;
  std::size_t bytes_held = 0;
  std::size_t graphs_held = 0;
  std::vector<int> streams_by_gpu;  // ever created
};

// Forgets all memory, streams, faults and activity.
void reset_device(const DeviceOptions& options = {});

// Every misuse seen since then, whether or not the caller looked at the status returned.
std::vector<std::string> faults();

Activity activity();

// Queues work that a library would do in kernels of its own. It may touch device memory, and must
// declare what it touches to the Heap.
class Heap;
cudaError_t enqueue_library_work(cudaStream_t stream, std::function<void(Heap&)> work);

}  // namespace footfall::cuda_check
