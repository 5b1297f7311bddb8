// All that the window can ask of a run or a replay. It knows nothing of threads or of pace.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "render/playback/editor.hpp"
#include "render/playback/snapshot.hpp"
#include "render/playback/source.hpp"

namespace footfall::render {

class Playback {
 public:
  // The overrides are for the first file only; another would hardly have the same names.
  Playback(SceneOptions options, Backend backend);
  ~Playback();

  // On failure both keep what was open, and put the error in the snapshot.
  void open(const std::filesystem::path& path);
  void reload();
  // Goes back to watching what is open.
  void dismiss_load_error();

  // These throw for the user to read, and do nothing where they do not apply.
  void step();
  void reset();
  void seek(double time);
  void edit(const engine::Edit& edit);
  void tune(const Tuning& tuning);
  void undo();
  void discard_edits();
  void save(const std::filesystem::path& file);

  void set_controls(const Controls& controls);
  void tell(std::string text, bool is_error);
  // Returns whether a file has changed.
  bool watch_files();

  [[nodiscard]] bool can_step() const;
  // After an undo, it steps as fast as it can to the moment of the edit.
  [[nodiscard]] bool is_catching_up() const;
  [[nodiscard]] double time() const;
  // The wall time that one step should last.
  [[nodiscard]] double step_seconds() const;

  Snapshot snapshot();

 private:
  struct Document;

  [[nodiscard]] bool is_live() const;
  [[nodiscard]] double speed() const;
  void restart_watch();
  void advance_and_time();
  void went_back(std::int64_t catch_up_to);
  void measure_pace();
  void focus_on_view();
  void look();
  LiveState live_state();

  SceneOptions options_;
  Backend backend_;
  std::filesystem::path first_path_;
  std::filesystem::path wanted_path_;  // which differs from the snapshot's if it failed to load
  std::unique_ptr<Document> document_;
  FileWatch watch_;
  Snapshot state_;

  Clock::time_point pace_since_;
  std::int64_t pace_steps_ = 0;
};

}  // namespace footfall::render
