// Work that an idle thread may do beside the caller.
#pragma once

#include <tbb/task_arena.h>

#include <future>
#include <memory>
#include <utility>

namespace footfall::engine {

// If no thread of the caller's arena has started on it when the result is asked for, the caller
// does it. The last copy to go waits for it, so the work may refer to whatever outlives them all.
// It must not use TBB's algorithms, in which a thread could take up a task that waits for it.
template <typename Result>
class Background {
 public:
  Background() = default;

  template <typename Work>
  static Background start(Work work) {
    Background started;
    const Future future = std::async(std::launch::deferred, std::move(work));
    started.future_.reset(new Future(future), [](const Future* it) {
      it->wait();
      delete it;
    });
    if (tbb::this_task_arena::max_concurrency() > 1) {
      tbb::this_task_arena::enqueue([future] { future.wait(); });
    }
    return started;
  }

  explicit operator bool() const { return future_ != nullptr; }

  // Throws what the work did.
  [[nodiscard]] decltype(auto) get() const { return future_->get(); }

 private:
  using Future = std::shared_future<Result>;

  std::shared_ptr<const Future> future_;
};

}  // namespace footfall::engine
