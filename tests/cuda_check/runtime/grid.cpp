#include "tests/cuda_check/runtime/grid.hpp"

#include <fmt/core.h>

#include <boost/context/detail/fcontext.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>
#include <cstdint>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include "tests/cuda_check/runtime/fault.hpp"
#include "tests/cuda_check/runtime/program.hpp"
#include "tests/cuda_check/runtime/shared_memory.hpp"

dim3 checked_cuda::threadIdx, checked_cuda::blockIdx, checked_cuda::blockDim, checked_cuda::gridDim;

namespace footfall::cuda_check {
namespace {

// Raw contexts can be dropped at a fault. Boost's fibre class would unwind them instead, through
// hooks that the compiler takes not to throw.
namespace context = boost::context::detail;

constexpr std::size_t kStackBytes = std::size_t{128} << 10;

std::byte* stack_top(std::size_t fibre) {
  static std::vector<std::byte*> tops;
  while (tops.size() <= fibre) {
    void* const top = boost::context::protected_fixedsize_stack(kStackBytes).allocate().sp;
    // Staggered, or the busy ends of all the stacks would compete for the same cache lines.
    tops.push_back(static_cast<std::byte*>(top) - tops.size() % 64 * 64);
  }
  return tops[fibre];
}

bool within(const void* address, const void* start, std::size_t bytes) {
  return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(start) <
         bytes;
}

std::uint64_t volume(dim3 shape) { return std::uint64_t{shape.x} * shape.y * shape.z; }

dim3 index_in(dim3 shape, std::uint64_t number, bool backwards) {
  if (backwards) number = volume(shape) - 1 - number;
  if (number < shape.x) return {static_cast<unsigned>(number), 0, 0};
  return {static_cast<unsigned>(number % shape.x),
          static_cast<unsigned>(number / shape.x % shape.y),
          static_cast<unsigned>(number / shape.x / shape.y)};
}

class Grid;

// Null except while a kernel's own code runs. The runtime may call inline functions whose linked
// copy is an instrumented one, and must not then check itself.
thread_local Grid* running = nullptr;

// A fibre runs one thread after another until one of them waits at a barrier. Only then is the
// next fibre made, so a block without barriers takes one.
class Grid {
 public:
  Grid(const KernelCall& call, Heap& heap, SharedMemory& shared, bool backwards)
      : call_(call), heap_(heap), shared_(shared), backwards_(backwards) {}

  void run() {
    clock_.launch_start = clock_.now + 1;
    for (std::uint64_t block = 0; block < volume(gridDim); ++block) {
      blockIdx = index_in(gridDim, block, backwards_);
      run_block();
    }
  }

  [[nodiscard]] bool on_own_stack(const void* address) const {
    return within(address, stack_top_ - kStackBytes, kStackBytes);
  }

  void check(const void* address, std::size_t bytes, std::size_t alignment, Access access) {
    if (!heap_.contains(address) && access == Access::kRead && is_launch_data(address)) return;
    Region* const region =
        heap_.contains(address) ? &heap_.region_at(address) : shared_.region_near(address);
    if (region == nullptr) {
      if (access == Access::kRead && is_constant(address)) return;
      throw Fault(fmt::format("host pointer in a kernel: {}", address));
    }
    if ((reinterpret_cast<std::uintptr_t>(address) & (alignment - 1)) != 0) {
      throw Fault(fmt::format("misaligned access of {} bytes in {}", bytes, region->name()));
    }
    region->kernel_access(address, bytes, access, clock_);
  }

  bool wait_at_barrier(bool vote, const char* file, int line) {
    if (arrived_ > 0 && (line != barrier_line_ || std::strcmp(file, barrier_file_) != 0)) {
      abandon(fmt::format("divergent barrier: threads wait at both {}:{} and {}:{}", barrier_file_,
                          barrier_line_, file, line));
    }
    barrier_file_ = file;
    barrier_line_ = line;
    ++arrived_;
    votes_ = votes_ || vote;
    return_to_scheduler();
    return last_votes_;
  }

  [[noreturn]] void abandon(const std::string& fault) {
    fault_ = fault;
    return_to_scheduler();
    __builtin_unreachable();
  }

 private:
  struct Fibre {
    context::fcontext_t context;
    std::byte* stack_top;
    dim3 thread;
  };

  [[nodiscard]] bool is_launch_data(const void* address) const {
    const auto in = [&](const dim3& index) { return within(address, &index, sizeof index); };
    return within(address, call_.arguments.get(), call_.argument_bytes) || in(threadIdx) ||
           in(blockIdx) || in(blockDim) || in(gridDim);
  }

