#include "footfall/run.hpp"

#include <fmt/core.h>

#include <chrono>

#include "engine/api/prepare.hpp"
#include "engine/api/start.hpp"
#include "engine/api/threads.hpp"
#include "engine/checkpoint/checkpoints.hpp"
#include "engine/report/run_report.hpp"
#include "engine/results/result_folder.hpp"
#include "engine/results/summary.hpp"
#include "engine/results/tables.hpp"
#include "engine/results/trajectories.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/text_file.hpp"

namespace footfall::engine {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr double kLowestFps = 0.001;
constexpr double kHighestFps = 1000;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

void require_valid_fps(double fps) {
  if (fps >= kLowestFps && fps <= kHighestFps) return;
  throw InputError(
      fmt::format("fps is {}. Give a number from {} to {}.", fps, kLowestFps, kHighestFps));
}

// People do call their start positions people.csv, and do send results to the scene's folder.
void require_inputs_spared(const Scene& scene, const fs::path& result) {
  for (const Crowd& crowd : scene.crowds) {
    const auto* positions = std::get_if<GivenPositions>(&crowd.start);
    std::error_code ignored;
    if (positions != nullptr && fs::equivalent(positions->file, result, ignored)) {
      throw InputError(fmt::format(
          "{}: the results would replace the positions in \"{}\". Choose another folder for them.",
          crowd.place, result.string()));
    }
  }
}

void require_room_for_results(const Scene& scene, const fs::path& out,
                              std::vector<std::string> names) {
  std::vector files{kSummaryFile, kPeopleFile, kCrossingsFile, report::kReportFile};
  files.insert(files.end(), report::kRunCsvFiles.begin(), report::kRunCsvFiles.end());
  for (const std::string_view name : files) {
    names.emplace_back(name);
    require_inputs_spared(scene, out / name);
  }
  require_usable_folder(out, names);
  if (std::error_code ignored; fs::exists(out / kJournalIndex, ignored)) {
    throw InputError(fmt::format(
        "\"{}\" holds the results of a batch. Choose another folder for the run.", out.string()));
  }
}

// One run, from a prepared scene to its published results.
class Run {
 public:
  // `roster` is the scene with the exits and crowds of its events.
  Run(const Scene& scene, const Scene& roster, const RunOptions& options, Checkpoints& checkpoints)
      : scene_(roster),
        options_(options),
        checkpoints_(checkpoints),
        prepared_(prepare(scene, options.scene)) {
    const std::optional<Archive> checkpoint = checkpoints.to_load();
    fallback_ = start_on(options.backend, [&](std::shared_ptr<kernels::Backend> backend) {
      const auto start = [&](const auto&... archive) {
        return std::make_unique<Scenario>(scene, prepared_.model, prepared_.people, prepared_.cues,
                                          std::move(backend), archive...);
      };
      scenario_ = checkpoint ? start(*checkpoint) : start();
    });
    if (checkpoint) archive_records(*checkpoint);
    checkpoints.start();
    if (fallback_ && fallback_->has_gpu) warn(fallback_->warning());
    prepared_.enrol_newcomers();
  }

  void report_progress() const {
    if (!options_.on_progress) return;
    options_.on_progress(
        {.simulated_time = static_cast<double>(simulation().steps()) * scene_.settings.dt,
         .max_time = scene_.settings.max_time,
         .people = std::ssize(prepared_.people),
         .arrived = simulation().arrived()});
  }

  // Writes everything but the summary into the folder.
  RunReport simulate(const fs::path& folder) {
    std::optional<TrajectoryRecorder> recorder;
    if (options_.trajectories) recorder.emplace(folder, scene_, prepared_.people, options_.fps);
    step_to_end(folder, recorder);
    outcome_ = scenario_->outcome();

    if (recorder) recorder->close(outcome_.steps);
    write_people(folder / kPeopleFile, scene_, prepared_.people, outcome_.people);
    write_crossings(folder / kCrossingsFile, scene_, outcome_.crossings);

    RunReport report = summarise(scene_, outcome_);
    report.backend = options_.backend == Backend::kCpu || fallback_ ? "cpu" : "cuda";
    if (fallback_) report.backend_reason = fallback_->reason;
    report.cancelled = !scenario_->finished() && report.arrived < report.people;
    report.step_seconds = step_seconds_;
    return report;
  }

