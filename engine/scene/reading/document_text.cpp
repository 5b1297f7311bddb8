// Writes TOML values, tables and documents, keeping comments.
#include "engine/scene/reading/document_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <utility>
#include <vector>

namespace footfall::engine {
namespace {

using Type = Value::Type;

// An override may give these text that looks like a number, which a file has to quote.
constexpr auto kTextKeys = std::to_array<std::string_view>(
    {"name", "floor", "kind", "file", "positions", "exits", "terrains", "close", "open", "via",
     "floors", "group", "like"});

std::string toml_text(std::string_view text) {
  const bool has_lines = text.find('\n') != std::string_view::npos;
  std::string quoted = has_lines ? "\"\"\"\n" : "\"";
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if ((code < ' ' && letter != '\n') || code == 0x7F) {
      quoted += fmt::format("\\u{:04X}", code);
      continue;
    }
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += letter;
  }
  return quoted + (has_lines ? R"(""")" : "\"");
}

std::string key_text(std::string_view key) {
  const bool is_bare = std::ranges::all_of(
      key, [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; });
  return is_bare && !key.empty() ? std::string(key) : toml_text(key);
}

// Goes over the document twice: first to learn which lines hold values, and then to write.
class Writer {
 public:
  Writer(const Value& document, std::span<const Comment> comments) {
    write(document);
    std::string last;
    for (const Comment& comment : comments) {
      const auto owner = comments_.lower_bound(comment.line);
      (owner == comments_.end() ? last : owner->second) += fmt::format("{}\n", comment.text);
    }
    text_.clear();
    write(document);
    text_ += last;
  }

  std::string take() { return std::move(text_); }

 private:
  void add_line(int source_line, std::string_view line) {
    text_ += fmt::format("{}{}\n", std::exchange(comments_[source_line], {}), line);
  }

  void add_member(const Value& value) {
    add_line(value.last_line, key_text(value.key) + " = " + value_text(value, value.key));
  }

  void add_section(const Value& table, std::string_view heading) {
    text_ += '\n';
    add_line(table.line, heading);
    for (const Value& child : table.children) add_member(child);
  }

  void write(const Value& document) {
    for (const Value& child : document.children) {
      if (child.type != Type::kTable && !child.lists_tables()) add_member(child);
    }
    for (const Value& child : document.children) {
      if (child.type == Type::kTable) {
        add_section(child, fmt::format("[{}]", key_text(child.key)));
      } else if (child.lists_tables()) {
        const std::string heading = fmt::format("[[{}]]", key_text(child.key));
        for (const Value& entry : child.children) add_section(entry, heading);
      }
    }
  }

  std::map<int, std::string> comments_;  // by the source line of the value that they go above
  std::string text_;
};

}  // namespace

std::string value_text(const Value& value, std::string_view key) {
  if (value.type == Type::kTable) {
    TomlTable table;
    for (const Value& child : value.children) table.plain(child.key, value_text(child, child.key));
    return table.as_inline();
  }
  if (value.type == Type::kList) {
    std::vector<std::string> items;
    items.reserve(value.children.size());
    for (const Value& child : value.children) {
      items.push_back(value_text(child, child.type == Type::kList ? "" : key));
    }
    return fmt::format("[{}]", fmt::join(items, ", "));
  }
  if (value.type == Type::kOther && key == "open") return value.text;  // true or false
  if (value.type == Type::kText || std::ranges::count(kTextKeys, key) > 0) {
    return toml_text(value.text);
  }
  // A long run of digits would be too large for an integer.
  if (value.type == Type::kReal) return fmt::format("{:#}", value.number);
  return value.text;
}

TomlTable& TomlTable::text(std::string_view key, std::string_view value) {
  return plain(key, toml_text(value));
}

TomlTable& TomlTable::texts(std::string_view key, std::span<const std::string> values) {
  std::vector<std::string> quoted(values.size());
  std::ranges::transform(values, quoted.begin(), toml_text);
  return plain(key, fmt::format("[{}]", fmt::join(quoted, ", ")));
}

TomlTable& TomlTable::plain(std::string_view key, std::string_view value) {
  return line(fmt::format("{} = {}", key_text(key), value));
}

TomlTable& TomlTable::line(std::string pair) {
  pairs_.push_back(std::move(pair));
  return *this;
}

std::string TomlTable::as_inline() const {
  return fmt::format("{{ {} }}", fmt::join(pairs_, ", "));
}

std::string TomlTable::as_lines(std::string_view margin) const {
  std::string lines;
  for (const std::string& pair : pairs_) lines += fmt::format("{}{}\n", margin, pair);
  return lines;
}

std::string TomlTable::as_entry(std::string_view list, std::string_view margin) const {
  return fmt::format("\n{}[[{}]]\n{}", margin, list, as_lines(margin));
}

std::string document_text(const Value& document, std::span<const Comment> comments) {
  return Writer(document, comments).take();
}

}  // namespace footfall::engine
