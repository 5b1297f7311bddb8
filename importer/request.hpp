#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace footfall::importer {

// What the user asked for.
struct Request {
  std::filesystem::path plan;
  std::filesystem::path out;
  std::optional<double> scale;      // metres per unit or pixel
  std::vector<std::string> layers;  // each ROLE=PATTERN
  bool force = false;
};

}  // namespace footfall::importer
