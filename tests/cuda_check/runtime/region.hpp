#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace footfall::cuda_check {

enum class Access : std::uint8_t { kRead, kWrite, kAtomic };

// Threads run one at a time, block after block. A turn is one thread's run from one barrier to the
// next, and turns are numbered as they start.
using Turn = std::uint64_t;
inline constexpr Turn kNever = 0;
inline constexpr Turn kHostTurn = 1;

struct Clock {
  Turn now = kHostTurn;
  Turn phase_start = kHostTurn;  // the first turn since the block's last barrier
  Turn block_start = kHostTurn;
  Turn launch_start = kHostTurn;

  [[nodiscard]] bool in_other_block(Turn turn) const {
    return turn >= launch_start && turn < block_start;
  }

  // Whether a GPU could run that turn at the same time as this one.
  [[nodiscard]] bool concurrent(Turn turn) const {
    return turn >= phase_start ? turn != now : in_other_block(turn);
  }
};

// An allocation or a __shared__ variable, with the history of each of its words.
class Region {
 public:
  Region(std::string name, std::byte* memory, std::size_t size);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::byte* memory() const { return memory_; }
  [[nodiscard]] std::size_t size() const { return size_; }

  // Poisons the memory and drops its history.
  void forget();

  // Each of these throws Fault if the access breaks a rule.
  void check_bounds(const void* address, std::size_t bytes) const;
  void kernel_access(const void* address, std::size_t bytes, Access access, const Clock& clock);
  void host_read(const void* address, std::size_t bytes);
  void host_write(const void* address, std::size_t bytes);

  // Like host_write, but what was uninitialised in `source` stays so.
  void copy_history(const void* to, Region& source, const void* from, std::size_t bytes);

 private:
  // One read and one atomic are enough: a turn is kept for as long as it is concurrent with the
  // running one, and so clashes with every write that a later one would.
  struct History {
    Turn write = kNever;
    Turn read = kNever;
    Turn atomic = kNever;
  };

  struct Cells {
    std::size_t first, end;
  };

  Cells cells_at(const void* address, std::size_t bytes);
  void split_into_bytes();
  [[nodiscard]] bool uninitialised(std::size_t cell) const;
  [[noreturn]] void fail(const std::string& what, std::size_t cell) const;
  [[noreturn]] void fail_race(Access access, std::size_t cell, const Clock& clock) const;

  std::string name_;
  std::byte* memory_;
  std::size_t size_;
  int cell_shift_ = 2;  // a cell is a word until something touches part of one, then a byte
  std::vector<History> history_;
};

}  // namespace footfall::cuda_check
