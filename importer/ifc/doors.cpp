// Opens doorways as doors, and as exits where they lead outside near the ground.
#include <map>

#include "engine/base/words.hpp"
#include "importer/ifc/building.hpp"

namespace footfall::importer::ifc {
namespace {

constexpr double kReveal = 0.45;    // m from a door to the face of a thick wall
constexpr double kExitDepth = 0.7;  // m beyond its door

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
      walled_.emplace_back(level.walled);
      fenced_.emplace_back(level.fenced);
    }
  }

  [[nodiscard]] Beyond beyond(const Doorway& doorway, const Segment& line) const {
    const std::size_t level = doorway.level;
    const auto floor = ground_.distance_from(level, line, kDeepestReveal);
    const auto at = [&](double distance) { return middle_of(line) + left_of(line) * distance; };
    const bool is_outside = !indoors_[level].encloses(at(kDeepestReveal));
    // A slab that runs to the outer face of the wall is no floor beyond the door.
    const Segment clear{line.a + left_of(line) * kReveal, line.b + left_of(line) * kReveal};
    if (!floor || (is_outside && *floor < kReveal && !ground_.distance_from(level, clear, 0.02))) {
      return {std::nullopt, is_outside};
    }
    const Point point = at(*floor + 0.03);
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

// The height of the ground floor. Where elevations are over the sea, that has more doors to the
// outside than the cellar under it.
std::optional<double> find_grade(const std::vector<Passage>& passages, const Model& model,
                                 const Building& building) {
  std::map<double, double> widths;  // of the outer doors at each height
  for (const Passage& passage : passages) {
    if (passage.is_outer())
      widths[building.levels[passage.doorway->level].z] += length(passage.line);
  }
  if (widths.empty()) return std::nullopt;
  const auto rank = [](const BuildingStorey& storey) {
    return storey.is_entrance ? -1 : std::abs(storey.elevation);
  };
  const auto storey = std::ranges::min_element(model.storeys, {}, rank);
  if (storey != model.storeys.end() && rank(*storey) < kHighestEntrance) {
    const auto offset = [&](const auto& doors) { return std::abs(doors.first - storey->z); };
    return std::ranges::min_element(widths, {}, offset)->first;
  }
  const auto lowest = widths.begin();
  const auto next = std::next(lowest);
  const bool is_over_cellar = next != widths.end() && next->second > lowest->second;
  return (is_over_cellar ? next : lowest)->first;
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

// Whether a flight ends in front of it, in place of a floor.
bool leads_to_flight(const Segment& line, double z, const std::vector<Run>& flights) {
  const Area front = strip(line, -0.1, kDeepestReveal);
  return std::ranges::any_of(flights, [&](const Run& run) {
    const auto ends_here = [&](const Segment& edge, double height) {
      return std::abs(height - z) < kHighestSill &&
             contains(front, nearest_point(edge, middle_of(line)));
    };
    return ends_here(run.edges.front(), run.foot) || ends_here(run.edges.back(), run.head);
  });
}

// Whether the ground beyond it has a flight that goes down.
bool is_by_outside_stair(const Passage& passage, const std::vector<Run>& flights,
                         const Level& level) {
  if (!passage.left.floor) return true;
  Area ground = level.ground;
  const Area front = strip(passage.line, *passage.left.floor, *passage.left.floor + 0.05);
  std::erase_if(ground,
                [&](const Polygon& polygon) { return intersect({polygon}, front).empty(); });
  return std::ranges::any_of(flights, [&](const Run& run) {
    return level.gap_to(run.head) < kHighestSill &&
           !intersect(ground, strip(run.edges.back(), -kDeepestReveal, 0)).empty();
  });
}

void open_passage(const Passage& passage, const std::vector<Run>& flights, Building& building,
                  Notes& notes) {
  const Doorway& doorway = *passage.doorway;
  const Element& element = *doorway.element;
  const Level& level = building.levels[doorway.level];
  const bool is_exit = passage.is_outer() && building.is_at_grade(level.z);
  const bool is_blind =
      (!passage.left.floor && !is_exit && !leads_to_flight(passage.line, level.z, flights)) ||
      (!passage.right.floor && !leads_to_flight(reversed(passage.line), level.z, flights));
  if (doorway.is_door && passage.is_outer() && !is_exit &&
      (is_blind || !is_by_outside_stair(passage, flights, level))) {
    notes.warn("Made no exit of the outer door {}, which is {:.1f} m over the entrance.",
               element.title(), level.z - *building.grade);
  } else if (is_blind && doorway.is_door) {
    notes.note("Left the door {} shut, as it has a floor on one side only.", element.title());
  }
  if (is_blind) return;

  // Walls that the model has not cut are cut here, but furniture stays in the way.
  const auto depth = [](const Beyond& side) { return side.floor.value_or(0.25) + 0.05; };
  const Area inside = strip(passage.line, -depth(passage.right), depth(passage.left));
  building.add_ground(doorway.level, subtract(inside, level.furniture));
  building.add_ground(doorway.level, strip(passage.line, -0.06, is_exit ? kExitDepth : 0.06));

  Plan& plan = building.plan;
  if (doorway.is_door) {
    plan.doors.push_back(
        {plan.new_name(element.name.empty() ? "door" : element.name), doorway.level, passage.line});
  }
  if (is_exit) {
    plan.add(Use::kExit, doorway.level, strip(passage.line, 0.2, kExitDepth),
             doorway.is_door ? "exit " + plan.doors.back().name : "");
  }
  if (element.revolves) {
    notes.warn(
        "Took the revolving door {} as open over its {:.2f} m. If it does not fold aside, "
        "give it a max_flow.",
        element.title(), length(passage.line));
  }
}

}  // namespace

std::vector<Area> open_doorways(const Model& model, const std::vector<Doorway>& doorways,
                                const std::vector<Run>& flights, Building& building, Notes& notes) {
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
  if (building.grade) {
    notes.note("Took the entrance to be on {}, {:.2f} m up.",
               engine::in_quotes(storey_name(model, *building.grade)), *building.grade);
  }
  for (const Passage& passage : passages) {
    const double z = building.levels[passage.doorway->level].z;
    if (passage.right.is_outdoors && building.grade && building.is_at_grade(z)) {
      notes.note("Left out {}, which is outdoors.", passage.doorway->element->title());
    } else {
      open_passage(passage, flights, building, notes);
    }
  }
  std::vector<Area> rooms;
  for (const Level& level : building.levels) rooms.push_back(level.ground);
  building.join_links();
  if (!building.plan.doors.empty()) {
    notes.note("Doors are open, and as wide as the model says, with nothing taken off for frames.");
  }
  return rooms;
}

}  // namespace footfall::importer::ifc
