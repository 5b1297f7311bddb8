// A scene's TOML as a tree that --set can edit.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace footfall::engine {

// A TOML value that knows where it came from. Unlike the parser's own tree, it can be edited by
// overrides without losing that, and needs no heavy header.
struct Value {
  enum class Type { kInteger, kReal, kText, kList, kTable, kOther };

  Type type = Type::kTable;
  std::string key;  // in lower case; empty in a list
  std::int64_t integer = 0;
  double number = 0;            // also for an integer
  std::string text;             // for other types, the value as a message would show it
  std::vector<Value> children;  // in the file's order
  int line = 0;
  int last_line = 0;
  std::string set_by;       // the override that gave it, if any
  bool has_braces = false;  // of a table that is written inline

  [[nodiscard]] bool lists_tables() const {
    return type == Type::kList && !children.empty() && children.front().type == Type::kTable;
  }

  // A lone entry counts as a list of one.
  [[nodiscard]] std::span<Value> entries() {
    return type == Type::kList ? std::span(children) : std::span(this, 1);
  }

  [[nodiscard]] const Value* find(std::string_view wanted) const {
    for (const Value& child : children) {
      if (child.key == wanted) return &child;
    }
    return nullptr;
  }
};

struct Comment {
  int line = 0;
  std::string_view text;  // from the # on
};

// Of a valid document.
std::vector<Comment> find_comments(std::string_view text);

// Takes decoded text. Throws InputError, naming `file` and the line.
Value parse_document(std::string_view text, const std::string& file);

// The lists of a scene, whose entries go by name.
inline constexpr auto kSceneLists = std::to_array<std::string_view>(
    {"floor",   "opening", "staircase", "stair",    "ramp",   "escalator", "lift",
     "terrain", "door",    "exit",      "waypoint", "refuge", "hazard",    "fire",
     "room",    "crowd",   "source",    "measure",  "region", "focus",     "event"});

// Edits the document as each `--set KEY=VALUE` asks, after the scenario that one of them may
// choose. The values are checked later, with the rest of the scene. Throws InputError where a key
// leads nowhere.
void apply_overrides(Value& document, std::span<const std::string> assignments,
                     const std::string& file);

}  // namespace footfall::engine
