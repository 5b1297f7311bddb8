#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/output_file.hpp"

namespace footfall::engine {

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
