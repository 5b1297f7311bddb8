// Cuts openings through walls, finding each wall's thickness by rays across the line.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/geometry/area.hpp"
#include "engine/scene/reading/read_entries.hpp"

namespace footfall::engine {
namespace {

constexpr double kThickestCutWall = 2;  // m
// A line this near a wall's face is taken to be on it (m).
constexpr double kWallReach = 0.1;
// Where the wall is this much deeper than in most of the opening, something else abuts it (m).
constexpr double kUnevenWall = 0.25;
// The cut goes this far beyond each face, so that no film of wall is left (m).
constexpr double kOvercut = 0.002;
constexpr int kRaysAcross = 21;

// Distances to the left of the line (m). An end with no ground near it is endless.
struct WallSpan {
  double from = -HUGE_VAL;
  double to = HUGE_VAL;
};

// The wall that a ray through a point meets nearest to it, if one is within reach.
std::optional<WallSpan> wall_across(const EdgeIndex& outline, Point point, Point way) {
  constexpr double kLength = kThickestCutWall + kWallReach;
  Box box;
  box.add(point - way * kLength);
  box.add(point + way * kLength);
  std::vector<std::pair<double, bool>> faces;  // how far along, and whether ground starts there
  outline.for_each_near(box, [&](std::size_t index) {
    const auto [a, b] = outline.edges()[index];
    const bool starts_left = cross(way, a - point) > 0;
    if (starts_left == (cross(way, b - point) > 0)) return;
    const double along = cross(a - point, b - a) / cross(way, b - a);
    if (std::abs(along) <= kLength) faces.emplace_back(along, starts_left);
  });
  if (faces.empty()) return outline.encloses(point) ? std::nullopt : std::optional(WallSpan{});
  std::ranges::sort(faces);
  std::vector<WallSpan> walls(faces.front().second ? 1 : 0);
  for (const auto& [along, starts_ground] : faces) {
    if (starts_ground) {
      walls.back().to = along;
    } else {
      walls.push_back({.from = along});
    }
  }
  const auto gap = [](const WallSpan& wall) { return std::max(wall.from, -wall.to); };
  const WallSpan nearest = std::ranges::min(walls, {}, gap);
  return gap(nearest) <= kWallReach ? std::optional(nearest) : std::nullopt;
}

// How deep the wall goes to one side, leaving out partitions and furniture that stand against it.
double usual_depth(std::vector<double> depths) {
  std::ranges::sort(depths);
  return std::ranges::upper_bound(depths, depths[depths.size() / 2] + kUnevenWall)[-1];
}

// Empty where there is no wall.
Area way_through(const Field& entry, const EdgeIndex& outline, SceneDraft& draft) {
  const Field wkt = entry.require("line", "\"LINESTRING (10 0, 10 1)\"");
  const Segment line = straight_line(wkt, draft.read_line(wkt), "a line that cuts a wall");
  if (length(line) < 2 * kSmallestRadius) {
    wkt.fail(
        fmt::format("the opening is only {:.3g} m wide; draw it along the wall, from jamb to jamb",
                    length(line)));
  }
  const Point along = unit_along(line);
  std::vector<double> lefts;
  std::vector<double> rights;
  for (int ray = 0; ray < kRaysAcross; ++ray) {
    const double place = kOvercut + (length(line) - 2 * kOvercut) * ray / (kRaysAcross - 1);
    if (const auto wall = wall_across(outline, line.a + along * place, {-along.y, along.x})) {
      lefts.push_back(wall->to);
      rights.push_back(-wall->from);
    }
  }
  if (lefts.empty()) {
    draft.warn(wkt,
               fmt::format("cuts nothing, as no wall is within {} m of it; draw it along the wall",
                           kWallReach));
    return {};
  }
  const double left = usual_depth(lefts);
  const double right = usual_depth(rights);
  if (left + right > kThickestCutWall + kOvercut) {
    wkt.fail(fmt::format(
        "cuts no wall of up to {} m with ground on both sides; draw it along the wall and not "
        "across it, and for an outer wall draw some floor beyond, or use an [[exit]]",
        kThickestCutWall));
  }
  int blocked = 0;
  for (std::size_t ray = 0; ray < lefts.size(); ++ray) {
    if (lefts[ray] > left || rights[ray] > right) ++blocked;
  }
  if (blocked > 1) {
    draft.warn(wkt, fmt::format("about {:.0f} % of the opening is blocked by what stands against "
                                "the wall; move it along if that is not meant",
                                100.0 * blocked / kRaysAcross));
  }
  return strip(line, -right - kOvercut, left + kOvercut);
}

}  // namespace

Area cut_openings(const Area& ground, std::span<const Field> entries, SceneDraft& draft) {
  const EdgeIndex outline(ground);
  std::vector<Area> ways;
  ways.reserve(entries.size());
  for (const Field& entry : entries) ways.push_back(way_through(entry, outline, draft));
  return unite(std::array{ground, unite(ways)});
}

}  // namespace footfall::engine
