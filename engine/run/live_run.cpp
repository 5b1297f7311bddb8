// Records a run as it goes, applies changes to it, and publishes its results.

#include "engine/run/live_run.hpp"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <utility>

#include "engine/base/output_file.hpp"
#include "engine/base/text_file.hpp"
#include "engine/base/wall_time.hpp"
#include "engine/output/report/hand_chapter.hpp"
#include "engine/output/report/run_report.hpp"
#include "engine/output/report/tenability.hpp"
#include "engine/output/results/summary.hpp"
#include "engine/output/results/tables.hpp"
#include "engine/run/live_edits.hpp"
#include "engine/run/scenario_choice.hpp"
#include "engine/run/session/recorded_scene.hpp"
#include "engine/scene/reading/read_entries.hpp"
#include "engine/scene/reading/read_scene.hpp"
#include "engine/scene/reading/scene_draft.hpp"
#include "engine/scene/study.hpp"
#include "engine/simulation/state.hpp"

namespace footfall::engine {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr double kLowestFps = 0.001;
constexpr double kHighestFps = 1000;

void require_valid_fps(double fps) {
  if (fps >= kLowestFps && fps <= kHighestFps) return;
  throw InputError(
      fmt::format("fps is {}. Give a number from {} to {}.", fps, kLowestFps, kHighestFps));
}

std::vector<std::string> result_file_names() {
  std::vector files{kPeopleFile, kCrossingsFile, report::kReportFile};
  files.insert(files.end(), report::kRunCsvFiles.begin(), report::kRunCsvFiles.end());
  return {files.begin(), files.end()};
}

void require_room_for_run(const Scene& scene, const fs::path& out, std::vector<std::string> names) {
  std::ranges::copy(result_file_names(), std::back_inserter(names));
  if (std::error_code ignored; fs::exists(out / kJournalIndex, ignored)) {
    throw InputError(fmt::format(
        "\"{}\" holds the results of a batch. Choose another folder for the run.", out.string()));
  }
  require_room_for_results(out, ResultKind::kRun, names, scene.inputs);
}

// The keys are parsed on their own, so that they cannot reach beyond their [[event]] once they are
// appended to the scene's text.
std::string checked_event_keys(std::string_view given) {
  const std::string source = "the change";
  std::string keys = decode_text(std::string(given), source) + '\n';
  const Value document = parse_document(keys, source);
  const Field change(document, {}, source);
  for (const std::string_view key : {"at", "every", "until"}) {
    if (const auto time = change.find(key)) {
      time->fail("a change happens now and once; remove it, or add an [[event]] to the scene");
    }
  }
  Words allowed = event_actions();
  allowed.emplace_back("floor");
  change.allow_only(allowed);
  if (parse_document("[[event]]\n" + keys, source).children.size() > 1) {
    throw InputError(
        R"(the change has a [heading]; write a table like set = { "model.time_gap" = 1 })");
  }
  return keys;
}

bool may_change_later_events(const Event& event, const PendingEvents& to_come) {
  const auto keeps_ground_and_names = [](const Value& it) {
    return it.key == "at" || it.key == "set" || it.key == "open" || it.key == "close";
  };
  return !std::ranges::all_of(event.entry->children, keeps_ground_and_names) ||
         std::ranges::any_of(to_come,
                             [](const auto& pending) { return !pending->newcomers.empty(); });
}

}  // namespace

LiveRun::LiveRun(const fs::path& file, RunOptions options, int threads, Results results)
    : options_(std::move(options)), threads_(threads) {
  const Clock::time_point began = Clock::now();
  require_valid_fps(options_.fps);
  require_available(options_.backend);
  // Checkpoints and results know the scenario as an override.
  options_.scene.overrides = overrides_with_scenario(options_.scene);
  options_.scene.scenario.clear();
  scene_text_ = text_or_file(std::exchange(options_.scene.text, {}), file);
  scene_ = load_scene(scene_text_, file, options_.scene);
  if (options_.trajectories) trajectory_files_ = trajectory_file_names(scene_.floors);
  if (results == Results::kWritten) {
    require_room_for_run(scene_, options_.out, trajectory_files_);
    observer_.emplace(scene_);
  }
  checkpoints_.emplace(scene_text_, file, scene_.settings.seed, options_);
  start();
  setup_seconds_ = seconds_since(began);
}

