// Writes small DXF files for tests.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "engine/geometry/shapes.hpp"

namespace footfall::test {

// Here a bar stands for a line end.
inline std::string dxf_file(const std::string& entities, const std::string& blocks = "",
                            int units = 6, const std::string& tables = "") {
  std::string text = fmt::format(
      "0|SECTION|2|HEADER|9|$INSUNITS|70|{}|0|ENDSEC|0|SECTION|2|TABLES|{}0|ENDSEC|"
      "0|SECTION|2|BLOCKS|{}0|ENDSEC|0|SECTION|2|ENTITIES|{}0|ENDSEC|0|EOF|",
      units, tables, blocks, entities);
  std::ranges::replace(text, '|', '\n');
  return text;
}

inline std::string dxf_box(const char* layer, double west, double south, double east,
                           double north) {
  return fmt::format(
      "0|LWPOLYLINE|8|{0}|90|4|70|1|10|{1}|20|{2}|10|{3}|20|{2}|10|{3}|20|{4}|10|{1}|20|{4}|",
      layer, west, south, east, north);
}

inline std::string dxf_line(const char* layer, engine::Point from, engine::Point to) {
  return fmt::format("0|LINE|8|{}|10|{}|20|{}|11|{}|21|{}|", layer, from.x, from.y, to.x, to.y);
}

inline std::string dxf_block(const std::string& name, const std::string& contents) {
  return fmt::format("0|BLOCK|8|0|2|{}|70|0|10|0|20|0|{}0|ENDBLK|8|0|", name, contents);
}

}  // namespace footfall::test
