// The workers on a batch's other MPI ranks.

#pragma once

#include <vector>

#include "engine/studies/batch/transport.hpp"
#include "engine/studies/batch/worker_pool.hpp"

namespace footfall::engine::study {

// The worker pools of the other ranks, as the first one sees them.
class RemoteWorkers {
 public:
  explicit RemoteWorkers(Transport& transport) : transport_(transport), room_(transport.ranks) {}
  // Tells them to stop, and waits until each has answered.
  ~RemoteWorkers();
  RemoteWorkers(const RemoteWorkers&) = delete;
  RemoteWorkers& operator=(const RemoteWorkers&) = delete;

  // Each then says how many runs it can make at once.
  void start_pools(RunSize size, std::int64_t runs);

  [[nodiscard]] bool has_room() const;
  void start(const Job& job);
  // Throws what a rank has failed with.
  void collect(std::vector<RunRecord>& records);

 private:
  Transport& transport_;
  std::vector<int> room_;  // how many more jobs each rank can take
};

// What every other rank does until it is told to stop. It passes its errors to the first.
void serve_as_remote_worker(Transport& transport, RunFactory& factory,
                            const std::function<Resources()>& find_resources);

}  // namespace footfall::engine::study
