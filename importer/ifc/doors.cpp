// Doors, and which of them lead outside. A model's own marks of outer doors are often wrong, so
// the walls decide.
#include <map>
#include <set>
#include <utility>

#include "importer/ifc/building.hpp"

namespace footfall::importer::ifc {
namespace {

constexpr double kLeaf = 0.04;          // m; half the thickness of a shut door
constexpr double kDeepestReveal = 0.9;  // m from a door to the floor on either side
constexpr double kHighestSill = 0.45;   // m, as of a cubicle's door
constexpr double kLowestDoor = 1.2;     // m
constexpr double kNarrowestDoor = 0.4;  // m
constexpr double kExitDepth = 0.7;      // m beyond its door
// Gaps in the outer wall up to this are flaws of the drawing (m).
constexpr double kWidestCrack = 0.3;

// Along the wall. An opening may be deeper than it is wide, so the door's width decides.
Segment line_of(const Oblong& oblong, double width) {
  const bool is_deep =
      width > 0 && std::abs(oblong.width - width) + 0.1 < std::abs(length(oblong.axis) - width) &&
      std::abs(oblong.width - width) < 0.1;
  return is_deep ? oblong.turned().axis : oblong.axis;
}

// The wall that an opening is in runs along one of its axes, and lies beyond both ends of that.
Segment line_in_wall(const Oblong& oblong, const Level& level) {
  const auto is_in_wall = [&](const Segment& line) {
    const Point beyond = unit_along(line) * 0.03;
    return contains(level.walls, line.a - beyond) && contains(level.walls, line.b + beyond);
  };
  return !is_in_wall(oblong.axis) && is_in_wall(oblong.turned().axis) ? oblong.turned().axis
                                                                      : oblong.axis;
}

std::optional<std::size_t> level_under(const Mesh& mesh, const Segment& line,
                                       const Building& building, const GroundIndex& ground) {
  for (const std::size_t level : levels_near(building.levels, mesh.bottom, 2 * kHighestSill)) {
    const Level& on = building.levels[level];
    if (mesh.bottom > on.highest + kHighestSill || mesh.top < on.lowest + kLowestDoor) continue;
    if (ground.distance_from(level, line, kDeepestReveal) ||
        ground.distance_from(level, reversed(line), kDeepestReveal)) {
      return level;
    }
  }
  return std::nullopt;
}

// Reaches a little into the jambs.
Area shut_leaf(const Segment& line) {
  return strip(centred(middle_of(line), line.b - line.a, length(line) + 0.1), -kLeaf, kLeaf);
}

void shut(Level& level, const std::vector<Area>& leaves) {
  if (leaves.empty()) return;
  const Area all = combine(leaves);
  level.walls = unite(std::vector{level.walls, all});
  level.ground = subtract(level.ground, all);
}

Area enclosed_by(const std::vector<Area>& walls) {
  return without_holes(offset(offset(unite(walls), kWidestCrack / 2), -kWidestCrack / 2 + 0.001));
}

// Whether nearly all of its outline is wall, as in a room whose outer wall has a gap.
bool is_walled(const Polygon& room, const Area& walls) {
  const Area near = offset(clip(walls, bounds_of(room[0]).grown(1)), 0.05);
  double open = 0;
  for (const Segment& edge : segments_of(pieces_of(closed_line(room[0]), Side::kOutside, near))) {
    open += length(edge);
  }
  return open < 0.15 * perimeter({{room[0]}});
}

// What a doorway has on its left.
struct Beyond {
  std::optional<double> floor;  // m from it
  bool is_outdoors = false;     // and not fenced in, as a balcony is
};

class Surroundings {
 public:
  explicit Surroundings(const std::vector<Level>& levels) : ground_(levels) {
    for (const Level& level : levels) {
      indoors_.emplace_back(level.indoors);
      walled_.emplace_back(enclosed_by({level.walls}));
      fenced_.emplace_back(enclosed_by({level.indoors, level.railings}));
    }
  }

  [[nodiscard]] Beyond beyond(const Doorway& doorway, const Segment& line) const {
    const std::size_t level = doorway.level;
    const auto floor = ground_.distance_from(level, line, kDeepestReveal);
    // The nearest point that is not in the reveal, or in a wall that has not been cut.
    Point point = middle_of(line) + left_of(line) * (floor.value_or(kDeepestReveal) + 0.03);
    if (!floor) return {floor, !indoors_[level].encloses(point)};
    // A porch may have a space, or walls on three sides.
    const bool is_porch = doorway.element->is_external && !walled_[level].encloses(point);
    const bool is_indoors = indoors_[level].encloses(point);
    return {floor, is_indoors ? is_porch : !fenced_[level].encloses(point)};
  }

