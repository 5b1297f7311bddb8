#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "render/playback/player.hpp"
#include "render/window/path_tool.hpp"

namespace footfall::render {

enum class Tool { kSelect, kWall, kBox, kErase, kCrowd, kExit, kPath };
enum class Tab { kView, kModel, kExits, kEvents, kPath };
enum class Dialog { kNone, kOpen, kSave, kUnsaved, kHelp };

inline constexpr std::array kSpeeds = {1 / 16.0, 1 / 8.0, 1 / 4.0, 1 / 2.0, 1.0,  2.0,
                                       4.0,      8.0,     16.0,    32.0,    64.0, kFlatOut};

// All that the window's panels share, and the actions that both they and the shortcuts take.
struct Workspace {
  explicit Workspace(Player& driven) : player(driven), now(driven.latest()) {}

  // Takes up a newer snapshot, and acts on what has happened since the last.
  void receive(std::shared_ptr<const Snapshot> snapshot);

  [[nodiscard]] bool is_live() const { return now->is_loaded() && now->live; }
  [[nodiscard]] bool is_loading() const { return now->commands_done < last_load; }
  [[nodiscard]] bool is_running() const {
    return controls.is_playing && now->is_loaded() && !now->is_finished;
  }
  [[nodiscard]] bool has_unsaved_edits() const;
  [[nodiscard]] int floor() const { return now->sight.bodies->floor; }
  [[nodiscard]] bool is_stacked() const {
    return now->is_loaded() && now->sight.bodies->is_stacked;
  }
  [[nodiscard]] bool shows(const Overlay& overlay) const;
  [[nodiscard]] bool can_show(const Overlay& overlay) const;
  [[nodiscard]] bool can_use(Tool wanted) const {
    return is_live() || wanted == Tool::kSelect || wanted == Tool::kPath;
  }

  void toggle_play();
  void step();
  void reset();
  void seek(double time);
  void shift_speed(int notches);
  void show_floor(int floor);
  void shift_floor(int storeys);
  void show_stacked(bool is_wanted);
  void toggle(const Overlay& overlay);
  void next_colouring();
  void zoom(double factor, Point pixel);
  void pan(Point pixels);
  void orbit(Point pixels);
  void choose(Tool chosen);

  void edit(engine::Edit change);
  void tune(const engine::ParameterInfo& parameter, float value);
  void undo();

  // These four ask first if edits would be lost.
  void open(const std::filesystem::path& path);
  void reload();
  void discard_edits();
  void quit();

  void ask_to_save();
  void save(const std::filesystem::path& file);
  void show(Dialog next);

  Player& player;
  std::shared_ptr<const Snapshot> now;
  Controls controls;
  Camera camera;
  bool fits_plan = true;  // until the user moves the camera
  int listed_floor = -1;  // to which the list of floors last scrolled
  bool shows_panels = true;
  bool is_quitting = false;
  Tab tab = Tab::kView;
  Colouring colouring_before_overlays = Colouring::kSpeed;
  std::optional<int> pointed_exit;  // in the list, and so stressed in the plot
  Clock::time_point notice_since;
  double frames_a_second = 0;

  Tool tool = Tool::kSelect;
  float wall_thickness = 0.2F;
  int crowd_count = 50;
  std::optional<int> crowd_exit;
  std::optional<Point> drag_start;
  std::optional<Point> pick_at;  // a pixel
  std::optional<Point> pointer;
  PathTool path_tool;

  // What a slider shows until the simulation's thread has caught up with it.
  struct Pending {
    const engine::ParameterInfo* parameter = nullptr;  // none for the time of a replay
    float value = 0;
    std::int64_t command = 0;
  } pending;
  int drag = 0;

  Dialog dialog = Dialog::kNone;
  bool is_dialog_new = false;
  std::string question;
  std::function<void()> after_answer;
  std::function<void()> after_save;
  std::string path_text;
  bool asks_to_replace = false;
  std::filesystem::path last_saved;

  struct Listing {
    enum class Kind { kFolder, kScene, kRun };
    std::filesystem::path folder;
    std::vector<std::pair<Kind, std::string>> entries;
  } listing;

  // Commands, as the player numbers them.
  std::int64_t last_load = 0;
  std::int64_t last_edit = 0;
  std::int64_t last_save = 0;

 private:
  void ask_unless_saved(std::string asked, std::function<void()> action);
};

}  // namespace footfall::render
