// The user's edits of a live run.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "engine/run/session/session.hpp"

namespace footfall::render {

// A slider's latest value.
struct Tuning {
  const engine::ParameterInfo* parameter = nullptr;
  float value = 0;
  int drag = 0;  // the same from the press of the button to its release
};

// Passes the user's changes to a session. A slider's value is held until something depends on it,
// so a drag makes at most one event a step, and one undo.
class Editor {
 public:
  explicit Editor(engine::Session& session) : session_(session) {}

  void tune(const Tuning& tuning);
  // Must come before each step.
  void send_held();
  void edit(const engine::Edit& edit);
  // Returns the step that the run should be brought to.
  std::int64_t undo();
  void discard_edits();
  void save(const std::filesystem::path& file);

  // These count a held value as made.
  [[nodiscard]] bool can_undo() const { return held_ || session_.can_undo(); }
  [[nodiscard]] bool has_unsaved_edits() const { return held_ || session_.has_unsaved_edits(); }
  [[nodiscard]] engine::Parameters parameters() const;
  [[nodiscard]] std::vector<engine::TimelineEntry> timeline(double now) const;

 private:
  engine::Session& session_;
  std::optional<Tuning> held_;
  std::optional<int> last_edit_drag_;
};

}  // namespace footfall::render
