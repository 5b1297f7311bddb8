#include "tests/cuda_check/runtime/region.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tests/cuda_check/runtime/fault.hpp"

namespace footfall::cuda_check {
namespace {

// As a float or an index, a word of these is absurd.
constexpr std::byte kPoison{0xCB};

}  // namespace

Region::Region(std::string name, std::byte* memory, std::size_t size)
    : name_(std::move(name)), memory_(memory), size_(size), history_((size + 3) / 4) {
  std::fill_n(memory_, size_, kPoison);
}

void Region::forget() {
  std::fill_n(memory_, size_, kPoison);
  std::fill(history_.begin(), history_.end(), History{});
}

void Region::check_bounds(const void* address, std::size_t bytes) const {
  const std::ptrdiff_t offset = static_cast<const std::byte*>(address) - memory_;
  if (offset >= 0 && bytes <= size_ && static_cast<std::size_t>(offset) <= size_ - bytes) return;
  throw Fault(fmt::format("out of bounds: {} bytes at offset {} of {}, which has {}", bytes, offset,
                          name_, size_));
}

__attribute__((flatten)) void Region::kernel_access(const void* address, std::size_t bytes,
                                                    Access access, const Clock& clock) {
  const auto [first, end] = cells_at(address, bytes);
  for (std::size_t cell = first; cell < end; ++cell) {
    History& history = history_[cell];
    if (clock.concurrent(history.write) ||
        (access != Access::kRead && clock.concurrent(history.read)) ||
        (access != Access::kAtomic && clock.concurrent(history.atomic))) {
      fail_race(access, cell, clock);
    }
    if (access == Access::kWrite) {
      history.write = clock.now;
      continue;
    }
    if (uninitialised(cell)) fail("uninitialised read", cell);
    Turn& kept = access == Access::kRead ? history.read : history.atomic;
    if (!clock.concurrent(kept)) kept = clock.now;
  }
}

void Region::host_read(const void* address, std::size_t bytes) {
  const auto [first, end] = cells_at(address, bytes);
  for (std::size_t cell = first; cell < end; ++cell) {
    if (uninitialised(cell)) fail("uninitialised read", cell);
  }
}

void Region::host_write(const void* address, std::size_t bytes) {
  const auto [first, end] = cells_at(address, bytes);
  for (std::size_t cell = first; cell < end; ++cell) history_[cell].write = kHostTurn;
}

void Region::copy_history(const void* to, Region& source, const void* from, std::size_t bytes) {
  const auto [first, end] = cells_at(to, bytes);
  const std::byte* const start = static_cast<const std::byte*>(from);
  for (std::size_t cell = first; cell < end; ++cell) {
    const std::size_t source_cell =
        source.cells_at(start + ((cell - first) << cell_shift_), std::size_t{1} << cell_shift_)
            .first;
    history_[cell].write = source.uninitialised(source_cell) ? kNever : kHostTurn;
  }
}

Region::Cells Region::cells_at(const void* address, std::size_t bytes) {
  check_bounds(address, bytes);
  const auto offset = static_cast<std::size_t>(static_cast<const std::byte*>(address) - memory_);
  if (cell_shift_ != 0 && (offset | bytes) % 4 != 0) split_into_bytes();
  return {offset >> cell_shift_, (offset + bytes) >> cell_shift_};
}

__attribute__((noinline)) void Region::split_into_bytes() {
  std::vector<History> by_byte(size_);
  for (std::size_t byte = 0; byte < size_; ++byte) by_byte[byte] = history_[byte / 4];
  history_ = std::move(by_byte);
  cell_shift_ = 0;
}

// The poison is consulted too, since the compiler gives no notice of what memcpy writes.
bool Region::uninitialised(std::size_t cell) const {
  return history_[cell].write == kNever &&
         std::all_of(memory_ + (cell << cell_shift_), memory_ + ((cell + 1) << cell_shift_),
                     [](std::byte byte) { return byte == kPoison; });
}

__attribute__((noinline)) void Region::fail(const std::string& what, std::size_t cell) const {
  throw Fault(fmt::format("{} at offset {} of {}", what, cell << cell_shift_, name_));
}

__attribute__((noinline)) void Region::fail_race(Access access, std::size_t cell,
                                                 const Clock& clock) const {
  constexpr const char* kNames[] = {"read", "write", "atomic"};
  const History& history = history_[cell];
  const Turn turns[] = {history.read, history.write, history.atomic};
  int earlier = static_cast<int>(Access::kWrite);
  if (!clock.concurrent(history.write)) {
    const bool after_read = access != Access::kRead && clock.concurrent(history.read);
    earlier = static_cast<int>(after_read ? Access::kRead : Access::kAtomic);
  }
  fail(fmt::format("race {}: {} against another thread's {}",
                   clock.in_other_block(turns[earlier]) ? "between blocks" : "within a block",
                   kNames[static_cast<int>(access)], kNames[earlier]),
       cell);
}

}  // namespace footfall::cuda_check