  [[nodiscard]] bool is_open_air(std::size_t level, Point point) const {
    return !fenced_[level].encloses(point);
  }

 private:
  GroundIndex ground_;
  std::vector<engine::EdgeIndex> indoors_;
  std::vector<engine::EdgeIndex> walled_;
  std::vector<engine::EdgeIndex> fenced_;
};

struct Passage {
  const Doorway* doorway = nullptr;
  Segment line;  // with any outdoors to its left
  Beyond left;
  Beyond right;

  [[nodiscard]] bool is_outer() const { return left.is_outdoors && !right.is_outdoors; }
};

// The height of the outer doors that are nearest to the building's datum.
std::optional<double> find_grade(const std::vector<Passage>& passages, const Model& model,
                                 const Building& building) {
  const auto ground_floor = std::ranges::min_element(
      model.storeys, {}, [](const BuildingStorey& storey) { return std::abs(storey.elevation); });
  const double datum = model.storeys.empty() ? 0 : ground_floor->z - ground_floor->elevation;
  std::optional<double> grade;
  for (const Passage& passage : passages) {
    const double z = building.levels[passage.doorway->level].z;
    if (passage.is_outer() && (!grade || std::abs(z - datum) < std::abs(*grade - datum))) grade = z;
  }
  return grade;
}

// People are safe once they are outside, so paths and terraces there are not needed.
void drop_outdoor_ground(const Surroundings& surroundings, Building& building) {
  for (std::size_t number = 0; number < building.levels.size(); ++number) {
    Level& level = building.levels[number];
    if (!building.grade || !building.is_at_grade(level.z)) continue;
    std::erase_if(level.ground, [&](const Polygon& polygon) {
      const Area area{polygon};
      const bool is_raised_landing =
          level.z > *building.grade + kHighestStep && share_within(area, level.landings) > 0.1;
      return !is_raised_landing && surroundings.is_open_air(number, interior_point(area));
    });
  }
}

void open_passage(const Passage& passage, Building& building, Notes& notes) {
  constexpr double kStub = 0.3;  // m of ground where there is none, which a stair may reach
  const Doorway& doorway = *passage.doorway;
  const Level& level = building.levels[doorway.level];
  const bool is_exit = passage.is_outer() && building.is_at_grade(level.z);
  const auto depth = [](const Beyond& side) { return side.floor ? *side.floor + 0.05 : kStub; };
  const Area inside = strip(passage.line, -depth(passage.right), depth(passage.left));
  building.add_ground(doorway.level, subtract(inside, level.furniture));
  building.add_ground(doorway.level, strip(passage.line, -0.06, is_exit ? kExitDepth : 0.06));

  const std::string& name = doorway.element->name;
  const std::string door = name.empty() ? "door" : name;
  if (doorway.is_door) {
    building.plan.doors.push_back({building.plan.new_name(door), doorway.level, passage.line});
  }
  if (is_exit) {
    building.plan.add(Use::kExit, doorway.level, strip(passage.line, 0.2, kExitDepth),
                      "exit " + (doorway.is_door ? building.plan.doors.back().name : "opening"));
  } else if (passage.is_outer() && !passage.left.floor && doorway.is_door) {
    notes.warn("Made no exit of the outer door {}, which is {:.1f} m over the entrance.",
               doorway.element->title(), level.z - *building.grade);
  } else if (doorway.is_door && !(passage.left.floor && passage.right.floor)) {
    notes.note("The door {} has a floor on one side only.", doorway.element->title());
  }
}

}  // namespace

std::vector<Doorway> shut_doorways(const Model& model, Building& building, Notes& notes) {
  const GroundIndex ground(building.levels);
  std::map<std::int64_t, const Element*> openings;
  for (const Element* opening : model.all(Kind::kOpening)) openings[opening->id] = opening;
  std::vector<Doorway> doorways;
  std::vector<std::vector<Area>> leaves(building.levels.size());
  std::set<std::int64_t> filled_openings;

  for (const Model::Parts& parts : model.wholes(Kind::kDoor)) {
    const Element& door = *parts[0];
    const Mesh mesh = joined_mesh(parts);
    const auto opening = openings.find(door.opening);
    filled_openings.insert(door.opening);
    // A door's own shape has trims, and may stand open.
    const Oblong oblong = oblong_round(opening == openings.end() ? mesh : opening->second->mesh);
    const Segment whole = line_of(oblong, door.width);
    const auto level = level_under(mesh, whole, building, ground);
    const double width = door.width > kNarrowestDoor ? door.width : length(whole);
    if (!level || length(whole) < kNarrowestDoor) {
      notes.warn("Left out the door {}, which {}.", door.title(),
                 level ? "is too narrow to pass" : "is on no floor");
      continue;
    }
    leaves[*level].push_back(shut_leaf(whole));
    doorways.push_back(
        {&door, *level,
         centred(middle_of(whole), whole.b - whole.a, std::min(width, length(whole)))});
  }
  for (std::size_t level = 0; level < leaves.size(); ++level) {
    shut(building.levels[level], std::exchange(leaves[level], {}));
  }

  for (const auto& [id, opening] : openings) {
    if (filled_openings.contains(id) || opening->mesh.top - opening->mesh.bottom < kHeadroom)
      continue;
    const Oblong oblong = oblong_round(opening->mesh);
    const auto level = level_under(opening->mesh, oblong.axis, building, ground);
    if (!level) continue;
    const Level& on = building.levels[*level];
    const Segment line = line_in_wall(oblong, on);
    // It may be a niche, or hold a curtain wall.
    const Area way =
        strip(centred(middle_of(line), line.b - line.a, length(line) - 0.2), -0.3, 0.3);
    if (length(line) < kNarrowestDoor || opening->mesh.bottom > on.highest + kHighestStep ||
        share_within(way, on.walls) + share_within(way, on.railings) > 1e-3) {
      continue;
    }
    leaves[*level].push_back(shut_leaf(line));
    doorways.push_back({opening, *level, line, false});
  }
  for (std::size_t level = 0; level < leaves.size(); ++level) {
    shut(building.levels[level], leaves[level]);
  }
  return doorways;
}

void find_indoors(const Model& model, Building& building) {
  std::vector<std::vector<Area>> spaces(building.levels.size());
  for (const Element* space : model.all(Kind::kSpace)) {
    const auto near = levels_near(building.levels, space->mesh.bottom, kHighestSill);
    if (!space->is_external && !near.empty()) spaces[near[0]].push_back(outline_of_space(*space));
  }
  const bool has_walls = !model.all(Kind::kWall).empty();
  for (std::size_t number = 0; number < building.levels.size(); ++number) {
    Level& level = building.levels[number];
    const Area in_spaces = combine(spaces[number]);
    const engine::EdgeIndex walled(enclosed_by({level.walls}));
    std::vector<Area> indoors{level.walls};
    for (const Polygon& room : level.ground) {
      const Area area{room};
      if (walled.encloses(interior_point(area))) continue;
      if (!has_walls || share_within(area, in_spaces) > 0.5 || is_walled(room, level.walls)) {
        indoors.push_back(area);
      }
    }
    level.indoors = enclosed_by(indoors);
  }
}

std::vector<Area> open_doorways(const Model& model, const std::vector<Doorway>& doorways,
                                Building& building, Notes& notes) {
  const Surroundings surroundings(building.levels);
  std::vector<Passage> passages;
  for (const Doorway& doorway : doorways) {
    Passage passage{&doorway, doorway.line, surroundings.beyond(doorway, doorway.line),
                    surroundings.beyond(doorway, reversed(doorway.line))};
    if (passage.right.is_outdoors) {
      passage = {&doorway, reversed(doorway.line), passage.right, passage.left};
    }
    passages.push_back(passage);
  }
  building.grade = find_grade(passages, model, building);
  drop_outdoor_ground(surroundings, building);
  for (const Passage& passage : passages) {
    const double z = building.levels[passage.doorway->level].z;
    if (passage.right.is_outdoors && building.grade && building.is_at_grade(z)) {
      notes.note("Left out {}, which is outdoors.", passage.doorway->element->title());
    } else {
      open_passage(passage, building, notes);
    }
  }
  std::vector<Area> rooms;
  for (const Level& level : building.levels) rooms.push_back(level.ground);
  building.join_links();
  return rooms;
}

}  // namespace footfall::importer::ifc
