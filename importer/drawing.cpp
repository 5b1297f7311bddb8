// Measures a drawing's shapes, and parses the numbers, words and levels in its text.
#include "importer/drawing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <clocale>
#include <cstring>
#include <cwctype>
#include <regex>
#include <set>

#include "engine/base/text_file.hpp"
#include "engine/base/words.hpp"

namespace footfall::importer {

std::string_view Shape::tag(std::string_view key) const {
  const auto found = tags.find(key);
  return found == tags.end() ? std::string_view() : found->second;
}

std::string Shape::place() const {
  return layer.empty() ? id : fmt::format("{} on layer {}", id, engine::in_quotes(layer));
}

Box Shape::bounds() const {
  Box box;
  const auto add = [&box](const std::vector<Point>& run) {
    for (const Point point : run) box.add(point);
  };
  for (const Polygon& polygon : polygons) std::ranges::for_each(polygon, add);
  std::ranges::for_each(lines, add);
  add(points);
  return box;
}

std::vector<Segment> Shape::edges() const {
  std::vector<Segment> all = segments_of(lines);
  for (const Polygon& rings : polygons) append(all, segments_of(rings));
  return all;
}

void Shape::for_each_point_list(const std::function<void(std::vector<Point>&)>& visit) {
  for (Polygon& polygon : polygons) {
    for (Ring& ring : polygon) visit(ring);
  }
  for (Polyline& line : lines) visit(line);
  visit(points);
}

void Shape::scale(double factor) {
  for_each_point_list([factor](std::vector<Point>& run) {
    for (Point& point : run) point = point * factor;
  });
}

Box bounds_of(const Drawing& drawing) {
  Box all;
  for (const Shape& shape : drawing) {
    const Box box = shape.bounds();
    all.add(box.low);
    all.add(box.high);
  }
  return all;
}

std::optional<double> to_number(std::string_view text) {
  text = engine::trim(text);
  std::string digits(text.substr(text.starts_with('+') ? 1 : 0));
  std::ranges::replace(digits, ',', '.');
  double number = 0;
  const char* const end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, number);
  if (error != std::errc() || stop != end || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::optional<double> to_grouped_number(std::string_view text) {
  // The wide marks are no-break and thin spaces, and a curly apostrophe.
  static const std::regex kGrouped(
      "([1-9][0-9]{0,2}(,|\\.| "
      "|'|\u00A0|\u202F|\u2009|\u2019)[0-9]{3}(\\2[0-9]{3})*)([.,][0-9]{1,2})?");
  std::smatch parts;
  const std::string trimmed(engine::trim(text));
  if (trimmed.size() > 40 || !std::regex_match(trimmed, parts, kGrouped)) return std::nullopt;
  std::string digits = parts[1];
  std::erase_if(digits, [](char letter) { return letter < '0' || letter > '9'; });
  return to_number(digits + parts[4].str());
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    if (const auto piece = engine::trim(text.substr(0, end)); !piece.empty()) {
      pieces.push_back(piece);
    }
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

bool is_one_of(std::string_view value, std::string_view words) {
  return std::ranges::count(split(words, " "), value) > 0;
}

std::vector<double> parse_levels(std::string_view text) {
  constexpr double kHighestLevel = 1000;
  std::set<double> levels;
  for (const std::string_view piece : split(text, ";,[]\"")) {
    const std::size_t dash = piece.find('-', 1);
    const auto first = to_number(piece.substr(0, dash));
    const auto last = dash == std::string_view::npos ? first : to_number(piece.substr(dash + 1));
    if (!first || !last || std::max(std::abs(*first), std::abs(*last)) > kHighestLevel) return {};
    levels.insert({*first, *last});
    const auto lowest = static_cast<int>(std::ceil(std::min(*first, *last)));
    for (int level = lowest; level < std::max(*first, *last); ++level) levels.insert(level);
  }
  return {levels.begin(), levels.end()};
}

std::string fold_case(std::string_view text) {
  static const locale_t kUnicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const auto is_ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
  if (kUnicode == nullptr || std::ranges::all_of(text, is_ascii)) return engine::lower_case(text);
  engine::Recoded wide = engine::recode(text, "UTF-8", "WCHAR_T");
  if (!wide.is_whole) return engine::lower_case(text);
  for (std::size_t at = 0; at < wide.text.size(); at += sizeof(wint_t)) {
    wint_t letter = 0;
    std::memcpy(&letter, &wide.text[at], sizeof letter);
    // By way of the capital, as Greek has two small sigmas.
    letter = towlower_l(towupper_l(letter, kUnicode), kUnicode);
    std::memcpy(&wide.text[at], &letter, sizeof letter);
  }
  return engine::recode(wide.text, "WCHAR_T").text;
}

}  // namespace footfall::importer
