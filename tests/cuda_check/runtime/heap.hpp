#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "tests/cuda_check/runtime/region.hpp"

namespace footfall::cuda_check {

// Device memory. Addresses are never used twice, so a stale pointer is always known for one.
// The host can touch it only while an Unlocked exists; otherwise the process ends with a message.
class Heap {
 public:
  class Unlocked {
   public:
    explicit Unlocked(Heap& heap);
    ~Unlocked();
    Unlocked(const Unlocked&) = delete;
    Unlocked& operator=(const Unlocked&) = delete;

   private:
    std::byte* start_;
    std::size_t bytes_;
  };

  Heap();
  ~Heap();
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;

  void* allocate(std::size_t bytes);
  void release(void* memory);
  [[nodiscard]] std::size_t bytes_held() const { return bytes_held_; }

  [[nodiscard]] bool contains(const void* address) const {
    return offset_of(address) < owners_.size() * kGranule;
  }

  // The live allocation at or beside the address. Throws Fault if there is none.
  Region& region_at(const void* address) {
    if (!contains(address)) fail_no_region(address);
    std::optional<Region>& owner = *owners_[offset_of(address) / kGranule];
    if (!owner) fail_no_region(address);
    return *owner;
  }

 private:
  // An allocation owns whole granules, among them an empty one on each side.
  static constexpr std::size_t kGranule = std::size_t{1} << 18;

  [[nodiscard]] std::size_t offset_of(const void* address) const {
    return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(base_);
  }
  [[noreturn]] void fail_no_region(const void* address) const;

  std::byte* base_;
  std::deque<std::optional<Region>> allocations_;  // empty once freed
  std::vector<std::optional<Region>*> owners_;     // by granule
  std::size_t first_live_ = 0;                     // granule
  std::size_t bytes_held_ = 0;
};

}  // namespace footfall::cuda_check
