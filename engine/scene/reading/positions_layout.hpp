#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/base/csv_reader.hpp"

namespace footfall::engine {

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

// Finds the delimiter and the columns, passing over any title. Throws InputError, naming `file` and
// the line.
PositionsLayout find_positions_layout(std::string_view text, const std::string& file);

}  // namespace footfall::engine
