// Finds a heat map's squares, and draws them.

#include "engine/output/report/mosaic.hpp"

#include <fmt/core.h>

#include <utility>

namespace footfall::report {

using engine::Point;

std::size_t Mosaic::reach(Point point) {
  columns = static_cast<int>((point.x - corner.x) / size) + 1;
  rows = static_cast<int>((point.y - corner.y) / size) + 1;
  return static_cast<std::size_t>(columns) * rows;
}

std::optional<std::size_t> Mosaic::square_at(Point point) const {
  const Point at = (point - corner) * (1 / size);
  if (at.x < 0 || at.y < 0 || at.x >= columns || at.y >= rows) return std::nullopt;
  return static_cast<std::size_t>(at.y) * columns + static_cast<std::size_t>(at.x);
}

Point Mosaic::middle_of(std::size_t square) const {
  const std::size_t row = square / columns;
  return corner +
         Point{static_cast<double>(square % columns) + 0.5, static_cast<double>(row) + 0.5} * size;
}

std::string mosaic_paths(const Mosaic& mosaic, std::span<const Swatch> swatches) {
  std::vector<std::string> steps(swatches.size());
  std::vector<std::pair<int, int>> pens(swatches.size());
  for (int i = 0; i < std::ssize(mosaic.swatches);) {
    const int swatch = mosaic.swatches[i];
    const int x = i % mosaic.columns;
    const int y = i / mosaic.columns;
    int run = 1;
    while (x + run < mosaic.columns && mosaic.swatches[i + run] == swatch) ++run;
    i += run;
    if (swatch == Mosaic::kBlank) continue;
    steps[swatch] += fmt::format("m{} {}h{}", x - pens[swatch].first, y - pens[swatch].second, run);
    pens[swatch] = {x + run, y};
  }
  std::string paths;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (steps[i].empty()) continue;
    paths += fmt::format(R"(<path stroke="{}" d="{}"/>)", swatches[i].colour, steps[i]);
  }
  return paths;
}

}  // namespace footfall::report
