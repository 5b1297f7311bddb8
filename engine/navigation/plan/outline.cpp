#include "engine/navigation/plan/outline.hpp"

#include <utility>

namespace footfall::engine {
namespace {

// A point this near to an edge lies on it (m).
constexpr double kOnEdge = 0.002;

}  // namespace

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
