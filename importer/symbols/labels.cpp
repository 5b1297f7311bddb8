// Picks a room's name from among the texts that are written in it.
#include <regex>

#include "importer/drawing.hpp"
#include "importer/symbols/symbols.hpp"

namespace footfall::importer {
namespace {

constexpr std::size_t kLongestRoomName = 32;  // bytes of a line; more is a remark
constexpr double kLineSpacing = 2.5;          // heights of letters, at most

// Not "24.5 m2", "13'8 x 14'", "+3.50" or "FFL: 3.5".
bool is_name(std::string_view line) {
  static const std::regex kMeasure(
      R"([:=%@]|^(\+|-|±)|[0-9] *(['"]|x *[0-9]|(m|m2|m²|qm|sqm|sf|sq|ft|ft²|mm|cm)([ .]|$)))",
      std::regex::icase);
  return line.size() <= kLongestRoomName && !std::regex_search(line.begin(), line.end(), kMeasure);
}

std::string name_in(const Label& label) {
  constexpr std::size_t kMostLines = 3;
  std::vector<std::string> lines;
  for (const std::string_view line : split(label.text, "\n")) {
    if (lines.size() < kMostLines && is_name(line)) lines.emplace_back(line);
  }
  return joined(lines, " ");
}

}  // namespace

std::string name_from(const std::vector<const Label*>& labels, Point centre) {
  std::vector<Label> names;
  for (const Label* label : labels) {
    if (std::string name = name_in(*label); !name.empty()) {
      names.emplace_back(*label).text = std::move(name);
    }
  }
  if (names.empty()) return {};
  const Label best = std::ranges::max(names, {}, [&](const Label& label) {
    return std::tuple(label.is_on_room_layer, std::round(label.height * 1000),
                      -length(label.at - centre));
  });
  // A number and a name, or the words of one, are often texts of their own, one above the other.
  std::erase_if(names, [&](const Label& label) {
    const Point apart = label.at - best.at;
    const bool is_akin =
        label.layer == best.layer || (label.is_on_room_layer && best.is_on_room_layer);
    return !is_akin || label.height < 0.6 * best.height ||
           std::abs(apart.y) > kLineSpacing * best.height ||
           std::abs(apart.x) > 2 * kLineSpacing * best.height;
  });
  std::ranges::stable_sort(names, {}, [](const Label& label) { return -label.at.y; });
  std::vector<std::string> words;
  for (const Label& label : names) {
    if (std::ranges::count(words, label.text) == 0) words.push_back(label.text);
  }
  return joined(words, " ");
}

bool names_open_air(std::string_view name) {
  const std::string lower = fold_case(name);
  return std::ranges::any_of(split(lower, " -_.,/()0123456789"), [](std::string_view word) {
    return is_one_of(word,
                     "balcon balcón balcone balcony balkon deck loggia patio perron porch porche "
                     "stoop terrace terras terrasse terraza terrazza veranda verandah vordach");
  });
}

}  // namespace footfall::importer
