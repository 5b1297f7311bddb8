// Finds a place for an exit in a plan that shows no outer doorway.
#include "importer/suggestions.hpp"

namespace footfall::importer {
namespace {

constexpr double kSuggestedWidth = 1.2;     // m
constexpr double kThickestOuterWall = 1.5;  // m
constexpr double kOpenAir = 5;              // m, beyond an outer wall
constexpr double kNarrowestAisle = 0.8;     // m
constexpr std::size_t kMostWallsTried = 300;

struct WallPlace {
  Segment door;
  double thickness = 0;  // from the ground to the open air
};

// The middles of the longest edges, and then the places on either side of them.
std::vector<WallPlace> places_along(const Ring& outline) {
  std::vector<Segment> edges = segments_of({closed_line(outline)});
  std::ranges::stable_sort(edges, {}, [](const Segment& edge) { return -length(edge); });
  edges.resize(std::min(edges.size(), kMostWallsTried));
  std::vector<WallPlace> places;
  for (const Segment& edge : edges) {
    for (const double share : {0.5, 0.3, 0.7, 0.15, 0.85}) {
      const Point along = edge.b - edge.a;
      places.push_back({centred(edge.a + along * share, along, kSuggestedWidth)});
      if (length(edge) < 3 * kSuggestedWidth) break;
    }
  }
  return places;
}

// Furniture that stands against a wall is in the ground's outline too, but makes the wall thicker
// than it usually is.
std::vector<WallPlace> outer_places(const Storey& storey, const Part& part) {
  const engine::EdgeIndex building = storey.outline_of_building();
  std::vector<WallPlace> places;
  for (WallPlace& place : places_along(part.ground.whole().front().front())) {
    const Point outwards = left_of(place.door) * -1;
    const auto is_indoors = [&](double depth) {
      return building.encloses(middle_of(place.door) + outwards * depth);
    };
    int steps = 1;
    while (0.05 * steps < kThickestOuterWall && is_indoors(0.05 * steps)) ++steps;
    place.thickness = 0.05 * steps;
    const Point face = middle_of(place.door) + outwards * place.thickness;
    if (!is_indoors(place.thickness) && !building.crosses({face, face + outwards * kOpenAir})) {
      places.push_back(place);
    }
  }
  if (places.empty()) return places;
  // Where no walls are drawn, furniture shows only as a notch in the outline.
  if (storey.walls.empty()) {
    const engine::EdgeIndex rim(convex_hull(storey.ground));
    for (WallPlace& place : places)
      place.thickness = rim.nearest(middle_of(place.door), 0.1) ? 0 : 1;
  }
  std::vector<double> thicknesses;
  thicknesses.reserve(places.size());
  for (const WallPlace& place : places) thicknesses.push_back(place.thickness);
  std::ranges::sort(thicknesses);
  const double usual = thicknesses[thicknesses.size() / 3];
  std::erase_if(places, [&](const WallPlace& place) { return place.thickness > usual + 0.2; });
  // A door that is drawn shut is thinner than its wall.
  std::stable_partition(places.begin(), places.end(),
                        [&](const WallPlace& place) { return place.thickness < 0.8 * usual; });
  return places;
}

// The largest ground that is reached with no door and no squeeze past furniture.
Area main_floor_of(const Plan& plan, const Part& part) {
  std::vector<Area> doors;
  for (const Door& door : plan.doors) {
    if (door.storey == part.storey) doors.push_back(strip(door.line, -0.01, 0.01));
  }
  Area wide =
      largest_first(offset(subtract(part.ground.whole(), combine(doors)), -kNarrowestAisle / 2));
  wide.resize(std::min<std::size_t>(wide.size(), 1));
  return wide;
}

}  // namespace

std::optional<Segment> find_outer_wall(const Plan& plan, const Part& part) {
  const std::vector<WallPlace> places = outer_places(plan.storeys[part.storey], part);
  if (places.empty()) return std::nullopt;
  const TiledArea main_floor(main_floor_of(plan, part));
  const BoxIndex unused(plan.storeys[part.storey].unused_lines);
  const auto clear_place = [&](const TiledArea& floor,
                               bool minds_unused) -> std::optional<Segment> {
    for (const double depth : {5.0, 3.0, 2.0, 1.0}) {
      for (const WallPlace& place : places) {
        // In a corridor there is no room to spare at the sides.
        const Segment way = centred(middle_of(place.door), place.door.b - place.door.a,
                                    depth > 2 ? 2 * kSuggestedWidth : 0.7 * kSuggestedWidth);
        const Area approach = strip(way, 0.15, depth);
        if (minds_unused && !unused.meeting(bounds(approach)).empty()) continue;
        if (part.ground.share_of(approach) > 0.99 && !floor.within(approach).empty())
          return place.door;
      }
    }
    return std::nullopt;
  };
  // A skipped layer may hold desks, but also a grid that covers all the floor.
  if (const std::optional<Segment> door = clear_place(main_floor, true)) return door;
  if (const std::optional<Segment> door = clear_place(main_floor, false)) return door;
  return clear_place(part.core, false);
}

}  // namespace footfall::importer
