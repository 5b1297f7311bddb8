// The window's side of the player: the latest snapshot, and the commands that play and edit.
#pragma once

#include <algorithm>
#include <array>

#include "render/playback/playback.hpp"
#include "render/playback/player.hpp"

namespace footfall::render {

inline constexpr std::array kSpeeds = {1 / 16.0, 1 / 8.0, 1 / 4.0, 1 / 2.0, 1.0,  2.0,
                                       4.0,      8.0,     16.0,    32.0,    64.0, kFlatOut};

struct RunControl {
  explicit RunControl(Player& driven) : player(driven), now(driven.latest()) {}

  [[nodiscard]] bool is_loading() const { return now->commands_done < last_load; }
  [[nodiscard]] bool is_running() const {
    return controls.is_playing && now->is_loaded() && !now->is_finished;
  }
  [[nodiscard]] bool has_unsaved_edits() const {
    return now->is_live() && (now->live->has_unsaved_edits || now->commands_done < last_edit);
  }
  // While it does, frames are needed to take the notice away.
  [[nodiscard]] bool shows_notice() const {
    const Notice& notice = now->notice;
    return !notice.text.empty() && seconds_since(notice_since) < (notice.is_error ? 10 : 4);
  }

  void toggle_play() {
    if (now->is_finished) reset();
    controls.is_playing = now->is_finished || !controls.is_playing;
  }
  void step() {
    controls.is_playing = false;
    player.set_controls(controls);
    player.post(&Playback::step);
  }
  void reset() { player.post(&Playback::reset); }
  void seek(double time) {
    pending = {nullptr, static_cast<float>(time),
               player.post([time](Playback& playback) { playback.seek(time); })};
  }
  void shift_speed(int notches) {
    const auto index = std::find(kSpeeds.begin(), kSpeeds.end(), controls.speed) - kSpeeds.begin();
    controls.speed = kSpeeds[std::clamp<std::ptrdiff_t>(index + notches, 0, kSpeeds.size() - 1)];
  }

  void edit(engine::Edit change) {
    last_edit =
        player.post([sent = std::move(change)](Playback& playback) { playback.edit(sent); });
  }
  void tune(const engine::ParameterInfo& parameter, float value) {
    const Tuning tuning{&parameter, std::clamp(value, parameter.min, parameter.max), drag};
    last_edit = player.post([tuning](Playback& playback) { playback.tune(tuning); });
    pending = {&parameter, tuning.value, last_edit};
  }
  void undo() { player.post(&Playback::undo); }

  Player& player;
  std::shared_ptr<const Snapshot> now;  // replaced only between frames
  Controls controls;
  Clock::time_point notice_since;

  // What a slider shows until the simulation's thread has caught up with it.
  struct Pending {
    const engine::ParameterInfo* parameter = nullptr;  // none for the time of a replay
    float value = 0;
    std::int64_t command = 0;
  } pending;
  int drag = 0;                // counts the drags of parameter sliders
  std::int64_t last_load = 0;  // commands, as the player numbers them
  std::int64_t last_edit = 0;
};

}  // namespace footfall::render