const CrowdState& LiveRun::crowd() const { return scenario().simulation().state(); }

void LiveRun::start() {
  prepared_ = prepare(scene_, options_.scene);
  if (observer_) hand_ = calculate_by_hand(scene_, prepared_.model, prepared_.people);
  const std::optional<Archive> checkpoint = checkpoints_->to_load();
  fallback_ = start_on(options_.backend, prepared_.headcount(),
                       [&](std::shared_ptr<kernels::Backend> backend) {
                         driver_.emplace(scene_, prepared_,
                                         meter_.emplace(std::move(backend)).backend(), checkpoint);
                       });
  rooms_.emplace(scene_, crowd());
  meter_->count_waits();
  if (checkpoint) {
    observer_->archive(*checkpoint);
    rooms_->archive(*checkpoint, crowd());
    meter_->archive(*checkpoint);
  }
  checkpoints_->start();
  if (checkpoints_->warning()) warn(*checkpoints_->warning());
  if (fallback_ && fallback_->has_gpu) warn(fallback_->warning());
  first_newcomer_ = prepared_.people.size();
  members_ = prepared_.take_members();
}

void LiveRun::warn(const std::string& warning) {
  if (std::ranges::count(prepared_.warnings, warning) > 0) return;
  if (options_.scene.on_warning) options_.scene.on_warning(warning);
  prepared_.warnings.push_back(warning);
}

void LiveRun::open_results() {
  folder_.emplace(options_.out, ResultKind::kRun);
  if (!options_.trajectories) return;
  recorder_.emplace(folder_->staging(), scene_, options_.fps);
}

void LiveRun::step() {
  meter_->skip();
  driver_->step();
  meter_->count();
}

void LiveRun::record() {
  meter_->skip();
  write_records();
  meter_->count();
}

void LiveRun::write_records() {
  rooms_->observe(crowd());
  if (!folder_) return;
  if (recorder_) {
    recorder_->record(scenario().simulation().steps(), scenario().scene(),
                      [this] { return scenario().simulation().poses(); });
  }
  observer_->observe(scenario());
}

RunReport LiveRun::run_to_end() {
  const auto report_progress = [this] {
    if (options_.on_progress) options_.on_progress(progress());
  };
  report_progress();
  open_results();
  record();
  driver_->run(
      [this] {
        // The look for a standstill, which a caller who steps the run does not make.
        meter_->skip_waits();
        const bool is_cancelled = options_.cancelled && options_.cancelled();
        if (is_cancelled ? checkpoints_->are_wanted() : checkpoints_->is_due()) write_checkpoint();
        return is_cancelled;
      },
      [&] {
        report_progress();
        write_records();
        meter_->count();
      });
  return publish();
}

void LiveRun::change(std::string_view keys) {
  const std::int64_t now = scenario().simulation().steps();
  const std::string text = event_text(now, scene_.settings.dt, checked_event_keys(keys));
  const Event event = event_of_text(text, now);
  const std::size_t past = prepared_.events.size() - scenario().to_come().size();
  std::vector<std::string> warnings;
  const PendingEvents events = events_with(
      event, scenario(), may_change_later_events(event, scenario().to_come()), warnings);
  if (folder_) {
    const std::vector<fs::path> inputs = files_of(*event.entry, scene_.file);
    for (const std::string& name : result_file_names()) {
      require_no_input(options_.out / name, inputs);
    }
  }
  // First, so that a caller who throws at a warning has changed nothing.
  for (const std::string& warning : warnings) warn(warning);
  try {
    meter_->skip();
    driver_->reschedule(events);
    meter_->count();
  } catch (const InputError&) {
    throw;
  } catch (...) {
    is_torn_ = true;
    throw;
  }

  added_events_ += text;
  prepared_.events.resize(past);
  prepared_.events.insert(prepared_.events.end(), events.begin(), events.end());
  members_.resize(first_newcomer_);
  add_newcomers(prepared_.events, members_);
}

