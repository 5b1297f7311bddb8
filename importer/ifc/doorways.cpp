// Finds where doors and empty openings are, and shuts them.
#include <set>

#include "importer/ifc/building.hpp"

namespace footfall::importer::ifc {
namespace {

constexpr double kLeaf = 0.04;          // m; half the thickness of a shut door
constexpr double kLowestDoor = 1.2;     // m
constexpr double kNarrowestDoor = 0.4;  // m

// From jamb to jamb. An opening may be deeper than it is wide, and reach far out of its wall.
Segment line_of(const Oblong& oblong, const Element* wall, double width) {
  constexpr double kThickestWall = 1.2;  // m; a thicker one is bent
  const Segment other = oblong.turned().axis;
  if (wall != nullptr) {
    const Oblong host = oblong_round(wall->mesh);
    const auto is_along = [&](const Segment& line) {
      return std::abs(dot(unit_along(line), unit_along(host.axis))) > 0.99;
    };
    const Segment line = is_along(oblong.axis) ? oblong.axis : other;
    if (host.width < kThickestWall && length(host.axis) > 2 * host.width && is_along(line)) {
      const Point across = left_of(line);
      const Point shift = across * dot(across, nearest_point(host.axis, oblong.centre()) - line.a);
      return {line.a + shift, line.b + shift};
    }
  }
  const auto misfit = [&](const Segment& line) { return std::abs(length(line) - width); };
  return width > kNarrowestDoor && misfit(other) < 0.1 && misfit(other) < misfit(oblong.axis) - 0.1
             ? other
             : oblong.axis;
}

Segment shortened(const Segment& line, double by) {
  return centred(middle_of(line), line.b - line.a, length(line) - by);
}

class DoorwayFinder {
 public:
  DoorwayFinder(const Model& model, std::vector<Level>& levels)
      : model_(model), levels_(levels), ground_(levels), leaves_(levels.size()) {}

  void add_door(const Model::Parts& parts, Notes& notes) {
    const Element& door = *parts[0];
    const Mesh mesh = joined_mesh(parts);
    // A door's own shape has trims, and may stand open.
    const Element* opening = model_.find(door.host);
    const Segment whole = opening == nullptr ? line_of(oblong_round(mesh), nullptr, door.width)
                                             : line_of(oblong_round(opening->mesh),
                                                       model_.find(opening->host), door.width);
    filled_.insert(door.host);
    const auto level = level_under(mesh, whole);
    if (!level || length(whole) < kNarrowestDoor) {
      notes.warn("Left out the door {}, which {}.", door.title(),
                 level ? "is too narrow to pass" : "is on no floor");
      return;
    }
    const double frame = door.width > kNarrowestDoor ? length(whole) - door.width : 0;
    add({&door, *level, shortened(whole, std::max(frame, 0.0))}, whole);
  }

  void add_if_empty(const Element& opening) {
    const Mesh& mesh = opening.mesh;
    if (filled_.contains(opening.id) || mesh.top - mesh.bottom < kHeadroom) return;
    const Segment line = line_of(oblong_round(mesh), model_.find(opening.host), 0);
    const auto level = level_under(mesh, line);
    if (!level || length(line) < kNarrowestDoor) return;
    // It may be a niche, or hold a curtain wall.
    const Level& on = levels_[*level];
    const Area way = strip(shortened(line, 0.2), -0.3, 0.3);
    if (mesh.bottom <= on.highest + kHighestStep &&
        share_within(way, on.walls) + share_within(way, on.railings) < 1e-3) {
      add({&opening, *level, line, false}, line);
    }
  }

  void shut() {
    for (std::size_t number = 0; number < levels_.size(); ++number) {
      std::vector<Area> leaves;
      // They reach a little into the jambs.
      for (const Segment& line : leaves_[number]) {
        leaves.push_back(strip(shortened(line, -0.1), -kLeaf, kLeaf));
      }
      if (leaves.empty()) continue;
      const Area all = combine(leaves);
      Level& level = levels_[number];
      level.walls = unite(std::vector{level.walls, all});
      level.ground = subtract(level.ground, all);
      leaves_[number].clear();
    }
  }

  std::vector<Doorway> doorways;

 private:
  [[nodiscard]] std::optional<std::size_t> level_under(const Mesh& mesh,
                                                       const Segment& line) const {
    for (const std::size_t level : levels_near(levels_, mesh.bottom, 2 * kHighestSill)) {
      const Level& on = levels_[level];
      if (mesh.bottom > on.highest + kHighestSill || mesh.top < on.lowest + kLowestDoor) continue;
      if (ground_.distance_from(level, line, kDeepestReveal) ||
          ground_.distance_from(level, reversed(line), kDeepestReveal)) {
        return level;
      }
    }
    return std::nullopt;
  }

  // A curtain wall's panel is often exported beside the door that takes its place.
  void add(const Doorway& doorway, const Segment& whole) {
    const auto is_same = [&](const Segment& other) {
      return distance(other, middle_of(whole)) < 0.15 && distance(whole, middle_of(other)) < 0.15;
    };
    if (std::ranges::any_of(leaves_[doorway.level], is_same)) return;
    leaves_[doorway.level].push_back(whole);
    doorways.push_back(doorway);
  }

  const Model& model_;
  std::vector<Level>& levels_;
  GroundIndex ground_;
  std::vector<std::vector<Segment>> leaves_;  // by level
  std::set<std::int64_t> filled_;
};

}  // namespace

std::vector<Doorway> shut_doorways(const Model& model, Building& building, Notes& notes) {
  DoorwayFinder finder(model, building.levels);
  for (const Model::Parts& parts : model.wholes(Kind::kDoor)) finder.add_door(parts, notes);
  finder.shut();
  for (const Element* opening : model.all(Kind::kOpening)) finder.add_if_empty(*opening);
  finder.shut();
  return std::move(finder.doorways);
}

}  // namespace footfall::importer::ifc
