// Trims and quotes text, and suggests corrections for typos.
#include "engine/base/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

constexpr std::size_t kLongestCompared = 64;
constexpr std::size_t kMostListed = 30;

// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  const std::size_t width = b.size() + 1;
  std::vector<std::size_t> table((a.size() + 1) * width);
  const auto at = [&](std::size_t i, std::size_t j) -> std::size_t& {
    return table[i * width + j];
  };
  for (std::size_t i = 0; i <= a.size(); ++i) at(i, 0) = i;
  for (std::size_t j = 0; j <= b.size(); ++j) at(0, j) = j;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = at(i - 1, j - 1) + (a[i - 1] == b[j - 1] ? 0 : 1);
      at(i, j) = std::min({at(i - 1, j) + 1, at(i, j - 1) + 1, replace});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        at(i, j) = std::min(at(i, j), at(i - 2, j - 2) + 1);
      }
    }
  }
  return at(a.size(), b.size());
}

// From 0 for the same word to 1 for nothing in common.
double unlikeness(std::string_view typed, std::string_view known) {
  const std::string a = lower_case(typed.substr(0, kLongestCompared));
  const std::string b = lower_case(known.substr(0, kLongestCompared));
  const double share = static_cast<double>(edit_distance(a, b)) /
                       static_cast<double>(std::max({a.size(), b.size(), std::size_t{1}}));
  const bool is_part = std::min(a.size(), b.size()) >= 3 &&
                       (a.find(b) != std::string::npos || b.find(a) != std::string::npos);
  return is_part ? share / 2 : share;
}

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string_view trim(std::string_view text) {
  const auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

std::string excerpt(std::string_view text, std::size_t longest) {
  std::size_t end = std::min(text.size(), longest);
  while (end > 0 && end < text.size() && continues_character(text[end])) --end;
  std::string shown(text.substr(0, end));
  std::ranges::replace_if(
      shown, [](char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7F'; }, ' ');
  return end < text.size() ? shown + "..." : shown;
}

std::string in_quotes(std::string_view text) { return fmt::format("\"{}\"", excerpt(text)); }

void fail_at_line(std::string_view file, int line, std::string_view problem) {
  throw InputError(fmt::format("{}:{}: {}", file, line, problem));
}

std::string either(std::span<const std::string_view> words) {
  std::string list;
  for (std::size_t i = 0; i < std::min(words.size(), kMostListed); ++i) {
    if (i > 0) list += i + 1 == words.size() ? " or " : ", ";
    list += in_quotes(words[i]);
  }
  if (words.size() > kMostListed) list += fmt::format(" or {} more", words.size() - kMostListed);
  return list;
}

std::optional<std::string_view> nearest_word(std::string_view word,
                                             std::span<const std::string_view> known) {
  const auto score = [&](std::string_view candidate) { return unlikeness(word, candidate); };
  const auto best = std::ranges::min_element(known, {}, score);
  if (best == known.end() || score(*best) > 0.5) return std::nullopt;
  return *best;
}

std::string suggest(std::string_view word, std::span<const std::string_view> known) {
  if (known.empty()) return "the scene defines none, so add one or remove this";
  const auto found = nearest_word(word, known);
  return found ? fmt::format("did you mean {}?", in_quotes(*found)) : "use " + either(known);
}

}  // namespace footfall::engine
