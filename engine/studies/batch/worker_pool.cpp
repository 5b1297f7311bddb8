#include "engine/studies/batch/worker_pool.hpp"

#include <tbb/task_arena.h>

#include <algorithm>
#include <utility>

#include "engine/base/memory.hpp"
#include "engine/run/driver.hpp"

namespace footfall::engine::study {
namespace {

// Each has a stream of its own, and more would only queue.
constexpr double kMostRunsPerGpu = 8;

int runs_at_once(const Means& means, RunSize size, std::int64_t runs) {
  double room = free_memory() / means.sharers / std::max(size.host, 1.0);
  if (!means.gpus.empty()) {
    const std::vector<kernels::Gpu> all = kernels::list_gpus();
    double on_each = kMostRunsPerGpu;
    for (const int gpu : means.gpus) {
      on_each =
          std::min(on_each, 0.8 * static_cast<double>(all[gpu].memory) / std::max(size.gpu, 1.0));
    }
    room = std::min(room, std::max(std::floor(on_each), 1.0) *
                              static_cast<double>(means.gpus.size()) / means.sharers);
  }
  const auto most = static_cast<double>(std::min<std::int64_t>(means.threads, runs));
  return std::max(static_cast<int>(std::min(room, most)), 1);
}

}  // namespace

Means means_for(Backend choice, int threads, int place, int sharers,
                const std::function<void(std::string_view)>& on_warning) {
  require_available(choice);
  Means means{threads, {}, choice != Backend::kCuda, sharers};
  if (choice == Backend::kCpu) return means;
  if (const auto fallback = choice == Backend::kAuto ? reason_to_avoid_gpu() : std::nullopt) {
    if (fallback->has_gpu && on_warning) on_warning(fallback->warning());
    return means;
  }
  const std::vector<kernels::Gpu> all = kernels::list_gpus();
  for (int gpu = 0; gpu < std::ssize(all); ++gpu) {
    // Only the first has been compared with the CPU.
    if (choice == Backend::kCuda || all[gpu].name == all[0].name) means.gpus.push_back(gpu);
  }
  std::rotate(means.gpus.begin(), means.gpus.begin() + place % std::ssize(means.gpus),
              means.gpus.end());
  return means;
}

Crew::Crew(Workshop& workshop, const Means& means, RunSize size, std::int64_t runs)
    : workshop_(workshop) {
  const int count = runs_at_once(means, size, runs);
  threads_.reserve(count);
  try {
    for (int index = 0; index < count; ++index) {
      std::optional<int> gpu;
      if (!means.gpus.empty()) gpu = means.gpus[index % means.gpus.size()];
      threads_.emplace_back(&Crew::work, this, (means.threads + index) / count, gpu,
                            means.may_take_cpu);
    }
  } catch (...) {
    dismiss();
    throw;
  }
}

Crew::~Crew() { dismiss(); }

void Crew::dismiss() {
  {
    const std::scoped_lock lock(turn_);
    is_dismissed_ = true;
  }
  news_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Crew::start(Job job) {
  ++busy_;
  const std::scoped_lock lock(turn_);
  waiting_.push_back(std::move(job));
  news_.notify_all();
}

std::vector<RunRecord> Crew::collect(std::chrono::milliseconds patience) {
  std::unique_lock lock(turn_);
  news_.wait_for(lock, patience, [&] { return !ended_.empty() || fault_; });
  if (ended_.empty() && fault_) std::rethrow_exception(fault_);
  busy_ -= static_cast<int>(ended_.size());
  return std::exchange(ended_, {});
}

void Crew::work(int threads, std::optional<int> gpu, bool may_take_cpu) try {
  const auto play = [&](const Job& job) {
    try {
      if (gpu) {
        kernels::select_gpu(*gpu);
        return workshop_.play(job, kernels::make_cuda_backend(), is_dismissed_);
      }
    } catch (const kernels::MemoryShortage&) {
      if (!may_take_cpu) throw;
    }
    return workshop_.play(job, kernels::make_cpu_backend(), is_dismissed_);
  };
  tbb::task_arena arena(threads);
  for (std::unique_lock lock(turn_);;) {
    news_.wait(lock, [&] { return is_dismissed_ || !waiting_.empty(); });
    if (is_dismissed_) return;
    const Job job = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    std::optional<RunRecord> record = arena.execute([&] { return play(job); });
    lock.lock();
    if (record) ended_.push_back(std::move(*record));
    news_.notify_all();
  }
} catch (...) {
  const std::scoped_lock lock(turn_);
  fault_ = std::current_exception();
  news_.notify_all();
}

}  // namespace footfall::engine::study
