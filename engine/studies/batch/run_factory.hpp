// Makes the runs of a batch, and the record that is kept of each.

#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <limits>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/scene.hpp"
#include "engine/simulation/outcome.hpp"
#include "engine/simulation/scenario.hpp"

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
  // The evacuation curve: when (s) the first person was out, and then each of kCurveSteps equal
  // shares of the people. It stops short if some never got out.
  std::vector<double> curve;
  std::vector<ExitUse> exits;
  std::vector<std::int64_t> doors;  // passes
  std::vector<StuckGroup> stuck;    // the largest few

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

// One run to be made. With the scene's file, it says all that another machine needs.
struct Job {
  std::vector<std::string> overrides;
  std::string fingerprint;
  std::uint64_t seed = 0;
};

// What the runs of a case share.
struct CompiledCase {
  std::string fingerprint;
  std::string geometry;  // a fingerprint; cases that share it can share navigation tiles
  Scene scene;
  std::shared_ptr<const Model> model;

  [[nodiscard]] Scene with_seed(std::uint64_t seed) const {
    Scene seeded = scene;
    seeded.settings.seed = seed;
    return seeded;
  }
};

// Makes runs of one scene, on the calling thread's TBB arena. Any number of threads may use it.
class RunFactory {
 public:
  // `text`, if given, replaces the file's contents.
  RunFactory(std::filesystem::path file, std::optional<std::string> text)
      : file_(std::move(file)), text_(std::move(text)) {}

  // Only the last few cases are cached, so jobs should come case by case.
  // Throws InputError, also if the scene is not the job's.
  std::shared_ptr<const CompiledCase> compiled(const Job& job);

  // Nothing if it is abandoned. A fault that only this seed has is noted in the record.
  std::optional<RunRecord> run(const Job& job, std::shared_ptr<kernels::Backend> backend,
                               const std::atomic<bool>& is_abandoned);

 private:
  std::filesystem::path file_;
  std::optional<std::string> text_;
  std::mutex mutex_;
  std::deque<std::shared_ptr<const CompiledCase>> recent_;
};

}  // namespace footfall::engine::study
