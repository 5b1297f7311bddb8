// The CUDA back end: memory, and the launch of each stage.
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
    device_.free_released();
    device_.require_memory(least, most);
  }

  void* allocate(std::size_t size) override {
    device_.free_released();
    return device_.allocate(size);
  }
  void release(void* memory) noexcept override { device_.release(memory); }

  void upload(void* to, const void* from, std::size_t size) override {
    staging_.upload(to, from, size);
  }

  void queue_download(std::shared_ptr<void> to, const void* from, std::size_t size) override {
    staging_.download(std::move(to), from, size);
  }

  void copy(void* to, const void* from, std::size_t size) override {
    device_.copy(to, from, size, cudaMemcpyDeviceToDevice);
  }

  void zero(void* memory, std::size_t size) override { device_.zero(memory, size); }

  void run(const Stage& stage) override {
    const auto* sort = std::get_if<SortPeople>(&stage);
    sort != nullptr ? queue(*sort) : cuda::launch_stage(device_, stage);
  }

 private:
  void finish() override {
    device_.free_released();
    staging_.wait();
  }

  // A sort is about ten short launches, and the rest of a step only four.
  void queue(const SortPeople& stage) {
    if (stage != std::exchange(last_sort_, stage)) sort_replay_.forget();
    sort_replay_.queue([&] {
      const cuda::SortPart whole{stage, stage.sorted_keys, stage.order, 0};
      cuda::launch_list_slots(device_, whole);
      sorter_.sort(whole.keys, whole.order, stage.count, cuda::key_bits(stage));
      cuda::launch_find_rows(device_, whole);
    });
  }

  cuda::Device device_;
  cuda::Staging staging_{device_};
  cuda::KeySorter sorter_{device_};
  cuda::Replay sort_replay_{device_};
  SortPeople last_sort_{};
};

}  // namespace

std::shared_ptr<Backend> make_cuda_backend() { return std::make_shared<CudaBackend>(); }

}  // namespace footfall::kernels
