#include "engine/scene/reading/positions_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/base/words.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

// The comma is last, as it is also a decimal mark.
constexpr std::string_view kDelimiters = "\t;| ,";
constexpr int kMostTitleRows = 100;
constexpr std::string_view kHeaderRemedy =
    "start the file with the header x,y or, with times of appearing, x,y,t";

struct Unit {
  std::string_view name;
  double scale;
};
constexpr auto kLengthUnits = std::to_array<Unit>({{"m", 1},
                                                   {"metre", 1},
                                                   {"metres", 1},
                                                   {"meter", 1},
                                                   {"meters", 1},
                                                   {"cm", 0.01},
                                                   {"mm", 0.001},
                                                   {"km", 1000},
                                                   {"ft", 0.3048},
                                                   {"feet", 0.3048}});
constexpr auto kTimeUnits = std::to_array<Unit>({{"s", 1},
                                                 {"sec", 1},
                                                 {"secs", 1},
                                                 {"second", 1},
                                                 {"seconds", 1},
                                                 {"ms", 0.001},
                                                 {"min", 60},
                                                 {"minutes", 60},
                                                 {"h", 3600}});
// Words that may stand beside the name of a column without changing what it means.
constexpr auto kFillers = std::to_array<std::string_view>(
    {"pos", "position", "coord", "coordinate", "start", "appear", "in"});

[[noreturn]] void fail(const std::string& file, int line, std::string_view problem) {
  throw InputError(fmt::format("{}:{}: {}", file, line, problem));
}

struct Heading {
  char axis = 0;                // 'x', 'y', 't', or none for any other column
  bool is_plain = false;        // has the letter itself, with at most a unit
  std::optional<double> scale;  // none for a unit that is not known
};

