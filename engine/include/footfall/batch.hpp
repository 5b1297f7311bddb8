// Runs a scene with many seeds and swept values, and gives the statistics.

#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "footfall/run.hpp"

// Times are in seconds. Callbacks are optional, and are called on the calling thread.
namespace footfall {

struct Sweep {
  std::string key;  ///< As in an override.
  std::vector<std::string> values;
};

struct BatchOptions {
  /// Its seed is the first of each case's. Its threads are shared out among the runs.
  SceneOptions scene;
  /// The folder for the results. The runs that it already holds are not made again. Required.
  std::filesystem::path out;
  /// The number of runs of each case. Required.
  std::int64_t runs = 0;
  /// Each combination of their values is a case, in each scenario.
  std::vector<Sweep> sweeps;
  /// Ends a case early once the interval of its 95th percentile is no wider than this share of it.
  std::optional<double> converge;
  /// Makes only part `shard` of `shards` equal parts. Parts count from 0 or from 1, as you like.
  int shard = 0;
  int shards = 1;
  /// If there are any, it takes the runs from these batches' folders and makes none itself.
  std::vector<std::filesystem::path> merge;
  Backend backend = Backend::kAuto;
  /// Called once the input is accepted, before anything is written, and then every so often.
  std::function<void(std::int64_t done, std::int64_t runs)> on_progress;
  /// Asked as often. Returning true ends the batch, with the runs that are done.
  std::function<bool()> cancelled;
  /// The names of the scenarios to run. With none here or in `scene`, it runs them all.
  std::vector<std::string> scenarios{};
};

/// Statistics of a case's evacuation times, in s. A failed run counts as infinitely long, and a
/// figure that this makes infinite is empty.
struct CaseReport {
  std::vector<std::string> values;  ///< One for each sweep.
  std::int64_t runs = 0;
  std::int64_t failed = 0;
  std::optional<double> mean;
  std::optional<double> deviation;
  std::optional<double> minimum;
  std::optional<double> maximum;
  std::optional<double> p95;
  /// Each bounds the true 95th percentile with 95 % confidence. The upper one needs 59 runs.
  std::optional<double> p95_low;
  std::optional<double> p95_high;
  bool converged = false;
  std::string scenario{};
  /// The runs in which anyone passed a tenability limit or was overcome.
  std::int64_t untenable = 0;
  /// With a fire or a hazard: the worst of each figure over the runs.
  std::optional<TenabilityReport> tenability{};
  /// As in RunReport. A batch of many cases has it only for those that its report shows in full.
  std::optional<double> hand_time{};
};

struct BatchReport {
  std::string name;
  std::vector<CaseReport> cases;
  std::int64_t made = 0;     ///< The runs of this call.
  std::int64_t failed = 0;   ///< With any past the run at which their case converged.
  std::int64_t missing = 0;  ///< Those of other shards, or left when it was cancelled.
  bool cancelled = false;
};

/// Runs a scene with many seeds, and writes `runs.csv`, `summary.json` and `report.html`. Each run
/// is on the disk as soon as it ends. Throws InputError for a fault in the scene or the options, or
/// a folder that was made from another scene, and another std::exception for a failure such as a
/// full disk.
BatchReport run_batch(const std::filesystem::path& file, const BatchOptions& options);

}  // namespace footfall
