// Reads given positions, and moves those on a wall to just inside.
#include <fmt/format.h>

#include "engine/base/text_file.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/positions_file.hpp"
#include "engine/scene/reading/read_entries.hpp"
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

// Moves positions that lie on the floor's outline, or a few centimetres outside it as tracked heads
// do, to just inside. Throws InputError for one further out.
void settle_positions(GivenPositions& positions, int floor, SceneDraft& draft,
                      std::vector<std::string>& warnings) {
  const EdgeIndex& outline = draft.outline(floor);
  const Point offset = draft.offset(floor);
  std::size_t moved = 0;
  int first_moved_line = 0;
  for (GivenPosition& row : positions.rows) {
    row.point = row.point + offset;
    if (is_clear_inside(outline, row.point)) continue;
    const auto inside = just_inside(outline, row.point);
    if (!inside) {
      throw InputError(fmt::format(
          "{}:{}: the position ({}, {}) lies off {}; correct or remove the row, and check that x "
          "and y are in metres",
          positions.file, row.line, row.point.x, row.point.y, draft.describe_floor(floor)));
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

}  // namespace

GivenPositions read_positions_file(const Field& file, int floor, SceneDraft& draft,
                                   bool are_people) {
  GivenPositions positions{.file = draft.locate(file).string(), .rows = {}};
  const std::string text =
      read_named_file(file, [&] { return read_text_file(positions.file, kLargestPositionsText); });
  if (are_people) draft.count_people(file, static_cast<double>(most_positions(text)));
  std::vector<std::string> warnings;
  read_named_file(file, [&] {
    positions.rows = parse_positions(text, positions.file, warnings);
    settle_positions(positions, floor, draft, warnings);
  });
  for (const std::string& warning : warnings) {
    draft.scene().warnings.push_back(fmt::format("{}: {}", file.place(), warning));
  }
  return positions;
}

GivenPositions read_positions_list(const Field& list, int floor, SceneDraft& draft) {
  GivenPositions positions{.file = draft.scene().file, .rows = {}};
  draft.count_people(list, static_cast<double>(list.value().children.size()));
  for (const Field& item : list.items()) {
    const std::vector<Field> numbers = item.items();
    if (numbers.size() != 2 && numbers.size() != 3) {
      item.fail("expected [x, y] or [x, y, t]; write the list like [[1, 2], [3, 2.5]]");
    }
    positions.rows.push_back({{numbers[0].number(), numbers[1].number()},
                              numbers.size() == 3 ? numbers[2].number(0, kLongestTime, "s") : 0,
                              item.value().line});
  }
  settle_positions(positions, floor, draft, draft.scene().warnings);
  return positions;
}

}  // namespace footfall::engine
