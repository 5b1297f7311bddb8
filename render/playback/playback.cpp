// Opens, steps, edits and saves a source, and makes snapshots of it.
#include "render/playback/playback.hpp"

#include <fmt/core.h>

#include <new>

#include "render/playback/observer.hpp"

namespace footfall::render {
namespace {}  // namespace

// The part of a run that is exact for the sake of a view. It reaches beyond the view, since each
// change of focus costs far more than a step.
class ViewFocus {
 public:
  explicit ViewFocus(const ViewSettings& settings)
      : floor_(settings.floor),
        box_(Box{settings.low, settings.high}.grown(kMargin *
                                                    length(settings.high - settings.low))) {}

  // Whether it holds the view, and not much more.
  [[nodiscard]] bool serves(const ViewSettings& settings) const {
    return settings.floor == floor_ && holds(box_, settings.low) && holds(box_, settings.high) &&
           length(box_.high - box_.low) < kLoosest * length(settings.high - settings.low);
  }

  // One on each surface that the view shows.
  [[nodiscard]] std::vector<engine::Zone> zones(const Building& building) const {
    const Storey& storey =
        building.storey_of(floor_ < std::ssize(building.storey_indices) ? floor_ : 0);
    std::vector<engine::Zone> all;
    all.reserve(storey.surfaces.size());
    for (const int surface : storey.surfaces) {
      all.push_back({"view", surface, {engine::Polygon{corners(box_)}}});
    }
    return all;
  }

 private:
  // Both in diagonals of the view.
  static constexpr double kMargin = 0.1;
  static constexpr double kLoosest = 2;

  int floor_;
  Box box_;
};

// Reading frames costs next to nothing, so a replay that ran flat out would be over at once.
constexpr double kFastestReplay = 128;

// In seconds. Steps that come faster than the display's frames need no interpolation.
constexpr double kShortestInterpolation = 0.02;

constexpr double kPaceSeconds = 0.5;

// All that belongs to one loaded file.
struct Playback::Document {
  explicit Document(std::unique_ptr<Source> document)
      : source(std::move(document)), observer(*source) {
    if (source->session() != nullptr) editor.emplace(*source->session());
  }

