// CUDA's host functions. Queued work runs as late as CUDA allows, when the host waits for it, so
// that a missing wait shows.

#include "tests/cuda_check/runtime/device.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <mutex>
#include <utility>

#include "tests/cuda_check/runtime/grid.hpp"
#include "tests/cuda_check/runtime/state.hpp"

namespace footfall::cuda_check {

thread_local int current_gpu = 0;
std::mutex device_mutex;
std::unique_ptr<Device> the_device = std::make_unique<Device>();

void Device::drain(CUstream_st& stream) {
  if (stream.queue.empty()) return;
  const Heap::Unlocked unlocked(heap);
  try {
    for (const Work& work : std::exchange(stream.queue, {})) work(heap);
  } catch (const Fault& fault) {
    lost = true;
    throw Fault(fault.what(), cudaErrorLaunchFailure);
  }
}

void Device::forbid_while_recording(const std::string& what, cudaStream_t used) {
  for (CUstream_st& known : streams) {
    if (!known.recording || (known.recorder != std::this_thread::get_id() && &known != used)) {
      continue;
    }
    known.recording->is_spoilt = true;
    throw Fault(what + " while a graph is recorded", cudaErrorStreamCaptureUnsupported);
  }
}

namespace {

void check_shape(dim3 grid, dim3 block) {
  const auto fits = [](dim3 shape, dim3 most) {
    return std::min({shape.x, shape.y, shape.z}) > 0 && shape.x <= most.x && shape.y <= most.y &&
           shape.z <= most.z;
  };
  if (fits(grid, {0x7FFFFFFF, 65535, 65535}) && fits(block, {1024, 1024, 64}) &&
      block.x * block.y * block.z <= kMaxBlockThreads) {
    return;
  }
  throw Fault(fmt::format("bad launch shape: ({}, {}, {}) blocks of ({}, {}, {}) threads", grid.x,
                          grid.y, grid.z, block.x, block.y, block.z),
              cudaErrorInvalidConfiguration);
}

void check_copy(Heap& heap, const void* to, const void* from, std::size_t bytes,
                cudaMemcpyKind kind) {
  if (heap.contains(to) != (kind != cudaMemcpyDeviceToHost) ||
      heap.contains(from) != (kind != cudaMemcpyHostToDevice)) {
    throw Fault("wrong copy direction", cudaErrorInvalidMemcpyDirection);
  }
  for (const void* end : {to, from}) {
    if (heap.contains(end)) heap.region_at(end).check_bounds(end, bytes);
  }
  const auto [low, high] =
      std::minmax({reinterpret_cast<std::uintptr_t>(to), reinterpret_cast<std::uintptr_t>(from)});
  if (high - low < bytes) throw Fault("a copy between ranges that overlap");
}

void copy_now(Heap& heap, void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
  if (kind == cudaMemcpyHostToDevice) {
    heap.region_at(to).host_write(to, bytes);
  } else if (kind == cudaMemcpyDeviceToHost) {
    heap.region_at(from).host_read(from, bytes);
  } else {
    heap.region_at(to).copy_history(to, heap.region_at(from), from, bytes);
  }
  std::memcpy(to, from, bytes);
}

}  // namespace

void reset_device(const DeviceOptions& options) {
  const std::lock_guard lock(device_mutex);
  the_device.reset();
  the_device = std::make_unique<Device>();
  the_device->options = options;
}

std::vector<std::string> faults() {
  const std::lock_guard lock(device_mutex);
  return the_device->faults;
}

Activity activity() {
  const std::lock_guard lock(device_mutex);
  the_device->activity.bytes_held = the_device->heap.bytes_held();
  the_device->activity.graphs_held = the_device->graphs.size() + the_device->ready_graphs.size();
  return the_device->activity;
}

cudaError_t enqueue_library_work(cudaStream_t stream, std::function<void(Heap&)> work) {
  return with_device([&](Device& device) {
    device.stream(stream).add(std::move(work));
    ++device.activity.launches;
    return cudaSuccess;
  });
}

}  // namespace footfall::cuda_check

