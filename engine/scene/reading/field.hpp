// Checked access to the values of a scene's document.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/scene/reading/document.hpp"
#include "engine/scene/reading/names.hpp"

namespace footfall::engine {

using Words = std::vector<std::string_view>;

// A value of a scene under its dotted key. Each accessor checks what it reads, and throws
// InputError with the place, the value and the remedy. The document and `file` must outlive it.
class Field {
 public:
  Field(const Value& value, std::string key, const std::string& file)
      : value_(&value), key_(std::move(key)), file_(&file) {}

  [[nodiscard]] const Value& value() const { return *value_; }
  [[nodiscard]] bool is_table() const { return value_->type == Value::Type::kTable; }

  // `hall.toml:12: crowd.staff`, or the override that gave the value.
  [[nodiscard]] std::string place() const { return place_at(value_->line); }
  // The place and the value, to start a message.
  [[nodiscard]] std::string subject() const;
  [[noreturn]] void fail(std::string_view problem) const;
  // For a fault on one line, counted from 1, of a text of several.
  [[noreturn]] void fail_in_text(int line, std::string_view problem) const;

  [[nodiscard]] double number() const;
  [[nodiscard]] double number(double min, double max, std::string_view unit) const;
  [[nodiscard]] std::uint64_t whole_number() const;
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] bool flag() const;
  // A list of [time, value] pairs, by time.
  [[nodiscard]] std::vector<std::pair<double, Field>> timed_values() const;
  // The index of the word given, in any letter case.
  [[nodiscard]] std::size_t choice(const Words& words) const;
  // A single value counts as a list of one.
  [[nodiscard]] std::vector<Field> items() const;

  // The rest are for tables.
  void allow_only(const Words& keys) const;
  // Fails if the key is given.
  void forbid(std::string_view key, std::string_view problem) const;
  [[nodiscard]] std::optional<Field> find(std::string_view key) const;
  [[nodiscard]] std::vector<Field> members() const;
  [[nodiscard]] bool flag_or(std::string_view key, bool fallback) const;
  [[nodiscard]] double number_or(std::string_view key, double fallback, double min, double max,
                                 std::string_view unit) const;
  [[nodiscard]] Field require(std::string_view key, std::string_view example) const;
  // The one that is given, out of keys that exclude each other.
  [[nodiscard]] Field require_one_of(const Words& keys) const;
  // The entries of the list `[[key]]`, each under its own valid and unique name.
  [[nodiscard]] std::vector<Field> entries(std::string_view key, const Words& allowed) const;
  // Of such an entry.
  [[nodiscard]] const std::string& name() const { return value_->find("name")->text; }

 private:
  [[nodiscard]] std::string place_at(int line) const;
  [[nodiscard]] Field member(const Value& child) const;

  const Value* value_;
  std::string key_;
  const std::string* file_;
};

// The text of a field that names an entry.
const std::string& valid_name(const Field& field);

// The index of the name that a field gives; `what` is the kind of thing named.
int resolve_name(const Field& reference, const Words& names, std::string_view what);

}  // namespace footfall::engine
