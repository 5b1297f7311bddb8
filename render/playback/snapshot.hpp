// What passes between the window's thread and the simulation's.
#pragma once

#include <filesystem>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "engine/run/session/session.hpp"
#include "render/playback/history.hpp"
#include "render/playback/visuals.hpp"

namespace footfall::render {

inline constexpr double kFlatOut = std::numeric_limits<double>::infinity();

// From the window. Only the latest matters.
struct Controls {
  bool is_playing = true;
  double speed = 1;  // simulated seconds a second
  bool times_gpu_stages = false;
  bool focuses_on_view = false;
  ViewSettings settings;

  friend bool operator==(const Controls&, const Controls&) = default;
};

struct Notice {
  int serial = 0;
  std::string text;
  bool is_error = false;
};

// What only a live run has.
struct LiveState {
  bool is_on_gpu = false;
  std::string backend_reason;
  bool can_undo = false;
  bool has_unsaved_edits = false;
  engine::Parameters parameters{};
  std::vector<engine::TimelineEntry> timeline;
  std::vector<engine::FieldSummary> fields;
  std::vector<engine::StageSeconds> seconds_a_step;
  std::string state_hash;  // once finished
  bool has_departed_from_scene = false;
};

// To the window.
struct Snapshot {
  std::int64_t commands_done = 0;
  Controls controls;  // those that it was made under
  int threads = 0;
  Notice notice;
  std::string load_error;  // of the last attempt
  // Counts, from which the window learns that one more has happened.
  int loads = 0;
  int failed_loads = 0;
  int saves = 0;
  int file_changes = 0;

  // The rest is set once something has loaded.
  std::filesystem::path path;
  Visuals visuals;
  Clock::time_point blend_start;  // of the interpolation from the frame before
  double blend_seconds = 0;
  std::shared_ptr<const History> history;
  double duration = 0;        // s, of a replay
  double achieved_speed = 0;  // simulated seconds a second
  bool is_finished = false;
  bool is_catching_up = false;
  std::vector<std::string> warnings;
  std::optional<LiveState> live;

  [[nodiscard]] bool is_loaded() const { return visuals.bodies != nullptr; }
  [[nodiscard]] bool is_live() const { return is_loaded() && live; }
  [[nodiscard]] bool is_stacked() const { return is_loaded() && visuals.bodies->is_stacked; }
  [[nodiscard]] int floor() const { return visuals.bodies->floor; }
  [[nodiscard]] const engine::Frame& frame() const { return *visuals.bodies->frame; }
  [[nodiscard]] const engine::Scene& scene() const { return *frame().scene; }

  // The share of the way back to the frame before at which to draw people now.
  [[nodiscard]] float lag() const {
    if (blend_seconds <= 0) return 0;
    return static_cast<float>(std::max(0.0, 1 - seconds_since(blend_start) / blend_seconds));
  }
};

}  // namespace footfall::render
