// Runs the verification and validation suite.

#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "footfall/run.hpp"

namespace footfall {

/// Callbacks are optional, and are called on the calling thread.
struct VerifyOptions {
  /// The folder for the results, created if need be. Required.
  std::filesystem::path out;
  /// A subset of the cases, with fewer seeds.
  bool quick = false;
  /// Ids of cases, or their beginnings. All by default.
  std::vector<std::string> only;
  /// "design" or "measured", for that profile's cases alone.
  std::optional<std::string> profile;
  /// Changes to every scene, each `KEY=VALUE`, as in `model.time_gap=0.9`.
  std::vector<std::string> overrides;
  Backend backend = Backend::kAuto;
  /// One per core by default. It never changes the results.
  std::optional<int> threads;
  /// Told of a GPU left unused.
  std::function<void(std::string_view)> on_warning;
  /// Called once the options are accepted, before anything is written, and then every so often.
  std::function<void(int cases_done, int cases, std::int64_t runs_done)> on_progress;
  /// Asked as often. Returning true ends the work, with the results of the cases that are done.
  std::function<bool()> cancelled;
  /// Gets each line of a closing summary, whose wording may change between releases.
  std::function<void(std::string_view)> on_line;
};

/// Runs the standards' tests, the laboratory experiments and Footfall's own cases, and writes
/// verification.json, report.html and the scenes. Returns whether all chosen cases ran and passed.
/// Throws InputError for a fault in the options, and another std::exception if writing fails.
bool verify(const VerifyOptions& options);

}  // namespace footfall
