// A batch's run, with the watch on its places and the count of its densities.

#pragma once

#include <functional>
#include <vector>

#include "engine/output/report/observer.hpp"
#include "engine/output/report/room_watch.hpp"
#include "engine/run/driver.hpp"
#include "engine/studies/batch/run_record.hpp"

namespace footfall::engine::study {

class WatchedRun {
 public:
  // The scene and the driver, which has taken no step, must outlive it.
  WatchedRun(const Scene& scene, Driver& driver, report::Observer::Purpose purpose);

  // False if it is cancelled. The rest is for a run that came to its end.
  bool run(const std::function<bool()>& is_cancelled);

  void fill(RunRecord& record) const;

  [[nodiscard]] const Outcome& outcome() const { return outcome_; }
  [[nodiscard]] const report::Observer& observer() const { return observer_; }
  [[nodiscard]] const std::vector<report::Place>& places() const { return watch_.places(); }
  [[nodiscard]] const std::vector<report::Clearance>& clearances() const { return clearances_; }
  [[nodiscard]] std::vector<RoomReport> rooms() const;

 private:
  [[nodiscard]] const CrowdState& crowd() const;

  const Scene& scene_;
  Driver& driver_;
  report::Observer observer_;
  report::RoomWatch watch_;
  Outcome outcome_;
  RunReport totals_;
  std::vector<report::Clearance> clearances_;
};

}  // namespace footfall::engine::study
