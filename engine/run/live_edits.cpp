// Turns an edit into an [[event]], and appends such events to the scene's text.

#include "engine/run/live_edits.hpp"

#include <fmt/core.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <span>
#include <utility>

#include "engine/base/output_file.hpp"
#include "engine/run/scenario_choice.hpp"
#include "engine/scene/reading/document_text.hpp"
#include "engine/scene/reading/read_entries.hpp"
#include "engine/scene/reading/read_scene.hpp"
#include "engine/scene/reading/scenarios.hpp"
#include "engine/scene/reading/scene_draft.hpp"
#include "engine/scene/scene.hpp"

namespace footfall::engine {
namespace {

void forget_lines(Value& value) {
  value.line = value.last_line = 0;
  for (Value& child : value.children) forget_lines(child);
}

namespace fs = std::filesystem;

std::vector<std::string> overrides_of(const SceneOptions& options) {
  std::vector<std::string> overrides = overrides_with_scenario(options);
  if (options.seed) overrides.push_back(fmt::format("simulation.seed={}", *options.seed));
  return overrides;
}

fs::path folder_of(const fs::path& file) {
  return fs::weakly_canonical(fs::absolute(file).parent_path());
}

// Those that a scenario sets with a quoted key, as in "fire.office.file".
void for_each_dotted_file_name(Value& value, const auto& visit) {
  const std::size_t dot = value.key.rfind('.');
  if (dot != std::string::npos && value.type == Value::Type::kText) {
    const std::string key = std::exchange(value.key, value.key.substr(dot + 1));
    for_each_file_name(value, visit);
    value.key = key;
  }
  for (Value& child : value.children) for_each_dotted_file_name(child, visit);
}

// A list written as `event = [...]` cannot be added to.
bool is_valid_toml(const std::string& text) {
  try {
    parse_document(text, {});
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::string event_text(std::int64_t step, double dt, std::string_view keys) {
  const double time = static_cast<double>(step) * dt;
  std::string at = fmt::format("{:.10g}", time);
  double as_read = 0;
  std::from_chars(at.data(), at.data() + at.size(), as_read);
  // Millions of steps into a run, the allowance for rounding is more than a step.
  if (step_at(as_read, dt) != step) at = fmt::format("{}", (time - dt / 2) / (1 - kTimeRounding));
  return fmt::format("\n[[event]]\nat = {}\n{}", at, keys);
}

Event event_of_text(const std::string& text, std::int64_t step) {
  Value entry = parse_document(text, "the edit").children.at(0).children.at(0);
  forget_lines(entry);
  return {
      static_cast<std::int32_t>(step), "event", {}, {}, std::make_shared<Value>(std::move(entry))};
}

PendingEvents reread_events(std::vector<Event> events, const Scene& scene,
                            const std::shared_ptr<const Model>& model,
                            std::vector<std::string>& warnings) {
  SceneDraft draft(scene);
  draft.scene().warnings.clear();
  read_changes(events, draft);
  warnings.insert(warnings.end(), draft.scene().warnings.begin(), draft.scene().warnings.end());
  return prepare_events(events, scene, model, warnings);
}

PendingEvents events_with(const Event& event, const Scenario& scenario, bool may_change_reading,
                          std::vector<std::string>& warnings) {
  std::vector<Event> events{event};
  const PendingEvents& to_come = scenario.to_come();
  if (may_change_reading) {
    for (const auto& pending : to_come) events.push_back(pending->event);
  }
  PendingEvents all =
      reread_events(std::move(events), *scenario.scene(), scenario.model(), warnings);
  if (!may_change_reading) all.insert(all.end(), to_come.begin(), to_come.end());
  return all;
}

SceneFile::SceneFile(fs::path path, const SceneOptions& options)
    : path_(std::move(path)),
      text_(text_or_file(options.text, path_)),
      is_overridden_(!overrides_of(options).empty()),
      document_(overridden_document(text_, path_, overrides_of(options))) {}

Scene SceneFile::read() const { return read_document(document_, path_); }

std::vector<fs::path> SceneFile::files() const { return files_of(document_, path_); }

std::string SceneFile::text_for(const fs::path& target, const std::string& events) const {
  Value document = document_;
  bool is_rewritten = is_overridden_;
  if (has_chosen_scenario(document)) {
    std::erase_if(document.children, [](const Value& it) { return it.key == "scenario"; });
  }
  if (folder_of(target) != folder_of(path_)) {
    const auto relocate = [&](std::string& name) {
      if (fs::path(name).is_absolute()) return;
      name = fs::proximate(locate_file(path_.parent_path(), name), folder_of(target)).string();
      is_rewritten = true;
    };
    for_each_file_name(document, relocate);
    for_each_dotted_file_name(document, relocate);
  }
  std::string appended = text_ + (text_.ends_with('\n') ? "" : "\n") + events;
  if (!is_rewritten && is_valid_toml(appended)) return appended;

  // A lone [event] becomes the first of a list.
  const auto list = std::ranges::find(document.children, "event", &Value::key);
  if (list != document.children.end() && list->type == Value::Type::kTable) {
    Value entry = *list;
    list->type = Value::Type::kList;
    list->children = {std::move(entry)};
  } else if (list != document.children.end() && list->children.empty()) {
    document.children.erase(list);
  }
  return document_text(document, find_comments(text_)) + events;
}

void SceneFile::save(const fs::path& target, const std::string& events) const {
  const std::vector<fs::path> inputs = files();
  require_no_input(target, std::span(inputs).subspan(1));
  if (std::error_code ignored;
      has_chosen_scenario(document_) && equivalent(target, path_, ignored)) {
    throw InputError(fmt::format(
        "{}: saving one scenario over its own scene would lose the others. Choose another file.",
        path_.string()));
  }
  Replacement file(target);
  file.write(text_for(target, events));
  file.publish();
}

}  // namespace footfall::engine
