// Applies --set KEY=VALUE to a document.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <deque>

#include "engine/base/text_file.hpp"
#include "engine/base/words.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/document.hpp"
#include "engine/scene/reading/field.hpp"
#include "engine/scene/reading/repeats.hpp"
#include "engine/scene/reading/scenarios.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

using Type = Value::Type;

// The keys that make no sense beside the one being set.
Words displaced_by(std::string_view list, std::string_view key) {
  if (key == "count" || key == "density" || key == "load") {
    return {"count", "density", "load", "positions"};
  }
  if (key == "positions") return {"count", "density", list == "room" ? "load" : "area"};
  if (key == "walkable") return {"file", "scale", "like"};
  if (key == "file") return {"walkable", "like"};
  if (key == "like") return {"walkable", "file", "scale"};
  if (key == "normal" || key == "uniform" || key == "lognormal") {
    return {"normal", "uniform", "lognormal"};
  }
  return {};
}

Words split(std::string_view text, char separator) {
  Words parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    parts.push_back(trim(text.substr(start, end - start)));
    start = end + 1;
  }
  return parts;
}

Value bare_text(std::string_view text) {
  Value value;
  value.type = Type::kText;
  value.text = text;
  return value;
}

void mark(Value& value, const std::string& origin) {
  value.set_by = origin;
  value.line = value.last_line = 0;
  for (Value& child : value.children) mark(child, origin);
}

// A TOML value, or else text, since a shell takes the quotes off `routing="shortest"`.
Value parse_value(std::string_view text) {
  try {
    Value document = parse_document(fmt::format("value = {}", text), {});
    if (document.children.size() != 1) return bare_text(text);
    Value value = std::move(document.children.front());
    if (value.type == Type::kText) return value;
    if (text.find('#') != std::string_view::npos && value.children.empty()) return bare_text(text);
    value.text = text;
    return value;
  } catch (const InputError&) {
    if (!text.starts_with('[') || !text.ends_with(']')) return bare_text(text);
    Value list;
    list.type = Type::kList;
    for (const std::string_view item : split(text.substr(1, text.size() - 2), ',')) {
      list.children.push_back(bare_text(item));
    }
    return list;
  }
}

class Override {
 public:
  Override(const std::string& assignment, const std::string& file)
      : assignment_(decode_text(assignment, file)),
        origin_(excerpt(assignment_, 120)),
        place_(fmt::format("{}: --set {}", file, origin_)),
        file_(file) {
    DottedKey key = split_key(assignment_);
    path_ = std::move(key.parts);
    if (!key.value || !has_sound_path()) {
      fail("expected KEY=VALUE; write it like simulation.max_time=600");
    }
    if (key.value->empty()) fail("the value is missing; write it after the =");
    value_ = parse_value(*key.value);
    mark(value_, origin_);
    follow_path();
  }

  // Its value keeps its line, so that a fault in it is reported there.
  Override(const ScenarioSetting& setting, const std::string& file)
      : assignment_(setting.key), place_(setting.place), file_(file), value_(setting.value) {
    DottedKey key = split_key(assignment_);
    path_ = std::move(key.parts);
    if (key.value || !has_sound_path()) {
      fail(R"(expected a key with dots; write it like "exit.main.open" = false)");
    }
    follow_path();
  }
  // Its path points into its own text.
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() = default;

  // Whether it bears on which floors and copies there are.
  [[nodiscard]] bool shapes_repeats() const {
    return list_ == "floor" &&
           (value_.key == "like" || std::ranges::count(kRepeatKeys, value_.key) > 0);
  }

  void apply(Value& document) const {
    if (list_.empty()) return set_within(document, path_);
    // So that it reaches each copy by its own name, and changes no other.
    if (!shapes_repeats()) expand_floors(document, file_);
    if (path_.size() < 3) {
      fail(fmt::format("list entries go by name; write it like {}.NAME.KEY=VALUE", list_));
    }
    std::vector<Value*> entries;
    Words names;
    for (Value& entry : member(document, list_).entries()) {
      if (const Value* given = entry.find("name")) {
        entries.push_back(&entry);
        names.emplace_back(given->text);
      }
    }
    // A shell takes the quotes off `room."2.01".load`, so a bare name may go on past a dot.
    for (std::size_t last = last_part_of_name(); last > 0; --last) {
      const std::vector<std::size_t> found = find_names(name_up_to(last), names);
      for (const std::size_t index : found) {
        set_within(*entries[index], std::span(path_).subspan(last + 1));
      }
      if (!found.empty()) return;
    }
    refuse_name(names);
  }

