// Checks [[scenario]] entries, flattens their `set`, and adds their entries to a document.
#include "engine/scene/reading/scenarios.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/base/words.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

constexpr std::string_view kScenarioKey = "scenario";

bool is_scene_list(std::string_view key) { return std::ranges::count(kSceneLists, key) > 0; }

// Unquoted dotted keys nest tables, and so do braces. Braces round the value of a key, as in
// `speed = { uniform = [1, 2] }`, replace that value as a whole.
void flatten_setting(const Value& value, const std::string& key, const std::string& file,
                     std::vector<ScenarioSetting>& settings) {
  const DottedKey path = split_key(key);
  const std::string_view first = path.parts.front().text;
  const std::size_t parts_of_a_key = is_scene_list(first) ? 3 : 2;
  if (value.type == Value::Type::kTable && !value.children.empty() &&
      (!value.has_braces || path.parts.size() < parts_of_a_key)) {
    const bool holds_names = is_scene_list(key);
    for (const Value& child : value.children) {
      flatten_setting(child, key + "." + (holds_names ? as_key_part(child.key) : child.key), file,
                      settings);
    }
    return;
  }
  std::string place = fmt::format("{}:{}: {}", file, value.line, excerpt(key, 120));
  if (first == kScenarioKey || first == "project" || first == "format") {
    throw InputError(place + ": it is the same in every scenario; remove it here");
  }
  settings.push_back({key, value, std::move(place)});
}

void append_entries(Value& document, Value added) {
  const auto list = std::ranges::find(document.children, added.key, &Value::key);
  if (list == document.children.end()) {
    document.children.push_back(std::move(added));
    return;
  }
  std::vector<Value> all(list->entries().begin(), list->entries().end());
  all.insert(all.end(), added.entries().begin(), added.entries().end());
  list->type = Value::Type::kList;
  list->children = std::move(all);
}

}  // namespace

std::string scenario_override(std::string_view name) {
  return fmt::format("{}={}", kScenarioKey, name);
}

std::optional<std::string> scenario_chosen_by(std::string_view assignment) {
  const DottedKey key = split_key(assignment);
  if (key.parts.size() > 1 || lower_case(key.parts[0].text) != kScenarioKey) return std::nullopt;
  return std::string(key.value.value_or(""));
}

std::vector<Field> scenario_entries(const Field& root) {
  Words keys{"name", "description", "set"};
  keys.insert(keys.end(), kSceneLists.begin(), kSceneLists.end());
  return root.entries(kScenarioKey, keys);
}

std::vector<std::string> scenario_names(const Value& document, const std::string& file) {
  std::vector<std::string> names;
  for (const Field& entry : scenario_entries(Field(document, {}, file))) {
    if (trim(entry.name()) != entry.name()) {
      entry.find("name")->fail("it starts or ends with a blank; remove that");
    }
    names.push_back(entry.name());
  }
  return names;
}

std::size_t find_scenario(std::string_view name, std::span<const std::string> names,
                          const std::string& file) {
  const Words known(names.begin(), names.end());
  std::optional<std::size_t> index = find_name(name, known);
  // As after --set, where text may be in quotes.
  if (const DottedKey key = split_key(name); !index && key.parts.size() == 1) {
    index = find_name(key.parts[0].text, known);
  }
  if (index) return *index;
  throw InputError(fmt::format("{}: no scenario is named {}; {}", file, in_quotes(name),
                               names.empty()
                                   ? "the scene has no [[scenario]], so leave the option out"
                                   : suggest(name, known)));
}

std::vector<ScenarioSetting> settings_of(const Field& scenario, const std::string& file) {
  std::vector<ScenarioSetting> settings;
  const std::optional<Field> set = scenario.find("set");
  if (!set) return settings;
  if (!set->is_table()) set->fail(R"(expected a table, like { "exit.main.open" = false })");
  for (const Value& child : set->value().children) {
    flatten_setting(child, child.key, file, settings);
  }
  return settings;
}

std::vector<ScenarioSetting> choose_scenario(Value& document, std::string_view name,
                                             const std::string& file) {
  const std::size_t index = find_scenario(name, scenario_names(document, file), file);
  const Field entry = scenario_entries(Field(document, {}, file))[index];
  std::vector<ScenarioSetting> settings = settings_of(entry, file);
  const std::vector chosen{entry.value()};  // a copy, as the document is about to change

  Value& list = *std::ranges::find(document.children, kScenarioKey, &Value::key);
  list.type = Value::Type::kList;
  list.children = chosen;
  list.set_by = scenario_override(name);
  for (const Value& child : chosen.front().children) {
    if (is_scene_list(child.key)) append_entries(document, child);
  }
  return settings;
}

bool has_chosen_scenario(const Value& document) {
  const Value* list = document.find(kScenarioKey);
  return list != nullptr && !list->set_by.empty();
}

Value without_study(Value document) {
  std::erase_if(document.children,
                [](const Value& it) { return it.key == kScenarioKey || it.key == "project"; });
  return document;
}

}  // namespace footfall::engine