void LiveRun::write_checkpoint() {
  meter_->count();
  driver_->wait();
  checkpoints_->write(folder_->staging(), [this](const Archive& archive) {
    driver_->save(archive);
    observer_->archive(archive);
    rooms_->archive(archive, crowd());
    meter_->archive(archive);
  });
  meter_->skip_waits();
}

RunReport LiveRun::publish() {
  // A checkpoint may have left it nothing to wait for, so this wait is not counted.
  observer_->catch_up();
  meter_->skip_waits();
  driver_->wait();
  driver_->scenario().retire();
  const Outcome outcome = scenario().outcome();
  meter_->count_waits();
  const Scene scene = full_scene();
  const fs::path& staging = folder_->staging();
  if (recorder_) {
    // Only now are the ids of events' crowds certain.
    recorder_->add_people(scene, people());
    recorder_->close(outcome.steps);
    keep_scene_for_replay(staging / trajectory_files_.front(), options_.out, scene,
                          scene_text_ + added_events_);
  }
  write_people(staging / kPeopleFile, scene, people(), outcome);
  write_crossings(staging / kCrossingsFile, scene, outcome.crossings);

  const std::vector<std::string> late_warnings = outcome_warnings(scene, outcome);
  prepared_.warnings.insert(prepared_.warnings.end(), late_warnings.begin(), late_warnings.end());
  RunReport summary = report(outcome);
  summary.cancelled = is_cut_short(summary);
  write_summary(staging / kSummaryFile, scene, outcome, summary,
                {.overrides = options_.scene.overrides,
                 .warnings = prepared_.warnings,
                 .trajectory_files = trajectory_files_});
  const std::vector<report::Clearance> clearances =
      rooms_->clearances(crowd(), end_time_of(summary), summary.evacuation_time.has_value());
  report::write_run_report(
      staging,
      {scene, people(), scenario(), outcome, *observer_, summary.rooms, rooms_->places(),
       clearances, hand_.value()},
      summary, {scene_text_ + added_events_, options_.scene.overrides, prepared_.warnings});
  folder_->publish();
  abandon();
  if (!summary.cancelled) checkpoints_->discard();
  // Last, so that a caller who throws at a warning still has the results.
  if (options_.scene.on_warning) std::ranges::for_each(late_warnings, options_.scene.on_warning);
  return summary;
}

void LiveRun::abandon() {
  recorder_.reset();
  folder_.reset();
}

Progress LiveRun::progress() const {
  const Simulation& simulation = scenario().simulation();
  return {.simulated_time = static_cast<double>(simulation.steps()) * scene_.settings.dt,
          .max_time = scene_.settings.max_time,
          .people = std::ssize(people()),
          .arrived = simulation.arrived()};
}

RunReport LiveRun::report(const Outcome& outcome) const {
  RunReport summary = summarise(scene_, outcome);
  summary.backend = options_.backend == Backend::kCpu || fallback_ ? "cpu" : "cuda";
  if (fallback_) summary.backend_reason = fallback_->reason;
  // A run also finishes early when all who are inside are overcome.
  summary.standstill = driver_->is_at_standstill() ||
                       (scenario().finished() && !summary.evacuation_time &&
                        scenario().simulation().steps() < scenario().model()->last_step);
  summary.scenario = study_of(scene_).scenario.name;
  summary.threads = threads_;
  summary.setup_seconds = setup_seconds_;
  summary.step_seconds = driver_->step_seconds();
  summary.host_seconds = meter_->host_seconds();
  summary.device_waits = meter_->waits();
  summary.rooms =
      rooms_->reports(crowd(), end_time_of(summary), summary.evacuation_time.has_value());
  summary.sheltered = report::sheltered_in(outcome);
  summary.tenability = report::tenability_of(outcome);
  if (hand_) summary.hand_time = report::total_of(*hand_);
  return summary;
}

Scene LiveRun::full_scene() const {
  Scene scene = scene_;
  scene.events.clear();
  for (const auto& pending : prepared_.events) scene.events.push_back(pending->event);
  return with_exits_and_crowds(std::move(scene));
}

}  // namespace footfall::engine
