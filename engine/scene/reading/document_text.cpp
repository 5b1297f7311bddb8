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
constexpr auto kTextKeys =
    std::to_array<std::string_view>({"name", "floor", "kind", "file", "positions", "exits",
                                     "terrains", "close", "open", "via", "floors", "group"});

std::string key_text(const std::string& key) {
  const bool is_bare = std::ranges::all_of(
      key, [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; });
  return is_bare && !key.empty() ? key : toml_text(key);
}

// `key` is that of the list, for a value in one.
std::string value_text(const Value& value, std::string_view key) {
  if (value.type == Type::kList || value.type == Type::kTable) {
    std::vector<std::string> parts;
    parts.reserve(value.children.size());
    for (const Value& child : value.children) {
      parts.push_back(value.type == Type::kList
                          ? value_text(child, child.type == Type::kList ? "" : key)
                          : key_text(child.key) + " = " + value_text(child, child.key));
    }
    return value.type == Type::kList ? fmt::format("[{}]", fmt::join(parts, ", "))
                                     : fmt::format("{{ {} }}", fmt::join(parts, ", "));
  }
  if (value.type == Type::kOther && key == "open") return value.text;  // true or false
  if (value.type == Type::kText || std::ranges::count(kTextKeys, key) > 0) {
    return toml_text(value.text);
  }
  // A long run of digits would be too large for an integer.
  if (value.type == Type::kReal) return fmt::format("{:#}", value.number);
  return value.text;
}

bool is_section(const Value& value) {
  return value.type == Type::kTable || (value.type == Type::kList && !value.children.empty() &&
                                        value.children.front().type == Type::kTable);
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
      if (!is_section(child)) add_member(child);
    }
    for (const Value& child : document.children) {
      if (child.type == Type::kTable) {
        add_section(child, fmt::format("[{}]", key_text(child.key)));
      } else if (is_section(child)) {
        const std::string heading = fmt::format("[[{}]]", key_text(child.key));
        for (const Value& entry : child.children) add_section(entry, heading);
      }
    }
  }

  std::map<int, std::string> comments_;  // by the source line of the value that they go above
  std::string text_;
};

}  // namespace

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

std::string document_text(const Value& document, std::span<const Comment> comments) {
  return Writer(document, comments).take();
}

}  // namespace footfall::engine
