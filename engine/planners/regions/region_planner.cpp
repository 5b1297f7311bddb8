// Refines a route between gateways into a channel of the whole mesh.
#include "engine/planners/regions/region_planner.hpp"

#include "engine/planners/mesh/funnel.hpp"

namespace footfall::engine::regions {

std::vector<Area> drawn_on(const Scene* scene, int floor) {
  std::vector<Area> areas;
  if (scene == nullptr) return areas;
  for (const Zone& region : scene->regions) {
    if (region.floor == floor) areas.push_back(region.area);
  }
  return areas;
}

std::optional<Route> RegionPlanner::route_of(const mesh::Trip& trip, mesh::Way& way) const {
  const Division& division = graph_.division();
  const Place start = division.locate(trip.start);
  const Place goal = division.locate(trip.goal);
  if (start.triangle == kNone || goal.triangle == kNone) return {};
  std::vector<std::int32_t> expanded;
  std::optional<Route> route = graph_.route(start, goal, expanded);
  for (const int gateway : expanded) way.note_expanded(division.gateways[gateway].middle());
  return route;
}

// Each leaf is crossed on its own triangles. The line through those is then followed on the whole
// mesh, where the funnel knows of the walls beyond a border.
bool RegionPlanner::refine(const mesh::Trip& trip, const Route& route,
                           mesh::Channel& channel) const {
  const Division& division = graph_.division();
  Place at{trip.start, trip.start_triangle};
  const auto go_to = [&](Point point) {
    if (at.triangle == kNone) return;
    at = {point, mesh_.walk(at.point, at.triangle, point, division.radius, &channel)};
  };
  for (const Leg& leg : graph_.through_leaves(route.legs)) {
    const auto end_of = [&](int gateway, Point own) {
      return gateway == kNone ? division.locate(own) : division.place_on(gateway, leg.region, 0.5);
    };
    const Place from = end_of(leg.from, trip.start);
    const Place to = end_of(leg.to, trip.goal);
    go_to(from.point);
    for (const int edge : channel_within(division, from, to)) go_to(division.mesh.middle(edge));
    go_to(to.point);
  }
  return at.triangle != kNone;
}

// Where a drawn border meets a wall, rounding may leave the regions a hair off the ground. So the
// whole mesh has the last word on whether there is a way.
bool RegionPlanner::find(const mesh::Trip& trip, mesh::Way& way) const {
  const std::optional<Route> route = route_of(trip, way);
  way.channel.clear();
  return (route && refine(trip, *route, way.channel)) ||
         mesh::find_shortest(mesh_, graph_.division().radius, trip, way);
}

Statistics RegionPlanner::estimate(const mesh::Trip& trip) const {
  mesh::Way way;
  if (const std::optional<Route> route = route_of(trip, way)) return route->length;
  const double radius = graph_.division().radius;
  mesh::find_shortest(mesh_, radius, trip, way);
  return Statistics::exactly(mesh::rough_length(mesh_, trip.start, way.channel, trip.goal, radius));
}

void RegionPlanner::sketch(mesh::Sketch& sketch) const {
  mesh::sketch_triangles(graph_.division().mesh, sketch);
  for (const Gateway& gateway : graph_.division().gateways) {
    sketch.bold.push_back(gateway.line);
    sketch.nodes.push_back(gateway.middle());
  }
}

}  // namespace footfall::engine::regions
