// Splits dotted keys, and looks up names and patterns.
#include "engine/scene/reading/names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/words.hpp"

namespace footfall::engine {
namespace {

constexpr std::string_view kKeySeparators = ".=";

// The length of the quoted part that the text starts with, or zero. A quote mark that no separator
// follows belongs to the name.
std::size_t quoted_length(std::string_view text) {
  if (!text.starts_with('"') && !text.starts_with('\'')) return 0;
  for (std::size_t end = text.find(text[0], 1); end != std::string_view::npos;
       end = text.find(text[0], end + 1)) {
    const std::string_view rest = trim(text.substr(end + 1));
    if (rest.empty() || rest.find_first_of(kKeySeparators) == 0) return end + 1;
  }
  return 0;
}

bool matches_stars(std::string_view name, std::string_view pattern) {
  std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) return name == pattern;
  if (!name.starts_with(pattern.substr(0, star))) return false;
  name.remove_prefix(star);
  pattern.remove_prefix(star + 1);
  for (star = pattern.find('*'); star != std::string_view::npos; star = pattern.find('*')) {
    const std::size_t found = name.find(pattern.substr(0, star));
    if (found == std::string_view::npos) return false;
    name.remove_prefix(found + star);
    pattern.remove_prefix(star + 1);
  }
  return name.ends_with(pattern);
}

}  // namespace

std::string as_key_part(std::string_view name) {
  if (name.find_first_of(kKeySeparators) == std::string_view::npos) return std::string(name);
  return fmt::format("{0}{1}{0}", name.find('"') == std::string_view::npos ? '"' : '\'', name);
}

DottedKey split_key(std::string_view text) {
  DottedKey key;
  while (true) {
    text = trim(text);
    const std::size_t quoted = quoted_length(text);
    const std::size_t end = text.find_first_of(kKeySeparators, quoted);
    key.parts.push_back(
        {quoted > 0 ? text.substr(1, quoted - 2) : trim(text.substr(0, end)), quoted > 0});
    if (end == std::string_view::npos) return key;
    if (text[end] == '=') {
      key.value = trim(text.substr(end + 1));
      return key;
    }
    text.remove_prefix(end + 1);
  }
}

std::optional<std::size_t> find_name(std::string_view name,
                                     const std::vector<std::string_view>& names) {
  if (const auto exact = std::ranges::find(names, name); exact != names.end()) {
    return static_cast<std::size_t>(exact - names.begin());
  }
  const std::string wanted = lower_case(name);
  const auto matches = [&](std::string_view other) { return lower_case(other) == wanted; };
  if (std::ranges::count_if(names, matches) != 1) return std::nullopt;
  return static_cast<std::size_t>(std::ranges::find_if(names, matches) - names.begin());
}

std::vector<std::size_t> find_names(std::string_view pattern,
                                    const std::vector<std::string_view>& names) {
  if (const auto index = find_name(pattern, names)) return {*index};
  if (pattern.find('*') == std::string_view::npos) return {};
  const std::string wanted = lower_case(pattern);
  std::vector<std::size_t> found;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (matches_stars(lower_case(names[index]), wanted)) found.push_back(index);
  }
  return found;
}

}  // namespace footfall::engine