  void run_block() {
    shared_.begin_block();
    clock_.block_start = clock_.phase_start = clock_.now + 1;
    fibres_.clear();
    next_thread_ = 0;
    while (next_thread_ < volume(blockDim)) {
      std::byte* const top = stack_top(fibres_.size());
      resume(fibres_.emplace_back(
          Fibre{context::make_fcontext(top, kStackBytes / 2, run_threads), top, {}}));
    }
    while (arrived_ > 0) {
      if (arrived_ != volume(blockDim)) {
        fail(fmt::format("divergent barrier: only {} of {} threads reach {}:{}", arrived_,
                         volume(blockDim), barrier_file_, barrier_line_));
      }
      arrived_ = 0;
      last_votes_ = std::exchange(votes_, false);
      clock_.phase_start = clock_.now + 1;
      for (Fibre& fibre : fibres_) {
        ++clock_.now;
        resume(fibre);
      }
    }
  }

  void resume(Fibre& fibre) {
    threadIdx = fibre.thread;
    stack_top_ = fibre.stack_top;
    fibre.context = context::jump_fcontext(fibre.context, this).fctx;
    fibre.thread = threadIdx;
    if (fault_.empty()) return;
    fail(fmt::format("{}, by thread ({}, {}, {})", fault_, threadIdx.x, threadIdx.y, threadIdx.z));
  }

  static void run_threads(context::transfer_t from) {
    Grid& grid = *static_cast<Grid*>(from.data);
    grid.scheduler_ = from.fctx;
    const void* const arguments = grid.call_.arguments.get();
    while (grid.next_thread_ < volume(blockDim)) {
      threadIdx = index_in(blockDim, grid.next_thread_++, grid.backwards_);
      ++clock_.now;
      running = &grid;
      grid.call_.run_thread(arguments);
      running = nullptr;
    }
    grid.return_to_scheduler();
  }

  void return_to_scheduler() { scheduler_ = context::jump_fcontext(scheduler_, nullptr).fctx; }

  [[noreturn]] void fail(const std::string& fault) const {
    throw Fault(fmt::format("{} in block ({}, {}, {}) of {}", fault, blockIdx.x, blockIdx.y,
                            blockIdx.z, function_name(call_.kernel)));
  }

  static inline Clock clock_;  // NOLINT(readability-identifier-naming)

  const KernelCall& call_;
  Heap& heap_;
  SharedMemory& shared_;
  bool backwards_;

  std::vector<Fibre> fibres_;
  context::fcontext_t scheduler_ = nullptr;
  std::byte* stack_top_ = nullptr;
  std::uint64_t next_thread_ = 0;
  std::string fault_;

  std::uint64_t arrived_ = 0;
  const char* barrier_file_ = nullptr;
  int barrier_line_ = 0;
  bool votes_ = false;
  bool last_votes_ = false;
};

std::string at_code(const char* what, const void* code) {
  return fmt::format("{} (code at {:#x})", what, offset_in_program(code) - 1);
}

}  // namespace

void run_grid(const cudaLaunchConfig_t& config, const KernelCall& call, Heap& heap,
              bool backwards) {
  thread_local SharedMemory shared;
  gridDim = config.gridDim;
  blockDim = config.blockDim;
  Grid(call, heap, shared, backwards).run();
}

void check_access(const void* address, std::size_t bytes, std::size_t alignment, Access access,
                  const void* code) {
  Grid* const grid = running;
  if (grid == nullptr || (access != Access::kAtomic && grid->on_own_stack(address))) return;
  running = nullptr;
  std::string fault;
  try {
    grid->check(address, bytes, alignment, access);
    running = grid;
    return;
  } catch (const Fault& broken) {
    fault = at_code(broken.what(), code);
  }
  grid->abandon(fault);
}

void report_undefined(const char* what, const void* code) {
  if (Grid* const grid = std::exchange(running, nullptr)) grid->abandon(at_code(what, code));
}

}  // namespace footfall::cuda_check

int checked_cuda::__syncthreads_or(int vote, const char* file, int line) {
  using footfall::cuda_check::running;
  auto* const grid = running;
  running = nullptr;
  const bool any = grid->wait_at_barrier(vote != 0, file, line);
  running = grid;
  return any ? 1 : 0;
}

void checked_cuda::__syncthreads(const char* file, int line) { __syncthreads_or(0, file, line); }