  std::unique_ptr<Source> source;
  Observer observer;
  std::optional<Editor> editor;
  std::int64_t catch_up_to = 0;
  bool has_failed = false;
  bool has_skipped = false;
  std::string state_hash;
  StageTimes stage_times;
  std::optional<ViewFocus> focus;
};

Playback::Playback(SceneOptions options, Backend backend)
    : options_(std::move(options)), backend_(backend) {}

Playback::~Playback() = default;

bool Playback::is_live() const { return document_ && document_->editor; }

void Playback::open(const std::filesystem::path& path) {
  if (first_path_.empty()) first_path_ = path;
  wanted_path_ = path;
  SceneOptions options = options_;
  if (path != first_path_) options.overrides.clear();
  // From before the load, so that a change during a long one is not missed.
  restart_watch();
  try {
    auto document = std::make_unique<Document>(open_source(path, options, backend_));
    const bool has_same_files =
        document_ && document_->source->files() == document->source->files();
    document_ = std::move(document);
    state_.path = path;
    state_.visuals = {};
    state_.load_error.clear();
    ++state_.loads;
    if (!has_same_files) restart_watch();
    set_controls(state_.controls);
    // A replay that lacks its smoke must not pass for a run without any.
    if (!is_live()) {
      for (const std::string& warning : document_->source->warnings()) tell(warning, true);
    }
    return;
  } catch (const std::bad_alloc&) {
    state_.load_error = fmt::format("{}: there is not enough memory to open it.", path.string());
  } catch (const std::exception& error) {
    state_.load_error = error.what();
  }
  ++state_.failed_loads;
}

void Playback::reload() {
  if (!wanted_path_.empty()) open(std::filesystem::path(wanted_path_));
}

void Playback::dismiss_load_error() {
  state_.load_error.clear();
  wanted_path_ = state_.path;
  restart_watch();
}

void Playback::restart_watch() {
  const bool is_open = document_ && wanted_path_ == state_.path;
  watch_.watch(is_open ? document_->source->files() : std::vector{wanted_path_});
}

bool Playback::watch_files() {
  const bool has_changed = watch_.has_changed();
  if (has_changed) ++state_.file_changes;
  return has_changed;
}

void Playback::set_controls(const Controls& controls) {
  if (controls.is_playing != state_.controls.is_playing) {
    pace_since_ = Clock::now();
    state_.achieved_speed = 0;
  }
  if (document_ && !is_live() && controls.settings.overlays != state_.controls.settings.overlays) {
    document_->has_skipped = true;  // a replay can show trails from the first moment
  }
  state_.controls = controls;
  if (!is_live()) return;
  engine::Session& session = *document_->source->session();
  session.set_timing(!session.is_on_gpu() || controls.times_gpu_stages);
}

void Playback::tell(std::string text, bool is_error) {
  state_.notice = {state_.notice.serial + 1, std::move(text), is_error};
}

bool Playback::can_step() const {
  return document_ && !document_->has_failed && !document_->source->finished();
}

bool Playback::is_catching_up() const {
  return is_live() && can_step() && document_->source->session()->steps() < document_->catch_up_to;
}

double Playback::time() const { return document_ ? document_->source->time() : 0; }

double Playback::speed() const {
  return is_live() ? state_.controls.speed : std::min(state_.controls.speed, kFastestReplay);
}

double Playback::step_seconds() const {
  return !document_ || is_catching_up() ? 0 : document_->source->interval() / speed();
}

void Playback::advance_and_time() {
  engine::Session* session = document_->source->session();
  if (session == nullptr) return document_->source->advance();
  session->take_timings();  // of edits and frames since the last step
  const Clock::time_point start = Clock::now();
  document_->source->advance();
  const double whole = seconds_since(start);
  document_->stage_times.add_step(session->take_timings(), whole);
}

void Playback::step() {
  if (!can_step()) return;
  if (is_live() && !is_catching_up()) document_->editor->send_held();
  document_->has_failed = true;  // stays so if the step throws
  advance_and_time();
  document_->observer.note_advance(state_.controls.settings);
  document_->has_failed = false;
  ++pace_steps_;
}

void Playback::went_back(std::int64_t catch_up_to) {
  document_->catch_up_to = catch_up_to;
  document_->has_failed = false;
  document_->state_hash.clear();
  document_->observer.note_jump();
}

void Playback::reset() {
  if (!is_live()) return seek(0);
  if (!is_catching_up()) document_->editor->send_held();
  document_->source->session()->reset();
  went_back(0);
}

void Playback::seek(double time) {
  if (!document_ || is_live()) return;
  document_->has_failed = false;
  document_->source->skip_to(time);
  document_->has_skipped = true;
}

void Playback::edit(const engine::Edit& edit) {
  if (!is_live()) return;
  if (is_catching_up()) throw InputError("The run is still returning from an undo. Try again.");
  try {
    document_->editor->edit(edit);
  } catch (const InputError& refusal) {
    throw InputError(fmt::format("The edit was not made.\n{}", refusal.what()));
  }
  if (state_.notice.is_error) state_.notice.text.clear();
  document_->state_hash.clear();
  document_->observer.note_edit();
}

void Playback::tune(const Tuning& tuning) {
  if (is_live() && !is_catching_up()) document_->editor->tune(tuning);
}

void Playback::undo() {
  if (is_live() && document_->editor->can_undo()) went_back(document_->editor->undo());
}

void Playback::discard_edits() {
  if (!is_live()) return;
  document_->editor->discard_edits();
  went_back(0);
}

void Playback::save(const std::filesystem::path& file) {
  if (!is_live()) return;
  document_->editor->save(file);
  document_->state_hash.clear();
  document_->observer.note_edit();
  restart_watch();  // our own writing is no reason to reload
  ++state_.saves;
  tell(fmt::format("Saved {}", file.string()), false);
}

void Playback::measure_pace() {
  const double seconds = seconds_since(pace_since_);
  const bool is_running = state_.controls.is_playing && can_step();
  if (pace_steps_ == 0 || (is_running && seconds < kPaceSeconds)) return;
  const auto steps = static_cast<double>(std::exchange(pace_steps_, 0));
  pace_since_ = Clock::now();
  state_.achieved_speed = steps * document_->source->interval() / seconds;
}

void Playback::focus_on_view() {
  if (!is_live() || !state_.is_loaded()) return;
  const ViewSettings& settings = state_.controls.settings;
  std::optional<ViewFocus>& focus = document_->focus;
  const bool is_wanted = state_.controls.focuses_on_view && !settings.is_stacked;
  if (focus ? is_wanted && focus->serves(settings) : !is_wanted) return;
  focus = is_wanted ? std::optional(ViewFocus(settings)) : std::nullopt;
  document_->source->session()->focus_on(focus ? focus->zones(*state_.visuals.building)
                                               : std::vector<engine::Zone>());
  document_->observer.note_edit();
}

void Playback::look() {
  // Left until now, since a drag of the time slider makes many seeks and trails make each slow.
  if (std::exchange(document_->has_skipped, false))
    document_->observer.seek(time(), state_.controls.settings);
  const bool is_running = (state_.controls.is_playing || is_catching_up()) && can_step();
  const double elapsed = state_.is_loaded() ? time() - state_.frame().time : 0;
  const bool interpolates = is_running && step_seconds() >= kShortestInterpolation;
  const engine::Frame* before = state_.is_loaded() ? &state_.frame() : nullptr;
  const Visuals& visuals = document_->observer.look(
      state_.controls.settings, {.interpolates = interpolates, .is_hurried = is_running});
  if (visuals.bodies->frame.get() != before) {
    // A run that cannot keep up takes longer over each step than it was asked to.
    const bool is_behind = state_.achieved_speed > 0 && state_.achieved_speed < 0.8 * speed();
    const double asked = elapsed / speed();
    const double taken = std::min(seconds_since(state_.blend_start), 1.0);
    state_.blend_seconds = interpolates && elapsed > 0 ? std::max(asked, is_behind ? taken : 0) : 0;
    state_.blend_start = Clock::now();
  }
  if (!is_running) state_.blend_seconds = 0;
  state_.visuals = visuals;
}

LiveState Playback::live_state() {
  const engine::Session& session = *document_->source->session();
  const Editor& editor = *document_->editor;
  if (session.finished() && document_->state_hash.empty())
    document_->state_hash = session.state_hash();
  return {.is_on_gpu = session.is_on_gpu(),
          .backend_reason = session.backend_reason(),
          .can_undo = editor.can_undo(),
          .has_unsaved_edits = editor.has_unsaved_edits(),
          .parameters = editor.parameters(),
          .timeline = editor.timeline(time()),
          .fields = engine::list_fields(session.simulation()),
          .seconds_a_step = document_->stage_times.averages(),
          .state_hash = document_->state_hash,
          .has_departed_from_scene = session.has_departed_from_scene()};
}

Snapshot Playback::snapshot() {
  if (!document_) return state_;
  try {
    measure_pace();
    focus_on_view();
    look();
    state_.history = document_->source->history();
    state_.warnings = document_->source->warnings();
    state_.live = is_live() ? std::optional(live_state()) : std::nullopt;
  } catch (const std::exception& error) {
    // As for a damaged frame of a recording. The last picture stays.
    if (!std::exchange(document_->has_failed, true)) tell(error.what(), true);
  }
  state_.duration = document_->source->duration();
  state_.is_finished = !can_step();
  state_.is_catching_up = is_catching_up();
  return state_;
}

}  // namespace footfall::render
