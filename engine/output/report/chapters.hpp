// The chapters of a run's report, and what they share.

#pragma once

#include <filesystem>
#include <vector>

#include "engine/output/report/floor_picture.hpp"
#include "engine/output/report/run_report.hpp"

namespace footfall::report {

// A page must stay small whatever the scene. The CSV files have no such limits.
inline constexpr std::size_t kMostTableRows = 200;

inline constexpr double kSignificantShare = 0.1;  // of the run, for IMO congestion

inline double duration_of(const FinishedRun& run) {
  return static_cast<double>(run.outcome.steps) * run.scene.settings.dt;
}

// The highest density and the longest congestion on one floor or flight.
struct Crowding {
  double peak = 0;  // people per m2
  engine::Point peak_at;
  double congested_time = 0;  // s
  engine::Point congested_at;
};

struct Densities {
  explicit Densities(const FinishedRun& run);

  DensityRecord record;
  std::vector<std::vector<const DensityRecord::Tile*>> tiles;  // by surface, as is the next
  std::vector<Crowding> worst;
};

char fruin_level(double density, const engine::Floor& surface);

void add_times_chapter(Page& page, const std::filesystem::path& folder, const FinishedRun& run);
void add_rooms_chapter(Page& page, const std::filesystem::path& folder, const FinishedRun& run);
void add_flows_chapter(Page& page, const std::filesystem::path& folder, const FinishedRun& run);
// A picture for each level floor.
void add_maps_chapter(Page& page, const std::filesystem::path& folder, const FinishedRun& run,
                      const Densities& densities, std::span<const FloorPicture> pictures);
void add_remaining_chapter(Page& page, const std::filesystem::path& folder, const FinishedRun& run,
                           std::span<const FloorPicture> pictures);
void add_areas_chapter(Page& page, const std::filesystem::path& folder, const FinishedRun& run);

}  // namespace footfall::report
