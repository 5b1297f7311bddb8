// The chapters of a run's report, and what they share.

#pragma once

#include <filesystem>
#include <vector>

#include "engine/output/report/air_survey.hpp"
#include "engine/output/report/densities.hpp"
#include "engine/output/report/floor_picture.hpp"
#include "engine/output/report/run_report.hpp"

namespace footfall::report {

// A page must stay small whatever the scene. The CSV files have no such limits.
inline constexpr std::size_t kMostTableRows = 200;

inline double duration_of(const FinishedRun& run) {
  return static_cast<double>(run.outcome.steps) * run.scene.settings.dt;
}

// Nothing without smoke. If a fire can no longer be read, it says so on the page.
std::optional<AirSurvey> survey_air_of(const FinishedRun& run, Page& page);

void add_plans(Page& page, std::span<const FloorPicture> pictures);
// The worst floors and stairs first.
void add_crowding_table(Page& page, const FinishedRun& run, const Densities& densities,
                        std::size_t most_rows);

void add_times_chapter(Page& page, const std::filesystem::path& folder, const FinishedRun& run);
void add_tenability_chapter(Page& page, const FinishedRun& run, const std::optional<AirSurvey>& air,
                            std::span<const FloorPicture> pictures);
void add_rooms_chapter(Page& page, const std::filesystem::path& folder, const FinishedRun& run,
                       const std::optional<AirSurvey>& air);
void add_flows_chapter(Page& page, const std::filesystem::path& folder, const FinishedRun& run);
// A picture for each storey.
void add_maps_chapter(Page& page, const std::filesystem::path& folder, const FinishedRun& run,
                      const Densities& densities, std::span<const FloorPicture> pictures);
void add_remaining_chapter(Page& page, const std::filesystem::path& folder, const FinishedRun& run,
                           std::span<const FloorPicture> pictures);
void add_areas_chapter(Page& page, const std::filesystem::path& folder, const FinishedRun& run);

}  // namespace footfall::report
