// The checking runtime holds host code to CUDA's rules.

#include <thread>

#include "tests/cuda_check/bare_device.hpp"

namespace footfall::cuda_check {
namespace {

using testing::ElementsAre;
using HostRule = BareDevice;
using HostRuleDeathTest = BareDevice;

TEST_F(HostRule, CopiesAndFillsRunInStreamOrder) {
  int* const from = upload({1, 2, 3});
  int* const to = allocate(3);
  cudaMemsetAsync(from + 1, 0xFF, sizeof(int), stream);
  cudaMemcpyAsync(to, from, 3 * sizeof(int), cudaMemcpyDeviceToDevice, stream);
  EXPECT_THAT(download(to, 3), ElementsAre(1, -1, 3));
  EXPECT_THAT(outcome(), no_fault());
}

TEST_F(HostRule, NothingReachesTheHostBeforeItWaits) {
  int value = 0;
  cudaMemcpyAsync(&value, upload({7}), sizeof value, cudaMemcpyDeviceToHost, stream);
  EXPECT_EQ(value, 0);
  cudaStreamSynchronize(stream);
  EXPECT_EQ(value, 7);
}

TEST_F(HostRule, StreamsDoNotWaitForEachOther) {
  int* const data = allocate(1);
  cudaMemsetAsync(data, 0, sizeof(int), stream);
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  download(data, 1);
  EXPECT_THAT(faults(), one_fault("uninitialised read"));
}

TEST_F(HostRule, DestroyedStream) {
  cudaStreamDestroy(stream);
  EXPECT_EQ(launch(1, write_first, allocate(1)), cudaErrorInvalidResourceHandle);
}

TEST_F(HostRule, WrongCopyDirection) {
  int on_host = 0;
  int* const on_device = zeros(1);
  for (const cudaMemcpyKind kind : {cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice}) {
    EXPECT_EQ(cudaMemcpyAsync(on_device, &on_host, 4, kind, stream),
              cudaErrorInvalidMemcpyDirection);
  }
  EXPECT_EQ(cudaMemcpyAsync(&on_host, on_device, 4, cudaMemcpyHostToDevice, stream),
            cudaErrorInvalidMemcpyDirection);
  EXPECT_EQ(outcome().size(), 3);
}

TEST_F(HostRule, CopyPastTheEnd) {
  download(zeros(2), 3);
  EXPECT_THAT(outcome(), one_fault("out of bounds"));
}

TEST_F(HostRule, FillPastTheEnd) {
  EXPECT_EQ(cudaMemsetAsync(allocate(2), 0, 9, stream), cudaErrorInvalidValue);
  EXPECT_THAT(outcome(), one_fault("out of bounds"));
}

TEST_F(HostRule, OverlappingCopy) {
  int* const data = zeros(3);
  cudaMemcpyAsync(data + 1, data, 8, cudaMemcpyDeviceToDevice, stream);
  EXPECT_THAT(outcome(), one_fault("overlap"));
}

TEST_F(HostRule, CopyingDoesNotInitialise) {
  int* const to = zeros(1);
  cudaMemcpyAsync(to, allocate(1), 4, cudaMemcpyDeviceToDevice, stream);
  EXPECT_THAT(outcome(), no_fault());
  download(to, 1);
  EXPECT_THAT(outcome(), one_fault("uninitialised read"));
}

TEST_F(HostRule, BadFrees) {
  int on_host = 0;
  int* const data = allocate(2);
  cudaFree(&on_host);
  cudaFree(data + 1);
  EXPECT_EQ(cudaFree(data), cudaSuccess);
  cudaFree(data);
  using testing::HasSubstr;
  EXPECT_THAT(outcome(), ElementsAre(HasSubstr("host pointer"), HasSubstr("the middle"),
                                     HasSubstr("use after free")));
}

TEST_F(HostRule, BadLaunchShapes) {
  const cudaLaunchConfig_t configs[] = {{0, 64, stream},          {1, 0, stream},
                                        {1, 1025, stream},        {1, {64, 32}, stream},
                                        {{1, 65536}, 64, stream}, {1, {1, 1, 65}, stream}};
  for (const cudaLaunchConfig_t& config : configs) {
    EXPECT_EQ(cudaLaunchKernelEx(&config, leave_before_barrier), cudaErrorInvalidConfiguration);
  }
  EXPECT_THAT(outcome(), testing::Each(testing::HasSubstr("bad launch shape")));
}

TEST_F(HostRule, KernelFaultSurfacesAtTheWaitAndStays) {
  EXPECT_EQ(launch(1, write_first, allocate(1)), cudaSuccess);
  EXPECT_EQ(cudaStreamSynchronize(stream), cudaErrorLaunchFailure);
  void* memory = nullptr;
  EXPECT_EQ(cudaMalloc(&memory, 4), cudaErrorLaunchFailure);
}

TEST_F(HostRule, MemoryRunsOutAtTheSizeSet) {
  restart({.memory_bytes = 1000});
  int* const first = allocate(200);
  void* second = nullptr;
  EXPECT_EQ(cudaMalloc(&second, 201), cudaErrorMemoryAllocation);
  EXPECT_EQ(cudaGetLastError(), cudaErrorMemoryAllocation);
  cudaFree(first);
  EXPECT_EQ(cudaMalloc(&second, 1000), cudaSuccess);
  EXPECT_THAT(outcome(), no_fault());
}

TEST_F(HostRule, RecordedWorkRunsAtEachLaunchOfItsGraphAndNotBefore) {
  int* const sums = zeros(kPlantedBlock);
  const int* const ones = upload(std::vector(kPlantedBlock, 1));
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t ready = nullptr;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal);
  launch(1, add_from, sums, ones, 0);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&ready, graph, 0);
  cudaGraphDestroy(graph);
  EXPECT_THAT(download(sums, 1), ElementsAre(0));
  cudaGraphLaunch(ready, stream);
  cudaGraphLaunch(ready, stream);
  cudaGraphExecDestroy(ready);
  EXPECT_THAT(download(sums, 1), ElementsAre(2));
  cudaGraphLaunch(ready, stream);
  EXPECT_THAT(outcome(), one_fault("graph that was not created, or is destroyed"));
}

