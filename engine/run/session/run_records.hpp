#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "engine/run/session/recording.hpp"

namespace footfall::engine {

// What a replay takes from a run's summary.json and people.csv.
struct RunRecords {
  std::string name;
  std::vector<std::string> floors;
  std::vector<std::filesystem::path> trajectory_files;  // by floor
  std::vector<std::string> exits;
  std::vector<std::string> crowds;
  std::vector<std::uint16_t> person_crowds;
  std::vector<RecordedArrival> arrivals;  // by time
};

// Throws InputError.
RunRecords read_run_records(const std::filesystem::path& folder);

}  // namespace footfall::engine
