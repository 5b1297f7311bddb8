// Checks a thread count, and sets up its TBB arena.
#include "engine/base/threads.hpp"

#include <fmt/core.h>
#include <tbb/info.h>

#include <algorithm>

#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

// TBB's pool can always grow to this size, however few the cores.
constexpr int kGuaranteedThreads = 256;

}  // namespace

Threads::Threads(std::optional<int> count) {
  const int cores = tbb::info::default_concurrency();
  const int wanted = count.value_or(cores);
  const int most = std::max(cores, kGuaranteedThreads);
  if (wanted < 1 || wanted > most) {
    throw InputError(fmt::format("threads is {}. Give a number from 1 to {}.", wanted, most));
  }
  // The limit is process-wide, so lowering it would slow whatever else the caller is running.
  if (wanted > cores) raised_limit_.emplace(tbb::global_control::max_allowed_parallelism, wanted);
  arena_.initialize(wanted);
}

}  // namespace footfall::engine
