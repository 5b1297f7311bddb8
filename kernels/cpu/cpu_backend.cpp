#include <sys/mman.h>

#include <cstdint>
#include <cstring>
#include <memory>
#include <new>

#include "kernels/backend.hpp"
#include "kernels/backends.hpp"
#include "kernels/cpu/parallel.hpp"
#include "kernels/cpu/row_sorter.hpp"
#include "kernels/cpu/scalar_stages.hpp"
#include "kernels/cpu/vector_stages.hpp"

namespace footfall::kernels {
namespace {

// Each grain is some tens of microseconds of work, enough to be worth handing to another thread.
constexpr int kLightGrain = 1024;
constexpr int kHeavyGrain = 256;
constexpr int kScalarGrain = 64;
constexpr int kTileGrain = 2;
constexpr std::size_t kPage = 4096;
constexpr std::size_t kHugePage = 2 << 20;
constexpr std::size_t kStagger = 448;  // an odd number of cache lines

void run_in_parts(const auto& stage, int count, int grain) {
  cpu::for_each_part(count, grain, [&](int first, int end) { cpu::run_part(stage, first, end); });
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
  void download(void* to, const void* from, std::size_t size) override { copy(to, from, size); }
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
    std::visit([this](const auto& it) { run_now(it); }, stage);
  }
  void wait() override {}

 private:
  void run_now(const SortPeople& stage) { sorter_.sort(stage); }
  static void run_now(const Gather& stage) { run_in_parts(stage, stage.count, 4 * kLightGrain); }
  static void run_now(const FindDesiredDirection& stage) {
    run_in_parts(stage, stage.count, kLightGrain);
  }
  static void run_now(const Steer& stage) { run_in_parts(stage, stage.count, kHeavyGrain); }
  static void run_now(const Operate& stage) { run_in_parts(stage, stage.count, kLightGrain); }
  static void run_now(const Claim& stage) { run_in_parts(stage, stage.count, kLightGrain); }
  static void run_now(const Move& stage) { run_in_parts(stage, stage.count, kLightGrain); }
  static void run_now(const MarkTileDemand& stage) {
    run_in_parts(stage, stage.count, kLightGrain);
  }
  static void run_now(const Choose& stage) { run_in_parts(stage, stage.count, kHeavyGrain); }
  static void run_now(const Splat& stage) { run_in_parts(stage, stage.count, kHeavyGrain); }
  static void run_now(const BlendDelays& stage) { run_in_parts(stage, stage.count, kTileGrain); }
  static void run_now(const ClearTiles& stage) { run_in_parts(stage, stage.work.count, 32); }
  static void run_now(const RelaxTiles& stage) {
    run_in_parts(stage, stage.work.count, kTileGrain);
  }
  static void run_now(const DirectTiles& stage) {
    run_in_parts(stage, stage.work.count, kTileGrain);
  }
  static void run_now(const PackInstances& stage) { run_in_parts(stage, stage.count, kLightGrain); }
  static void run_now(const SplatVelocities& stage) {
    run_in_parts(stage, stage.count, kHeavyGrain);
  }
  static void run_now(const BlendVelocities& stage) {
    run_in_parts(stage, stage.count, kTileGrain);
  }
  static void run_now(const RefineSegments& stage) { run_in_parts(stage, stage.workers, 1); }
  static void run_now(const FinishPaths& stage) { run_in_parts(stage, stage.count, kTileGrain); }
  static void run_now(const PullChannels& stage) { run_in_parts(stage, stage.count, kTileGrain); }
  static void run_now(const FollowPaths& stage) { run_in_parts(stage, stage.workers, 1); }
  // The stages over Surroundings.
  static void run_now(const auto& stage) { run_in_parts(stage, stage.around.count, kScalarGrain); }

  cpu::RowSorter sorter_;
  std::size_t offset_ = 0;
};

}  // namespace

std::shared_ptr<Backend> make_cpu_backend() { return std::make_shared<CpuBackend>(); }

}  // namespace footfall::kernels
