#include "tests/cuda_check/runtime/heap.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <string_view>
#include <system_error>

#include "tests/cuda_check/runtime/fault.hpp"

namespace footfall::cuda_check {
namespace {

constexpr std::size_t kAddressSpace = std::size_t{64} << 30;

const Heap* watched_heap = nullptr;

// The handler is taken off as it runs, so the access is repeated and ends the process in place.
void explain_segmentation_fault(int /*signal*/, siginfo_t* info, void* /*context*/) {
  if (watched_heap == nullptr || !watched_heap->contains(info->si_addr)) return;
  constexpr std::string_view kMessage = "CUDA check: the host touched device memory\n";
  [[maybe_unused]] const auto written = write(STDERR_FILENO, kMessage.data(), kMessage.size());
}

}  // namespace

// The time that mprotect takes grows with the range, so what has all been freed stays locked.
Heap::Unlocked::Unlocked(Heap& heap)
    : start_(heap.base_ + heap.first_live_ * kGranule),
      bytes_((heap.owners_.size() - heap.first_live_) * kGranule) {
  if (mprotect(start_, bytes_, PROT_READ | PROT_WRITE) != 0) {
    throw std::system_error(errno, std::generic_category(), "unlocking device memory");
  }
}

Heap::Unlocked::~Unlocked() { mprotect(start_, bytes_, PROT_NONE); }

Heap::Heap()
    : base_(static_cast<std::byte*>(mmap(nullptr, kAddressSpace, PROT_NONE,
                                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))) {
  if (base_ == MAP_FAILED) {
    throw std::system_error(errno, std::generic_category(), "reserving device addresses");
  }
  watched_heap = this;
  struct sigaction action {};
  action.sa_sigaction = explain_segmentation_fault;
  action.sa_flags = SA_SIGINFO | SA_RESETHAND;
  sigaction(SIGSEGV, &action, nullptr);
}

Heap::~Heap() {
  watched_heap = nullptr;
  munmap(base_, kAddressSpace);
}

void* Heap::allocate(std::size_t bytes) {
  const std::size_t first = owners_.size();
  const std::size_t end = first + (bytes + kGranule - 1) / kGranule + 2;
  if (end * kGranule > kAddressSpace) throw Fault("the checking runtime is out of addresses");
  std::optional<Region>& region = allocations_.emplace_back();
  owners_.resize(end, &region);
  const Unlocked unlocked(*this);
  region.emplace(fmt::format("allocation {}", allocations_.size()), base_ + (first + 1) * kGranule,
                 bytes);
  bytes_held_ += bytes;
  return region->memory();
}

void Heap::release(void* memory) {
  const Region& region = region_at(memory);
  if (region.memory() != memory) throw Fault("freeing the middle of " + region.name());
  bytes_held_ -= region.size();
  madvise(memory, region.size(), MADV_DONTNEED);
  owners_[offset_of(memory) / kGranule]->reset();
  while (first_live_ < owners_.size() && !*owners_[first_live_]) ++first_live_;
}

void Heap::fail_no_region(const void* address) const {
  throw Fault(contains(address) ? "use after free" : "host pointer where device memory is needed");
}

}  // namespace footfall::cuda_check