inline namespace checked_cuda {

using namespace footfall::cuda_check;

cudaError_t cudaGetDeviceCount(int* count) {
  return with_device([&](Device& device) {
    *count = device.options.gpus;
    return cudaSuccess;
  });
}

cudaError_t cudaSetDevice(int index) {
  return with_device([&](Device& device) {
    if (index < 0 || index >= device.options.gpus) throw Fault("a device that does not exist");
    current_gpu = index;
    return cudaSuccess;
  });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int index) {
  return with_device([&](Device& device) {
    if (index < 0 || index >= device.options.gpus) throw Fault("a device that does not exist");
    *properties = {
        "Checking runtime", {{device.options.serial}}, device.options.memory_bytes, 7, 5};
    return cudaSuccess;
  });
}

cudaError_t cudaDriverGetVersion(int* version) {
  const std::lock_guard lock(device_mutex);
  *version = the_device->options.driver;
  return cudaSuccess;
}

cudaError_t cudaGetLastError() {
  const std::lock_guard lock(device_mutex);
  return std::exchange(the_device->last_errors[std::this_thread::get_id()], cudaSuccess);
}

const char* cudaGetErrorString(cudaError_t error) {
  switch (error) {
    case cudaSuccess:
      return "no error";
    case cudaErrorMemoryAllocation:
      return "out of memory";
    case cudaErrorInsufficientDriver:
      return "the driver is missing or too old";
    case cudaErrorNoKernelImageForDevice:
      return "no kernel was built for this device";
    default:
      const std::lock_guard lock(device_mutex);
      return the_device->faults.empty() ? "unknown error" : the_device->faults.back().c_str();
  }
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* /*kernel*/) {
  return with_device([&](Device& device) {
    if (!device.options.has_kernel_image) return cudaErrorNoKernelImageForDevice;
    attributes->maxThreadsPerBlock = kMaxBlockThreads;
    return cudaSuccess;
  });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned /*flags*/) {
  return with_device([&](Device& device) {
    *stream = &device.streams.emplace_back();
    (*stream)->gpu = current_gpu;
    device.activity.streams_by_gpu.resize(device.options.gpus);
    ++device.activity.streams_by_gpu[current_gpu];
    return cudaSuccess;
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return with_device([&](Device& device) {
    device.forbid_while_recording("a wait", stream);
    ++device.activity.synchronisations;
    device.drain(device.stream(stream));
    return cudaSuccess;
  });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return with_device([&](Device& device) {
    device.drain(device.stream(stream));
    device.streams.remove_if([&](const CUstream_st& known) { return &known == stream; });
    return cudaSuccess;
  });
}

cudaError_t cudaMemGetInfo(std::size_t* free_bytes, std::size_t* total_bytes) {
  return with_device([&](Device& device) {
    *total_bytes = device.options.memory_bytes;
    *free_bytes = *total_bytes - device.heap.bytes_held();
    return cudaSuccess;
  });
}

cudaError_t cudaMalloc(void** memory, std::size_t bytes) {
  return with_device([&](Device& device) {
    device.forbid_while_recording("an allocation");
    if (bytes > device.options.memory_bytes - device.heap.bytes_held()) {
      return cudaErrorMemoryAllocation;
    }
    ++device.activity.allocations;
    *memory = bytes == 0 ? nullptr : device.heap.allocate(bytes);
    return cudaSuccess;
  });
}

cudaError_t cudaFree(void* memory) {
  return with_device([&](Device& device) {
    if (memory == nullptr) return cudaSuccess;
    device.forbid_while_recording("a free");
    ++device.activity.synchronisations;
    for (CUstream_st& stream : device.streams) device.drain(stream);
    device.heap.release(memory);
    return cudaSuccess;
  });
}

cudaError_t cudaMallocAsync(void** memory, std::size_t bytes, cudaStream_t /*stream*/) {
  return cudaMalloc(memory, bytes);
}

cudaError_t cudaFreeAsync(void* memory, cudaStream_t stream) {
  return with_device([&](Device& device) {
    device.forbid_while_recording("a free", stream);
    device.stream(stream).add([=](Heap& heap) { heap.release(memory); });
    return cudaSuccess;
  });
}

cudaError_t cudaMallocHost(void** memory, std::size_t bytes) {
  return with_device([&](Device& device) {
    device.forbid_while_recording("an allocation");
    *memory = device.pinned.emplace_back(bytes).data();
    return cudaSuccess;
  });
}

cudaError_t cudaFreeHost(void* memory) {
  return with_device([&](Device& device) {
    device.forbid_while_recording("a free");
    for (CUstream_st& stream : device.streams) device.drain(stream);
    if (device.pinned.remove_if([&](const auto& block) { return block.data() == memory; }) == 0) {
      throw Fault("freeing host memory that is not pinned");
    }
    return cudaSuccess;
  });
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return with_device([&](Device& device) {
    if (bytes == 0) return cudaSuccess;
    check_copy(device.heap, to, from, bytes, kind);
    device.stream(stream).add([=](Heap& heap) { copy_now(heap, to, from, bytes, kind); });
    if (kind == cudaMemcpyDeviceToHost) device.activity.bytes_to_host += bytes;
    return cudaSuccess;
  });
}

cudaError_t cudaMemsetAsync(void* memory, int byte, std::size_t bytes, cudaStream_t stream) {
  return with_device([&](Device& device) {
    if (bytes == 0) return cudaSuccess;
    device.heap.region_at(memory).check_bounds(memory, bytes);
    device.stream(stream).add([=](Heap& heap) {
      heap.region_at(memory).host_write(memory, bytes);
      std::memset(memory, byte, bytes);
    });
    return cudaSuccess;
  });
}

cudaError_t launch_call(const cudaLaunchConfig_t& config, KernelCall call) {
  return with_device([&](Device& device) {
    if (!device.options.has_kernel_image) return cudaErrorNoKernelImageForDevice;
    check_shape(config.gridDim, config.blockDim);
    device.stream(config.stream)
        .add([config, call = std::move(call), backwards = device.options.backwards](Heap& heap) {
          run_grid(config, call, heap, backwards);
        });
    ++device.activity.launches;
    return cudaSuccess;
  });
}

}  // namespace checked_cuda
