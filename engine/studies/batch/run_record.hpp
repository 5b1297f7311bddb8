// What a batch keeps of each run, and its line in the journal.

#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "footfall/run.hpp"

namespace footfall::engine::study {

inline constexpr double kNeverOut = std::numeric_limits<double>::infinity();
inline constexpr int kCurveSteps = 50;

struct ExitUse {
  std::int64_t people = 0;
  double first = 0;  // s
  double last = 0;   // s
};

// People left inside for one reason, near one place.
struct StuckGroup {
  std::int64_t count = 0;
  std::string reason;
  std::string floor;
  double x = 0;  // m
  double y = 0;  // m
};

// An opening at which people waited.
struct QueueRecord {
  std::string opening;  // as the report calls it, like the next
  std::string place;
  double width = 0;     // m
  double capacity = 0;  // people a second
  std::int64_t passed = 0;
  std::int64_t longest_queue = 0;
  double longest_wait = 0;  // s
};

// A line of an earlier release leaves the later members as they are here.
struct RunRecord {
  std::string fingerprint;  // of its case
  std::uint64_t seed = 0;
  std::string version;  // of the build that made it
  std::string error;    // why it could not be run to its end, if so
  std::int64_t people = 0;
  std::int64_t remaining = 0;
  std::int64_t squeezes = 0;  // release 0.1.0 kept no count
  std::string state_hash;
  // The evacuation curve: when (s) the first person was out, and then each of kCurveSteps equal
  // shares of the people. It stops short if some never got out.
  std::vector<double> curve;
  std::vector<ExitUse> exits;
  std::vector<std::int64_t> doors;  // passes
  std::vector<StuckGroup> stuck;    // the largest few
  std::optional<TenabilityReport> tenability;
  std::int64_t sheltered = 0;
  double duration = 0;              // s
  std::vector<double> clearances;   // s, by place; negative for one that never cleared
  std::vector<QueueRecord> queues;  // the few with the longest waits
  double mean_distance = 0;         // m, as is the next
  double longest_distance = 0;
  double peak_density = 0;    // people per m2
  double congested_time = 0;  // s above 4 per m2, at the worst spot
  double jammed_time = 0;     // s above 5 per m2, likewise

  [[nodiscard]] bool has_failed() const { return !error.empty() || remaining > 0; }
  [[nodiscard]] bool is_untenable() const { return tenability && !tenability->is_tenable(); }
  // Whether it has the members from `tenability` on.
  [[nodiscard]] bool is_measured() const { return !clearances.empty(); }
  [[nodiscard]] std::string_view status() const {
    return !error.empty() ? "error" : remaining > 0 ? "failed" : "ok";
  }
  [[nodiscard]] double evacuation_time() const {
    if (std::ssize(curve) > kCurveSteps) return curve[kCurveSteps];
    return has_failed() ? kNeverOut : 0;
  }
};

// One line of JSON, with a checksum and no line end.
std::string line_of(const RunRecord& record);
// Nothing if it is cut short or damaged.
std::optional<RunRecord> record_in(std::string_view line);

}  // namespace footfall::engine::study
