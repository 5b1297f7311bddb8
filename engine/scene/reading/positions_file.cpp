// Finds the delimiter, columns and units of a file of positions, and parses its rows.
#include "engine/scene/reading/positions_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "engine/base/csv.hpp"
#include "engine/base/words.hpp"
#include "engine/scene/limits.hpp"

namespace footfall::engine {
namespace {

struct PositionsColumn {
  std::size_t index = 0;
  double scale = 1;  // metres or seconds per unit
};

// How a file of positions is laid out.
struct PositionsLayout {
  CsvCursor data;  // at the first row of data
  char delimiter = ',';
  std::string_view header;  // empty where there is none
  std::size_t width = 0;    // in columns
  PositionsColumn x;
  PositionsColumn y;
  std::optional<PositionsColumn> t;
};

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
      fail_at_line(
          file, header.line,
          fmt::format("both {} and {} could be the column {}; rename or remove one",
                      in_quotes(header.cells[column->index]), in_quotes(header.cells[i]), axis));
    }
    if (!heading.scale) {
      fail_at_line(
          file, header.line,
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
    fail_at_line(file, row.line,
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
      fail_at_line(file, row.line,
                   fmt::format("{} is neither a header that names x and y nor a row of numbers; {}",
                               in_quotes(row.text), kHeaderRemedy));
    }
  }
}

// Finds the delimiter and the columns, passing over any title.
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
    fail_at_line(file, 1, fmt::format("the file is empty; {}", kHeaderRemedy));
  }
  fail_at_line(file, row.line,
               fmt::format("found no columns x and y, in {} or below; {}", in_quotes(row.text),
                           kHeaderRemedy));
}

// How a file uses the point, or the comma, in its numbers.
struct MarkUse {
  bool is_surely_decimal = false;
  std::string_view first_ambiguous;
  int line = 0;
};

class PositionsParser {
 public:
  PositionsParser(std::string_view text, const std::string& file)
      : layout_(find_positions_layout(text, file)), file_(file) {
    positions_.reserve(most_positions(text));
  }

  std::vector<GivenPosition> parse(std::vector<std::string>& warnings) {
    while (layout_.data.next(layout_.delimiter, row_)) {
      // Files that were joined repeat their header.
      if (row_.text != layout_.header && !is_comment()) positions_.push_back(read_row());
    }
    check_marks(point_, comma_, true);
    check_marks(comma_, point_, layout_.delimiter == ';');
    if (positions_.empty()) {
      warnings.push_back(fmt::format("{}: has no rows, so the crowd is empty", file_));
    } else if (layout_.header.empty() && layout_.t) {
      check_for_running_numbers();
      warnings.push_back(fmt::format("{}:{}: with no header, the columns are read as x, y and t",
                                     file_, positions_.front().line));
    }
    return std::move(positions_);
  }

 private:
  [[nodiscard]] std::string_view cell(const PositionsColumn& column) const {
    return column.index < row_.cells.size() ? row_.cells[column.index] : std::string_view{};
  }

  // A first column of labels may hold "#12", and a spreadsheet's failed formula is "#N/A".
  [[nodiscard]] bool is_comment() const {
    if (!row_.text.starts_with('#')) return false;
    for (const std::string_view fault :
         {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"}) {
      if (row_.text.starts_with(fault)) return false;
    }
    return !parse_csv_number(cell(layout_.x)) || !parse_csv_number(cell(layout_.y));
  }

  GivenPosition read_row() {
    if (row_.cells.size() > layout_.width) {
      fail_at_line(
          file_, row_.line,
          fmt::format("{} has {} columns where {} are expected; name every column in a header, "
                      "and separate them with semicolons if numbers have decimal commas",
                      in_quotes(row_.text), row_.cells.size(), layout_.width));
    }
    GivenPosition position{.point = {read_cell(layout_.x, 'x'), read_cell(layout_.y, 'y')},
                           .line = row_.line};
    if (layout_.t && !cell(*layout_.t).empty()) {
      position.appear_time = read_cell(*layout_.t, 't');
      if (position.appear_time < 0 || position.appear_time > kLongestTime) {
        fail_at_line(file_, row_.line,
                     fmt::format("t = {} is out of range; give seconds from the start of the "
                                 "run, from 0 to {:g}",
                                 excerpt(cell(*layout_.t)), kLongestTime));
      }
    }
    return position;
  }

  double read_cell(const PositionsColumn& column, char name) {
    const std::string_view text = cell(column);
    if (text.empty()) {
      fail_at_line(file_, row_.line,
                   fmt::format("{} is missing from {}; fill it in or remove the row", name,
                               in_quotes(row_.text)));
    }
    const auto number = parse_csv_number(text);
    if (!number) {
      fail_at_line(file_, row_.line,
                   fmt::format("{} = {} is not a finite number; write one like 12.5 or remove "
                               "the row",
                               name, in_quotes(text)));
    }
    if (number->decimal_mark != 0) {
      MarkUse& use = number->decimal_mark == '.' ? point_ : comma_;
      if (!number->is_ambiguous) {
        use.is_surely_decimal = true;
      } else if (use.line == 0) {
        use.first_ambiguous = text;
        use.line = row_.line;
      }
    }
    return number->value * column.scale;
  }

  // 1,234 is taken as a decimal only if the rest of the file, or else its delimiter, says so.
  void check_marks(const MarkUse& use, const MarkUse& other, bool is_customary) const {
    if (use.line == 0) return;
    if (!other.is_surely_decimal && (use.is_surely_decimal || (is_customary && other.line == 0))) {
      return;
    }
    fail_at_line(file_, use.line,
                 fmt::format("{} is ambiguous, as its mark could separate decimals or thousands; "
                             "write all numbers like 1234.5",
                             in_quotes(use.first_ambiguous)));
  }

  void check_for_running_numbers() const {
    const double first = positions_.front().point.x;
    if (positions_.size() < 2 || (first != 0 && first != 1)) return;
    for (std::size_t i = 0; i < positions_.size(); ++i) {
      if (positions_[i].point.x != first + static_cast<double>(i)) return;
    }
    fail_at_line(
        file_, positions_.front().line,
        "the first column counts up, so it could be x or an id; add the header x,y,t or id,x,y");
  }

  PositionsLayout layout_;
  const std::string& file_;
  CsvRow row_;
  MarkUse point_;
  MarkUse comma_;
  std::vector<GivenPosition> positions_;
};

}  // namespace

std::size_t most_positions(std::string_view text) {
  std::size_t rows = 0;
  while (!text.empty()) {
    if (std::ranges::any_of(take_line(text), [](char c) { return c >= '0' && c <= '9'; })) ++rows;
  }
  return rows;
}

std::vector<GivenPosition> parse_positions(std::string_view text, const std::string& file,
                                           std::vector<std::string>& warnings) {
  return PositionsParser(text, file).parse(warnings);
}

}  // namespace footfall::engine
