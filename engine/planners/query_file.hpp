// Files of path queries.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "footfall/path.hpp"

namespace footfall::engine::paths {

struct QueryRow {
  PathQuery query;
  int line = 0;
  // Only the rows of an HAA* scenario give these, and they are zero elsewhere.
  int size = 0;
  unsigned terrains = 0;
};

struct QueryFile {
  std::vector<QueryRow> rows;
  bool is_moving_ai = false;
};

// Reads the decoded text of a Moving AI .scen, an HAA* .scenario or a CSV file, telling them apart
// by their first line. Throws InputError, naming `file` and the line.
QueryFile parse_queries(std::string_view text, const std::string& file);

}  // namespace footfall::engine::paths
