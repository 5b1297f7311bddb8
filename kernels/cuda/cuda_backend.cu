// The CUDA back end: memory, and the launch of each stage.
#include <stdexcept>
#include <utility>

#include "kernels/backend.hpp"
#include "kernels/backends.hpp"
#include "kernels/cuda/device.hpp"
#include "kernels/cuda/key_sorter.hpp"
#include "kernels/cuda/launches.hpp"
#include "kernels/cuda/replay.hpp"
#include "kernels/cuda/staging.hpp"

namespace footfall::kernels {
namespace {

class CudaBackend final : public Backend {
 public:
  [[nodiscard]] bool reads_host_memory() const override { return false; }
  void require_memory(std::size_t least, std::size_t most) override {
    device_.require_memory(least, most);
  }

  void* allocate(std::size_t size) override { return device_.allocate(size); }
  void release(void* memory) noexcept override { device_.release(memory); }

  void upload(void* to, const void* from, std::size_t size) override {
    staging_.upload(to, from, size);
  }

  void download(void* to, const void* from, std::size_t size) override {
    staging_.download(to, from, size);
  }

  void copy(void* to, const void* from, std::size_t size) override {
    device_.copy(to, from, size, cudaMemcpyDeviceToDevice);
  }

  void zero(void* memory, std::size_t size) override { device_.zero(memory, size); }

  void run(const Stage& stage) override {
    const auto* sort = std::get_if<SortPeople>(&stage);
    sort != nullptr ? queue(*sort) : cuda::launch_stage(device_, stage);
  }

  void wait() override { device_.wait(); }

 private:
  // A sort is about ten short launches, and the rest of a step only four.
  void queue(const SortPeople& stage) {
    if (stage != std::exchange(last_sort_, stage)) sort_replay_.forget();
    sort_replay_.queue([&] {
      cuda::launch_list_slots(device_, stage);
      sorter_.sort(stage.sorted_keys, stage.order, stage.count);
      cuda::launch_find_rows(device_, stage);
    });
  }

  cuda::Device device_;
  cuda::Staging staging_{device_};
  cuda::KeySorter sorter_{device_};
  cuda::Replay sort_replay_{device_};
  SortPeople last_sort_{};
};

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

std::string cuda_unavailable_reason() {
  int devices = 0;
  cudaError_t status = cudaGetDeviceCount(&devices);
  if (status == cudaSuccess) status = devices > 0 ? cuda::try_loading_kernels() : cudaErrorNoDevice;
  if (status == cudaSuccess) return {};
  static_cast<void>(cudaGetLastError());
  switch (status) {
    case cudaErrorInsufficientDriver:
      return "there is no NVIDIA driver, or it is too old for CUDA " +
             std::to_string(CUDART_VERSION / 1000);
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

std::shared_ptr<Backend> make_cuda_backend() {
  const std::string reason = cuda_unavailable_reason();
  if (!reason.empty()) throw std::runtime_error(reason);
  return std::make_shared<CudaBackend>();
}

}  // namespace footfall::kernels
