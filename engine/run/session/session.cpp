// Applies edits to a run as events, and keeps snapshots for undoing them.

#include "engine/run/session/session.hpp"

#include <algorithm>
#include <utility>

#include "engine/geometry/area.hpp"
#include "engine/run/driver.hpp"
#include "engine/run/live_edits.hpp"
#include "engine/scene/changes.hpp"
#include "engine/simulation/footprint.hpp"
#include "engine/simulation/state.hpp"
#include "kernels/timed_backend.hpp"

namespace footfall::engine {
namespace {

// Copies of the run are kept for undoing up to this size in all; older edits cost a rerun instead.
constexpr std::size_t kSnapshotBytes = std::size_t{1} << 30;

struct MadeEdit {
  std::string text;
  Event event;
  bool joins_last = false;
  std::unique_ptr<Driver> before;  // a snapshot of the run, if one is kept
};

// A wall or an erasure that changes nothing. In a scene's own event that is only a warning.
void refuse_if_idle(const Event& edit, const Scene& scene) {
  constexpr double kLeastArea = 1e-6;  // in square metres
  for (const Change& change : edit.changes) {
    const auto* reshaping = std::get_if<Reshaping>(&change);
    if (reshaping == nullptr) continue;
    const Area& ground = scene.floors[reshaping->floor].walkable;
    if (reshaping->blocks) {
      if (square_metres(intersect(reshaping->area, ground)) >= kLeastArea) continue;
      throw InputError("It covers none of this floor's ground. Draw it where people can walk.");
    }
    if (square_metres(subtract(reshaping->area, ground)) >= kLeastArea) continue;
    throw InputError(
        "There is nothing to erase there. Drag over a wall within the floor's bounds.");
  }
}

std::size_t snapshot_bytes(const Scenario& scenario) {
  const State& state = scenario.simulation().state();
  const auto tiles = static_cast<std::size_t>(state.router.refiner().most_tiles());
  return footprint_of(state.model(), state.total).fixed +
         tiles * kTileNodes * sizeof(kernels::Flow) + (state.detail ? state.detail->bytes() : 0);
}

}  // namespace

struct Session::Parts {
  Parts(const std::filesystem::path& path, const SceneOptions& options)
      : file(path, options),
        start(file.read()),
        prepared(prepare(start, options)),
        scene_events(prepared.events) {}

  void restart() {
    std::vector<Event> events = start.events;
    for (MadeEdit& edit : edits) {
      events.push_back(edit.event);
      edit.before.reset();
    }
    std::vector<std::string> ignored_warnings;
    prepared.events =
        edits.empty() ? scene_events
                      : reread_events(std::move(events), start, prepared.model, ignored_warnings);
    driver = std::make_unique<Driver>(start, prepared, backend);
    scenario().focus_on(focus);
  }

  [[nodiscard]] Scenario& scenario() const { return driver->scenario(); }

  // A new exit or crowd may not take the name of one to come.
  [[nodiscard]] std::string keys_for(const Edit& edit) const {
    if (!std::holds_alternative<AddExit>(edit) && !std::holds_alternative<AddCrowd>(edit)) {
      return event_keys(edit, *scenario().scene());
    }
    Scene future = *scenario().scene();
    for (const auto& pending : scenario().to_come()) add_exits_and_crowds(pending->event, future);
    return event_keys(edit, future);
  }

  std::unique_ptr<Driver> take_snapshot() {
    std::size_t bytes = snapshot_bytes(scenario());
    if (bytes > kSnapshotBytes) return nullptr;
    for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit) {
      if (edit->before) bytes += snapshot_bytes(edit->before->scenario());
      if (bytes > kSnapshotBytes) edit->before.reset();
    }
    try {
      return std::make_unique<Driver>(*driver);
    } catch (const kernels::MemoryShortage&) {
      return nullptr;
    }
  }

  [[nodiscard]] std::string edits_text() const {
    std::string text;
    for (const MadeEdit& edit : edits) text += edit.text;
    return text;
  }

  SceneFile file;
  Scene start;
  Prepared prepared;  // its events include the edits made before the last restart
  PendingEvents scene_events;
  std::shared_ptr<kernels::TimedBackend> backend;
  std::string backend_reason;
  std::unique_ptr<Driver> driver;
  std::vector<MadeEdit> edits;
  std::string saved_edits;
  std::vector<Zone> focus;
};

Session::Session(const std::filesystem::path& file, const SceneOptions& options, Backend backend) {
  require_available(backend);
  parts_ = std::make_unique<Parts>(file, options);
  const auto start = [this](std::shared_ptr<kernels::Backend> chosen) {
    parts_->backend = std::make_shared<kernels::TimedBackend>(std::move(chosen));
    parts_->backend->set_timing(false);
    parts_->restart();
  };
  try {
    if (const auto fallback = start_on(backend, parts_->prepared.headcount(), start)) {
      parts_->backend_reason = fallback->reason;
      if (fallback->has_gpu) parts_->prepared.warnings.push_back(fallback->warning());
    }
  } catch (const kernels::MemoryShortage& shortage) {
    refuse_as_too_large(file, shortage);
  }
}

