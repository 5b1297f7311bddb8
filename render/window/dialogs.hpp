// The modal dialogs, and the actions on files that lead to them.
#pragma once

#include <filesystem>
#include <functional>

#include "render/window/run_control.hpp"

namespace footfall::render {

enum class Dialog { kNone, kOpen, kSave, kUnsaved, kHelp };

class Dialogs {
 public:
  explicit Dialogs(RunControl& run) : run_(run) {}

  // Acts on what has changed since that snapshot.
  void follow_changes(const Snapshot& before);
  // Draws the dialog that is shown, if any, and acts on its input.
  void draw();

  // These four ask first if edits would be lost.
  void open(const std::filesystem::path& path);
  void reload();
  void discard_edits();
  void quit();

  void ask_to_save();
  void show(Dialog next);
  [[nodiscard]] Dialog shown() const { return shown_; }
  [[nodiscard]] bool is_quitting() const { return is_quitting_; }

 private:
  enum class EntryKind { kFolder, kScene, kRun };

  void ask_unless_saved(std::string question, std::function<void()> action);
  void save(const std::filesystem::path& file);
  void draw_save();
  void draw_unsaved();
  void draw_picker();
  bool path_field();
  void list_folder(const std::filesystem::path& folder);
  void list_first_folder();
  void go_to(const std::filesystem::path& path);
  [[nodiscard]] std::optional<std::filesystem::path> show_entries() const;

  RunControl& run_;
  Dialog shown_ = Dialog::kNone;
  bool is_new_ = false;
  bool is_quitting_ = false;
  std::string question_;
  std::function<void()> after_answer_;
  std::function<void()> after_save_;
  std::string path_text_;
  bool asks_to_replace_ = false;
  std::filesystem::path last_saved_;
  std::int64_t last_save_ = 0;    // a command, as the player numbers them
  std::filesystem::path folder_;  // that the picker lists
  std::vector<std::pair<EntryKind, std::string>> entries_;
};

}  // namespace footfall::render
