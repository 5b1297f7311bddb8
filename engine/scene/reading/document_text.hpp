// The engine's one TOML writer, for whole documents and for new entries.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/scene/reading/document.hpp"

namespace footfall::engine {

// A table's keys, in the order in which they are added.
class TomlTable {
 public:
  TomlTable& text(std::string_view key, std::string_view value);
  TomlTable& texts(std::string_view key, std::span<const std::string> values);
  // These two take what is TOML already: a number or an inline table, and a whole `key = value`.
  TomlTable& plain(std::string_view key, std::string_view value);
  TomlTable& line(std::string pair);

  [[nodiscard]] bool empty() const { return pairs_.empty(); }
  [[nodiscard]] std::string as_inline() const;
  [[nodiscard]] std::string as_lines(std::string_view margin = {}) const;
  // A blank line, the heading [[list]] and the keys. A margin of "#" comments the entry out.
  [[nodiscard]] std::string as_entry(std::string_view list, std::string_view margin = {}) const;

 private:
  std::vector<std::string> pairs_;
};

// As TOML, on one line unless its text has several. `key` is that of the list, for a value in one.
std::string value_text(const Value& value, std::string_view key);

// TOML that reads back as the document. Each comment goes above the value that it stood at.
std::string document_text(const Value& document, std::span<const Comment> comments);

}  // namespace footfall::engine
