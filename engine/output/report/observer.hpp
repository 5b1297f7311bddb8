// Samples a run as it goes, for the report's density maps and measuring areas.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/archive.hpp"
#include "engine/geometry/edge_index.hpp"
#include "engine/output/report/density_record.hpp"
#include "engine/scene/scene.hpp"
#include "engine/simulation/scenario.hpp"

namespace footfall::report {

// Who is in each measuring area at each sample, and how far they have come since the one before.
class AreaRecord {
 public:
  struct Reading {
    std::int32_t people;
    std::int32_t followed;  // those of them who were anywhere inside at the sample before
    std::int64_t microns;   // their summed displacements; an integer, so order does not matter
  };

  explicit AreaRecord(const engine::Scene& scene);

  [[nodiscard]] bool has_areas() const { return !outlines_.empty(); }
  // `people` is how many ids there are by now.
  void add(const Readback& readback, std::size_t people);

  // By sample, and then by area.
  [[nodiscard]] std::span<const Reading> readings() const { return readings_; }

  void archive(const engine::Archive& archive);

 private:
  struct Sighting {
    float x;  // from the surface's origin, which joined surfaces share
    float y;
    std::uint32_t samples;  // how many had been taken, including this one
  };

  // A coarse grid over a surface's areas, so that nobody is tested against all of them.
  struct Finder {
    engine::Box box;
    std::vector<std::vector<int>> cells;

    [[nodiscard]] std::pair<int, int> cell_of(engine::Point point) const;
  };

  std::vector<Reading> readings_;
  std::vector<Sighting> sightings_;  // by id

  std::vector<engine::EdgeIndex> outlines_;
  std::vector<Finder> finders_;
};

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
