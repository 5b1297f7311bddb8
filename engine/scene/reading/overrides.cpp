// Applies --set KEY=VALUE to a document.
#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text_file.hpp"
#include "engine/base/words.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/document.hpp"
#include "engine/scene/reading/field.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

using Type = Value::Type;

// The keys that make no sense beside the one being set.
Words displaced_by(std::string_view key) {
  if (key == "count" || key == "density") return {"count", "density", "positions"};
  if (key == "positions") return {"count", "density", "area"};
  if (key == "walkable") return {"file", "scale"};
  if (key == "file") return {"walkable"};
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
        file_(file) {}

  void apply(Value& document) const {
    const std::string_view assignment = assignment_;
    const std::size_t equals = assignment.find('=');
    const Words path = split(assignment.substr(0, equals), '.');
    if (equals == std::string_view::npos || std::ranges::count(path, "") > 0 ||
        std::ssize(path) > kDeepestSceneNesting) {
      fail("expected KEY=VALUE; write it like simulation.max_time=600");
    }
    const std::string_view given = trim(assignment.substr(equals + 1));
    if (given.empty()) fail("the value is missing; write it after the =");

    const std::string key = lower_case(path.back());
    const Words displaced = displaced_by(key);
    Value& table = find_table(document, path);
    // `speed.uniform` may replace a plain number, whereas `speed.max` would have nothing to cut.
    if (table.type != Type::kTable && std::ranges::count(displaced, "normal") > 0) {
      table = make_table(table.key);
    }
    require_table(table);
    std::erase_if(table.children, [&](const Value& child) {
      return child.key == key || std::ranges::count(displaced, child.key) > 0;
    });
    Value& value = table.children.emplace_back(parse_value(given));
    value.key = key;
    mark(value, origin_);
  }

 private:
  // The value that holds the path's last key.
  Value& find_table(Value& document, const Words& path) const {
    Value* table = &document;
    std::size_t depth = 0;
    if (const std::string list = lower_case(path[0]); std::ranges::count(kSceneLists, list) > 0) {
      if (path.size() < 3) {
        fail(fmt::format("list entries go by name; write it like {}.NAME.KEY=VALUE", list));
      }
      table = &find_entry(member(document, list), path[1]);
      depth = 2;
    }
    for (; depth + 1 < path.size(); ++depth) table = &member(*table, lower_case(path[depth]));
    return *table;
  }

  // Adds an empty table where the key is absent.
  Value& member(Value& table, const std::string& key) const {
    require_table(table);
    const auto found = std::ranges::find(table.children, key, &Value::key);
    return found != table.children.end() ? *found : table.children.emplace_back(make_table(key));
  }

  Value& find_entry(Value& list, std::string_view name) const {
    std::vector<Value*> entries;
    Words names;
    for (Value& entry : list.type == Type::kList ? std::span(list.children) : std::span(&list, 1)) {
      if (const Value* given = entry.find("name")) {
        entries.push_back(&entry);
        names.emplace_back(given->text);
      }
    }
    const auto index = find_name(name, names);
    if (!index) {
      fail(fmt::format("no {} is named {}; {}", list.key, in_quotes(name), suggest(name, names)));
    }
    return *entries[*index];
  }

  [[nodiscard]] Value make_table(const std::string& key) const {
    Value table;
    table.key = key;
    table.set_by = origin_;
    return table;
  }

  void require_table(const Value& value) const {
    if (value.type != Type::kTable) {
      fail(fmt::format("{} has no keys of its own; set it as a whole", in_quotes(value.key)));
    }
  }

  [[noreturn]] void fail(std::string_view problem) const {
    throw InputError(fmt::format("{}: --set {}: {}", file_, origin_, problem));
  }

  std::string assignment_;
  std::string origin_;
  const std::string& file_;
};

}  // namespace

void apply_override(Value& document, const std::string& assignment, const std::string& file) {
  Override(assignment, file).apply(document);
}

}  // namespace footfall::engine
