// Records repeated launches as a CUDA graph.
#include <exception>
#include <utility>

#include "kernels/cuda/replay.hpp"

namespace footfall::kernels::cuda {

void Replay::queue(const std::function<void()>& work) {
  if (++times_ == 2) graph_ = record(work);
  if (graph_ == nullptr) return work();
  check(cudaGraphLaunch(graph_, device_.stream()), "launch", "a graph");
}

void Replay::forget() noexcept {
  times_ = 0;
  // CUDA frees a graph that is still queued once it has run.
  if (graph_ != nullptr) static_cast<void>(cudaGraphExecDestroy(std::exchange(graph_, nullptr)));
}

// Null on any failure. One that is not about recording comes up again in the plain launches.
cudaGraphExec_t Replay::record(const std::function<void()>& work) const {
  cudaGraphExec_t ready = nullptr;
  // Thread-local, so that runs on other threads may allocate meanwhile.
  if (cudaStreamBeginCapture(device_.stream(), cudaStreamCaptureModeThreadLocal) == cudaSuccess) {
    bool is_whole = true;
    try {
      work();
    } catch (const std::exception&) {
      is_whole = false;
    }
    cudaGraph_t graph = nullptr;
    if (cudaStreamEndCapture(device_.stream(), &graph) == cudaSuccess) {
      if (!is_whole || cudaGraphInstantiate(&ready, graph, 0) != cudaSuccess) ready = nullptr;
      static_cast<void>(cudaGraphDestroy(graph));
    }
  }
  static_cast<void>(cudaGetLastError());
  return ready;
}

}  // namespace footfall::kernels::cuda