Session::~Session() = default;

void Session::step() {
  if (!finished()) parts_->driver->step();
}

bool Session::finished() const { return parts_->scenario().finished(); }

std::int64_t Session::steps() const { return simulation().steps(); }

void Session::reset() { parts_->restart(); }

void Session::discard_edits() {
  parts_->edits.clear();
  parts_->restart();
}

void Session::edit(const Edit& edit, bool joins_last) {
  Parts& parts = *parts_;
  const std::string keys = parts.keys_for(edit);
  if (keys.empty()) return;
  MadeEdit made{
      event_text(steps(), parts.start.settings.dt, keys), {}, joins_last && can_undo(), {}};
  std::vector<std::string> ignored_warnings;
  const PendingEvents events =
      events_with(event_of_text(made.text, steps()), parts.scenario(),
                  !std::holds_alternative<TuneParameters>(edit), ignored_warnings);
  made.event = events.front()->event;
  refuse_if_idle(made.event, *scene());
  if (!made.joins_last) made.before = parts.take_snapshot();
  parts.driver->reschedule(events);
  parts.edits.push_back(std::move(made));
}

bool Session::can_undo() const { return !parts_->edits.empty(); }

std::int64_t Session::undo() {
  std::vector<MadeEdit>& edits = parts_->edits;
  if (edits.empty()) return steps();
  std::int64_t step = steps();
  MadeEdit undone;
  do {
    undone = std::move(edits.back());
    edits.pop_back();
    step = std::min<std::int64_t>(step, undone.event.step);
  } while (undone.joins_last);
  if (undone.before) {
    parts_->driver = std::move(undone.before);
    parts_->scenario().focus_on(parts_->focus);
    return steps();
  }
  parts_->restart();
  return step;
}

void Session::focus_on(std::vector<Zone> areas) {
  parts_->focus = std::move(areas);
  if (!finished()) parts_->scenario().focus_on(parts_->focus);
}

bool Session::has_departed_from_scene() const { return parts_->scenario().has_departed(); }

void Session::save(const std::filesystem::path& file) {
  parts_->file.save(file, parts_->edits_text());
  parts_->saved_edits = parts_->edits_text();
}

bool Session::has_unsaved_edits() const {
  return can_undo() && parts_->edits_text() != parts_->saved_edits;
}

std::vector<std::filesystem::path> Session::files() const { return parts_->file.files(); }

const std::vector<std::string>& Session::warnings() const { return parts_->prepared.warnings; }

std::vector<TimelineEntry> Session::timeline() const {
  std::vector<TimelineEntry> entries;
  const auto add = [&](const Event& event, bool is_edit) {
    entries.push_back(
        {event.step * parts_->start.settings.dt, event.summary, is_edit, event.step <= steps()});
  };
  for (const Event& event : parts_->start.events) add(event, false);
  for (const MadeEdit& edit : parts_->edits) add(edit.event, true);
  std::ranges::stable_sort(entries, {}, &TimelineEntry::time);
  return entries;
}

std::shared_ptr<const Scene> Session::scene() const { return parts_->scenario().scene(); }

bool Session::is_on_gpu() const { return !parts_->backend->reads_host_memory(); }

const std::string& Session::backend_reason() const { return parts_->backend_reason; }

Frame Session::frame(bool on_device) const {
  const State& state = simulation().state();
  Frame frame;
  frame.time = state.step * state.model().settings.dt;
  frame.people = state.total;
  frame.arrived = state.log.counters.read(1)[0].arrived;
  if (state.detail) frame.out_of_focus = state.detail->counts_by_floor();
  frame.scene = scene();
  frame.origins = state.model().navigation.plan.grid.origins;
  frame.air = AirView(parts_->scenario().model());
  frame.instance_count = state.slots.count;

  struct Held {
    std::shared_ptr<kernels::Backend> backend;  // which must outlive its memory
    kernels::Buffer<Instance> instances;
  };
  const auto held = std::make_shared<Held>(Held{state.backend, simulation().instances()});
  if (on_device && is_on_gpu()) {
    simulation().wait();
    frame.device_instances = {held, held->instances.data()};
  } else {
    held->instances.read(frame.instance_count, frame.instances);
  }
  return frame;
}

const Simulation& Session::simulation() const { return parts_->scenario().simulation(); }

std::string Session::state_hash() const { return parts_->scenario().outcome().state_hash; }

void Session::set_timing(bool is_on) { parts_->backend->set_timing(is_on); }

std::vector<StageSeconds> Session::take_timings() {
  std::vector<StageSeconds> timings;
  for (const kernels::StageTime& stage : parts_->backend->take_times()) {
    if (stage.name != nullptr) timings.push_back({stage.name, stage.seconds});
  }
  return timings;
}

}  // namespace footfall::engine