TEST_F(HostRule, WaitingAllocatingOrFreeingSpoilsARecording) {
  void* memory = allocate(1);
  const std::function<cudaError_t()> calls[] = {[&] { return cudaStreamSynchronize(stream); },
                                                [&] { return cudaMalloc(&memory, 4); },
                                                [&] { return cudaFree(memory); }};
  for (const auto& call : calls) {
    cudaGraph_t graph = nullptr;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal);
    EXPECT_EQ(call(), cudaErrorStreamCaptureUnsupported);
    EXPECT_EQ(cudaStreamEndCapture(stream, &graph), cudaErrorStreamCaptureInvalidated);
  }
  EXPECT_EQ(outcome().size(), 3);
}

TEST_F(HostRule, ARecordingLeavesOtherThreadsFree) {
  cudaGraph_t graph = nullptr;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal);
  std::jthread([] {
    cudaStream_t own = nullptr;
    void* memory = nullptr;
    cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking);
    EXPECT_EQ(cudaMalloc(&memory, 4), cudaSuccess);
    EXPECT_EQ(cudaStreamSynchronize(own), cudaSuccess);
    EXPECT_EQ(cudaFree(memory), cudaSuccess);
  }).join();
  EXPECT_EQ(cudaStreamEndCapture(stream, &graph), cudaSuccess);
  EXPECT_THAT(outcome(), no_fault());
}

TEST_F(HostRule, NoThreadMayWaitForAStreamThatRecords) {
  cudaGraph_t graph = nullptr;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal);
  std::jthread([&] { cudaStreamSynchronize(stream); }).join();
  EXPECT_EQ(cudaGetLastError(), cudaSuccess) << "an error belongs to the thread that met it";
  EXPECT_EQ(cudaStreamEndCapture(stream, &graph), cudaErrorStreamCaptureInvalidated);
  EXPECT_THAT(outcome(), one_fault("a wait while a graph is recorded"));
}

TEST_F(HostRule, PinnedMemoryIsFreedOnce) {
  void* memory = nullptr;
  cudaMallocHost(&memory, 4);
  EXPECT_EQ(cudaFreeHost(memory), cudaSuccess);
  cudaFreeHost(memory);
  EXPECT_THAT(outcome(), one_fault("not pinned"));
}

TEST_F(HostRuleDeathTest, HostTouchesDeviceMemory) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  volatile int* const data = zeros(1);
  EXPECT_DEATH(*data = 1, "the host touched device memory");
  EXPECT_DEATH(static_cast<void>(*data), "the host touched device memory");
}

}  // namespace
}  // namespace footfall::cuda_check
