// Sizes the pool to the cores, memory and GPUs, and runs jobs on it.

#include "engine/studies/batch/worker_pool.hpp"

#include <tbb/task_arena.h>

#include <algorithm>
#include <utility>

#include "engine/base/memory.hpp"
#include "engine/run/driver.hpp"

namespace footfall::engine::study {
namespace {

// Each run has a CUDA stream of its own, and more runs would only queue.
constexpr double kMostRunsPerGpu = 8;

int runs_at_once(const Resources& resources, RunSize size, std::int64_t runs) {
  double room = free_memory() / resources.local_ranks / std::max(size.host, 1.0);
  if (!resources.gpus.empty()) {
    const std::vector<kernels::Gpu> all = kernels::list_gpus();
    double on_each = kMostRunsPerGpu;
    for (const int gpu : resources.gpus) {
      on_each =
          std::min(on_each, 0.8 * static_cast<double>(all[gpu].memory) / std::max(size.gpu, 1.0));
    }
    room = std::min(room, std::max(std::floor(on_each), 1.0) *
                              static_cast<double>(resources.gpus.size()) / resources.local_ranks);
  }
  const auto most = static_cast<double>(std::min<std::int64_t>(resources.threads, runs));
  return std::max(static_cast<int>(std::min(room, most)), 1);
}

}  // namespace

Resources resources_for(Backend choice, int threads, int local_rank, int local_ranks,
                        const std::function<void(std::string_view)>& on_warning) {
  Resources resources{threads, {}, choice != Backend::kCuda, local_ranks};
  if (!takes_gpu(choice, on_warning)) return resources;
  const std::vector<kernels::Gpu> all = kernels::list_gpus();
  for (int gpu = 0; gpu < std::ssize(all); ++gpu) {
    // Only the first has been compared with the CPU.
    if (choice == Backend::kCuda || all[gpu].name == all[0].name) resources.gpus.push_back(gpu);
  }
  std::rotate(resources.gpus.begin(),
              resources.gpus.begin() + local_rank % std::ssize(resources.gpus),
              resources.gpus.end());
  return resources;
}

WorkerPool::WorkerPool(RunFactory& factory, const Resources& resources, RunSize size,
                       std::int64_t runs)
    : factory_(factory) {
  const int count = runs_at_once(resources, size, runs);
  threads_.reserve(count);
  try {
    for (int index = 0; index < count; ++index) {
      std::optional<int> gpu;
      if (!resources.gpus.empty()) gpu = resources.gpus[index % resources.gpus.size()];
      threads_.emplace_back(&WorkerPool::work, this, (resources.threads + index) / count, gpu,
                            resources.may_take_cpu);
    }
  } catch (...) {
    stop();
    throw;
  }
}

WorkerPool::~WorkerPool() { stop(); }

void WorkerPool::stop() {
  {
    const std::scoped_lock lock(mutex_);
    is_stopped_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void WorkerPool::start(Job job) {
  ++busy_;
  const std::scoped_lock lock(mutex_);
  waiting_.push_back(std::move(job));
  changed_.notify_all();
}

std::vector<RunRecord> WorkerPool::collect(std::chrono::milliseconds timeout) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, timeout, [&] { return !ended_.empty() || fault_; });
  if (ended_.empty() && fault_) std::rethrow_exception(fault_);
  busy_ -= static_cast<int>(ended_.size());
  return std::exchange(ended_, {});
}

void WorkerPool::work(int threads, std::optional<int> gpu, bool may_take_cpu) try {
  const auto run = [&](const Job& job) {
    try {
      if (gpu) {
        kernels::select_gpu(*gpu);
        return factory_.run(job, kernels::make_cuda_backend(), is_stopped_);
      }
    } catch (const kernels::MemoryShortage&) {
      if (!may_take_cpu) throw;
    }
    return factory_.run(job, kernels::make_cpu_backend(), is_stopped_);
  };
  tbb::task_arena arena(threads);
  for (std::unique_lock lock(mutex_);;) {
    changed_.wait(lock, [&] { return is_stopped_ || !waiting_.empty(); });
    if (is_stopped_) return;
    const Job job = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    std::optional<RunRecord> record = arena.execute([&] { return run(job); });
    lock.lock();
    if (record) ended_.push_back(std::move(*record));
    changed_.notify_all();
  }
} catch (...) {
  const std::scoped_lock lock(mutex_);
  fault_ = std::current_exception();
  changed_.notify_all();
}

}  // namespace footfall::engine::study
