#pragma once

#include <vector>

#include "engine/studies/batch/transport.hpp"
#include "engine/studies/batch/worker_pool.hpp"

namespace footfall::engine::study {

// The crews of the other ranks, as the first one sees them.
class Outposts {
 public:
  explicit Outposts(Post& post) : post_(post), room_(post.ranks) {}
  // Dismisses them, and waits for their last word.
  ~Outposts();
  Outposts(const Outposts&) = delete;
  Outposts& operator=(const Outposts&) = delete;

  // Each then says how many runs it can make at once.
  void muster(RunSize size, std::int64_t runs);

  [[nodiscard]] bool has_room() const;
  void start(const Job& job);
  // Throws what a rank has failed with.
  void collect(std::vector<RunRecord>& records);

 private:
  Post& post_;
  std::vector<int> room_;  // by rank
};

// What every other rank does until it is dismissed. It passes its faults to the first.
void serve_as_outpost(Post& post, Workshop& workshop, const std::function<Means()>& find_means);

}  // namespace footfall::engine::study
