// CUDA graphs, recorded from a stream. A node keeps the arguments that it was recorded with.

#include <utility>

#include "tests/cuda_check/runtime/state.hpp"

inline namespace checked_cuda {

using namespace footfall::cuda_check;

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode /*mode*/) {
  return with_device([&](Device& device) {
    if (device.stream(stream).recording) throw Fault("a recording within a recording");
    device.stream(stream).recording.emplace().is_spoilt = !device.options.records_graphs;
    device.stream(stream).recorder = std::this_thread::get_id();
    return cudaSuccess;
  });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  return with_device([&](Device& device) {
    std::optional<CUgraph_st> recorded = std::exchange(device.stream(stream).recording, {});
    if (!recorded) throw Fault("the end of a recording that has not begun");
    *graph = recorded->is_spoilt ? nullptr : &device.graphs.emplace_back(std::move(*recorded));
    return *graph == nullptr ? cudaErrorStreamCaptureInvalidated : cudaSuccess;
  });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* ready, cudaGraph_t graph,
                                 unsigned long long /*flags*/) {
  return with_device([&](Device& device) {
    device.ready_graphs.push_back({find_handle(device.graphs, graph, "graph")->nodes});
    *ready = &device.ready_graphs.back();
    return cudaSuccess;
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t ready, cudaStream_t stream) {
  return with_device([&](Device& device) {
    for (const Work& node : find_handle(device.ready_graphs, ready, "graph")->nodes) {
      device.stream(stream).add(node);
    }
    ++device.activity.launches;
    return cudaSuccess;
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return with_device([&](Device& device) {
    device.graphs.erase(find_handle(device.graphs, graph, "graph"));
    return cudaSuccess;
  });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t ready) {
  return with_device([&](Device& device) {
    device.ready_graphs.erase(find_handle(device.ready_graphs, ready, "graph"));
    return cudaSuccess;
  });
}

}  // namespace checked_cuda
