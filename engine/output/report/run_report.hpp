// The report of one run. Whatever writes a file throws std::system_error if that fails.

#pragma once

#include <array>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "engine/output/report/observer.hpp"
#include "engine/output/report/page.hpp"
#include "engine/output/report/places.hpp"
#include "engine/simulation/hydraulic/hand_calculation.hpp"
#include "footfall/run.hpp"

namespace footfall::report {

inline constexpr std::string_view kReportFile = "report.html";
inline constexpr std::string_view kEvacuationCsv = "report.evacuation.csv";
inline constexpr std::string_view kTimesCsv = "report.times.csv";
inline constexpr std::string_view kUseCsv = "report.use.csv";
inline constexpr std::string_view kFlowsCsv = "report.flows.csv";
inline constexpr std::string_view kMapsCsv = "report.maps.csv";
inline constexpr std::string_view kRemainingCsv = "report.remaining.csv";
inline constexpr std::string_view kAreasCsv = "report.areas.csv";
inline constexpr std::string_view kRoomsCsv = "report.rooms.csv";
inline constexpr std::string_view kPlacesCsv = "report.places.csv";

// Each is written even if it has no rows, so that none is ever left from an earlier run.
inline constexpr std::array kRunCsvFiles{kEvacuationCsv, kTimesCsv, kUseCsv,   kFlowsCsv, kMapsCsv,
                                         kRemainingCsv,  kAreasCsv, kRoomsCsv, kPlacesCsv};

struct FinishedRun {
  const engine::Scene& scene;  // as at the start, with the exits and crowds of its events
  std::span<const engine::Member> people;  // likewise with those of its events
  const engine::Scenario& scenario;
  const engine::Outcome& outcome;
  const Observer& observer;
  std::span<const RoomReport> rooms;
  std::span<const Place> places;
  std::span<const Clearance> clearances;  // by place
  const engine::HandCalculation& hand;
};

// All chapters between the verdict and the inputs, with kRunCsvFiles in the folder. A page can take
// one run. Their anchors start with "run-".
void add_run_chapters(Page& page, const std::filesystem::path& folder, const FinishedRun& run);

struct Inputs {
  std::string_view scene_text;
  std::span<const std::string> overrides;
  std::span<const std::string> warnings;
};

// With the settings, the profile's parameters, the events and the version. Its anchor is "inputs".
void add_inputs_chapter(Page& page, const engine::Scene& scene, const Inputs& inputs);
void add_scene_text(Page& page, std::string_view text);

// kReportFile, with the verdict and all of the above.
void write_run_report(const std::filesystem::path& folder, const FinishedRun& run,
                      const RunReport& report, const Inputs& inputs);

}  // namespace footfall::report
