// A case's figures over its seeds, other than its evacuation time.

#pragma once

#include <optional>
#include <vector>

#include "engine/studies/batch/scheduler.hpp"

namespace footfall::engine::study {

// Of one figure over some runs. An endless value makes endless whatever it bears on.
struct Spread {
  double mean = 0;
  double least = 0;
  double p95 = 0;
  double most = 0;
  std::int64_t endless = 0;  // runs
};

// A place's required safe egress time, from its clearance times.
inline report::Clearance required_time(const Spread& clearance) {
  return clearance.p95 < kNeverOut ? report::Clearance(clearance.p95) : std::nullopt;
}

// None, like the lists below, if no run has measured it.
std::optional<Spread> spread_of(const CaseRuns& own, double RunRecord::*figure);

// By place.
std::vector<Spread> clearance_spreads(const SweepCase& one, const CaseRuns& own);

// The runs with congestion that the IMO calls significant.
std::int64_t congested_runs(const CaseRuns& own);

// Its queue and wait are 95th percentiles, in which a run with no record of it counts as zero.
struct QueueSpread {
  const QueueRecord* opening = nullptr;  // in one of the runs
  std::int64_t runs = 0;                 // that have a record of it
  double passed = 0;                     // a mean over those
  double queue = 0;
  double wait = 0;  // s
};
// The longest wait first.
std::vector<QueueSpread> queue_spreads(const CaseRuns& own);

// The use of an exit, as means over a case's runs that no error stopped.
struct MeanUse {
  double people = 0;
  std::optional<double> last;  // s, over the runs in which anyone used the exit
  std::optional<double> flow;  // people/s, from its first person to its last
};
std::vector<MeanUse> mean_exit_use(const SweepCase& one, const CaseRuns& own);
std::vector<double> mean_door_use(const SweepCase& one, const CaseRuns& own);

}  // namespace footfall::engine::study
