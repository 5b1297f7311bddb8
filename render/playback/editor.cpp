// Sends edits to the session, and joins a slider's drag into one.
#include "render/playback/editor.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace footfall::render {

void Editor::tune(const Tuning& tuning) {
  if (held_ && held_->drag != tuning.drag) send_held();
  held_ = tuning;
  if (session_.scene()->settings.parameters.*tuning.parameter->member == tuning.value) {
    held_.reset();
  }
}

void Editor::send_held() {
  if (!held_) return;
  const engine::TuneParameters edit{parameters()};
  const int drag = held_->drag;
  held_.reset();  // also if it is refused
  session_.edit(edit, last_edit_drag_ == drag);
  last_edit_drag_ = drag;
}

void Editor::edit(const engine::Edit& edit) {
  send_held();
  session_.edit(edit);
  last_edit_drag_.reset();
}

std::int64_t Editor::undo() {
  const bool is_only_held = held_ && last_edit_drag_ != held_->drag;
  held_.reset();
  last_edit_drag_.reset();
  return is_only_held || !session_.can_undo() ? session_.steps() : session_.undo();
}

void Editor::discard_edits() {
  held_.reset();
  last_edit_drag_.reset();
  session_.discard_edits();
}

void Editor::save(const std::filesystem::path& file) {
  send_held();
  session_.save(file);
}

engine::Parameters Editor::parameters() const {
  engine::Parameters parameters = session_.scene()->settings.parameters;
  if (held_) parameters.*held_->parameter->member = held_->value;
  return parameters;
}

std::vector<engine::TimelineEntry> Editor::timeline(double now) const {
  std::vector<engine::TimelineEntry> entries = session_.timeline();
  if (held_) {
    const auto first_to_come =
        std::find_if(entries.begin(), entries.end(),
                     [](const engine::TimelineEntry& entry) { return !entry.has_happened; });
    entries.insert(first_to_come,
                   {now, fmt::format("set {} = {}", held_->parameter->name, held_->value), true});
  }
  return entries;
}

}  // namespace footfall::render
