#pragma once

// The part of CUDA that Footfall uses, for g++. Whatever is missing here, float atomics and warp
// functions among it, fails to compile rather than going unchecked.

#include <cmath>
#include <cstddef>
#include <memory>
#include <tuple>
#include <type_traits>
#include <utility>

// NOLINTBEGIN(readability-identifier-naming): the names are CUDA's.

#define CUDART_VERSION 13000

// The linker may swap an inline function for an uninstrumented copy from another object, so
// kernels inline all that they call.
#define __global__ __attribute__((flatten))
#define __device__
#define __host__
#define __forceinline__ inline
#define __grid_constant__

// The tag marks the variable in the symbol table, and the alignment leaves a gap around it.
#define __shared__ static thread_local __attribute__((abi_tag("shared"), aligned(4096)))

// The namespace keeps these apart from the real runtime, which the library may link.
inline namespace checked_cuda {

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned along_x = 1, unsigned along_y = 1, unsigned along_z = 1)
      : x(along_x), y(along_y), z(along_z) {}
};

// Kernels may only read these.
extern dim3 threadIdx, blockIdx, blockDim, gridDim;

enum cudaError_t {
  cudaSuccess = 0,
  cudaErrorInvalidValue = 1,
  cudaErrorMemoryAllocation = 2,
  cudaErrorInvalidConfiguration = 9,
  cudaErrorInvalidMemcpyDirection = 21,
  cudaErrorInsufficientDriver = 35,
  cudaErrorNoDevice = 100,
  cudaErrorNoKernelImageForDevice = 209,
  cudaErrorInvalidResourceHandle = 400,
  cudaErrorLaunchFailure = 719,
  cudaErrorStreamCaptureUnsupported = 900,
  cudaErrorStreamCaptureInvalidated = 901,
};

enum cudaMemcpyKind {
  cudaMemcpyHostToDevice = 1,
  cudaMemcpyDeviceToHost = 2,
  cudaMemcpyDeviceToDevice = 3,
};

struct CUstream_st;
using cudaStream_t = CUstream_st*;
inline constexpr unsigned cudaStreamNonBlocking = 1;

struct CUgraph_st;
struct CUgraphExec_st;
using cudaGraph_t = CUgraph_st*;
using cudaGraphExec_t = CUgraphExec_st*;
enum cudaStreamCaptureMode { cudaStreamCaptureModeThreadLocal = 1 };

struct cudaLaunchConfig_t {
  dim3 gridDim;
  dim3 blockDim;
  cudaStream_t stream;
};

struct cudaFuncAttributes {
  int maxThreadsPerBlock;
};

// NOLINTBEGIN(modernize-avoid-c-arrays)
struct cudaDeviceProp {
  char name[256];
  struct {
    char bytes[16];
  } uuid;
  std::size_t totalGlobalMem;
  int major;
  int minor;
};
// NOLINTEND(modernize-avoid-c-arrays)

cudaError_t cudaGetDeviceCount(int* count);
cudaError_t cudaSetDevice(int index);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int index);
cudaError_t cudaDriverGetVersion(int* version);
cudaError_t cudaGetLastError();
const char* cudaGetErrorString(cudaError_t error);
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel);

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaStreamDestroy(cudaStream_t stream);

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode);
cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph);
cudaError_t cudaGraphInstantiate(cudaGraphExec_t* ready, cudaGraph_t graph,
                                 unsigned long long flags);
cudaError_t cudaGraphLaunch(cudaGraphExec_t ready, cudaStream_t stream);
cudaError_t cudaGraphDestroy(cudaGraph_t graph);
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t ready);

cudaError_t cudaMallocHost(void** memory, std::size_t bytes);
cudaError_t cudaFreeHost(void* memory);

cudaError_t cudaMemGetInfo(std::size_t* free_bytes, std::size_t* total_bytes);
cudaError_t cudaMalloc(void** memory, std::size_t bytes);
cudaError_t cudaFree(void* memory);
cudaError_t cudaMallocAsync(void** memory, std::size_t bytes, cudaStream_t stream);
cudaError_t cudaFreeAsync(void* memory, cudaStream_t stream);
cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream);
cudaError_t cudaMemsetAsync(void* memory, int byte, std::size_t bytes, cudaStream_t stream);

// The default arguments tell one barrier from another.
int __syncthreads_or(int vote, const char* file = __builtin_FILE(), int line = __builtin_LINE());
void __syncthreads(const char* file = __builtin_FILE(), int line = __builtin_LINE());

// Blocks run one after another, so there is nothing to order, and none may wait for another.
inline void __threadfence() {}
void __nanosleep(unsigned nanoseconds);

inline int __ffsll(long long bits) { return __builtin_ffsll(bits); }

// For int, unsigned and unsigned long long, as in CUDA.
template <class T>
T atomicAdd(T* address, std::type_identity_t<T> value);
template <class T>
T atomicMin(T* address, std::type_identity_t<T> value);
template <class T>
T atomicMax(T* address, std::type_identity_t<T> value);
template <class T>
T atomicOr(T* address, std::type_identity_t<T> value);
unsigned long long atomicCAS(unsigned long long* address, unsigned long long expected,
                             unsigned long long value);

struct KernelCall {
  const void* kernel;
  void (*run_thread)(const void* arguments);
  std::shared_ptr<const void> arguments;
  std::size_t argument_bytes;
};

cudaError_t launch_call(const cudaLaunchConfig_t& config, KernelCall call);

template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config, void (*kernel)(Parameters...),
                               Arguments&&... arguments) {
  static_assert((std::is_trivially_copyable_v<Parameters> && ...));
  struct Bound {
    void (*kernel)(Parameters...);
    std::tuple<Parameters...> values;
  };
  static_assert(sizeof(Bound) <= 4096, "a kernel takes at most 4 KiB of arguments");
  const auto run_thread = [](const void* stored) {
    const auto* bound = static_cast<const Bound*>(stored);
    std::apply(bound->kernel, bound->values);
  };
  auto bound = std::make_shared<Bound>(Bound{kernel, {std::forward<Arguments>(arguments)...}});
  return launch_call(*config, {reinterpret_cast<const void*>(kernel), run_thread, std::move(bound),
                               sizeof(Bound)});
}

}  // namespace checked_cuda

// NOLINTEND(readability-identifier-naming)
