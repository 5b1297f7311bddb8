#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/scene.hpp"
#include "engine/simulation/outcome.hpp"

namespace footfall::engine::study {

inline constexpr double kNeverOut = std::numeric_limits<double>::infinity();
inline constexpr int kCurveSteps = 50;

struct ExitUse {
  std::int64_t people = 0;
  double first = 0;
  double last = 0;
};

struct StuckGroup {
  std::int64_t count = 0;
  std::string reason;
  std::string floor;
  double x = 0;
  double y = 0;
};

// What a batch keeps of one run.
struct RunRecord {
  std::string fingerprint;  // of its case
  std::uint64_t seed = 0;
  std::string version;  // of the build that made it
  std::string error;    // why it could not be run to its end, if so
  std::int64_t people = 0;
  std::int64_t remaining = 0;
  std::int64_t squeezes = 0;  // release 0.1.0 kept no count
  std::string state_hash;
  // When the first person was out, and then each of kCurveSteps equal shares, as far as they were.
  std::vector<double> curve;
  std::vector<ExitUse> exits;
  std::vector<std::int64_t> doors;
  std::vector<StuckGroup> stuck;  // the largest few

  [[nodiscard]] bool has_failed() const { return !error.empty() || remaining > 0; }
  [[nodiscard]] std::string_view status() const {
    return !error.empty() ? "error" : remaining > 0 ? "failed" : "ok";
  }
  [[nodiscard]] double evacuation_time() const {
    if (std::ssize(curve) > kCurveSteps) return curve[kCurveSteps];
    return has_failed() ? kNeverOut : 0;
  }
};

// The scene is as the run's events have left it.
void note_outcome(const Scene& scene, const Outcome& outcome, RunRecord& record);

// One line of JSON, with a checksum and no line end.
std::string line_of(const RunRecord& record);
// Nothing if it is cut short or damaged.
std::optional<RunRecord> record_in(std::string_view line);

}  // namespace footfall::engine::study
