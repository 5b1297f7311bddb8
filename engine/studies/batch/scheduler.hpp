// Which runs a batch still needs, and the statistics of those that are done.

#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "engine/studies/batch/cases.hpp"
#include "footfall/batch.hpp"

namespace footfall::engine::study {

// Counted from 1, with no interpolation. `count` must not be 0.
inline std::size_t rank_of_percentile(std::size_t count, int percent) {
  return (count * percent + 99) / 100;
}
inline double percentile_of(std::span<const double> ascending, int percent) {
  return ascending[rank_of_percentile(ascending.size(), percent) - 1];
}

// The statistics of evacuation times, with infinity for a failed run. Sets neither `values` nor
// `converged`.
CaseReport describe_times(std::vector<double> times);

// The runs of a case that count, by seed.
struct CaseRuns {
  std::vector<const RunRecord*> runs;
  CaseReport report;
  std::int64_t missing = 0;
  std::int64_t uncounted_failures = 0;  // among runs past the one at which it converged

  // Without those that an error stopped.
  [[nodiscard]] std::vector<const RunRecord*> ended_runs() const {
    std::vector<const RunRecord*> ended = runs;
    std::erase_if(ended, [](const RunRecord* it) { return !it->error.empty(); });
    return ended;
  }
};

// Which runs are done, and which is next. What counts never depends on the order in which they end.
class Scheduler {
 public:
  // Both must outlive it.
  Scheduler(const Outline& study, const BatchOptions& options);

  // Returns false if it has that run already.
  bool note(const RunRecord& record);
  // The next run that this shard lacks. Each is handed out once.
  std::optional<Job> next();

  // Counts of this shard's runs.
  [[nodiscard]] std::int64_t done() const { return done_; }
  [[nodiscard]] std::int64_t wanted() const { return wanted_; }

  // By case, whichever shard made them.
  [[nodiscard]] std::vector<CaseRuns> results() const;

 private:
  struct CaseProgress {
    std::int64_t wanted = 0;
    std::vector<double> times;  // of the runs from the first on, up to one that is not done
    std::int64_t next_check = 0;
    bool has_converged = false;
  };

  [[nodiscard]] const RunRecord* find(std::size_t one, std::int64_t run) const;
  [[nodiscard]] bool is_own(std::size_t one, std::int64_t run) const;
  void check_convergence(std::size_t one);

  const Outline& study_;
  const BatchOptions& options_;
  std::map<std::string, std::map<std::uint64_t, RunRecord>> records_;  // by fingerprint and seed
  std::multimap<std::string, std::size_t> cases_;                      // by fingerprint
  std::vector<CaseProgress> progress_;
  std::int64_t next_ = 0;  // among all runs of all cases
  std::int64_t done_ = 0;
  std::int64_t wanted_ = 0;
};

}  // namespace footfall::engine::study
