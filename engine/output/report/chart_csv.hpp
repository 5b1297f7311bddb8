#pragma once

#include <filesystem>
#include <string_view>

#include "engine/output/report/chart.hpp"

namespace footfall::report {

// A row for each point, under "series", `x` and `y`, which are plain words. A chart with bars gets
// the column X_end too, and one with a band Y_high. Throws std::system_error.
void write_csv(const std::filesystem::path& path, const Chart& chart, std::string_view x,
               std::string_view y);

}  // namespace footfall::report
