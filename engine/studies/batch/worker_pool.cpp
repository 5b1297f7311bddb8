// Sizes the pool to the cores, memory and GPUs, and runs jobs on it.

#include "engine/studies/batch/worker_pool.hpp"

#include <tbb/task_arena.h>

#include <algorithm>
#include <utility>

#include "engine/base/memory.hpp"
#include "engine/run/driver.hpp"

namespace footfall::engine::study {
namespace {

// By estimate, so many people fill a GPU, and it then does the work of so many cores.
constexpr double kPeopleToFillGpu = 1e6;
constexpr std::int64_t kCoresPerGpu = 300;
constexpr double kMostRunsPerGpu = 512;
// So few runs have a stream each, and one's host work then overlaps another's steps.
constexpr int kMostStreams = 4;

// Each process starts with another.
std::vector<int> gpus_for(const Resources& resources, double people) {
  if (!takes_gpu(resources.choice, people, resources.threads, resources.on_warning)) return {};
  const std::vector<kernels::Gpu> all = kernels::list_gpus();
  std::vector<int> gpus;
  for (int gpu = 0; gpu < std::ssize(all); ++gpu) {
    // Only the first has been compared with the CPU.
    if (resources.choice == Backend::kCuda || all[gpu].name == all[0].name) gpus.push_back(gpu);
  }
  std::rotate(gpus.begin(), gpus.begin() + resources.local_rank % std::ssize(gpus), gpus.end());
  return gpus;
}

double runs_on_each(std::span<const int> gpus, RunSize size) {
  const std::vector<kernels::Gpu> all = kernels::list_gpus();
  double runs = std::clamp(kPeopleToFillGpu / std::max(size.people, 1.0), 2.0, kMostRunsPerGpu);
  for (const int gpu : gpus) {
    runs = std::min(runs, 0.8 * static_cast<double>(all[gpu].memory) / std::max(size.gpu, 1.0));
  }
  return std::max(std::floor(runs), 1.0);
}

}  // namespace

std::vector<WorkerPool::Seat> WorkerPool::plan_seats(const Resources& resources, RunSize size,
                                                     std::int64_t runs) {
  const double room = std::min(free_memory() / resources.local_ranks / std::max(size.host, 1.0),
                               static_cast<double>(runs));
  const auto at_most = [&](double most) {
    return std::max(static_cast<int>(std::min(room, most)), 1);
  };
  const std::vector<int> gpus = gpus_for(resources, size.people * at_most(kMostRunsPerGpu));
  const auto cards = static_cast<int>(gpus.size());
  const int count = at_most(
      gpus.empty() ? resources.threads : runs_on_each(gpus, size) * cards / resources.local_ranks);
  std::vector<Seat> seats;
  for (int index = 0; index < count; ++index) {
    Seat seat{std::max((resources.threads + index) / count, 1), {}, kernels::make_cpu_backend};
    if (!gpus.empty()) {
      seat.gpu = gpus[index % cards];
      kernels::select_gpu(gpus[index % cards]);
      seat.make_backend = count <= kMostStreams * cards ? kernels::make_cuda_backend
                          : index < cards               ? kernels::make_cuda_ensemble()
                                                        : seats[index % cards].make_backend;
    }
    seats.push_back(std::move(seat));
  }
  // Half the cores make runs beside the cards, but none that the cards would finish before.
  const std::int64_t last_job = runs - kCoresPerGpu * cards;
  if (gpus.empty() || resources.choice == Backend::kCuda || last_job < 0) return seats;
  for (int core = 0; core < resources.threads / 2 && count + core + 1 <= room; ++core) {
    seats.push_back({1, {}, kernels::make_cpu_backend, last_job});
  }
  return seats;
}

WorkerPool::WorkerPool(RunFactory& factory, const Resources& resources, RunSize size,
                       std::int64_t runs)
    : factory_(factory), may_take_cpu_(resources.choice != Backend::kCuda) {
  std::vector<Seat> seats = plan_seats(resources, size, runs);
  threads_.reserve(seats.size());
  try {
    for (Seat& seat : seats) threads_.emplace_back(&WorkerPool::work, this, std::move(seat));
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
  has_job_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void WorkerPool::start(Job job) {
  ++busy_;
  const std::scoped_lock lock(mutex_);
  waiting_.push_back(std::move(job));
  has_job_.notify_one();
}

std::vector<RunRecord> WorkerPool::collect(std::chrono::milliseconds timeout) {
  std::unique_lock lock(mutex_);
  has_ended_.wait_for(lock, timeout, [&] { return !ended_.empty() || fault_; });
  if (ended_.empty() && fault_) std::rethrow_exception(fault_);
  busy_ -= static_cast<int>(ended_.size());
  return std::exchange(ended_, {});
}

void WorkerPool::work(const Seat& seat) try {
  if (seat.gpu) kernels::select_gpu(*seat.gpu);
  const auto run = [&](const Job& job) {
    try {
      return factory_.run(job, seat.make_backend(), is_stopped_);
    } catch (const kernels::MemoryShortage&) {
      if (!may_take_cpu_) throw;
    }
    return factory_.run(job, kernels::make_cpu_backend(), is_stopped_);
  };
  tbb::task_arena arena(seat.threads);
  for (std::unique_lock lock(mutex_);;) {
    has_job_.wait(lock, [&] { return is_stopped_ || !waiting_.empty(); });
    if (is_stopped_ || taken_ > seat.last_job) return has_job_.notify_one();
    const Job job = std::move(waiting_.front());
    waiting_.pop_front();
    ++taken_;
    lock.unlock();
    std::optional<RunRecord> record = arena.execute([&] { return run(job); });
    lock.lock();
    if (record) ended_.push_back(std::move(*record));
    has_ended_.notify_all();
  }
} catch (...) {
  const std::scoped_lock lock(mutex_);
  fault_ = std::current_exception();
  has_ended_.notify_all();
}

}  // namespace footfall::engine::study
