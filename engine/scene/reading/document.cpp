// Parses TOML within the limits, and explains syntax errors.
#include "engine/scene/reading/document.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <iterator>

#include "engine/base/memory.hpp"
#include "engine/base/words.hpp"
#include "engine/scene/limits.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

constexpr double kBytesPerValue = 400;  // in the parser's tree and in ours

[[noreturn]] void fail_too_deep(const std::string& file, std::ptrdiff_t line) {
  throw InputError(fmt::format(
      "{}:{}: values are nested past the limit of {} deep; remove the extra brackets or dots", file,
      line, kDeepestSceneNesting));
}

// The position of the last character of the string that starts at `at`.
std::size_t end_of_string(std::string_view text, std::size_t at) {
  const char mark = text[at];
  const std::string triple(3, mark);
  const bool is_multiline = text.substr(at).starts_with(triple);
  for (at += is_multiline ? 3 : 1; at < text.size(); ++at) {
    if (text[at] == '\\' && mark == '"') {
      ++at;
    } else if (!is_multiline && (text[at] == mark || text[at] == '\n')) {
      break;
    } else if (text[at] == mark && text.substr(at).starts_with(triple)) {
      return std::min(text.find_first_not_of(mark, at), text.size()) - 1;
    }
  }
  return at;
}

// The parser recurses once for each bracket and each dot of a key, and allocates for each value.
void check_size_before_parsing(std::string_view text, const std::string& file) {
  int brackets = 0;
  int dots = 0;
  double values = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"' || c == '\'') at = end_of_string(text, at);
    if (c == '#') at = std::min(text.find('\n', at), text.size()) - 1;
    if (c == '[' || c == '{') ++brackets;
    if (c == ']' || c == '}') brackets = std::max(0, brackets - 1);
    if (c == '.') ++dots;
    if (c == '=' || c == ',' || c == '\n') dots = 0;
    if (c == '=' || c == ',' || c == '[' || c == '.') ++values;
    if (brackets > kDeepestSceneNesting || dots > kDeepestSceneNesting) {
      fail_too_deep(file, 1 + std::ranges::count(text.substr(0, at), '\n'));
    }
  }
  require_memory(values * kBytesPerValue, fmt::format("{}: its {:.0f} values", file, values),
                 "move geometry and positions into files of their own");
}

std::string_view remedy_for_syntax(std::string_view description, std::string_view line) {
  const auto says = [&](std::string_view words) {
    return description.find(words) != std::string_view::npos;
  };
  const auto holds = [&](std::string_view words) {
    return line.find(words) != std::string_view::npos;
  };
  if (holds("\u201C") || holds("\u201D") || holds("\u2018") || holds("\u2019")) {
    return "use straight quotes (\") in place of typographic ones";
  }
  if (says("redefine")) return "give each key once, and start each list entry like [[exit]]";
  if (holds("\\") && (says("escape") || says("unicode")))
    return "write paths with / in place of \\";
  if (says("saw ','")) return "write decimals with a dot, and lists in [brackets]";
  if (says("bare key")) return "write keys and headings in plain letters, like count or [[exit]]";
  if (says("string")) return R"(close the quotes, or put text of several lines between """)";
  if (says("array")) return "put commas between the items, and close the list with ]";
  if (says("inline table")) return "write it on one line, like { uniform = [0, 30] }";
  if (says("table header")) return "write it like [simulation] or [[exit]], on a line of its own";
  return "write each line as key = value, with text in \"quotes\" and numbers like 0.5 without "
         "units";
}

