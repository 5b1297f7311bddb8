#pragma once

#include <cstdint>

#include "engine/base/archive.hpp"
#include "engine/output/report/area_record.hpp"
#include "engine/output/report/density_record.hpp"
#include "engine/simulation/scenario.hpp"

namespace footfall::report {

// Gathers what a report needs and an outcome lacks, by looking at a run about once a simulated
// second. It changes nothing in the run.
class Observer {
 public:
  explicit Observer(const engine::Scene& scene);

  // Call it at the start and after every step. A second call at the same step does nothing.
  void observe(const engine::Scenario& scenario);
  // Whether that will read people's positions, and so wait for a GPU's queued steps.
  [[nodiscard]] bool is_due(const engine::Scenario& scenario) const;

  // The seconds between samples. The first is at zero.
  [[nodiscard]] double interval() const { return interval_; }
  [[nodiscard]] const DensityRecord& densities() const { return densities_; }
  [[nodiscard]] const AreaRecord& areas() const { return areas_; }

  // Saves all that a resumed run needs, or loads it into an observer that has not observed yet.
  void archive(const engine::Archive& archive);

 private:
  std::int64_t stride_;
  double interval_;
  std::int64_t next_step_ = 0;
  DensityRecord densities_;
  AreaRecord areas_;
};

}  // namespace footfall::report
