// Builds each storey's floor, exits, waypoints and crowds from a drawing's shapes.
#include "importer/assembly.hpp"

#include <utility>

#include "engine/base/words.hpp"
#include "engine/geometry/repair.hpp"
#include "engine/geometry/shapes.hpp"
#include "importer/repair.hpp"

namespace footfall::importer {
namespace {

constexpr double kLineReach = 0.002;  // half the thickness of a wall drawn as a line
constexpr double kMarkReach = 0.25;   // of an exit drawn as a line or a point

// The shapes of one role, as solid areas and the lines that bound none.
struct RoleGeometry {
  struct Solid {
    Area area;
    const Shape* shape = nullptr;  // none for one that loose lines surround
    bool is_outline = false;       // drawn as a line, so that it may stand for a hole
  };
  std::vector<Solid> solids;
  std::vector<Polyline> loose;
};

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

bool lies_within(const Area& inner, const Area& outer) {
  const double size = square_metres(inner);
  return size < 0.999 * square_metres(outer) && contains(outer, interior_point(inner)) &&
         square_metres(subtract(inner, outer)) < 1e-4 * size;
}

// An outline within another is a hole in it, one within that an island, and so on.
Area nest_outlines(std::vector<RoleGeometry::Solid> solids, Notes& notes) {
  std::ranges::stable_sort(solids, {},
                           [](const auto& solid) { return -square_metres(solid.area); });
  std::vector<Box> boxes;
  std::vector<std::size_t> depths;
  std::vector<std::vector<Area>> by_depth;
  for (const RoleGeometry::Solid& solid : solids) {
    const Box box = bounds(solid.area);
    std::size_t depth = 0;
    for (std::size_t outer = boxes.size(); outer-- > 0;) {
      if (!overlap(boxes[outer], box) || !lies_within(solid.area, solids[outer].area)) continue;
      depth = depths[outer] + (solid.is_outline ? 1 : 0);
      if (!solid.is_outline) {
        notes.warn(
            "The floor already covers {}, at {}. If it is an obstacle, put it on a layer of those.",
            solid.shape->place(), point_text(middle(box)));
      }
      break;
    }
    boxes.push_back(box);
    depths.push_back(depth);
    by_depth.resize(std::max(by_depth.size(), depth + 1));
    by_depth[depth].push_back(solid.area);
  }
  Area ground;
  for (std::size_t depth = 0; depth < by_depth.size(); ++depth) {
    const Area layer = merge_parts(by_depth[depth]);
    if (depth == 0 && layer.size() < by_depth[0].size()) {
      notes.note("Walkable areas that touch were joined, with no wall between them.");
    }
    ground = depth % 2 == 1 ? subtract(ground, layer) : combine(std::vector{ground, layer});
  }
  if (by_depth.size() > 1) {
    notes.note("Took {} within the walkable area for holes.",
               counted(by_depth[1].size(), "outline"));
  }
  return ground;
}

// A polyline that was drawn round the floor, but not closed.
void close_lone_outline(RoleGeometry& floor, Notes& notes) {
  if (floor.loose.size() != 1 || floor.loose.front().size() < 3) return;
  const Polyline line = floor.loose.front();
  const double span = square_metres(convex_hull(stroke(floor.loose, kLineReach)));
  const auto is_larger = [span](const auto& solid) { return square_metres(solid.area) > span; };
  if (std::ranges::any_of(floor.solids, is_larger)) return;
  notes.warn("The walkable area's outline is open from {} to {}. A straight wall closes it.",
             point_text(line.front()), point_text(line.back()));
  Area area = repair({line}, "the walkable area", InDoubt::kReject, notes);
  floor.loose.clear();
  if (!area.empty()) floor.solids.push_back({std::move(area), nullptr, true});
}

void build_floor(const ShapesByRole& shapes, const Area& exits, Storey& storey, Notes& notes) {
  RoleGeometry floor = gather_geometry(shapes, Role::kWalkable, notes);
  close_lone_outline(floor, notes);
  const RoleGeometry walls = gather_geometry(shapes, Role::kWalls, notes);
  const RoleGeometry obstacles = gather_geometry(shapes, Role::kObstacles, notes);
  std::vector<Polyline> lines = walls.loose;
  for (const RoleGeometry* geometry : {&std::as_const(floor), &obstacles}) {
    for (const Polyline& line : geometry->loose) {
      if (line.size() == 2 && length(line.back() - line.front()) < 0.01) continue;
      notes.note("The line from {} to {} surrounds nothing, and was taken for a thin wall.",
                 point_text(line.front()), point_text(line.back()));
      lines.push_back(line);
    }
  }
  std::vector<Area> solids;
  for (const RoleGeometry* geometry : {&walls, &obstacles}) {
    for (const RoleGeometry::Solid& solid : geometry->solids) solids.push_back(solid.area);
  }
  solids.push_back(stroke(lines, kLineReach));
  storey.walls = combine(solids);

  // An outline with doorways in it surrounds nothing, though its columns may.
  Area drawn = nest_outlines(floor.solids, notes);
  if (!floor.loose.empty() &&
      square_metres(drawn) < 0.5 * square_metres(convex_hull(stroke(floor.loose, kLineReach)))) {
    storey.walls = combine(std::vector{storey.walls, std::exchange(drawn, {})});
  }
  if (!drawn.empty()) {
    storey.ground = subtract(drawn, storey.walls);
  } else if (Enclosure found = enclose(storey.walls, exits, notes); !found.ground.empty()) {
    storey.ground = std::move(found.ground);
    storey.walls = std::move(found.envelope);
    storey.doorways = std::move(found.doorways);
  } else if (!storey.walls.empty()) {
    notes.warn(
        "The walls surround no floor, so all the ground between them was taken. Draw its "
        "outline on a layer named \"walkable\".");
    storey.ground = subtract(convex_hull(combine(std::vector{storey.walls, exits})), storey.walls);
  }
  if (!lines.empty()) storey.ground = without_cavities(storey.ground, kSmallestDrawnRoom, notes);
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
  for (const RoleGeometry::Solid& solid : geometry.solids) {
    // A hatch and its outline are one thing.
    const auto is_same = [&](const Area& area) {
      return overlap(bounds(area), bounds(solid.area)) &&
             square_metres(intersect(area, solid.area)) >
                 0.99 * std::max(square_metres(area), square_metres(solid.area));
    };
    if (std::ranges::any_of(added, is_same)) continue;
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

Plan assemble(const Drawing& drawing, const Roles& roles, Notes& notes) {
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
    build_floor(shapes, exits, plan.storeys.back(), notes);
  }
  if (levels.size() > 1) notes.note("Levels were put {} m apart.", kStoreyHeight);
  return plan;
}

}  // namespace footfall::importer
