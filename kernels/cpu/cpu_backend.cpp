// The CPU back end: host memory, and stages spread over TBB's threads.
#include <sys/mman.h>

#include <cstdint>
#include <cstring>
#include <memory>
#include <new>

#include "kernels/backend.hpp"
#include "kernels/backends.hpp"
#include "kernels/bodies.hpp"
#include "kernels/cpu/parallel.hpp"
#include "kernels/cpu/row_sorter.hpp"
#include "kernels/cpu/vector_stages.hpp"

namespace footfall::kernels {
namespace {

constexpr std::size_t kPage = 4096;
constexpr std::size_t kHugePage = 2 << 20;
constexpr std::size_t kStagger = 448;  // an odd number of cache lines

// The stage is taken by value, which tells the compiler that no store can change it.
template <typename AnyStage>
void run_items(const AnyStage stage, int first, int end) {
  for (int item = first; item < end; ++item) run_item(stage, item);
}

void run_items(const BlendVelocities& stage, int first, int end) {
  for (int job = first; job < end; ++job) blend_velocities(stage, job, 0, 1);
}

class CpuBackend final : public Backend {
 public:
  [[nodiscard]] bool reads_host_memory() const override { return true; }
  void require_memory(std::size_t /*least*/, std::size_t /*most*/) override {}

  // Large blocks all start at one offset in a page. A stage walks dozens of arrays in step, and
  // they would all compete for the same few cache lines; so each starts a little further on.
  void* allocate(std::size_t size) override {
    offset_ = (offset_ + kStagger) % kPage;
    void* block = ::operator new (size + offset_, std::align_val_t{kPage});
#ifdef MADV_HUGEPAGE
    // Scattered reads of flow fields otherwise spend their time on address translation.
    if (size >= kHugePage) madvise(block, size, MADV_HUGEPAGE);
#endif
    return static_cast<std::byte*>(block) + offset_;
  }
  void release(void* memory) noexcept override {
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(memory) % kPage;
    ::operator delete (static_cast<std::byte*>(memory) - offset, std::align_val_t{kPage});
  }
  void upload(void* to, const void* from, std::size_t size) override { copy(to, from, size); }
  void queue_download(std::shared_ptr<void> to, const void* from, std::size_t size) override {
    copy(to.get(), from, size);
  }
  void copy(void* to, const void* from, std::size_t size) override { std::memcpy(to, from, size); }
  void zero(void* memory, std::size_t size) override { std::memset(memory, 0, size); }
  void zero_idle(void* memory, std::size_t size) override {
    // Whole huge pages only, as splitting one would slow every later read of it.
    void* pages = memory;
    std::size_t rest = size;
    if (std::align(kHugePage, kHugePage, pages, rest) == nullptr ||
        madvise(pages, rest - rest % kHugePage, MADV_DONTNEED) != 0) {
      return zero(memory, size);
    }
    zero(memory, size - rest);
    zero(static_cast<std::byte*>(memory) + size - rest % kHugePage, rest % kHugePage);
  }

  void run(const Stage& stage) override {
    std::visit([&](const auto& it) { run_now(it, stage); }, stage);
  }

 private:
  void finish() override {}

  static void run_now(const RelaxTiles& stage, const Stage& whole) {
    while (const int count = cpu::choose_round_of_tiles(stage.work)) {
      cpu::for_each_part(count, RelaxTiles::kInfo.grain,
                         [&](int first, int end) { cpu::run_hot_items(whole, first, end); });
    }
  }

  void run_now(const SortPeople& stage, const Stage& /*whole*/) { sorter_.sort(stage); }

  template <typename AnyStage>
  static void run_now(const AnyStage& stage, const Stage& whole) {
    cpu::for_each_part(item_count(stage), AnyStage::kInfo.grain, [&](int first, int end) {
      if constexpr (AnyStage::kInfo.is_hot) {
        cpu::run_hot_items(whole, first, end);
      } else {
        run_items(stage, first, end);
      }
    });
  }

  cpu::RowSorter sorter_;
  std::size_t offset_ = 0;
};

}  // namespace

std::shared_ptr<Backend> make_cpu_backend() { return std::make_shared<CpuBackend>(); }

}  // namespace footfall::kernels
