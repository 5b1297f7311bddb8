// Finds the doors that can be switched without cutting the ground, and hangs their leaves.
#include <algorithm>
#include <optional>
#include <string_view>

#include "engine/geometry/area.hpp"
#include "engine/navigation/plan/build_steps.hpp"
#include "engine/scene/allowed_ground.hpp"

namespace footfall::engine {
namespace {

// No link passes between a leaf and a wall this near to it (m).
constexpr double kTightFit = 0.002;
// A corner this near to abreast of a leaf's end faces the wall there (m).
constexpr double kAtJamb = 0.01;
// Walls shape a target or a flight's end from up to a body's width and this much away (m).
constexpr double kBeyondBody = 0.05;
// A neck that overlaps a leaf's line by less than this only ends at it (m).
constexpr double kNeckEnd = 0.05;

Segment lengthened(const Segment& line, double by) {
  return {line.a - unit_along(line) * by, line.b + unit_along(line) * by};
}

// By floor: the exits, waypoints, landings and flights, whose shapes depend on the walls near them.
std::vector<std::vector<Area>> list_fitted_areas(const Scene& scene) {
  std::vector<std::vector<Area>> areas(scene.floors.size());
  for (const Exit& exit : scene.exits) areas[exit.floor].push_back(exit.area);
  for (const Waypoint& waypoint : scene.waypoints) areas[waypoint.floor].push_back(waypoint.area);
  for (const Lift& lift : scene.lifts) {
    for (const LiftStop& stop : lift.stops) areas[stop.floor].push_back(stop.area);
  }
  for (int surface = 0; surface < std::ssize(scene.floors); ++surface) {
    const auto& flight = scene.floors[surface].flight;
    if (!flight) continue;
    for (const int floor : {surface, flight->lower.floor, flight->upper.floor}) {
      areas[floor].push_back(canonical(shape_of(*flight).footprint()));
    }
  }
  return areas;
}

bool ends_in_walls(const Segment& leaf, const Outline& outline) {
  const auto is_in_wall = [&](Point end) {
    return !outline.index().encloses(end) || outline.index().nearest(end, kTightFit).has_value();
  };
  return is_in_wall(leaf.a) && is_in_wall(leaf.b);
}

bool meets_leaf(const Segment& wall, const Segment& leaf) {
  return cut_each_other(wall, leaf) ||
         std::min({distance(leaf, wall.a), distance(leaf, wall.b), distance(wall, leaf.a),
                   distance(wall, leaf.b)}) < kTightFit;
}

// Such a corner would make a neck or a gap blocker with the leaf. From further off than the leaf is
// long, its necks to the jambs are nearly as narrow. A jamb's own corner only bounds a dead end.
bool has_corner_before(const Segment& leaf, const Outline& outline, double body_width) {
  const double reach = std::max(length(leaf), body_width + kBeyondBody);
  bool found = false;
  outline.index().for_each_near(segment_box(leaf).grown(reach), [&](std::size_t edge) {
    const Corner& corner = outline.corners()[edge];
    const double along = dot(corner.at - leaf.a, unit_along(leaf));
    const Point gap = nearest_point(leaf, corner.at) - corner.at;
    found = found || (corner.juts_out() && along > kAtJamb && along < length(leaf) - kAtJamb &&
                      length(gap) < reach && corner.faces(gap) &&
                      !meets_leaf({corner.before, corner.at}, leaf) &&
                      !meets_leaf({corner.at, corner.after}, leaf));
  });
  return found;
}

}  // namespace

Leaves list_leaves(const Scene& scene, const Bodies& bodies, const TileGrid& grid) {
  Leaves leaves;
  if (scene.doors.empty()) return leaves;
  const std::vector<std::vector<Area>> fitted = list_fitted_areas(scene);
  const double margin = bodies.widest() + kBeyondBody;
  for (int index = 0; index < std::ssize(scene.doors); ++index) {
    const Door& door = scene.doors[index];
    if (door.queues_when_shut || door.line.size() != 2) continue;
    const Segment line{door.line.front(), door.line.back()};
    const Area around = strip(lengthened(line, margin), -margin, margin);
    const auto is_near = [&](const Area& area) { return !intersect(area, around).empty(); };
    if (std::ranges::any_of(fitted[door.floor], is_near)) continue;
    leaves[index] = {door.floor, grid.to_local(door.floor, line), {}, {}};
  }
  return leaves;
}

bool drop_unfit_leaves(const Scene& scene, const Bodies& bodies, std::span<const Domain> domains,
                       Leaves& leaves) {
  const double body_width = bodies.widest();
  bool was_any_shut = false;
  for (const Domain& domain : domains) {
    std::optional<Outline> outline;
    std::erase_if(leaves, [&](const auto& entry) {
      const Leaf& leaf = entry.second;
      if (leaf.surface != domain.surface || domain.area.empty()) return false;
      if (!outline) outline.emplace(domain.area, std::vector<Segment>());
      const bool fits =
          ends_in_walls(leaf.line, *outline) && !has_corner_before(leaf.line, *outline, body_width);
      was_any_shut = was_any_shut || (!fits && !scene.doors[entry.first].is_open);
      return !fits;
    });
  }
  return was_any_shut;
}

void add_leaf_faces(const Leaves& leaves, const Bodies& bodies, std::vector<Obstruction>& all) {
  for (const auto& [door, leaf] : leaves) {
    for (const Segment& side : {leaf.line, reversed(leaf.line)}) {
      const Point way = unit_along(side);
      const Point left = Point{-way.y, way.x} * (kDoorLeaf / 2);
      Obstruction face{
          {side.a + left, side.b + left}, leaf.surface, every_body(bodies), true, true};
      face.door = door;
      all.push_back(face);
    }
  }
}

void find_leaf_openings(const Scene& scene, const Plan& plan, Leaves& leaves) {
  std::map<std::string_view, Leaf*> by_name;
  std::vector<Leaf*> listed;
  std::vector<Segment> lines;
  for (auto& [door, leaf] : leaves) {
    by_name[scene.doors[door].name] = &leaf;
    listed.push_back(&leaf);
    lines.push_back(leaf.line);
  }
  const EdgeIndex index(std::move(lines));
  for (int number = 0; number < std::ssize(plan.openings); ++number) {
    const Opening& opening = plan.openings[number];
    if (!opening.is_there) continue;
    if (opening.kind == Opening::Kind::kDoor && by_name.contains(opening.name)) {
      by_name[opening.name]->openings.push_back(number);
    }
    if (opening.kind != Opening::Kind::kGap) continue;
    const Segment neck = lengthened(plan.grid.to_local(opening.floor, opening.line), -kNeckEnd);
    index.for_each_near(segment_box(neck), [&](std::size_t near) {
      Leaf& leaf = *listed[near];
      if (leaf.surface == opening.floor && cut_each_other(leaf.line, neck)) {
        leaf.openings.push_back(number);
      }
    });
  }
}

}  // namespace footfall::engine
