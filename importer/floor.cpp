// Builds a storey's ground from a drawing's outlines, walls, obstacles and voids.
#include <utility>

#include "engine/geometry/repair.hpp"
#include "importer/assembly.hpp"
#include "importer/large_overlays.hpp"
#include "importer/repair.hpp"

namespace footfall::importer {
namespace {

constexpr double kMostOpenOutline = 0.3;  // the share of a hall's edge that has no wall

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

Area solids_of(const RoleGeometry& geometry) {
  std::vector<Area> solids;
  solids.reserve(geometry.solids.size());
  for (const RoleGeometry::Solid& solid : geometry.solids) solids.push_back(solid.area);
  return combine(solids);
}

std::vector<Polyline> thin_walls_of(const RoleGeometry& geometry, Notes& notes) {
  std::vector<Polyline> lines;
  for (const Polyline& line : geometry.loose) {
    if (line.size() == 2 && length(line.back() - line.front()) < 0.01) continue;
    notes.note("The line from {} to {} surrounds nothing, and was taken for a thin wall.",
               point_text(line.front()), point_text(line.back()));
    lines.push_back(line);
  }
  return lines;
}

// The parts of the floor's outline that walls surround, but for an opening too wide for a doorway.
Area open_halls(const Area& beyond_walls, const Area& walls, Notes& notes) {
  const engine::EdgeIndex index(walls);
  Area halls;
  for (const Polygon& core : offset(beyond_walls, -2 * kBodyRadius)) {
    const Area hall = offset({core}, 2 * kBodyRadius);
    double open = 0;
    for_each_edge(hall, [&](const Segment& edge) {
      const int samples = static_cast<int>(std::ceil(length(edge) / 0.25));
      for (int i = 0; i < samples; ++i) {
        if (!index.nearest(edge.a + (edge.b - edge.a) * ((i + 0.5) / samples), 0.1))
          open += length(edge) / samples;
      }
    });
    const bool is_indoors = open < kMostOpenOutline * perimeter(hall);
    notes.note("Took the {:.0f} m2 at {}, which only the floor's outline surrounds, for {}.",
               square_metres(hall), point_text(interior_point(hall)),
               is_indoors ? "floor" : "open air");
    if (is_indoors) append(halls, hall);
  }
  return halls;
}

// Where nothing is named walkable. Returns the floor with all that stands on it.
Area find_ground(const ShapesByRole& shapes, const Area& exits, Storey& storey, Notes& notes) {
  Enclosure found = enclose(storey.walls, exits, notes);
  Area outline = solids_of(gather_geometry(shapes, Role::kOutlines, notes));
  if (square_metres(found.envelope) < 0.5 * square_metres(outline)) {
    notes.note("The walls surround little of the floor's outline, so all within it was taken.");
    storey.ground = cut_out(outline, storey.walls);
    return outline;
  }
  if (!outline.empty()) {
    const Area halls = open_halls(subtract(outline, found.envelope), storey.walls, notes);
    if (!halls.empty()) found = enclose(storey.walls, unite_two(exits, halls), notes);
  }
  storey.doorways = std::move(found.doorways);
  if (!found.ground.empty()) {
    storey.ground = std::move(found.ground);
    storey.walls = std::move(found.envelope);
    return storey.walls;
  }
  if (storey.walls.empty()) return {};
  notes.warn(
      "The walls surround no floor, so all the ground between them was taken. Draw its "
      "outline on a layer named \"walkable\".");
  Area hull = convex_hull(combine(std::vector{storey.walls, exits}));
  storey.ground = cut_out(hull, storey.walls);
  return hull;
}

Area find_voids(const ShapesByRole& shapes, Notes& notes) {
  const RoleGeometry geometry = gather_geometry(shapes, Role::kVoids, notes);
  Area voids = solids_of(geometry);
  for (const Polygon& hole : voids) {
    notes.note("Took the void at {} for a hole in the floor.",
               point_text(interior_point(Area{hole})));
  }
  for (const Polyline& line : geometry.loose) {
    // A void is marked with a cross.
    if (contains(voids, middle(bounds_of(line)))) continue;
    notes.warn("Skipped the void's line from {} to {}, which surrounds nothing. Close its outline.",
               point_text(line.front()), point_text(line.back()));
  }
  return voids;
}

}  // namespace

Fabric build_floor(const ShapesByRole& shapes, const Area& exits, bool needs_fabric, Storey& storey,
                   Notes& notes) {
  RoleGeometry floor = gather_geometry(shapes, Role::kWalkable, notes);
  close_lone_outline(floor, notes);
  const RoleGeometry walls = gather_geometry(shapes, Role::kWalls, notes);
  const RoleGeometry obstacles = gather_geometry(shapes, Role::kObstacles, notes);
  std::vector<Polyline> wall_lines = walls.loose;
  append(wall_lines, thin_walls_of(floor, notes));
  const std::vector<Polyline> other_lines = thin_walls_of(obstacles, notes);
  const Area bare_walls = combine(std::vector{stroke(wall_lines, kLineReach), solids_of(walls)});
  storey.walls =
      combine(std::vector{bare_walls, solids_of(obstacles), stroke(other_lines, kLineReach)});

  // An outline with doorways in it surrounds nothing, though its columns may.
  Area drawn = nest_outlines(floor.solids, notes);
  if (!floor.loose.empty() &&
      square_metres(drawn) < 0.5 * square_metres(convex_hull(stroke(floor.loose, kLineReach)))) {
    storey.walls = combine(std::vector{storey.walls, std::exchange(drawn, {})});
  }
  Fabric fabric;
  if (needs_fabric) {
    // A door in a walkable area hangs from its outline.
    fabric.walls =
        drawn.empty() ? storey.walls
                      : unite_two(subtract(rectangle(bounds(drawn).grown(1)), drawn), storey.walls);
  }
  if (drawn.empty()) {
    drawn = find_ground(shapes, exits, storey, notes);
  } else {
    storey.ground = cut_out(drawn, storey.walls);
  }
  const Area voids = find_voids(shapes, notes);
  storey.ground = subtract(storey.ground, voids);
  storey.walls = subtract(storey.walls, subtract(voids, bare_walls));
  if (!wall_lines.empty() || !other_lines.empty()) {
    storey.ground = without_cavities(storey.ground, kSmallestDrawnRoom, notes);
  }
  if (needs_fabric) fabric.floor = cut_out(drawn, bare_walls);
  return fabric;
}

}  // namespace footfall::importer
