// Finds the driver and the GPUs, and says why none can be used.
#include "kernels/backends.hpp"
#include "kernels/cuda/launches.hpp"

namespace footfall::kernels {
namespace {

Gpu describe_gpu(int index) {
  cudaDeviceProp properties{};
  cuda::check(cudaGetDeviceProperties(&properties, index), "describe", "a GPU");
  Gpu gpu{properties.name, {}, 10 * properties.major + properties.minor, properties.totalGlobalMem};
  cuda::check(cudaDriverGetVersion(&gpu.driver), "find", "the driver's version");
  for (const char byte : properties.uuid.bytes) {
    for (const int shift : {4, 0}) gpu.uuid += "0123456789abcdef"[(byte >> shift) & 15];
  }
  return gpu;
}

}  // namespace

CudaDriver cuda_driver() {
  int version = 0;
  if (cudaDriverGetVersion(&version) != cudaSuccess) static_cast<void>(cudaGetLastError());
  if (version == 0) return CudaDriver::kAbsent;
  return version / 1000 < CUDART_VERSION / 1000 ? CudaDriver::kTooOld : CudaDriver::kFit;
}

std::string cuda_unavailable_reason() {
  int devices = 0;
  cudaError_t status = cudaGetDeviceCount(&devices);
  if (status == cudaSuccess) status = devices > 0 ? cuda::try_loading_kernels() : cudaErrorNoDevice;
  if (status == cudaSuccess) return {};
  static_cast<void>(cudaGetLastError());
  switch (status) {
    case cudaErrorInsufficientDriver:
      if (cuda_driver() == CudaDriver::kAbsent) return "there is no NVIDIA driver";
      return "the NVIDIA driver is too old for CUDA " + std::to_string(CUDART_VERSION / 1000) +
             "; install a newer one, or build again with an older toolkit";
    case cudaErrorNoDevice:
      return "the NVIDIA driver finds no GPU";
    case cudaErrorNoKernelImageForDevice:
      return "this build has no code for the GPU; build again with "
             "-DCMAKE_CUDA_ARCHITECTURES=native";
    default:
      return std::string("CUDA does not start: ") + cudaGetErrorString(status);
  }
}

std::vector<Gpu> list_gpus() {
  int count = 0;
  if (cudaGetDeviceCount(&count) != cudaSuccess) {
    static_cast<void>(cudaGetLastError());
    return {};
  }
  std::vector<Gpu> gpus(count);
  for (int index = 0; index < count; ++index) gpus[index] = describe_gpu(index);
  return gpus;
}

void select_gpu(int index) { cuda::check(cudaSetDevice(index), "select", "a GPU"); }

}  // namespace footfall::kernels
