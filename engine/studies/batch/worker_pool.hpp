// The threads on which one process makes a batch's runs.

#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "engine/studies/batch/cases.hpp"

namespace footfall::engine::study {

// What one process has to work with.
struct Resources {
  int threads = 1;
  std::vector<int> gpus;     // empty for the CPU
  bool may_take_cpu = true;  // for a run that its GPU has no room for
  int local_ranks = 1;       // the processes of this batch on the machine
};

// Which GPUs a choice of back end gives, each process starting with another. Throws InputError.
Resources resources_for(Backend choice, int threads, int local_rank, int local_ranks,
                        const std::function<void(std::string_view)>& on_warning);

// Threads that each make one run at a time: as many as there are cores, runs and memory for.
class WorkerPool {
 public:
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
  void work(int threads, std::optional<int> gpu, bool may_take_cpu);
  void stop();

  RunFactory& factory_;
  int busy_ = 0;
  std::atomic<bool> is_stopped_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Job> waiting_;
  std::vector<RunRecord> ended_;
  std::exception_ptr fault_;
  std::vector<std::thread> threads_;
};

}  // namespace footfall::engine::study
