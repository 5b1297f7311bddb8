#include "engine/run/session/live_events.hpp"

#include <fmt/core.h>

#include <charconv>
#include <utility>

#include "engine/scene/reading/read_events.hpp"
#include "engine/scene/steps.hpp"

namespace footfall::engine {
namespace {

void forget_lines(Value& value) {
  value.line = value.last_line = 0;
  for (Value& child : value.children) forget_lines(child);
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

Cues read_cues(std::vector<Event> events, const Scene& scene,
               const std::shared_ptr<const Model>& model, std::vector<std::string>& warnings) {
  SceneDraft draft(scene);
  draft.scene().warnings.clear();
  read_changes(events, draft);
  warnings.insert(warnings.end(), draft.scene().warnings.begin(), draft.scene().warnings.end());
  return rehearse(events, scene, model, warnings);
}

Cues cues_with(const Event& event, const Scenario& scenario, bool may_change_reading,
               std::vector<std::string>& warnings) {
  std::vector<Event> events{event};
  const Cues& to_come = scenario.to_come();
  if (may_change_reading) {
    for (const auto& cue : to_come) events.push_back(cue->event);
  }
  Cues cues = read_cues(std::move(events), *scenario.scene(), scenario.model(), warnings);
  if (!may_change_reading) cues.insert(cues.end(), to_come.begin(), to_come.end());
  return cues;
}

}  // namespace footfall::engine
