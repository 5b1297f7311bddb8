// Finds narrow gaps, and answers queries about an outline.
#include "engine/navigation/plan/outline.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <utility>

#include "engine/geometry/area.hpp"
#include "engine/navigation/plan/tile_grid.hpp"

namespace footfall::engine {
namespace {

std::uint64_t square_key(int x, int y) {
  return (std::uint64_t{static_cast<std::uint32_t>(y)} << 32) | static_cast<std::uint32_t>(x);
}

// A point this near to an edge lies on it (m).
constexpr double kOnEdge = 0.002;

}  // namespace

EdgeParts join_parts(EdgeParts parts, double slack) {
  std::ranges::sort(parts, {}, &EdgePart::from);
  EdgeParts all;
  for (const EdgePart& part : parts) {
    if (all.empty() || part.from > all.back().to + slack) all.push_back(part);
    all.back().to = std::max(all.back().to, part.to);
  }
  return all;
}

// Along a passage, width has its local minima between a reflex vertex and the point that faces it.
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

Outline::Outline(const Area& ground, std::vector<Segment> flight_edges)
    : corners_(corners_of(ground)), index_(ground), flights_(std::move(flight_edges)) {
  for (const Polygon& polygon : ground) {
    for (const Ring& ring : polygon) {
      double walked = 0;
      for (std::size_t vertex = 0; vertex < ring.size(); ++vertex) {
        starts_.push_back(walked);
        walked += length(index_.edges()[rings_.size()]);
        rings_.push_back(static_cast<int>(perimeters_.size()));
      }
      perimeters_.push_back(walked);
    }
  }
}

bool Outline::is_at_flight(Point point) const {
  bool found = false;
  flights_.for_each_near(Box{point, point}.grown(kOnEdge), [&](std::size_t flight) {
    const Segment& edge = flights_.edges()[flight];
    found = found || (distance(edge, point) < kOnEdge && length(point - edge.a) > kOnEdge &&
                      length(point - edge.b) > kOnEdge);
  });
  return found;
}

std::optional<Outline::Place> Outline::place_at(Point point) const {
  std::optional<Place> place;
  index_.for_each_near(Box{point, point}.grown(kOnEdge), [&](std::size_t number) {
    const Segment& edge = index_.edges()[number];
    // A vertex belongs to the edge that it starts.
    if (distance(edge, point) >= kOnEdge || length(point - edge.b) < kOnEdge) return;
    if (place && place->edge < static_cast<int>(number)) return;
    place = {length(point - edge.a) < kOnEdge ? edge.a : nearest_point(edge, point),
             static_cast<int>(number)};
  });
  return place;
}

double Outline::distance_along(const Place& from, const Place& to) const {
  if (rings_[from.edge] != rings_[to.edge]) return std::numeric_limits<double>::infinity();
  const auto metres = [&](const Place& place) {
    return starts_[place.edge] + length(place.point - corners_[place.edge].at);
  };
  const double apart = std::abs(metres(from) - metres(to));
  return std::min(apart, perimeter(from.edge) - apart);
}

}  // namespace footfall::engine
