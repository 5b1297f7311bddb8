// Replays a finished run from its result folder.

#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "engine/run/session/frame.hpp"

namespace footfall::engine {

struct RecordedArrival {
  double time = 0;  // s
  int exit = 0;     // -1 for a goal of their own
  std::size_t person = 0;
};

// The folder of a run that was made with --trajectories. One thread at a time may use it.
class Recording {
 public:
  // Throws InputError, as `frame` does for a damaged file.
  explicit Recording(const std::filesystem::path& folder);
  ~Recording();
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;

  [[nodiscard]] double fps() const;
  // At least one.
  [[nodiscard]] std::int64_t frames() const;

  // Its scene has what a plan shows, without timings, and of crowds only their names and
  // the areas of sources. An exit's area is empty before an event adds it, and where the files do
  // not give it.
  [[nodiscard]] Frame frame(std::int64_t index);

  // Doses are integrated along the trajectories, so they differ a little from the run's own.
  [[nodiscard]] Fates fates(std::int64_t index);

  // By time.
  [[nodiscard]] const std::vector<RecordedArrival>& arrivals() const;

  // Why it cannot show the smoke that the run had; otherwise empty.
  [[nodiscard]] const std::string& warning() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

// What a replay takes from a run's summary.json and people.csv.
struct RunRecords {
  std::string name;
  std::vector<std::string> overrides;
  double simulated_time = 0;  // s
  bool had_smoke = false;
  std::vector<std::string> floors;
  std::vector<std::filesystem::path> trajectory_files;  // by floor
  std::vector<std::string> exits;
  std::vector<std::string> refuges;
  std::vector<std::string> crowds;
  std::vector<std::uint16_t> person_crowds;
  std::vector<RecordedArrival> arrivals;          // by time
  std::map<std::size_t, double> sheltered_times;  // s, by person, as is the next
  std::map<std::size_t, double> overcome_times;
};

// Throws InputError.
RunRecords read_run_records(const std::filesystem::path& folder);

}  // namespace footfall::engine
