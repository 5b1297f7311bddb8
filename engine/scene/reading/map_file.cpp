// The parser of Moving AI maps.
#include "engine/scene/reading/map_file.hpp"

#include <fmt/format.h>

#include <charconv>

#include "engine/base/words.hpp"

namespace footfall::engine {
namespace {

constexpr std::string_view kOpenLetters = ".GSgs";
constexpr std::string_view kBlockedLetters = "@OTWotw";
constexpr std::string_view kMapRemedy =
    R"(start the file with the lines "type octile", "height H", "width W" and "map")";

bool is_open_letter(char letter) {
  return letter == '.' || kOpenLetters.find(letter) != std::string_view::npos;
}

class MapParser {
 public:
  MapParser(std::string_view text, const std::string& file) : rest_(text), file_(file) {}

  MapLetters parse() {
    read_header();
    // The header may promise any size, but a cell takes a byte of the file.
    map_.letters.reserve(rest_.size());
    for (int y = 0; y < map_.height; ++y) {
      const std::string_view row = next_line();
      if (row.empty()) {
        fail(
            fmt::format("the map ends after {} rows, but its height is {}; correct the height or "
                        "add the missing rows",
                        y, map_.height));
      }
      read_row(row);
    }
    if (!next_line().empty()) {
      fail(fmt::format(
          "the map has more rows than its height, {}; correct the height or remove them",
          map_.height));
    }
    return std::move(map_);
  }

 private:
  // Passes over blank lines, so the result is empty only at the end.
  std::string_view next_line() {
    while (!rest_.empty()) {
      ++line_;
      if (const std::string_view line = trim(take_line(rest_)); !line.empty()) return line;
    }
    return {};
  }

  void read_header() {
    bool has_begun = false;
    while (true) {
      const std::string_view line = next_line();
      const std::string key = lower_case(line.substr(0, line.find_first_of(" \t")));
      const std::string_view value = trim(line.substr(key.size()));
      if (key == "map" && value.empty()) break;
      if (key == "height") {
        map_.height = read_size(key, value);
      } else if (key == "width") {
        map_.width = read_size(key, value);
      } else if (key != "type") {
        if (line.empty()) fail(fmt::format("the header is missing or cut short; {}", kMapRemedy));
        if (!has_begun || line.starts_with('#')) continue;  // a title or a comment
        fail(fmt::format("{} does not belong in the header; {}", in_quotes(line), kMapRemedy));
      }
      has_begun = true;
    }
    if (map_.width == 0 || map_.height == 0) {
      fail(fmt::format("the height or the width is missing; {}", kMapRemedy));
    }
  }

  [[nodiscard]] int read_size(std::string_view key, std::string_view value) const {
    int size = 0;
    const char* const end = value.data() + value.size();
    const auto [stop, error] = std::from_chars(value.data(), end, size);
    if (error != std::errc{} || stop != end || size <= 0) {
      fail(fmt::format("{} {} is not a number of cells; give a whole number, 1 or more", key,
                       in_quotes(value)));
    }
    return size;
  }

  void read_row(std::string_view row) {
    for (std::size_t x = 0; x < row.size(); ++x) {
      if (!is_open_letter(row[x]) && row[x] != '@' &&
          kBlockedLetters.find(row[x]) == std::string_view::npos) {
        fail(
            fmt::format("unknown cell in column {}, at {}; use . G or S for open ground, and @ O T "
                        "or W for blocked",
                        x + 1, in_quotes(excerpt(row.substr(x), 8))));
      }
    }
    map_.letters += row;
    if (std::ssize(row) != map_.width) {
      fail(fmt::format("the row has {} cells, but the width is {}; correct the row or the width",
                       row.size(), map_.width));
    }
  }

  [[noreturn]] void fail(std::string_view problem) const {
    fail_at_line(file_, std::max(line_, 1), problem);
  }

  std::string_view rest_;
  const std::string& file_;
  int line_ = 0;
  MapLetters map_;
};

}  // namespace

MapLetters parse_map_letters(std::string_view text, const std::string& file) {
  return MapParser(text, file).parse();
}

Grid parse_map(std::string_view text, const std::string& file) {
  const MapLetters map = parse_map_letters(text, file);
  Grid grid{map.width, map.height, {}};
  grid.open.reserve(map.letters.size());
  for (const char letter : map.letters) grid.open.push_back(is_open_letter(letter) ? 1 : 0);
  return grid;
}

}  // namespace footfall::engine