std::vector<std::string> words_of(std::string_view cell) {
  std::vector<std::string> words(1);
  for (const char c : lower_case(cell.substr(0, 100))) {
    if (std::string_view(" \n_-./()[]#':").find(c) == std::string_view::npos) {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

char axis_named(std::string_view word) {
  if (word == "x" || word == "posx" || word == "xpos" || word == "easting") return 'x';
  if (word == "y" || word == "posy" || word == "ypos" || word == "northing") return 'y';
  return word == "t" || word == "time" ? 't' : '\0';
}

Heading read_heading(std::string_view cell) {
  std::vector<std::string> words = words_of(cell);
  const bool ends_in_inches = !words.empty() && words.back() == "in";
  const std::size_t fillers = std::erase_if(
      words, [](const std::string& word) { return std::ranges::count(kFillers, word) > 0; });
  if (words.empty() || words.size() > 2) return {};
  Heading heading{axis_named(words[0]), words[0].size() == 1 && fillers == 0, std::nullopt};
  const bool has_brackets = cell.find_first_of("([") != std::string_view::npos;
  if (words.size() == 1) {
    if (!ends_in_inches) heading.scale = 1;
    return heading;
  }
  const auto units = heading.axis == 't' ? std::span<const Unit>(kTimeUnits) : kLengthUnits;
  if (const auto unit = std::ranges::find(units, words[1], &Unit::name); unit != units.end()) {
    heading.scale = unit->scale;
  } else if (!has_brackets) {
    return {};  // another column, such as x_goal
  }
  return heading;
}

// Blanks as the delimiter also cut up "# x (m) y (m)".
void rejoin_headings(CsvRow& row) {
  std::vector<std::string_view> joined;
  for (const std::string_view cell : row.cells) {
    if (!joined.empty() && (cell.starts_with('(') || cell.starts_with('['))) {
      joined.back() = {joined.back().data(), cell.data() + cell.size()};
    } else if (cell != "#") {
      joined.push_back(cell);
    }
  }
  row.cells = joined;
}

bool names_axis(const CsvRow& row, char axis) {
  return std::ranges::any_of(
      row.cells, [&](std::string_view cell) { return read_heading(cell).axis == axis; });
}

std::optional<PositionsColumn> find_column(const CsvRow& header, char axis,
                                           const std::string& file) {
  std::vector<Heading> headings(header.cells.size());
  std::ranges::transform(header.cells, headings.begin(), read_heading);
  const bool has_plain = std::ranges::any_of(
      headings, [&](const Heading& heading) { return heading.axis == axis && heading.is_plain; });
  std::optional<PositionsColumn> column;
  for (std::size_t i = 0; i < headings.size(); ++i) {
    const Heading& heading = headings[i];
    if (heading.axis != axis || heading.is_plain != has_plain) continue;
    if (column) {
      fail(file, header.line,
           fmt::format("both {} and {} could be the column {}; rename or remove one",
                       in_quotes(header.cells[column->index]), in_quotes(header.cells[i]), axis));
    }
    if (!heading.scale) {
      fail(file, header.line,
           fmt::format("the unit of the column {} is not known; convert it to {} and name it {}",
                       in_quotes(header.cells[i]), axis == 't' ? "seconds" : "metres", axis));
    }
    column = PositionsColumn{i, *heading.scale};
  }
  return column;
}

bool is_number(std::string_view cell) { return parse_csv_number(cell).has_value(); }

// A title can mention x and y too, but the rows under it do not line up with its words.
bool heads_rows(const CsvRow& header, CsvCursor cursor, char delimiter) {
  CsvRow row;
  if (!cursor.next(delimiter, row)) return true;
  if (names_axis(row, 'x') && names_axis(row, 'y')) return row.text == header.text;
  return delimiter != ' ' ||
         (row.cells.size() == header.cells.size() && std::ranges::any_of(row.cells, is_number));
}

std::optional<PositionsLayout> read_header(CsvCursor cursor, char delimiter,
                                           const std::string& file) {
  CsvRow row;
  if (!cursor.next(delimiter, row)) return std::nullopt;
  if (delimiter == ' ') {
    if (row.text.find_first_of(",;|") != std::string_view::npos) return std::nullopt;
    rejoin_headings(row);
  }
  if (!names_axis(row, 'x') || !names_axis(row, 'y') || !heads_rows(row, cursor, delimiter)) {
    return std::nullopt;
  }
  const auto x = find_column(row, 'x', file);
  const auto y = find_column(row, 'y', file);
  if (!x || !y) return std::nullopt;
  return PositionsLayout{
      cursor, delimiter, row.text, row.cells.size(), *x, *y, find_column(row, 't', file)};
}

// The layout of a file that has no header, if its data starts here.
std::optional<PositionsLayout> read_bare_data(const CsvCursor& start, char delimiter,
                                              const std::string& file) {
  CsvCursor cursor = start;
  CsvRow row;
  if (!cursor.next(delimiter, row) || row.cells.size() < 2 ||
      !std::ranges::all_of(row.cells, is_number)) {
    return std::nullopt;
  }
  if (row.cells.size() > 3) {
    fail(file, row.line,
         fmt::format("no header says which of the {} columns in {} are x and y; {}",
                     row.cells.size(), in_quotes(row.text), kHeaderRemedy));
  }
  PositionsLayout layout{start, delimiter, {}, row.cells.size(), {0}, {1}, std::nullopt};
  if (layout.width == 3) layout.t = PositionsColumn{2};
  return layout;
}

// Above data with no header, a row that looks like a header or like data cannot be passed over.
void check_title(CsvCursor cursor, const PositionsLayout& layout, const std::string& file) {
  CsvRow first_data;
  CsvCursor(layout.data).next(layout.delimiter, first_data);
  for (CsvRow row; cursor.next(layout.delimiter, row) && row.line < first_data.line;) {
    const bool has_number = std::ranges::any_of(row.cells, is_number);
    const bool is_as_wide = row.cells.size() == layout.width;
    if (row.text.starts_with('#') && !names_axis(row, 'x') && !names_axis(row, 'y')) continue;
    if (is_as_wide || is_number(row.cells[0]) || (has_number && layout.delimiter != ' ')) {
      fail(file, row.line,
           fmt::format("{} is neither a header that names x and y nor a row of numbers; {}",
                       in_quotes(row.text), kHeaderRemedy));
    }
  }
}

}  // namespace

PositionsLayout find_positions_layout(std::string_view text, const std::string& file) {
  const CsvCursor top(text);
  CsvCursor cursor = top;
  CsvRow row;
  for (int i = 0; i < kMostTitleRows; ++i) {
    for (const char delimiter : kDelimiters) {
      if (const auto layout = read_header(cursor, delimiter, file)) return *layout;
    }
    for (const char delimiter : kDelimiters) {
      if (const auto layout = read_bare_data(cursor, delimiter, file)) {
        check_title(top, *layout, file);
        return *layout;
      }
    }
    if (!cursor.next(' ', row)) break;
  }
  if (!CsvCursor(top).next('\n', row)) {
    fail(file, 1, fmt::format("the file is empty; {}", kHeaderRemedy));
  }
  fail(file, row.line,
       fmt::format("found no columns x and y, in {} or below; {}", in_quotes(row.text),
                   kHeaderRemedy));
}

}  // namespace footfall::engine
