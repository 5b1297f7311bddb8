#include "render/window/footing.hpp"

#include <utility>
#include <vector>

#include "engine/geometry/area.hpp"
#include "engine/geometry/edge_index.hpp"

namespace footfall::render {

engine::Point find_footing(const engine::Area& ground, engine::Point point, double radius,
                           double reach) {
  constexpr int kMostNudges = 4;
  constexpr double kSpare = 0.02;  // in metres
  std::vector<engine::Segment> near;
  engine::for_each_edge(ground, [&](const engine::Segment& edge) {
    if (distance(edge, point) <= reach + kMostNudges * (radius + kSpare)) near.push_back(edge);
  });
  if (near.empty()) return point;
  const engine::EdgeIndex walls(std::move(near));

  engine::Point place = point;
  for (int nudge = 0; nudge < kMostNudges; ++nudge) {
    const bool is_inside = engine::contains(ground, place);
    const auto wall = walls.nearest(place, is_inside ? radius : reach);
    if (!wall) return is_inside ? place : point;
    const engine::Point inwards = is_inside ? place - *wall : *wall - place;
    if (length(inwards) == 0) break;
    place = *wall + inwards * ((radius + kSpare) / length(inwards));
  }
  return point;
}

}  // namespace footfall::render
