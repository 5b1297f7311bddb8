// Finds a document's [[scenario]] entries, and what each of them changes.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/reading/field.hpp"

// A scenario is chosen by the override `scenario=NAME`. So whatever keeps or passes on overrides,
// as checkpoints and the jobs of a batch do, keeps the scenario too. All throw InputError.
namespace footfall::engine {

std::string scenario_override(std::string_view name);
// The name, if the override is one that chooses a scenario.
std::optional<std::string> scenario_chosen_by(std::string_view assignment);

std::vector<Field> scenario_entries(const Field& root);
std::vector<std::string> scenario_names(const Value& document, const std::string& file);
// Its index among the names.
std::size_t find_scenario(std::string_view name, std::span<const std::string> names,
                          const std::string& file);

// One key of a scenario's `set`.
struct ScenarioSetting {
  std::string key;  // dotted, as after --set
  Value value;
  std::string place;  // to start a message
};
std::vector<ScenarioSetting> settings_of(const Field& scenario, const std::string& file);

// Adds the scenario's own entries to the scene's lists, and drops the other scenarios. Returns the
// settings that are still to be applied.
std::vector<ScenarioSetting> choose_scenario(Value& document, std::string_view name,
                                             const std::string& file);
bool has_chosen_scenario(const Value& document);

// Without [project] and [[scenario]], which bear on no run once a scenario has been applied.
Value without_study(Value document);

}  // namespace footfall::engine
