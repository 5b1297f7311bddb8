// The threads on which one process makes a batch's runs.

#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "engine/studies/batch/cases.hpp"
#include "kernels/backends.hpp"

namespace footfall::engine::study {

// What one process has to work with.
struct Resources {
  Backend choice = Backend::kCpu;
  int threads = 1;
  int local_rank = 0;
  int local_ranks = 1;  // the processes of this batch on the machine
  std::function<void(std::string_view)> on_warning;
};

// Threads that each make one run at a time. The CPU gets as many as there are cores, runs and
// memory for. A GPU gets enough to fill it, and their runs step together as an ensemble.
class WorkerPool {
 public:
  // Throws InputError where the choice of back end cannot be met.
  WorkerPool(RunFactory& factory, const Resources& resources, RunSize size, std::int64_t runs);
  // Abandons the runs under way.
  ~WorkerPool();
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;

  [[nodiscard]] int size() const { return static_cast<int>(threads_.size()); }
  // Started, and not yet collected.
  [[nodiscard]] int busy() const { return busy_; }

  void start(Job job);
  // Waits at most so long for a run to end. Throws what one threw, once the others are collected.
  std::vector<RunRecord> collect(std::chrono::milliseconds timeout);

 private:
  struct Seat {
    int threads;
    std::optional<int> gpu;
    kernels::BackendMaker make_backend;
    std::int64_t last_job = INT64_MAX;  // it takes none that comes later
  };

  static std::vector<Seat> plan_seats(const Resources& resources, RunSize size, std::int64_t runs);
  void work(const Seat& seat);
  void stop();

  RunFactory& factory_;
  bool may_take_cpu_;  // for a run that its GPU has no room for
  int busy_ = 0;
  std::int64_t taken_ = 0;
  std::atomic<bool> is_stopped_ = false;
  std::mutex mutex_;
  std::condition_variable has_job_;
  std::condition_variable has_ended_;
  std::deque<Job> waiting_;
  std::vector<RunRecord> ended_;
  std::exception_ptr fault_;
  std::vector<std::thread> threads_;
};

}  // namespace footfall::engine::study
