#pragma once

#include <optional>
#include <string_view>
#include <vector>

// Delimited text, as spreadsheets and scripts in any country write it.
namespace footfall::engine {

struct CsvRow {
  int line = 0;
  std::string_view text;
  std::vector<std::string_view> cells;  // trimmed and unquoted, without empty ones at the end
};

// A place in decoded text. Copy it to look ahead, or to try another delimiter.
class CsvCursor {
 public:
  explicit CsvCursor(std::string_view text) : rest_(text) {}

  // Reads the next row that has any content; false at the end. A space as the delimiter stands for
  // any run of blanks.
  bool next(char delimiter, CsvRow& row);

 private:
  std::string_view take_cell(char delimiter);
  void skip_blanks(char delimiter);

  std::string_view rest_;
  int line_ = 1;
};

struct CsvNumber {
  double value = 0;
  char decimal_mark = 0;  // '.', ',' or none
  // As in 1,234 or 1.234, where the mark could also separate thousands.
  bool is_ambiguous = false;
};

// A finite number with a decimal point or comma, and perhaps its thousands separated.
std::optional<CsvNumber> parse_csv_number(std::string_view cell);

}  // namespace footfall::engine
