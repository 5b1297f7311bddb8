#include "engine/output/report/chart_csv.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/base/csv_writer.hpp"

namespace footfall::report {

void write_csv(const std::filesystem::path& path, const Chart& chart, std::string_view x,
               std::string_view y) {
  const bool has_bars = std::ranges::count(chart.series, Mark::kBars, &Series::mark) > 0;
  const bool has_band = std::ranges::count(chart.series, Mark::kBand, &Series::mark) > 0;
  engine::CsvWriter csv(
      path, fmt::format("series,{}{},{}{}", x, has_bars ? fmt::format(",{}_end", x) : "", y,
                        has_band ? fmt::format(",{}_high", y) : ""));
  const auto put = [&](double value) { std::isfinite(value) ? csv.decimal(value) : csv.blank(); };
  for (const Series& series : chart.series) {
    const engine::CsvText name(series.name);
    for (std::size_t i = 0; i < series.points.size(); ++i) {
      const engine::Point point = series.points[i];
      csv.text(name);
      if (chart.x_names.empty()) {
        put(point.x);
      } else {
        csv.text(engine::CsvText(chart.x_names.at(static_cast<std::size_t>(point.x))));
      }
      if (has_bars) put(series.mark == Mark::kBars ? point.x + series.bar_width : NAN);
      put(point.y);
      if (has_band) put(series.mark == Mark::kBand ? series.highs.at(i) : NAN);
      csv.end_row();
    }
  }
  csv.close();
}

}  // namespace footfall::report
