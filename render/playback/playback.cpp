#include "render/playback/playback.hpp"

#include <fmt/core.h>

#include <new>

namespace footfall::render {
namespace {

// Reading frames costs next to nothing, so a replay that ran flat out would be over at once.
constexpr double kFastestReplay = 128;

// Steps that come faster than the display's frames need no smoothing.
constexpr double kShortestGlide = 0.02;

constexpr double kPaceSeconds = 0.5;

}  // namespace

Playback::Opened::Opened(std::unique_ptr<Source> opened)
    : source(std::move(opened)), observer(*source) {
  if (source->session() != nullptr) editor.emplace(*source->session());
}

Playback::Playback(SceneOptions options, Backend backend)
    : options_(std::move(options)), backend_(backend) {}

void Playback::open(const std::filesystem::path& path) {
  if (first_path_.empty()) first_path_ = path;
  wanted_path_ = path;
  SceneOptions options = options_;
  if (path != first_path_) options.overrides.clear();
  // From before the load, so that a change during a long one is not missed.
  restart_watch();
  try {
    auto opened = std::make_unique<Opened>(open_source(path, options, backend_));
    const bool has_same_files = opened_ && opened_->source->files() == opened->source->files();
    opened_ = std::move(opened);
    state_.path = path;
    state_.sight = {};
    state_.load_error.clear();
    ++state_.loads;
    if (!has_same_files) restart_watch();
    set_controls(state_.controls);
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
  const bool is_open = opened_ && wanted_path_ == state_.path;
  watch_.watch(is_open ? opened_->source->files() : std::vector{wanted_path_});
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
  if (opened_ && !is_live() && controls.interest.overlays != state_.controls.interest.overlays) {
    opened_->has_skipped = true;  // a replay can show trails from the first moment
  }
  state_.controls = controls;
  if (!is_live()) return;
  engine::Session& session = *opened_->source->session();
  session.set_timing(!session.is_on_gpu() || controls.times_gpu_stages);
}

void Playback::tell(std::string text, bool is_error) {
  state_.notice = {state_.notice.serial + 1, std::move(text), is_error};
}

bool Playback::can_step() const {
  return opened_ && !opened_->has_failed && !opened_->source->finished();
}

bool Playback::is_catching_up() const {
  return is_live() && can_step() && opened_->source->session()->steps() < opened_->catch_up_to;
}

double Playback::time() const { return opened_ ? opened_->source->time() : 0; }

double Playback::speed() const {
  return is_live() ? state_.controls.speed : std::min(state_.controls.speed, kFastestReplay);
}

double Playback::step_seconds() const {
  return !opened_ || is_catching_up() ? 0 : opened_->source->interval() / speed();
}

void Playback::advance_and_time() {
  engine::Session* session = opened_->source->session();
  if (session == nullptr) return opened_->source->advance();
  session->take_timings();  // of edits and frames since the last step
  const Clock::time_point start = Clock::now();
  opened_->source->advance();
  const double whole = seconds_since(start);
  opened_->stage_times.add_step(session->take_timings(), whole);
}

void Playback::step() {
  if (!can_step()) return;
  if (is_live() && !is_catching_up()) opened_->editor->send_held();
  opened_->has_failed = true;  // stays so if the step throws
  advance_and_time();
  opened_->observer.note_advance(state_.controls.interest);
  opened_->has_failed = false;
  ++pace_steps_;
}

void Playback::went_back(std::int64_t catch_up_to) {
  opened_->catch_up_to = catch_up_to;
  opened_->has_failed = false;
  opened_->state_hash.clear();
  opened_->observer.note_jump();
}

void Playback::reset() {
  if (!is_live()) return seek(0);
  if (!is_catching_up()) opened_->editor->send_held();
  opened_->source->session()->reset();
  went_back(0);
}

void Playback::seek(double time) {
  if (!opened_ || is_live()) return;
  opened_->has_failed = false;
  opened_->source->skip_to(time);
  opened_->has_skipped = true;
}

void Playback::edit(const engine::Edit& edit) {
  if (!is_live()) return;
  if (is_catching_up()) throw InputError("The run is still returning from an undo. Try again.");
  try {
    opened_->editor->edit(edit);
  } catch (const InputError& refusal) {
    throw InputError(fmt::format("The edit was not made.\n{}", refusal.what()));
  }
  if (state_.notice.is_error) state_.notice.text.clear();
  opened_->state_hash.clear();
  opened_->observer.note_edit();
}

void Playback::tune(const Tuning& tuning) {
  if (is_live() && !is_catching_up()) opened_->editor->tune(tuning);
}

void Playback::undo() {
  if (is_live() && opened_->editor->can_undo()) went_back(opened_->editor->undo());
}

void Playback::discard_edits() {
  if (!is_live()) return;
  opened_->editor->discard_edits();
  went_back(0);
}

void Playback::save(const std::filesystem::path& file) {
  if (!is_live()) return;
  opened_->editor->save(file);
  opened_->state_hash.clear();
  opened_->observer.note_edit();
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
  state_.achieved_speed = steps * opened_->source->interval() / seconds;
}

void Playback::focus_on_view() {
  if (!is_live() || !state_.is_loaded()) return;
  const Interest& interest = state_.controls.interest;
  std::optional<ViewFocus>& focus = opened_->focus;
  const bool is_wanted = state_.controls.focuses_on_view && !interest.is_stacked;
  if (focus ? is_wanted && focus->serves(interest) : !is_wanted) return;
  focus = is_wanted ? std::optional(ViewFocus(interest)) : std::nullopt;
  opened_->source->session()->focus_on(focus ? focus->zones(*state_.sight.building)
                                             : std::vector<engine::Zone>());
  opened_->observer.note_edit();
}

void Playback::look() {
  // Left until now, since a drag of the time slider makes many seeks and trails make each slow.
  if (std::exchange(opened_->has_skipped, false))
    opened_->observer.seek(time(), state_.controls.interest);
  const bool is_running = (state_.controls.is_playing || is_catching_up()) && can_step();
  const double elapsed = state_.is_loaded() ? time() - state_.frame().time : 0;
  const bool glides = is_running && step_seconds() >= kShortestGlide;
  const engine::Frame* before = state_.is_loaded() ? &state_.frame() : nullptr;
  const Sight& sight = opened_->observer.look(state_.controls.interest,
                                              {.glides = glides, .is_hurried = is_running});
  if (sight.bodies->frame.get() != before) {
    // A run that cannot keep up takes longer over each step than it was asked to.
    const bool is_behind = state_.achieved_speed > 0 && state_.achieved_speed < 0.8 * speed();
    const double asked = elapsed / speed();
    const double taken = std::min(seconds_since(state_.glide_start), 1.0);
    state_.glide_seconds = glides && elapsed > 0 ? std::max(asked, is_behind ? taken : 0) : 0;
    state_.glide_start = Clock::now();
  }
  if (!is_running) state_.glide_seconds = 0;
  state_.sight = sight;
}

LiveState Playback::live_state() {
  const engine::Session& session = *opened_->source->session();
  const Editor& editor = *opened_->editor;
  if (session.finished() && opened_->state_hash.empty()) opened_->state_hash = session.state_hash();
  return {.steps = session.steps(),
          .is_on_gpu = session.is_on_gpu(),
          .backend_reason = session.backend_reason(),
          .can_undo = editor.can_undo(),
          .has_unsaved_edits = editor.has_unsaved_edits(),
          .parameters = editor.parameters(),
          .timeline = editor.timeline(time()),
          .fields = engine::list_fields(session.simulation()),
          .seconds_a_step = opened_->stage_times.averages(),
          .warnings = session.warnings(),
          .state_hash = opened_->state_hash,
          .has_departed_from_scene = session.has_departed_from_scene()};
}

Snapshot Playback::snapshot() {
  if (!opened_) return state_;
  try {
    measure_pace();
    focus_on_view();
    look();
    state_.history = opened_->source->history();
    state_.live = is_live() ? std::optional(live_state()) : std::nullopt;
  } catch (const std::exception& error) {
    // As for a damaged frame of a recording. The last picture stays.
    if (!std::exchange(opened_->has_failed, true)) tell(error.what(), true);
  }
  state_.duration = opened_->source->duration();
  state_.is_finished = !can_step();
  state_.is_catching_up = is_catching_up();
  return state_;
}

}  // namespace footfall::render
