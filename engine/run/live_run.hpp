// A run with its result files, checkpoints and changes, on top of the Driver.

#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/threads.hpp"
#include "engine/output/checkpoints.hpp"
#include "engine/output/report/observer.hpp"
#include "engine/output/report/room_watch.hpp"
#include "engine/output/results/result_folder.hpp"
#include "engine/output/results/trajectories.hpp"
#include "engine/run/driver.hpp"
#include "engine/run/run_meter.hpp"
#include "engine/simulation/hydraulic/hand_calculation.hpp"

namespace footfall::engine {

// Does a run's work on its threads. A scene too large for the GPU is a fault in the input.
template <typename Work>
auto work_on_run(Threads& threads, const std::filesystem::path& file, const Work& work) {
  try {
    return threads.run(work);
  } catch (const kernels::MemoryShortage& shortage) {
    refuse_as_too_large(file, shortage);
  }
}

// One run, from its scene to its published results, for `run_scene` and the public Simulation
// alike.
class LiveRun {
 public:
  enum class Results { kNoFiles, kWritten };

  // Writes nothing. Throws InputError.
  LiveRun(const std::filesystem::path& file, RunOptions options, int threads, Results results);

  // Opens the results, steps to the end with checkpoints and the options' callbacks, and publishes.
  RunReport run_to_end();

  // The rest is for a caller who steps the run. Call this first if results are written.
  void open_results();
  // Notes the present step for the results. Call it once for each, after any changes.
  void record();
  void step();
  // Adds an [[event]] with these keys at the present step. Throws InputError.
  void change(std::string_view keys);
  RunReport publish();
  // Leaves the folder for the results as it was found.
  void abandon();

  [[nodiscard]] RunReport report(const Outcome& outcome) const;
  // Whether to end now would be to end early.
  [[nodiscard]] bool is_cut_short(const RunReport& summary) const {
    return !scenario().finished() && !driver_->is_at_standstill() &&
           summary.arrived < summary.people;
  }
  // Whether a change failed part of the way through, as when memory ran out.
  [[nodiscard]] bool is_torn() const { return is_torn_; }
  [[nodiscard]] const Scenario& scenario() const { return driver_->scenario(); }
  // The scene at the start, with all its events and their exits and crowds.
  [[nodiscard]] Scene full_scene() const;
  // By id, with the people whom events bring.
  [[nodiscard]] const std::vector<Member>& people() const { return members_; }
  [[nodiscard]] const std::string& scene_text() const { return scene_text_; }
  // The changes, as [[event]] entries.
  [[nodiscard]] const std::string& added_events() const { return added_events_; }

 private:
  [[nodiscard]] const CrowdState& crowd() const;
  void start();
  void write_records();
  void warn(const std::string& warning);
  void write_checkpoint();
  [[nodiscard]] Progress progress() const;

  RunOptions options_;
  int threads_;
  std::string scene_text_;
  std::string added_events_;
  Scene scene_;
  std::vector<std::string> trajectory_files_;
  std::optional<Checkpoints> checkpoints_;
  Prepared prepared_;  // its events are those past and those to come
  std::vector<Member> members_;
  std::size_t first_newcomer_ = 0;
  std::optional<CpuFallback> fallback_;
  std::optional<RunMeter> meter_;
  std::optional<Driver> driver_;
  std::optional<report::Observer> observer_;
  std::optional<report::RoomWatch> rooms_;
  std::optional<HandCalculation> hand_;  // only where results are written
  std::optional<ResultFolder> folder_;
  std::optional<TrajectoryRecorder> recorder_;  // after folder_, so that its files close first
  bool is_torn_ = false;
  double setup_seconds_ = 0;
};

}  // namespace footfall::engine
