// Reads delimited text as spreadsheets in any country write it, and writes CSV.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/output_file.hpp"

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

// A user's text as a CSV field: quoted where needed, and never a formula to a spreadsheet.
class CsvText {
 public:
  explicit CsvText(std::string_view text);

  [[nodiscard]] std::string_view field() const { return field_; }

 private:
  std::string field_;
};

class CsvWriter {
 public:
  CsvWriter(const std::filesystem::path& path, std::string_view header);

  CsvWriter& text(const CsvText& value);
  CsvWriter& plain(std::string_view value);  // a number, or a word of our own
  CsvWriter& integer(std::int64_t value);
  CsvWriter& decimal(double value);  // up to three places, with no trailing zeros
  CsvWriter& decimal_or_blank(std::optional<double> value);  // blank also if it is not finite
  CsvWriter& blank();
  void end_row();

  void close();

 private:
  void append_digits(std::int64_t value);

  OutputFile file_;
  std::string pending_;
};

template <typename Item>
std::vector<CsvText> csv_names(const std::vector<Item>& items) {
  std::vector<CsvText> names;
  names.reserve(items.size());
  for (const Item& item : items) names.emplace_back(item.name);
  return names;
}

}  // namespace footfall::engine
