#include "engine/planning/barriers.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <optional>

#include "engine/geometry/area.hpp"
#include "engine/planning/tile_grid.hpp"

namespace footfall::engine {
namespace {

// An edge of the outline, and the vertex before it.
struct Corner {
  Point before;
  Point at;
  Point after;

  [[nodiscard]] bool juts_out() const { return cross(at - before, after - at) < 0; }

  // Whether `at` is the nearest point of the two edges to anything in this direction.
  [[nodiscard]] bool faces(Point direction) const {
    const double slack = 1e-3 * length(direction);
    return dot(direction, at - before) >= -slack * length(at - before) &&
           dot(direction, after - at) <= slack * length(after - at);
  }
};

std::vector<Corner> corners_of(const Area& area) {
  std::vector<Corner> corners;
  for (const Polygon& polygon : area) {
    for (const Ring& ring : polygon) {
      for (std::size_t i = 0; i < ring.size(); ++i) {
        corners.push_back(
            {ring[(i + ring.size() - 1) % ring.size()], ring[i], ring[(i + 1) % ring.size()]});
      }
    }
  }
  return corners;
}

// The line from a point to a corner's edge, if it is short enough and no nearby one is shorter.
std::optional<Segment> gap_to(const Corner& other, Point from, double width) {
  const Point along = other.after - other.at;
  const double part = dot(from - other.at, along);
  if (part >= dot(along, along)) return std::nullopt;  // that end starts the next edge
  const Point facing = nearest_point({other.at, other.after}, from);
  const Point across = facing - from;
  const double squared = dot(across, across);
  if (squared > width * width || squared < 1e-12) return std::nullopt;
  const bool mutual = part > 0 ? cross(along, across) < 0 : other.faces(across * -1);
  return mutual ? std::optional(Segment{from, facing}) : std::nullopt;
}

std::uint64_t square_key(int x, int y) {
  return (std::uint64_t{static_cast<std::uint32_t>(y)} << 32) | static_cast<std::uint32_t>(x);
}

}  // namespace

// Along a passage, width has its local minima between a jutting vertex and the point that faces it.
std::vector<Segment> find_narrow_gaps(const Area& area, double width) {
  const std::vector<Corner> corners = corners_of(area);
  const Point low = bounds(area).grown(2 * width).low;
  const double size = std::max(2.0, 2 * width);
  std::vector<std::pair<std::uint64_t, std::size_t>> listed;
  for (std::size_t edge = 0; edge < corners.size(); ++edge) {
    for_each_square_near({corners[edge].at, corners[edge].after}, width, low, size,
                         [&](int x, int y) { listed.emplace_back(square_key(x, y), edge); });
  }
  tbb::parallel_sort(listed);

  std::vector<Segment> gaps;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const Corner& corner = corners[index];
    if (!corner.juts_out()) continue;
    const std::uint64_t key = square_key(floor_int((corner.at.x - low.x) / size),
                                         floor_int((corner.at.y - low.y) / size));
    for (auto entry = std::ranges::lower_bound(listed, std::pair(key, std::size_t{0}));
         entry != listed.end() && entry->first == key; ++entry) {
      const auto gap = gap_to(corners[entry->second], corner.at, width);
      if (gap && corner.faces(gap->b - gap->a)) gaps.push_back(*gap);
    }
  }
  return gaps;
}

std::vector<Segment> find_gaps_round_post(const Area& area, Point post, double width) {
  std::vector<Segment> gaps;
  for (const Corner& corner : corners_of(area)) {
    if (const auto gap = gap_to(corner, post, width)) gaps.push_back(*gap);
  }
  return gaps;
}

}  // namespace footfall::engine
