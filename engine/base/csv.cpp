// Splits rows into cells, parses their numbers, and formats fields for writing.
#include "engine/base/csv.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>

#include "engine/base/rounding.hpp"
#include "engine/base/words.hpp"

namespace footfall::engine {
namespace {

constexpr std::size_t kNotFound = std::string_view::npos;
constexpr std::size_t kMostCells = 16384;  // as in a spreadsheet
constexpr std::size_t kLongestNumber = 100;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool ends_cell(char c, char delimiter) {
  return c == delimiter || c == '\n' || (delimiter == ' ' && c == '\t');
}

// The position of the quote that closes the cell which `text` starts with, if it is a quoted one.
std::size_t closing_quote(std::string_view text, char delimiter) {
  if (!text.starts_with('"')) return kNotFound;
  std::size_t at = text.find('"', 1);
  while (at != kNotFound && text.substr(at).starts_with("\"\"")) at = text.find('"', at + 2);
  if (at == kNotFound) return kNotFound;
  for (const char c : text.substr(at + 1)) {
    if (ends_cell(c, delimiter)) break;
    if (c != ' ' && c != '\t') return kNotFound;
  }
  return at;
}

// Digits with a separator before each three, such as 5,268,000.
bool is_grouped(std::string_view whole) {
  if (whole.size() < 5 || whole.size() % 4 == 0 || whole.front() == '0') return false;
  const char separator = whole[whole.size() - 4];
  if (std::string_view(".,' ").find(separator) == kNotFound) return false;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    const bool is_gap = (whole.size() - i) % 4 == 0;
    if (is_gap ? whole[i] != separator : !is_digit(whole[i])) return false;
  }
  return true;
}

// Removes a leading sign, and says whether it was a minus.
bool take_sign(std::string_view& text) {
  for (const std::string_view sign : {"-", "+", "\u2212"}) {
    if (text.starts_with(sign)) {
      text.remove_prefix(sign.size());
      return sign != "+";
    }
  }
  return false;
}

constexpr std::size_t kBytesPerWrite = std::size_t{1} << 18;

bool reads_as_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
}

}  // namespace

bool CsvCursor::next(char delimiter, CsvRow& row) {
  row.cells.clear();
  while (row.cells.empty() && !rest_.empty()) {
    const std::string_view start = rest_;
    row.line = line_;
    while (true) {
      const std::string_view cell = take_cell(delimiter);
      if (row.cells.size() < kMostCells) row.cells.push_back(cell);
      if (rest_.empty() || rest_.front() == '\n') break;
      rest_.remove_prefix(1);
    }
    row.text = trim(start.substr(0, start.size() - rest_.size()));
    take_line(rest_);
    ++line_;
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
  }
  return !row.cells.empty();
}

void CsvCursor::skip_blanks(char delimiter) {
  while (rest_.starts_with(' ') || (rest_.starts_with('\t') && delimiter != '\t')) {
    rest_.remove_prefix(1);
  }
}

std::string_view CsvCursor::take_cell(char delimiter) {
  skip_blanks(delimiter);
  const std::size_t quote = closing_quote(rest_, delimiter);
  std::size_t end = quote == kNotFound ? 0 : quote;
  while (end < rest_.size() && !ends_cell(rest_[end], delimiter)) ++end;
  const std::string_view cell =
      quote == kNotFound ? rest_.substr(0, end) : rest_.substr(1, quote - 1);
  if (quote != kNotFound) line_ += static_cast<int>(std::ranges::count(cell, '\n'));
  rest_.remove_prefix(end);
  return trim(cell);
}

std::optional<CsvNumber> parse_csv_number(std::string_view cell) {
  const bool is_negative = take_sign(cell);
  if (cell.empty() || cell.size() > kLongestNumber || cell.back() == ',') return std::nullopt;
  const auto digits = static_cast<std::size_t>(
      std::ranges::find_if(cell, [](char c) { return c == 'e' || c == 'E'; }) - cell.begin());

  CsvNumber number;
  std::size_t mark = digits;
  for (std::size_t i = 0; i < digits; ++i) {
    if (cell[i] == '.' || cell[i] == ',') mark = i;
  }
  // A mark that comes twice separates thousands.
  if (mark < digits && cell.find(cell[mark]) < mark) mark = digits;
  if (mark < digits) {
    number.decimal_mark = cell[mark];
    number.is_ambiguous = mark <= 3 && is_grouped(cell);
  }

  std::string plain(cell.substr(0, mark));
  if (!std::ranges::all_of(plain, is_digit)) {
    if (!is_grouped(plain)) return std::nullopt;
    std::erase_if(plain, [](char c) { return !is_digit(c); });
  }
  if (mark < digits) plain += '.';
  plain += cell.substr(mark < digits ? mark + 1 : mark);
  const char* const end = plain.data() + plain.size();
  const auto [stop, error] = std::from_chars(plain.data(), end, number.value);
  if (error != std::errc{} || stop != end) return std::nullopt;
  if (is_negative) number.value = 0 - number.value;
  return number;
}

CsvText::CsvText(std::string_view text) {
  // Spreadsheets in many languages split at semicolons or tabs too.
  const bool quoted = text.find_first_of(",;\"\t\r\n") != std::string_view::npos;
  if (quoted) field_ += '"';
  if (reads_as_formula(text)) field_ += '\'';
  for (const char letter : text) {
    if (letter == '"') field_ += '"';
    field_ += letter;
  }
  if (quoted) field_ += '"';
}

CsvWriter::CsvWriter(const std::filesystem::path& path, std::string_view header)
    : file_(path), pending_(header) {
  pending_ += '\n';
}

CsvWriter& CsvWriter::text(const CsvText& value) { return plain(value.field()); }

CsvWriter& CsvWriter::plain(std::string_view value) {
  pending_ += value;
  return blank();
}

CsvWriter& CsvWriter::integer(std::int64_t value) {
  append_digits(value);
  return blank();
}

CsvWriter& CsvWriter::decimal(double value) {
  const std::int64_t scaled = thousandths(value);
  if (scaled < 0) pending_ += '-';
  append_digits(std::abs(scaled) / 1000);
  std::int64_t fraction = std::abs(scaled) % 1000;
  if (fraction != 0) pending_ += '.';
  while (fraction != 0) {
    pending_ += static_cast<char>('0' + fraction / 100);
    fraction = fraction % 100 * 10;
  }
  return blank();
}

CsvWriter& CsvWriter::decimal_or_blank(std::optional<double> value) {
  return value && std::isfinite(*value) ? decimal(*value) : blank();
}

CsvWriter& CsvWriter::blank() {
  pending_ += ',';
  return *this;
}

void CsvWriter::end_row() {
  pending_.back() = '\n';  // in place of the last field's comma
  if (pending_.size() < kBytesPerWrite) return;
  file_.write(pending_);
  pending_.clear();
}

void CsvWriter::close() {
  file_.write(pending_);
  file_.close();
}

void CsvWriter::append_digits(std::int64_t value) {
  std::array<char, 20> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
  pending_.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

}  // namespace footfall::engine
