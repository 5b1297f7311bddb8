// Parses Moving AI, HAA* and CSV files of path queries.
#include "engine/planners/query_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "engine/base/csv.hpp"
#include "engine/base/words.hpp"
#include "engine/planners/grid/cell_map.hpp"

namespace footfall::engine::paths {
namespace {

using Columns = std::array<std::size_t, 4>;

constexpr std::array<std::string_view, 4> kQueryColumns{"sx", "sy", "gx", "gy"};
constexpr std::array<std::string_view, 4> kLongQueryColumns{"startx", "starty", "goalx", "goaly"};

bool names_column(std::string_view cell, std::size_t column) {
  std::string name = lower_case(cell);
  std::erase_if(
      name, [](char it) { return std::string_view("_ -.#").find(it) != std::string_view::npos; });
  return name == kQueryColumns[column] || name == kLongQueryColumns[column];
}

class QueryParser {
 public:
  QueryParser(std::string_view text, const std::string& file) : cursor_(text), file_(file) {}

  QueryFile parse() {
    CsvCursor ahead = cursor_;
    if (!next(ahead, ' '))
      fail("the file is empty; give the columns sx,sy,gx,gy, or a Moving AI .scen");
    const bool is_moving_ai = lower_case(row_.cells[0]) == "version";
    if (is_moving_ai || trim(row_.text) == "2") {
      cursor_ = ahead;
      while (next(cursor_, ' ')) read_scenario_row(is_moving_ai);
    } else {
      read_table();
    }
    return {std::move(rows_), is_moving_ai};
  }

 private:
  bool next(CsvCursor& cursor, char delimiter) {
    while (cursor.next(delimiter, row_)) {
      // A spreadsheet's #N/A starts a row, and not a comment.
      const std::string_view text = trim(row_.text);
      if (!text.starts_with('#') ||
          (row_.cells.size() > 1 && row_.cells[0] != "#" && !text.starts_with("# ")))
        return true;
    }
    return false;
  }

  // The map's name may hold spaces, so columns are counted from the end.
  void read_scenario_row(bool is_moving_ai) {
    const std::size_t least = is_moving_ai ? 9 : 8;
    if (row_.cells.size() < least) {
      fail(fmt::format("the row has {} columns, and needs {}: {}", row_.cells.size(), least,
                       is_moving_ai
                           ? "bucket, map, width, height, start x and y, goal x and y, length"
                           : "map, start x and y, goal x and y, capability, size, cells"));
    }
    const std::size_t first = row_.cells.size() - (is_moving_ai ? 5 : 7);
    // Whole numbers are cells, and stand for their centres.
    add_row({first, first + 1, first + 2, first + 3}, true);
    static_cast<void>(number(row_.cells.size() - 1, "the last column"));
    if (is_moving_ai) return;
    const double capability = number(first + 4, "the capability");
    if (capability != 4 && capability != 64 && capability != 68) {
      fail(fmt::format("the capability is {}; give 4 for ground, 64 for trees or 68 for both",
                       capability));
    }
    const double size = number(first + 5, "the size");
    if (size < 1 || size > 1000 || size != std::floor(size)) {
      fail(fmt::format("the size is {}; give a whole number from 1 to 1000", size));
    }
    rows_.back().size = static_cast<int>(size);
    rows_.back().terrains = (capability != 64 ? kGround : 0) | (capability != 4 ? kTrees : 0);
  }

  char next_delimiter(CsvCursor cursor) {
    next(cursor, ' ');
    char delimiter = ' ';
    for (const char candidate : {',', '\t', ';'}) {
      if (row_.text.find(candidate) != std::string_view::npos) delimiter = candidate;
    }
    return delimiter;
  }

  // Only lines without numbers, and only if a header follows.
  void pass_over_title() {
    for (CsvCursor line = cursor_, after = line;
         next(after, next_delimiter(line)) && !has_numbers(); line = after) {
      if (std::ranges::none_of(row_.cells,
                               [](std::string_view cell) { return names_column(cell, 0); }))
        continue;
      cursor_ = line;
      return;
    }
  }

  [[nodiscard]] bool has_numbers() const {
    return std::ranges::any_of(
        row_.cells, [](std::string_view cell) { return parse_csv_number(cell).has_value(); });
  }

  void read_table() {
    pass_over_title();
    const char delimiter = next_delimiter(cursor_);
    next(cursor_, delimiter);
    Columns columns{0, 1, 2, 3};
    const bool has_header = !has_numbers();
    const std::size_t width = has_header ? row_.cells.size() : columns.size();
    if (has_header) columns = columns_of_header();
    for (bool has_row = !has_header || next(cursor_, delimiter); has_row;
         has_row = next(cursor_, delimiter)) {
      if (row_.cells.size() > width) {
        fail(fmt::format(
            "the row has {} columns, and {} are expected; name them all in a header that "
            "has sx,sy,gx,gy, and write decimals with a point",
            row_.cells.size(), width));
      }
      add_row(columns, false);
    }
  }

  [[nodiscard]] Columns columns_of_header() const {
    Columns columns{};
    for (std::size_t wanted = 0; wanted < columns.size(); ++wanted) {
      const auto is_wanted = [&](std::string_view cell) { return names_column(cell, wanted); };
      if (const auto count = std::ranges::count_if(row_.cells, is_wanted); count != 1) {
        fail(fmt::format("the header {} has {} column {}; name the columns sx,sy,gx,gy",
                         in_quotes(row_.text), count == 0 ? "no" : "more than one",
                         kQueryColumns[wanted]));
      }
      columns[wanted] = std::ranges::find_if(row_.cells, is_wanted) - row_.cells.begin();
    }
    return columns;
  }

  void add_row(const Columns& columns, bool centres_cells) {
    std::array<double, 4> values{};
    for (std::size_t index = 0; index < values.size(); ++index) {
      values[index] = number(columns[index], kQueryColumns[index]);
    }
    if (centres_cells &&
        std::ranges::all_of(values, [](double it) { return it == std::floor(it); })) {
      for (double& value : values) value += 0.5;
    }
    rows_.push_back({{{values[0], values[1]}, {values[2], values[3]}}, row_.line});
  }

  [[nodiscard]] double number(std::size_t column, std::string_view name) const {
    if (column >= row_.cells.size())
      fail(fmt::format("the row ends before {}; give sx,sy,gx,gy", name));
    const std::optional<CsvNumber> value = parse_csv_number(row_.cells[column]);
    if (!value) fail(fmt::format("{} is {}; give a number", name, in_quotes(row_.cells[column])));
    return value->value;
  }

  [[noreturn]] void fail(std::string_view problem) const {
    throw InputError(fmt::format("{}:{}: {}", file_, std::max(row_.line, 1), problem));
  }

  CsvCursor cursor_;
  const std::string& file_;
  CsvRow row_;
  std::vector<QueryRow> rows_;
};

}  // namespace

QueryFile parse_queries(std::string_view text, const std::string& file) {
  return QueryParser(text, file).parse();
}

}  // namespace footfall::engine::paths
