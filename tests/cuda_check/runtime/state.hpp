#pragma once

#include <algorithm>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "tests/cuda_check/runtime/device.hpp"
#include "tests/cuda_check/runtime/fault.hpp"
#include "tests/cuda_check/runtime/heap.hpp"

// The simulated device, as CUDA's host functions share it.
namespace footfall::cuda_check {
using Work = std::function<void(Heap&)>;
}

struct checked_cuda::CUgraph_st {
  std::vector<footfall::cuda_check::Work> nodes;
  bool is_spoilt = false;  // by a call that is not allowed while recording
};

struct checked_cuda::CUgraphExec_st {
  std::vector<footfall::cuda_check::Work> nodes;
};

struct checked_cuda::CUstream_st {
  std::vector<footfall::cuda_check::Work> queue;
  std::optional<CUgraph_st> recording;
  std::thread::id recorder;
  int gpu = 0;

  void add(footfall::cuda_check::Work work) {
    (recording ? recording->nodes : queue).push_back(std::move(work));
  }
};

namespace footfall::cuda_check {

template <class Object>
auto find_handle(std::list<Object>& objects, const Object* handle, const std::string& kind) {
  const auto found =
      std::find_if(objects.begin(), objects.end(), [&](const Object& it) { return &it == handle; });
  if (found != objects.end()) return found;
  throw Fault("a " + kind + " that was not created, or is destroyed",
              cudaErrorInvalidResourceHandle);
}

extern thread_local int current_gpu;

struct Device {
  DeviceOptions options;
  Heap heap;
  std::list<CUstream_st> streams;
  std::list<CUgraph_st> graphs;
  std::list<CUgraphExec_st> ready_graphs;
  std::list<std::vector<std::byte>> pinned;
  Activity activity;
  std::vector<std::string> faults;
  std::map<std::thread::id, cudaError_t> last_errors;
  bool lost = false;  // as on a GPU, every call fails once queued work has

  // Null is refused too: the default stream would wait for the work of other runs.
  CUstream_st& stream(cudaStream_t handle) {
    CUstream_st& found = *find_handle(streams, handle, "stream");
    if (found.gpu != current_gpu) throw Fault("a stream of another GPU than the thread's");
    return found;
  }

  void drain(CUstream_st& stream);
  // As in CUDA's thread-local mode, a recording binds the thread that began it, and any other only
  // in what that does to the recording stream itself.
  void forbid_while_recording(const std::string& what, cudaStream_t used = nullptr);
};

extern std::mutex device_mutex;
extern std::unique_ptr<Device> the_device;

template <class Body>
cudaError_t with_device(const Body& body) {
  const std::lock_guard lock(device_mutex);
  Device& device = *the_device;
  cudaError_t status = cudaSuccess;
  try {
    if (device.options.driver < CUDART_VERSION) {
      status = cudaErrorInsufficientDriver;
    } else {
      status = device.lost ? cudaErrorLaunchFailure : body(device);
    }
  } catch (const Fault& fault) {
    device.faults.emplace_back(fault.what());
    status = fault.status();
  }
  if (status != cudaSuccess) device.last_errors[std::this_thread::get_id()] = status;
  return status;
}

}  // namespace footfall::cuda_check
