// Runs work on a chosen number of threads.
#pragma once

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <optional>

namespace footfall::engine {

// A TBB arena with just the threads asked for, even where they outnumber the cores.
class Threads {
 public:
  // One per core by default. Throws InputError for a count out of range.
  explicit Threads(std::optional<int> count);

  [[nodiscard]] int count() const { return arena_.max_concurrency(); }

  template <typename Work>
  auto run(const Work& work) {
    return arena_.execute(work);
  }

 private:
  std::optional<tbb::global_control> raised_limit_;
  tbb::task_arena arena_;
};

}  // namespace footfall::engine
