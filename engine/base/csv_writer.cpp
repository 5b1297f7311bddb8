#include "engine/base/csv_writer.hpp"

#include <array>
#include <charconv>
#include <cstdlib>

#include "engine/base/rounding.hpp"

namespace footfall::engine {
namespace {

constexpr std::size_t kBytesPerWrite = std::size_t{1} << 18;

bool reads_as_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
}

}  // namespace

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