[[noreturn]] void fail_syntax(const toml::parse_error& error, std::string_view text,
                              const std::string& file) {
  for (const std::string_view drawing : {".dxf", ".geojson", ".json", ".scenario", ".wkt"}) {
    if (!lower_case(file).ends_with(drawing)) continue;
    throw InputError(file + ": this is a plan, not a scene; make one of it with `footfall import`");
  }
  const auto number = error.source().begin.line;
  std::string_view line;
  for (toml::source_index i = 0; i < number; ++i) line = take_line(text);
  std::string_view description = error.description();
  if (constexpr std::string_view kLead = "Error "; description.starts_with(kLead)) {
    description.remove_prefix(kLead.size());
  }
  throw InputError(fmt::format("{}:{}: not valid TOML at column {} of `{}` ({}); {}", file, number,
                               error.source().begin.column, excerpt(trim(line)),
                               excerpt(description, 200), remedy_for_syntax(description, line)));
}

// TOML tells `[[Exit]]` from `[[exit]]`, and people do not.
std::vector<Value> join_spellings(std::vector<Value> members, const std::string& file) {
  std::ranges::stable_sort(members, {}, [](const Value& v) { return std::tie(v.key, v.line); });
  std::vector<Value> joined;
  for (Value& member : members) {
    if (joined.empty() || joined.back().key != member.key) {
      joined.push_back(std::move(member));
    } else if (joined.back().lists_tables() && member.lists_tables()) {
      std::ranges::move(member.children, std::back_inserter(joined.back().children));
      std::ranges::stable_sort(joined.back().children, {}, &Value::line);
    } else {
      throw InputError(fmt::format(
          "{}:{}: the key {} is already on line {}, in other letter case; remove one of the two",
          file, member.line, in_quotes(member.key), joined.back().line));
    }
  }
  std::ranges::stable_sort(joined, {}, &Value::line);
  return joined;
}

Value convert(toml::node& node, int depth, const std::string& file) {
  Value value;
  value.line = static_cast<int>(node.source().begin.line);
  value.last_line = static_cast<int>(node.source().end.line);
  if (depth > kDeepestSceneNesting) fail_too_deep(file, value.line);
  if (toml::table* table = node.as_table()) {
    for (auto&& [key, member] : *table) {
      value.children.push_back(convert(member, depth + 1, file));
      value.children.back().key = lower_case(key.str());
    }
    value.children = join_spellings(std::move(value.children), file);
    value.has_braces = table->is_inline();
  } else if (toml::array* list = node.as_array()) {
    value.type = Value::Type::kList;
    for (toml::node& item : *list) value.children.push_back(convert(item, depth + 1, file));
  } else if (auto* text = node.as_string()) {
    value.type = Value::Type::kText;
    value.text = std::move(text->get());
  } else if (const auto* integer = node.as_integer()) {
    value.type = Value::Type::kInteger;
    value.integer = integer->get();
    value.number = static_cast<double>(value.integer);
    value.text = std::to_string(value.integer);
  } else if (const auto* real = node.as_floating_point()) {
    value.type = Value::Type::kReal;
    value.number = real->get();
    value.text = fmt::format("{}", value.number);
  } else if (const auto* date = node.as_date()) {
    value.type = Value::Type::kOther;
    const toml::date day = date->get();
    value.text = fmt::format("{:04}-{:02}-{:02}", day.year, day.month, day.day);
  } else {
    value.type = Value::Type::kOther;
    const auto* flag = node.as_boolean();
    value.text = flag != nullptr ? fmt::format("{}", flag->get()) : "a date or time";
  }
  return value;
}

}  // namespace

std::vector<Comment> find_comments(std::string_view text) {
  std::vector<Comment> comments;
  int line = 1;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t first = at;
    if (text[at] == '"' || text[at] == '\'') {
      at = end_of_string(text, at);
    } else if (text[at] == '#') {
      at = std::min(text.find('\n', at), text.size()) - 1;
      comments.push_back({line, text.substr(first, at + 1 - first)});
    }
    line += static_cast<int>(std::ranges::count(text.substr(first, at + 1 - first), '\n'));
  }
  return comments;
}

Value parse_document(std::string_view text, const std::string& file) {
  check_size_before_parsing(text, file);
  try {
    toml::table root = toml::parse(text);
    return convert(root, 0, file);
  } catch (const toml::parse_error& error) {
    fail_syntax(error, text, file);
  }
}

}  // namespace footfall::engine
