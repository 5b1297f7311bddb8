#include "engine/planners/regions/outlook.hpp"

#include "engine/planners/mesh/funnel.hpp"
#include "engine/planners/mesh/shortest.hpp"
#include "engine/planners/mesh/sight.hpp"

namespace footfall::engine::regions {
namespace {

mesh::Channel channel_round_corners(const Division& division, Place from, Place to) {
  mesh::Way way;
  mesh::find_shortest(division.mesh, 0, {from.point, to.point, from.triangle, to.triangle}, way);
  return std::move(way.channel);
}

}  // namespace

Point bend_at(const Division& division, int corner) {
  const Point point = division.mesh.point(corner);
  if (division.radius <= 0) return point;
  const Point inward = division.mesh.inward(corner);
  return point - inward * (division.radius / length(inward));
}

Outlook::Outlook(const Division& division, Place place) : division_(&division), place_(place) {
  const std::vector<std::int32_t>& all = division.regions[leaf()].corners;
  if (all.empty()) return;
  mesh::Lookout lookout(division.mesh);
  for (const int spoke : lookout.from_point(place.point, place.triangle)) {
    const int vertex = division.mesh.tail(spoke);
    if (!division.mesh.is_corner(vertex)) continue;
    corners_.push_back({static_cast<int>(std::ranges::lower_bound(all, vertex) - all.begin()),
                        static_cast<float>(length(bend_at(division, vertex) - place.point))});
  }
}

mesh::Channel channel_within(const Division& division, Place from, Place to) {
  mesh::Channel straight;
  if (division.mesh.walk(from.point, from.triangle, to.point, 0, &straight) != kNone)
    return straight;
  return channel_round_corners(division, from, to);
}

double length_within(const Division& division, Place from, Place to) {
  if (division.mesh.walk(from.point, from.triangle, to.point, 0) != kNone) {
    return length(to.point - from.point);
  }
  return mesh::rough_length(division.mesh, from.point, channel_round_corners(division, from, to),
                            to.point, division.radius);
}

}  // namespace footfall::engine::regions
