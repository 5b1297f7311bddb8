// Finds a DXF's flights of stairs, and takes their treads off the layers that would make them
// solid.
#include "importer/dxf/model.hpp"
#include "importer/spatial_index.hpp"

namespace footfall::importer {
namespace {

constexpr int kFewestOnStairLayer = 3;

bool is_solid(Role role) { return role == Role::kWalls || role == Role::kObstacles; }

// What runs along the sides of a flight stays, as it may be the wall.
void erase_within(const std::vector<Treads>& flights, Drawing& drawing, const Roles& roles) {
  std::vector<Area> insides;
  insides.reserve(flights.size());
  constexpr double kSlack = 0.06;  // m, as a tread may have a second line for its nosing
  for (const auto& [first, last, count] : flights) {
    const Segment narrower =
        centred(middle_of(first), first.b - first.a, length(first) - 2 * kSlack);
    insides.push_back(strip(narrower, -kSlack, length(last.a - first.a) + kSlack));
  }
  const TiledArea inside(combine(insides));
  const TiledArea around(offset(inside.whole(), 0.2));
  const auto is_on_flight = [&](const Segment& edge) {
    return inside.holds(middle_of(edge)) && around.holds(edge.a) && around.holds(edge.b);
  };
  for (Shape& shape : drawing) {
    if (!is_solid(roles.at(shape.layer)) || std::ranges::none_of(shape.edges(), is_on_flight))
      continue;
    std::vector<Polyline> kept;
    for (const Segment& edge : segments_of(shape.lines)) {
      if (!is_on_flight(edge)) kept.push_back({edge.a, edge.b});
    }
    shape.lines = std::move(kept);
    std::erase_if(shape.polygons, [&](const Polygon& polygon) {
      return std::ranges::all_of(polygon.front(), [&](Point point) { return around.holds(point); });
    });
  }
}

}  // namespace

std::vector<Treads> take_treads(Drawing& drawing, const Roles& roles, Notes& notes) {
  std::vector<Segment> of_stairs;
  std::vector<Segment> of_solids;
  for (const Shape& shape : drawing) {
    const Role role = roles.at(shape.layer);
    if (role == Role::kStairs) append(of_stairs, shape.edges());
    if (is_solid(role)) append(of_solids, shape.edges());
  }
  std::vector<Treads> flights = find_treads(std::move(of_solids), kFewestTreads);
  if (!flights.empty()) erase_within(flights, drawing, roles);
  append(flights, find_treads(std::move(of_stairs), kFewestOnStairLayer));

  // Only straight flights are known, so whatever else is on a layer of stairs is named.
  std::vector<Box> found;
  found.reserve(flights.size());
  for (const Treads& flight : flights)
    found.push_back(bounds(flight.footprint()).grown(2 * length(flight.first)));
  const BoxIndex index(found);
  std::vector<Area> others;
  for (const Shape& shape : drawing) {
    if (roles.at(shape.layer) == Role::kStairs && index.meeting(shape.bounds()).empty()) {
      others.push_back(rectangle(shape.bounds().grown(0.5)));
    }
  }
  for (const Polygon& other : combine(others)) {
    notes.warn(
        "The stair at {} has no straight flight, and was left as level ground. Add a [[stair]] for "
        "it.",
        point_text(middle(bounds_of(other.front()))));
  }
  return flights;
}

}  // namespace footfall::importer