 private:
  [[nodiscard]] bool has_sound_path() const {
    return std::ranges::count(path_, "", &KeyPart::text) == 0 &&
           std::ssize(path_) <= kDeepestSceneNesting;
  }

  void follow_path() {
    value_.key = lower_case(path_.back().text);
    const std::string first = lower_case(path_[0].text);
    if (std::ranges::count(kSceneLists, first) > 0) list_ = first;
    if (first == "scenario") {
      fail("an override holds in every scenario; give the scene's own key, like exit.main.open");
    }
  }

  // The furthest that the entry's name can reach along the path.
  [[nodiscard]] std::size_t last_part_of_name() const {
    std::size_t last = 1;
    while (last + 2 < path_.size() && !path_[last].is_quoted && !path_[last + 1].is_quoted) ++last;
    return last;
  }

  [[nodiscard]] std::string_view name_up_to(std::size_t last) const {
    return {path_[1].text.data(), path_[last].text.data() + path_[last].text.size()};
  }

  [[noreturn]] void refuse_name(const Words& names) const {
    // A key starts with a letter, so what does not is more of the name.
    std::size_t last = last_part_of_name();
    while (last > 1 && std::isalpha(static_cast<unsigned char>(path_[last].text[0])) != 0) --last;
    const std::string_view name = name_up_to(last);
    fail(fmt::format("no {} {} {}; {}", list_,
                     name.find('*') == std::string_view::npos ? "is named" : "has a name like",
                     in_quotes(name), suggest(name, names)));
  }

  void set_within(Value& outer, std::span<const KeyPart> path) const {
    Value* table = &outer;
    for (const KeyPart& part : path.first(path.size() - 1)) {
      table = &member(*table, lower_case(part.text));
    }
    const Words displaced = displaced_by(list_, value_.key);
    // `speed.uniform` may replace a plain number, whereas `speed.max` would have nothing to cut.
    if (table->type != Type::kTable && std::ranges::count(displaced, "normal") > 0) {
      *table = make_table(table->key);
    }
    require_table(*table);
    std::erase_if(table->children, [&](const Value& child) {
      return child.key == value_.key || std::ranges::count(displaced, child.key) > 0;
    });
    table->children.push_back(value_);
  }

  // Adds an empty table where the key is absent.
  Value& member(Value& table, const std::string& key) const {
    require_table(table);
    const auto found = std::ranges::find(table.children, key, &Value::key);
    return found != table.children.end() ? *found : table.children.emplace_back(make_table(key));
  }

  [[nodiscard]] Value make_table(const std::string& key) const {
    Value table;
    table.key = key;
    table.set_by = origin_;
    table.line = table.last_line = value_.line;
    return table;
  }

  void require_table(const Value& value) const {
    if (value.type != Type::kTable) {
      fail(fmt::format("{} has no keys of its own; set it as a whole", in_quotes(value.key)));
    }
  }

  [[noreturn]] void fail(std::string_view problem) const {
    throw InputError(fmt::format("{}: {}", place_, problem));
  }

  std::string assignment_;
  std::string origin_;  // empty for a scenario's setting
  std::string place_;
  const std::string& file_;
  std::vector<KeyPart> path_;
  std::string list_;  // empty unless the path leads into one of the scene's lists
  Value value_;
};

void apply_in_order(Value& document, std::span<const ScenarioSetting> settings,
                    std::span<const std::string> assignments, const std::string& file) {
  const bool may_repeat = repeats_floors(document);
  std::deque<Override> later;
  const auto take = [&](const auto& change) {
    if (!later.emplace_back(change, file).shapes_repeats() && may_repeat) return;
    later.back().apply(document);
    later.pop_back();
  };
  std::ranges::for_each(settings, take);
  std::ranges::for_each(assignments, take);
  for (const Override& change : later) change.apply(document);
}

}  // namespace

void apply_overrides(Value& document, std::span<const std::string> assignments,
                     const std::string& file) {
  std::optional<std::string> scenario;
  std::vector<std::string> others;
  for (const std::string& assignment : assignments) {
    if (const auto name = scenario_chosen_by(assignment)) {
      scenario = decode_text(*name, file);
    } else {
      others.push_back(assignment);
    }
  }
  if (scenario) {
    return apply_in_order(document, choose_scenario(document, *scenario, file), others, file);
  }
  // Even where none is chosen, a key that leads nowhere is a fault of the scene.
  for (const std::string& name : scenario_names(document, file)) {
    Value trial = document;
    apply_in_order(trial, choose_scenario(trial, name, file), others, file);
  }
  apply_in_order(document, {}, others, file);
}

}  // namespace footfall::engine
