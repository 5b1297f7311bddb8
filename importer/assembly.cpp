// Builds each storey's floor, exits, waypoints and crowds from a drawing's shapes.
#include "importer/assembly.hpp"

#include <utility>

#include "engine/base/words.hpp"
#include "engine/geometry/shapes.hpp"
#include "importer/repair.hpp"
#include "importer/spatial_index.hpp"

namespace footfall::importer {
namespace {

constexpr double kMarkReach = 0.25;  // of an exit drawn as a line or a point

// A hatch and its outline are one thing.
std::vector<RoleGeometry::Solid> distinct(const std::vector<RoleGeometry::Solid>& solids) {
  std::vector<Box> boxes;
  boxes.reserve(solids.size());
  for (const RoleGeometry::Solid& solid : solids) boxes.push_back(bounds(solid.area));
  const BoxIndex index(boxes);
  std::vector<RoleGeometry::Solid> kept;
  for (std::size_t i = 0; i < solids.size(); ++i) {
    const double size = square_metres(solids[i].area);
    const auto is_earlier = [&](std::size_t other) {
      return other < i && overlap(boxes[other], box_round(middle(boxes[i]), 0)) &&
             square_metres(intersect(solids[other].area, solids[i].area)) >
                 0.99 * std::max(square_metres(solids[other].area), size);
    };
    if (std::ranges::none_of(index.meeting(boxes[i]), is_earlier)) kept.push_back(solids[i]);
  }
  return kept;
}

std::vector<RoomOutline> room_outlines(const ShapesByRole& shapes, Notes& notes) {
  const RoleGeometry geometry = gather_geometry(shapes, Role::kRooms, notes);
  for (const Polyline& line : geometry.loose) {
    if (line.size() > 2)
      notes.warn("Skipped the room's outline from {}, which is not closed.",
                 point_text(line.front()));
  }
  std::vector<RoomOutline> outlines;
  for (const RoleGeometry::Solid& solid : distinct(geometry.solids)) {
    outlines.push_back(
        {solid.area, std::string(solid.shape != nullptr ? solid.shape->tag("name") : "")});
  }
  return outlines;
}

// Returns the ground that they cover.
Area add_zones(const ShapesByRole& shapes, Role role, Use use, Plan& plan, Notes& notes) {
  RoleGeometry geometry = gather_geometry(shapes, role, notes);
  for (const Polyline& line : geometry.loose) {
    const Point along = line.back() - line.front();
    if (length(along) < 0.01) continue;
    if (line.size() == 2) {
      geometry.solids.push_back({strip(Segment{line[0], line[1]}, -kMarkReach, kMarkReach)});
    } else {
      notes.warn("The outline of the {} at {} is open, and was closed.", word_for(use),
                 point_text(line[0]));
      geometry.solids.push_back({convex_hull(stroke({&line, 1}, kLineReach))});
    }
  }
  for (const Shape* shape : shapes.of(role)) {
    if (shape->tags.contains("text")) continue;
    for (const Point point : shape->points) {
      geometry.solids.push_back({rectangle(Box{point, point}.grown(2 * kMarkReach)), shape});
    }
  }
  std::vector<Area> added;
  for (const RoleGeometry::Solid& solid : distinct(geometry.solids)) {
    added.push_back(solid.area);
    Zone& zone = plan.add(use, plan.storeys.size() - 1, solid.area,
                          solid.shape != nullptr ? solid.shape->tag("name") : "");
    if (use == Use::kCrowd) describe_crowd(zone, solid.shape, shapes, notes);
  }
  return combine(added);
}

std::string_view level_text(const Shape& shape) {
  for (const std::string_view key : {"level", "floor", "storey"}) {
    if (shape.tags.contains(key)) return shape.tag(key);
  }
  return {};
}

// From "Ground", "L2", "1st floor", "B1", "EG" or "2. UG".
std::vector<double> named_level(std::string_view text) {
  const std::string lower = engine::lower_case(text);
  const std::vector<std::string_view> words = split(lower, " .-_0123456789");
  const auto says = [&](std::string_view known) {
    return std::ranges::find_first_of(words, split(known, " ")) != words.end();
  };
  const std::vector<std::string_view> numbers = split(lower, " ._abcdefghijklmnopqrstuvwxyz");
  if (numbers.size() > 1 || says("lower upper")) return {};
  std::vector<double> levels = parse_levels(numbers.empty() ? "1" : numbers.front());
  if (levels.size() != 1) return {};
  if (says("b basement ug kg")) return {-std::abs(levels.front())};
  if (numbers.empty())
    return says("g gf ground eg") ? std::vector{0.0} : says("og") ? levels : std::vector<double>();
  return says("f floor l level og storey st nd rd th") ? levels : std::vector<double>();
}

std::vector<double> levels_in(std::string_view text) {
  std::vector<double> levels = parse_levels(text);
  return levels.empty() ? named_level(text) : levels;
}

// A `floor` may also be "carpet" or "tiles".
bool names_several_levels(const Drawing& drawing) {
  std::set<std::string_view> names;
  bool are_levels = false;
  for (const Shape& shape : drawing) {
    const std::string_view text = level_text(shape);
    if (text.empty() || !names.insert(text).second) continue;
    are_levels = are_levels || text != shape.tag("floor") || !levels_in(text).empty();
  }
  return are_levels && names.size() > 1;
}

}  // namespace

RoleGeometry gather_geometry(const ShapesByRole& shapes, Role role, Notes& notes) {
  const InDoubt in_doubt = role == Role::kWalkable ? InDoubt::kReject : InDoubt::kFill;
  RoleGeometry geometry;
  std::vector<Polyline> open;
  for (const Shape* shape : shapes.of(role)) {
    const auto add = [&](const Polygon& polygon, bool is_outline) {
      Area area = repair(polygon, shape->place(), in_doubt, notes);
      if (area.empty() && !polygon.empty()) open.push_back(closed_line(polygon.front()));
      if (!area.empty()) geometry.solids.push_back({std::move(area), shape, is_outline});
    };
    for (const Polygon& polygon : shape->polygons) add(polygon, false);
    for (const Polyline& line : shape->lines) {
      if (role != Role::kWalls && is_loop(line)) {
        add({line}, true);
      } else {
        open.push_back(line);
      }
    }
  }
  geometry.loose = join_gaps(open, notes);
  if (role == Role::kWalls) return geometry;
  Faces faces = find_faces(geometry.loose);
  for (Ring& ring : faces.outlines) geometry.solids.push_back({{{std::move(ring)}}, nullptr, true});
  geometry.loose = std::move(faces.loose);
  return geometry;
}

Plan assemble(const Drawing& drawing, const Roles& roles, Notes& notes, Symbols symbols) {
  const bool has_storeys = names_several_levels(drawing);
  std::map<double, ShapesByRole> levels;
  for (const Shape& shape : drawing) {
    std::vector<double> own = levels_in(level_text(shape));
    if (own.empty() && !level_text(shape).empty() && has_storeys) {
      reject("the level {} of {} is not understood. Give it as a number, such as -1 or 0.5.",
             engine::in_quotes(level_text(shape)), shape.place());
    }
    if (own.empty()) own = {0};
    for (const double level : own) levels[level].add(roles.at(shape.layer), shape);
  }
  Plan plan;
  for (const auto& [level, shapes] : levels) {
    if (levels.size() == 1) {
      plan.storeys.emplace_back();
    } else {
      plan.add_level(level);
    }
    const Area exits = add_zones(shapes, Role::kExits, Use::kExit, plan, notes);
    add_zones(shapes, Role::kWaypoints, Use::kWaypoint, plan, notes);
    add_zones(shapes, Role::kCrowds, Use::kCrowd, plan, notes);
    follow_journeys(shapes, plan, notes);
    symbols.outlines = room_outlines(shapes, notes);
    const bool needs_fabric =
        !symbols.swings.empty() || (!symbols.labels.empty() && !shapes.of(Role::kWalls).empty());
    const Fabric fabric = build_floor(shapes, exits, needs_fabric, plan.storeys.back(), notes);
    read_symbols(symbols, fabric, plan, notes);
  }
  if (levels.size() > 1) notes.note("Levels were put {} m apart.", kStoreyHeight);
  return plan;
}

}  // namespace footfall::importer
