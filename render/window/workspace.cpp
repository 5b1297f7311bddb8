#include "render/window/workspace.hpp"

#include "render/playback/playback.hpp"

namespace footfall::render {

void Workspace::receive(std::shared_ptr<const Snapshot> snapshot) {
  const std::shared_ptr<const Snapshot> before = std::exchange(now, std::move(snapshot));
  if (now->notice.serial != before->notice.serial) notice_since = Clock::now();
  if (now->loads != before->loads) {
    controls.interest.person.reset();
    if (!can_use(tool)) tool = Tool::kSelect;
    if (!is_live() && controls.interest.colouring == Colouring::kExit) next_colouring();
  }
  const bool was_stacked = before->is_loaded() && before->sight.bodies->is_stacked;
  if (is_stacked() != was_stacked) {
    camera.set_angle(is_stacked() ? stacked_angle(*now->sight.building) : Angle());
    fits_plan = true;
  }
  if (now->path != before->path) {
    controls.interest.is_stacked = false;
    listed_floor = -1;
    fits_plan = true;
    controls.is_playing = true;
    controls.interest.floor = 0;
    controls.interest.field = 0;
    last_saved.clear();
    path_tool.clear();
    path_tool.choices.cell.reset();
    path_tool.choices.barred_kinds.clear();
  }
  if (crowd_exit && (!is_live() || *crowd_exit >= std::ssize(now->scene().exits)))
    crowd_exit.reset();

  if (last_save > before->commands_done && last_save <= now->commands_done) {
    const std::function<void()> action = std::exchange(after_save, {});
    if (now->saves == before->saves) last_saved.clear();
    if (now->saves != before->saves && action) action();
  }
  if (now->file_changes != before->file_changes) {
    ask_unless_saved("The file has changed. Loading it again would lose your edits.",
                     [this] { last_load = player.post(&Playback::reload); });
  }
}

bool Workspace::has_unsaved_edits() const {
  return is_live() && (now->live->has_unsaved_edits || now->commands_done < last_edit);
}

bool Workspace::shows(const Overlay& overlay) const {
  const std::vector<const Overlay*>& shown = controls.interest.overlays;
  return std::find(shown.begin(), shown.end(), &overlay) != shown.end();
}

bool Workspace::can_show(const Overlay& overlay) const {
  return !controls.interest.is_stacked && (is_live() || overlay.needs != Needs::kSimulation);
}

void Workspace::toggle_play() {
  if (now->is_finished) reset();
  controls.is_playing = now->is_finished || !controls.is_playing;
}

void Workspace::step() {
  controls.is_playing = false;
  player.set_controls(controls);
  player.post(&Playback::step);
}

void Workspace::reset() { player.post(&Playback::reset); }

void Workspace::seek(double time) {
  pending = {nullptr, static_cast<float>(time),
             player.post([time](Playback& playback) { playback.seek(time); })};
}

void Workspace::shift_speed(int notches) {
  const auto index = std::find(kSpeeds.begin(), kSpeeds.end(), controls.speed) - kSpeeds.begin();
  controls.speed = kSpeeds[std::clamp<std::ptrdiff_t>(index + notches, 0, kSpeeds.size() - 1)];
}

void Workspace::show_floor(int floor) {
  if (!now->is_loaded() || floor < 0 || floor >= std::ssize(now->scene().floors)) return;
  controls.interest.floor = floor;
}

// From the floor last asked for, so that quick presses all count.
void Workspace::shift_floor(int storeys) {
  if (!now->is_loaded()) return;
  const Building& building = *now->sight.building;
  const int asked = controls.interest.floor;
  const int index = building.homes[asked < std::ssize(building.homes) ? asked : floor()] + storeys;
  if (index >= 0 && index < std::ssize(building.storeys)) show_floor(building.storeys[index].floor);
}

void Workspace::show_stacked(bool is_wanted) {
  if (!now->is_loaded()) return;
  if (is_wanted) {
    choose(Tool::kSelect);
    while (!controls.interest.overlays.empty()) toggle(*controls.interest.overlays.back());
  }
  controls.interest.is_stacked = is_wanted;
}

// Two sets of colours at once are hard to read, so people turn plain while overlays are on.
void Workspace::toggle(const Overlay& overlay) {
  Interest& interest = controls.interest;
  if (std::erase(interest.overlays, &overlay) > 0) {
    if (interest.overlays.empty() && interest.colouring == Colouring::kPlain) {
      interest.colouring = colouring_before_overlays;
    }
    return;
  }
  if (!can_show(overlay)) return;
  if (interest.overlays.empty()) {
    colouring_before_overlays = std::exchange(interest.colouring, Colouring::kPlain);
  }
  std::erase_if(interest.overlays,
                [&](const Overlay* other) { return overlay.covers_floor && other->covers_floor; });
  interest.overlays.push_back(&overlay);
}

void Workspace::next_colouring() {
  Colouring& colouring = controls.interest.colouring;
  colouring = kColourings[(static_cast<std::size_t>(colouring) + 1) % kColourings.size()].colouring;
  if (colouring == Colouring::kExit && !is_live()) next_colouring();
}

void Workspace::zoom(double factor, Point pixel) {
  fits_plan = false;
  camera.zoom(factor, pixel);
}

void Workspace::pan(Point pixels) {
  fits_plan = false;
  camera.pan(pixels);
}

void Workspace::orbit(Point pixels) {
  constexpr double kAnglePerPixel = 0.3 * kDegree;
  fits_plan = false;
  Angle angle = camera.angle();
  angle.turn -= pixels.x * kAnglePerPixel;
  angle.tilt += pixels.y * kAnglePerPixel;
  camera.set_angle(angle);
}

void Workspace::choose(Tool chosen) {
  tool = can_use(chosen) ? chosen : Tool::kSelect;
  if (tool == Tool::kPath) tab = Tab::kPath;
  if (tool != Tool::kSelect) controls.interest.is_stacked = false;  // tools work on a plan
  drag_start.reset();
}

void Workspace::edit(engine::Edit change) {
  last_edit = player.post([sent = std::move(change)](Playback& playback) { playback.edit(sent); });
}

void Workspace::tune(const engine::ParameterInfo& parameter, float value) {
  const Tuning tuning{&parameter, std::clamp(value, parameter.min, parameter.max), drag};
  last_edit = player.post([tuning](Playback& playback) { playback.tune(tuning); });
  pending = {&parameter, tuning.value, last_edit};
}

void Workspace::undo() { player.post(&Playback::undo); }

void Workspace::ask_unless_saved(std::string asked, std::function<void()> action) {
  if (!has_unsaved_edits()) return action();
  question = std::move(asked);
  after_answer = std::move(action);
  show(Dialog::kUnsaved);
}

void Workspace::open(const std::filesystem::path& path) {
  show(Dialog::kNone);
  ask_unless_saved("Switchable another file would lose your edits.", [this, path] {
    last_load = player.post([path](Playback& playback) { playback.open(path); });
  });
}

void Workspace::reload() {
  ask_unless_saved("Loading the file again would lose your edits.",
                   [this] { last_load = player.post(&Playback::reload); });
}

void Workspace::discard_edits() {
  ask_unless_saved("This takes back all your edits, and cannot be undone.",
                   [this] { player.post(&Playback::discard_edits); });
}

void Workspace::quit() {
  ask_unless_saved("Closing the window would lose your edits.", [this] { is_quitting = true; });
}

void Workspace::ask_to_save() {
  if (!is_live()) return;
  std::filesystem::path file = now->path;
  if (!file.stem().string().ends_with("-edited")) {
    file.replace_filename(file.stem().string() + "-edited.toml");
  }
  path_text = (last_saved.empty() ? file : last_saved).string();
  asks_to_replace = false;
  after_save = {};
  show(Dialog::kSave);
}

void Workspace::save(const std::filesystem::path& file) {
  show(Dialog::kNone);
  last_saved = file;
  last_save = player.post([file](Playback& playback) { playback.save(file); });
}

void Workspace::show(Dialog next) {
  dialog = next;
  is_dialog_new = true;
}

}  // namespace footfall::render
