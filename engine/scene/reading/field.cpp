// Checks values, and words the messages about them.
#include "engine/scene/reading/field.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "engine/base/words.hpp"
#include "engine/scene/limits.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

using Type = Value::Type;

constexpr std::size_t kLongestName = 200;  // leaves room in the name of a result file

std::string show(const Value& value) {
  constexpr std::size_t kLongest = 80;
  if (value.type == Type::kText) return in_quotes(value.text);
  if (value.type != Type::kList && value.type != Type::kTable) return value.text;
  std::string inside;
  for (const Value& child : value.children) {
    if (!inside.empty()) inside += ", ";
    if (inside.size() > kLongest) {
      inside += "...";
      break;
    }
    if (value.type == Type::kTable) inside += excerpt(child.key) + " = ";
    inside += show(child);
  }
  return value.type == Type::kList ? fmt::format("[{}]", inside) : fmt::format("{{ {} }}", inside);
}

}  // namespace

const std::string& valid_name(const Field& field) {
  const std::string& name = field.text();
  if (trim(name).empty()) field.fail("a name cannot be blank; write one between the quotes");
  if (name.size() > kLongestName) {
    field.fail(fmt::format("past the limit of {} bytes for a name; shorten it", kLongestName));
  }
  if (excerpt(name, kLongestName) != name) {
    field.fail("a name holds no line breaks or other control characters; remove them");
  }
  return name;
}

std::string Field::place_at(int line) const {
  if (!value_->set_by.empty()) {
    return fmt::format("{}: --set {}: {}", *file_, value_->set_by, key_);
  }
  // An edit in the viewer is on no line.
  if (line == 0 && !key_.empty()) return key_;
  return key_.empty() ? *file_ : fmt::format("{}:{}: {}", *file_, line, key_);
}

std::string Field::subject() const {
  // A table under a heading of its own is too long to repeat.
  const bool is_section = is_table() && split_key(key_).parts.size() < 3;
  return is_section || value_->lists_tables() ? place()
                                              : fmt::format("{} = {}", place(), show(*value_));
}

void Field::fail(std::string_view problem) const {
  throw InputError(fmt::format("{}: {}", subject(), problem));
}

void Field::fail_in_text(int line, std::string_view problem) const {
  // Counted from the end, as TOML drops a line break that follows the opening quotes.
  const int lines_after = static_cast<int>(std::ranges::count(value_->text, '\n')) + 1 - line;
  throw InputError(fmt::format(
      "{}: {}", place_at(std::max(value_->line, value_->last_line - lines_after)), problem));
}

double Field::number() const {
  if (value_->type != Type::kInteger && value_->type != Type::kReal) {
    fail("expected a number; write one like 2 or 0.5, with no quotes or unit");
  }
  if (!std::isfinite(value_->number)) fail("not a finite number; write one like 2 or 0.5");
  return value_->number;
}

double Field::number(double min, double max, std::string_view unit) const {
  const double given = number();
  if (given < min || given > max) {
    fail(fmt::format("out of range; give a value from {:g} to {:g}{}{}", min, max,
                     unit.empty() ? "" : " ", unit));
  }
  return given;
}

std::uint64_t Field::whole_number() const {
  constexpr std::string_view kRemedy = "give a whole number, 0 or more";
  if (value_->type == Type::kText) {
    // TOML's integers stop at 2^63, and seeds do not.
    std::uint64_t parsed = 0;
    const char* const end = value_->text.data() + value_->text.size();
    const auto [stop, error] = std::from_chars(value_->text.data(), end, parsed);
    const bool needs_quotes = !value_->set_by.empty() || parsed >> 63U != 0;
    if (error == std::errc{} && stop == end && needs_quotes) return parsed;
  }
  const double given = number();
  if (given < 0) fail(fmt::format("cannot be negative; {}", kRemedy));
  if (value_->type == Type::kInteger) return static_cast<std::uint64_t>(value_->integer);
  if (given != std::floor(given)) fail(fmt::format("cannot be a fraction; {}", kRemedy));
  if (given >= 0x1p64) fail("past the limit of 2^64; give a smaller number");
  return static_cast<std::uint64_t>(given);
}

const std::string& Field::text() const {
  // An override needs no quotes, even round text that looks like a number.
  const bool is_bare = !value_->set_by.empty() && !is_table() && value_->type != Type::kList;
  if (value_->type != Type::kText && !is_bare) fail("expected text; write it in \"quotes\"");
  return value_->text;
}

