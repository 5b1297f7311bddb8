// Reads [project], and puts into words what a scenario changes.
#include "engine/scene/reading/read_study.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "engine/base/words.hpp"
#include "engine/scene/person.hpp"
#include "engine/scene/reading/document_text.hpp"
#include "engine/scene/reading/scenarios.hpp"
#include "engine/scene/study.hpp"

namespace footfall::engine {
namespace {

// A revision may be written as a number, and a date as one.
std::string plain_text_or_none(const Field& table, std::string_view key) {
  const std::optional<Field> field = table.find(key);
  if (!field) return {};
  const bool has_parts = field->is_table() || field->value().type == Value::Type::kList;
  return has_parts ? field->text() : field->value().text;
}

std::vector<std::string> sentences_of(const Field& table, std::string_view key) {
  std::vector<std::string> sentences;
  if (const auto list = table.find(key)) {
    for (const Field& item : list->items()) sentences.push_back(item.text());
  }
  return sentences;
}

Project read_project(const Field& table) {
  table.allow_only({"title", "author", "checked_by", "revision", "date", "description",
                    "assumptions", "limits"});
  return {plain_text_or_none(table, "title"),      plain_text_or_none(table, "author"),
          plain_text_or_none(table, "checked_by"), plain_text_or_none(table, "revision"),
          plain_text_or_none(table, "date"),       plain_text_or_none(table, "description"),
          sentences_of(table, "assumptions"),      sentences_of(table, "limits")};
}

std::string join_key_parts(std::span<const KeyPart> parts) {
  std::string joined;
  for (const KeyPart& part : parts) joined.append(joined.empty() ? "" : ".").append(part.text);
  return joined;
}

// For the simple forms of a key that each person draws a value for.
std::optional<std::string> draw_in_words(const Value& value, std::string_view key) {
  const auto known = std::ranges::find(kPersonKeys, key, &PersonKey::name);
  if (known == kPersonKeys.end()) return std::nullopt;
  const std::string_view unit = known->legal.unit;
  if (value.type == Value::Type::kInteger || value.type == Value::Type::kReal) {
    return fmt::format("of {} {}", value.text, unit);
  }
  const Value* range = value.find("uniform");
  if (range == nullptr || value.children.size() > 1 || range->children.size() != 2) {
    return std::nullopt;
  }
  return fmt::format("from {} to {} {}", range->children[0].text, range->children[1].text, unit);
}

// Keys are kept in lower case, so the entry's name is looked up as it was written.
std::string setting_in_words(const ScenarioSetting& setting, const Field& root) {
  const std::vector<KeyPart> parts = split_key(setting.key).parts;
  const std::string value = excerpt(value_text(setting.value, parts.back().text), 80);
  const std::string_view list = parts.front().text;
  if (setting.key == "simulation.alarm") return fmt::format("the alarm sounds at {} s", value);
  const std::optional<Field> entries = root.find(list);
  if (std::ranges::count(kSceneLists, list) == 0 || !entries || parts.size() < 3) {
    return fmt::format("{} = {}", setting.key, value);
  }
  Words names;
  for (const Field& entry : entries->items()) {
    if (entry.find("name")) names.emplace_back(entry.name());
  }
  const auto name_of = [&](std::size_t count) {
    return join_key_parts(std::span(parts).subspan(1, count));
  };
  std::size_t name_parts = parts.size() - 2;
  while (name_parts > 1 && find_names(name_of(name_parts), names).empty()) --name_parts;
  const std::string name = name_of(name_parts);
  const std::optional<std::size_t> index = find_name(name, names);
  const std::string subject = index ? fmt::format("{} {}", list, in_quotes(names[*index]))
                              : name == "*"
                                  ? fmt::format("every {}", list)
                                  : fmt::format("every {} named like {}", list, in_quotes(name));
  const std::string key = join_key_parts(std::span(parts).subspan(1 + name_parts));
  if (key == "open") return subject + (value == "true" ? " is open" : " is closed");
  if (const auto words = draw_in_words(setting.value, key)) {
    return fmt::format("{} has a {} {}", subject, key == "premovement" ? "pre-movement time" : key,
                       *words);
  }
  return fmt::format("{} has {} = {}", subject, key, value);
}

std::string addition_in_words(const Field& entry, std::string_view list, const Scene& scene) {
  const auto event = std::ranges::find(scene.events, entry.place(), &Event::place);
  if (list == "event" && event != scene.events.end()) {
    return fmt::format("at {:.6g} s{}: {}", event->step * scene.settings.dt,
                       entry.find("every") ? ", and repeated" : "", event->summary);
  }
  return fmt::format(
      "{} {} is added", list,
      entry.find("name") ? in_quotes(entry.name()) : excerpt(value_text(entry.value(), list), 80));
}

DesignScenario read_scenario(const Field& entry, const Field& root, const Scene& scene) {
  DesignScenario scenario{entry.name(), plain_text_or_none(entry, "description"), {}};
  for (const ScenarioSetting& setting : settings_of(entry, scene.file)) {
    scenario.changes.push_back(setting_in_words(setting, root));
  }
  for (const std::string_view list : kSceneLists) {
    const std::optional<Field> added = entry.find(list);
    for (const Field& it : added ? added->items() : std::vector<Field>()) {
      scenario.changes.push_back(addition_in_words(it, list, scene));
    }
  }
  return scenario;
}

}  // namespace

void read_study(const Field& root, Scene& scene) {
  Study study;
  if (const auto table = root.find("project")) study.project = read_project(*table);
  const std::vector<Field> entries = scenario_entries(root);
  if (has_chosen_scenario(root.value())) {
    study.scenario = read_scenario(entries.front(), root, scene);
  } else if (!entries.empty()) {
    Words names;
    for (const Field& entry : entries) names.emplace_back(entry.name());
    scene.warnings.push_back(
        fmt::format("{}: no scenario was chosen, so this is the scene as written, with none of "
                    "their changes. Give --scenario with {}; a batch runs them all.",
                    scene.file, either(names)));
  }
  scene.study = std::make_shared<const Study>(std::move(study));
}

}  // namespace footfall::engine