  [[nodiscard]] const Outcome& outcome() const { return outcome_; }
  [[nodiscard]] report::FinishedRun finished() const {
    return {scene_, prepared_.people, *scenario_, outcome_, observer_};
  }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return prepared_.warnings; }

 private:
  [[nodiscard]] const Simulation& simulation() const { return scenario_->simulation(); }

  void warn(const std::string& warning) {
    prepared_.warnings.push_back(warning);
    if (options_.scene.on_warning) options_.scene.on_warning(warning);
  }

  void time_as_stepping(const auto& work) {
    const Clock::time_point start = Clock::now();
    work();
    step_seconds_ += seconds_since(start);
  }

  void finish_queued_steps() {
    time_as_stepping([this] { simulation().wait(); });
  }

  // What the run has gathered beside its state.
  void archive_records(const Archive& archive) {
    archive.value("run.step_seconds", step_seconds_);
    observer_.archive(archive);
  }

  void write_checkpoint(const fs::path& folder) {
    finish_queued_steps();
    checkpoints_.write(folder, [this](const Archive& archive) {
      scenario_->save(archive);
      archive_records(archive);
    });
  }

  void step_to_end(const fs::path& folder, std::optional<TrajectoryRecorder>& recorder) {
    const FrameSampler::ReadPoses read_poses = [&] {
      finish_queued_steps();
      return simulation().poses();
    };
    while (true) {
      if (recorder) recorder->record(simulation().steps(), scenario_->scene(), read_poses);
      if (observer_.is_due(*scenario_)) finish_queued_steps();
      observer_.observe(*scenario_);
      if (scenario_->finished()) break;
      const bool is_cancelled = options_.cancelled && options_.cancelled();
      if (is_cancelled ? checkpoints_.are_wanted() : checkpoints_.is_due())
        write_checkpoint(folder);
      if (is_cancelled) break;
      time_as_stepping([this] { scenario_->step(); });
      report_progress();
    }
    finish_queued_steps();
  }

  const Scene& scene_;
  const RunOptions& options_;
  Checkpoints& checkpoints_;
  Prepared prepared_;
  std::optional<CpuFallback> fallback_;
  std::unique_ptr<Scenario> scenario_;
  report::Observer observer_{scene_};
  Outcome outcome_;
  double step_seconds_ = 0;
};

RunReport run_and_publish(const fs::path& file, const RunOptions& options, int threads) {
  const Clock::time_point start = Clock::now();
  require_valid_fps(options.fps);
  require_available(options.backend);
  const std::string scene_text = read_text_file(file, kLargestSceneText);
  const Scene scene = load_scene(scene_text, file, options.scene);
  std::vector<std::string> trajectory_files;
  if (options.trajectories) trajectory_files = trajectory_file_names(scene.floors);
  const std::optional<Scene> grown = with_exits_and_crowds(scene);
  const Scene& roster = grown ? *grown : scene;
  require_room_for_results(roster, options.out, trajectory_files);

  Checkpoints checkpoints(scene_text, file, scene.settings.seed, options);
  Run run(scene, roster, options, checkpoints);
  const double setup_seconds = seconds_since(start);
  run.report_progress();

  ResultFolder folder(options.out);
  RunReport report = run.simulate(folder.staging());
  report.threads = threads;
  report.setup_seconds = setup_seconds;
  write_summary(folder.staging() / kSummaryFile, roster, run.outcome(), report,
                {.overrides = options.scene.overrides,
                 .warnings = run.warnings(),
                 .trajectory_files = trajectory_files});
  report::write_run_report(folder.staging(), run.finished(), report,
                           {scene_text, options.scene.overrides, run.warnings()});
  folder.publish();
  if (!report.cancelled) checkpoints.discard();
  return report;
}

}  // namespace
}  // namespace footfall::engine

namespace footfall {

RunReport run_scene(const std::filesystem::path& file, const RunOptions& options) {
  engine::Threads threads(options.scene.threads);
  try {
    return threads.run([&] { return engine::run_and_publish(file, options, threads.count()); });
  } catch (const kernels::MemoryShortage& shortage) {
    throw InputError(fmt::format("{}: {}.", file.string(), shortage.what()));
  }
}

}  // namespace footfall