bool Field::flag() const {
  if (value_->type != Type::kOther || (value_->text != "true" && value_->text != "false")) {
    fail("expected true or false, with no quotes");
  }
  return value_->text == "true";
}

std::vector<std::pair<double, Field>> Field::timed_values() const {
  constexpr std::string_view kForm = "expected [time, value] pairs, like [[0, 1], [60, 5]]";
  std::vector<std::pair<double, Field>> values;
  for (const Field& pair : items()) {
    const std::vector<Field> parts = pair.items();
    if (parts.size() != 2) fail(kForm);
    const double time = parts[0].number(0, kLongestTime, "s");
    if (!values.empty() && time < values.back().first) pair.fail("out of order; list them by time");
    values.emplace_back(time, parts[1]);
  }
  if (values.empty()) fail(kForm);
  return values;
}

bool Field::flag_or(std::string_view key, bool fallback) const {
  const auto field = find(key);
  return field ? field->flag() : fallback;
}

double Field::number_or(std::string_view key, double fallback, double min, double max,
                        std::string_view unit) const {
  const auto field = find(key);
  return field ? field->number(min, max, unit) : fallback;
}

std::size_t Field::choice(const Words& words) const {
  const auto index = find_name(trim(text()), words);
  if (!index) fail("unknown value; " + suggest(text(), words));
  return *index;
}

std::vector<Field> Field::items() const {
  if (value_->type != Type::kList) return {*this};
  std::vector<Field> fields;
  for (const Value& item : value_->children) fields.emplace_back(item, key_, *file_);
  return fields;
}

Field Field::member(const Value& child) const {
  return {child, key_ + (key_.empty() ? "" : ".") + as_key_part(excerpt(child.key)), *file_};
}

void Field::allow_only(const Words& keys) const {
  if (!is_table()) {
    fail(fmt::format("expected a table; write its keys on the lines below one [{}]", key_));
  }
  for (const Value& child : value_->children) {
    if (std::ranges::find(keys, child.key) == keys.end()) {
      member(child).fail("unknown key; " + suggest(child.key, keys));
    }
  }
}

void Field::forbid(std::string_view key, std::string_view problem) const {
  if (const auto field = find(key)) field->fail(problem);
}

std::optional<Field> Field::find(std::string_view key) const {
  const Value* child = value_->find(key);
  if (child == nullptr) return std::nullopt;
  return member(*child);
}

std::vector<Field> Field::members() const {
  std::vector<Field> all;
  all.reserve(value_->children.size());
  for (const Value& child : value_->children) all.push_back(member(child));
  return all;
}

Field Field::require(std::string_view key, std::string_view example) const {
  const auto field = find(key);
  if (!field) fail(fmt::format("\"{0}\" is missing; add a line like {0} = {1}", key, example));
  return *field;
}

Field Field::require_one_of(const Words& keys) const {
  std::optional<Field> given;
  for (const Value& child : value_->children) {
    if (std::ranges::find(keys, child.key) == keys.end()) continue;
    if (given) {
      member(child).fail(
          fmt::format("cannot be given with \"{}\"; remove one of the two", given->value().key));
    }
    given = member(child);
  }
  if (!given) fail(fmt::format("a key is missing; add {}", either(keys)));
  return *given;
}

std::vector<Field> Field::entries(std::string_view key, const Words& allowed) const {
  const auto list = find(key);
  if (!list) return {};
  std::vector<Field> named = list->items();
  std::map<std::string_view, int> lines;
  for (Field& entry : named) {
    if (!entry.is_table()) {
      entry.fail(fmt::format("expected an entry; write its keys on the lines below [[{}]]", key));
    }
    // A mistyped "name" is better reported as such than as missing.
    if (!entry.find("name")) entry.allow_only(allowed);
    const Field name = entry.require("name", "\"main\"");
    if (const auto [first, is_new] = lines.emplace(valid_name(name), name.value().line); !is_new) {
      name.fail(fmt::format("a duplicate of another {}'s name{}; rename one of the two", key,
                            first->second > 0 ? fmt::format(", on line {}", first->second) : ""));
    }
    entry.key_ += "." + as_key_part(name.text());
    entry.allow_only(allowed);
  }
  return named;
}

int resolve_name(const Field& reference, const Words& names, std::string_view what) {
  const auto index = find_name(reference.text(), names);
  if (!index) reference.fail(fmt::format("unknown {}; {}", what, suggest(reference.text(), names)));
  return static_cast<int>(*index);
}

}  // namespace footfall::engine
