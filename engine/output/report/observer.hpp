// Samples a run as it goes, for the report's density maps and measuring areas.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/base/archive.hpp"
#include "engine/base/background.hpp"
#include "engine/output/report/census.hpp"
#include "engine/output/report/density_record.hpp"
#include "engine/output/report/presence_record.hpp"
#include "engine/scene/scene.hpp"
#include "engine/simulation/scenario.hpp"

namespace footfall::report {

// Gathers what a report needs and an outcome lacks, by a census about once a simulated second. It
// changes nothing in the run, and adds no wait to it: a period's counts reach the host with the
// run's next readback, and go into the record beside the steps.
class Observer {
 public:
  // For a whole report of a scene with smoke it also reads where everyone is, which does wait.
  enum class Purpose : std::uint8_t { kWholeReport, kDensitiesOnly };
  explicit Observer(const engine::Scene& scene, Purpose purpose = Purpose::kWholeReport);
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  ~Observer() = default;

  // Call it at the start and after every step. A second call at the same step does nothing.
  void observe(const engine::Scenario& scenario);
  // Brings the densities and the readings up to date, which they otherwise are not.
  void catch_up();

  // The seconds between samples. The first is at zero.
  [[nodiscard]] double interval() const { return interval_; }
  [[nodiscard]] const DensityRecord& densities() const { return densities_; }
  [[nodiscard]] const std::optional<PresenceRecord>& presence() const { return presence_; }
  // By sample, and then by measuring area.
  [[nodiscard]] std::span<const kernels::AreaReading> readings() const { return readings_; }

  // Saves all that a resumed run needs, or loads it into an observer that has not observed yet.
  void archive(const engine::Archive& archive);

 private:
  void follow(const std::shared_ptr<const engine::Scene>& scene);
  void fetch();
  void record_fetched();
  void finish_recording();

  std::int64_t stride_;
  double interval_;
  std::int64_t next_step_ = 0;
  int samples_in_period_ = 0;
  std::vector<engine::Zone> areas_;
  std::shared_ptr<const engine::Scene> scene_;
  DensityRecord densities_;
  std::optional<PresenceRecord> presence_;
  std::vector<kernels::AreaReading> readings_;
  std::vector<kernels::Sighting> loaded_sightings_;  // until there is a census
  std::optional<Census> census_;
  std::optional<Census::Results> fetched_;
  engine::Background<void> recording_;  // has the densities to itself; last, so that it ends first
};

}  // namespace footfall::report
