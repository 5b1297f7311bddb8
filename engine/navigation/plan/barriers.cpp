#include "engine/navigation/plan/barriers.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>

#include "engine/geometry/area.hpp"
#include "engine/navigation/plan/corners.hpp"
#include "engine/navigation/plan/tile_grid.hpp"

namespace footfall::engine {
namespace {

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
