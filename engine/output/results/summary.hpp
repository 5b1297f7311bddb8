// A run's totals and warnings, and summary.json.

#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "engine/scene/scene.hpp"
#include "engine/simulation/outcome.hpp"
#include "footfall/run.hpp"

namespace footfall::engine {

inline constexpr std::size_t kMostRemainingGroups = 100;

// A report holding what follows from the scene and the outcome; the rest is the caller's to add.
RunReport summarise(const Scene& scene, const Outcome& outcome);

// The last arrival or, if anyone remains, the moment that the run has come to (s).
inline double end_time_of(const RunReport& report) {
  return report.evacuation_time.value_or(report.simulated_time);
}

// Where bodies passed through each other, or a planner found no path.
std::vector<std::string> outcome_warnings(const Scene& scene, const Outcome& outcome);

// What summary.json records of a run beyond its scene, outcome and report.
struct RunNotes {
  std::span<const std::string> overrides;
  std::span<const std::string> warnings;
  std::span<const std::string> trajectory_files;  // one per floor, or none
};

void write_summary(const std::filesystem::path& path, const Scene& scene, const Outcome& outcome,
                   const RunReport& report, const RunNotes& notes);

}  // namespace footfall::engine
