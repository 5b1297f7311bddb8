#include "engine/scene/reading/settle_positions.hpp"

#include <fmt/format.h>

#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

constexpr double kFarthestOutside = 0.05;
// A float resolves about this much at the edge of the widest scene.
constexpr double kLeastClearance = 0.001;

bool is_clear_inside(const EdgeIndex& outline, Point point) {
  return outline.encloses(point) && !outline.nearest(point, kLeastClearance);
}

// The point of a small square round `anchor` that is furthest from the walls. Unlike an edge's
// normal, this also finds the way into a corner.
std::optional<Point> step_inside(const EdgeIndex& outline, Point anchor, double step) {
  constexpr int kHalfSide = 3;
  std::optional<Point> best;
  double best_clearance = kLeastClearance;
  for (int y = -kHalfSide; y <= kHalfSide; ++y) {
    for (int x = -kHalfSide; x <= kHalfSide; ++x) {
      if (std::max(std::abs(x), std::abs(y)) != kHalfSide) continue;
      const Point direction{static_cast<double>(x), static_cast<double>(y)};
      const Point candidate = anchor + direction * (step / length(direction));
      if (!outline.encloses(candidate)) continue;
      const double clearance =
          length(outline.nearest(candidate, step).value_or(anchor) - candidate);
      if (clearance > best_clearance) {
        best_clearance = clearance;
        best = candidate;
      }
    }
  }
  return best;
}

std::optional<Point> just_inside(const EdgeIndex& outline, Point point) {
  const auto anchor = outline.nearest(point, kFarthestOutside + kLeastClearance);
  if (!anchor) return std::nullopt;
  for (const double step : {0.005, 0.02, 0.05}) {
    if (const auto inside = step_inside(outline, *anchor, step)) return inside;
  }
  return std::nullopt;
}

}  // namespace

void settle_positions(GivenPositions& positions, const EdgeIndex& outline, std::string_view floor,
                      std::vector<std::string>& warnings) {
  std::size_t moved = 0;
  int first_moved_line = 0;
  for (GivenPosition& row : positions.rows) {
    if (is_clear_inside(outline, row.point)) continue;
    const auto inside = just_inside(outline, row.point);
    if (!inside) {
      throw InputError(fmt::format(
          "{}:{}: the position ({}, {}) lies off {}; correct or remove the row, and check that x "
          "and y are in metres",
          positions.file, row.line, row.point.x, row.point.y, floor));
    }
    row.point = *inside;
    if (moved++ == 0) first_moved_line = row.line;
  }
  if (moved == 0) return;
  warnings.push_back(fmt::format(
      "{}:{}: this position{} lay on a wall or up to {:g} cm beyond it, and moved just inside",
      positions.file, first_moved_line, moved > 1 ? fmt::format(" and {} more", moved - 1) : "",
      100 * kFarthestOutside));
}

}  // namespace footfall::engine
