// Lifts, from their cars or from spaces that are named as their shafts.
#include "importer/ifc/building.hpp"

namespace footfall::importer::ifc {
namespace {

constexpr double kLandingDepth = 1.5;  // m
constexpr double kShaftWall = 0.7;     // m, at most, from the car to the floor outside

struct Shaft {
  const Element* element = nullptr;
  Oblong outline;
  double bottom = 0;
  double top = 0;
  int capacity = 0;

  [[nodiscard]] bool is_car() const { return top - bottom < 2 * kHeadroom; }
};

// Pieces that stand over each other are one lift.
std::vector<Shaft> find_shafts(const Model& model) {
  std::vector<Shaft> shafts;
  for (const Model::Parts& parts : model.wholes(Kind::kLift)) {
    const Mesh mesh = joined_mesh(parts);
    const Oblong outline = oblong_round(mesh);
    if (outline.width < 0.7 || mesh.top - mesh.bottom < kHeadroom) continue;  // a sign or a button
    const auto capacity = static_cast<int>(std::clamp(parts[0]->count.value_or(0), 0.0, 1000.0));
    const auto same = std::ranges::find_if(shafts, [&](const Shaft& shaft) {
      return contains(shaft.outline.area(), outline.centre()) ||
             contains(outline.area(), shaft.outline.centre());
    });
    if (same == shafts.end()) {
      shafts.push_back({parts[0], outline, mesh.bottom, mesh.top, capacity});
      continue;
    }
    same->capacity = std::max(same->capacity, capacity);
    same->bottom = std::min(same->bottom, mesh.bottom);
    same->top = std::max(same->top, mesh.top);
    if (outline.width > same->outline.width) same->outline = outline;
  }
  return shafts;
}

// Each with the outside to its left.
std::vector<Segment> sides_of(const Shaft& shaft) {
  std::vector<Segment> sides;
  for_each_edge(canonical(shaft.outline.area()),
                [&](const Segment& side) { sides.push_back(reversed(side)); });
  return sides;
}

bool is_in_front(const Doorway& doorway, const Segment& side) {
  return std::abs(dot(unit_along(doorway.line), unit_along(side))) > 0.9 &&
         contains(strip(side, -0.3, kShaftWall), middle_of(doorway.line));
}

struct Stops {
  Area landing;
  std::vector<std::size_t> levels;
  double score = 0;
};

// The floors that the lift would serve if its doors were on this side: those with a door there, or
// if there is none, those that it passes.
Stops stops_at(const Segment& side, const Shaft& shaft, const std::vector<Doorway>& doorways,
               const Building& building, const GroundIndex& ground, bool is_everywhere) {
  std::vector<bool> has_door(building.levels.size());
  for (const Doorway& doorway : doorways) {
    if (is_in_front(doorway, side)) has_door[doorway.level] = true;
  }
  const bool has_doors = std::ranges::count(has_door, true) > 1;
  const Segment front{side.a + left_of(side) * kShaftWall, side.b + left_of(side) * kShaftWall};
  Stops stops{strip(side, 0.05, kShaftWall + kLandingDepth), {}};
  for (std::size_t number = 0; number < building.levels.size(); ++number) {
    const Level& level = building.levels[number];
    const bool is_passed = level.z > shaft.bottom - kHeadroom / 2 && level.z < shaft.top + 0.1;
    // A car alone stands on one floor, and its shaft is where the others have a hole.
    const bool has_hole = shaft.is_car() && !ground.covers(number, shaft.outline.centre());
    const bool is_served =
        has_door[number] || (!has_doors && (is_passed || has_hole || is_everywhere));
    if (level.is_landing || !is_served || !ground.distance_from(number, front, 0.1)) continue;
    stops.levels.push_back(number);
    // Doors tell the side. Failing those an open one does, and then the one with the most floor.
    const Area mouth = strip(centred(middle_of(side), side.b - side.a, 0.5), 0.01, kShaftWall);
    stops.score += (has_door[number] ? 1e4 : 0) +
                   (intersect(mouth, level.walls).empty() ? 100 : 0) +
                   square_metres(intersect(strip(side, 0, 4), level.ground));
  }
  return stops;
}

}  // namespace

void add_lifts(const Model& model, std::vector<Doorway>& doorways, Building& building,
               Notes& notes) {
  for (const Element* other : model.all(Kind::kTransport)) {
    notes.warn("Took {} for an obstacle, as it is neither a lift nor an escalator.",
               other->title());
  }
  const std::vector<Shaft> shafts = find_shafts(model);
  if (shafts.empty()) return;
  const GroundIndex ground(building.levels);
  for (const Shaft& shaft : shafts) {
    Stops best;
    const auto try_sides = [&](bool is_everywhere) {
      for (const Segment& side : sides_of(shaft)) {
        Stops stops = stops_at(side, shaft, doorways, building, ground, is_everywhere);
        if (stops.score > best.score) best = std::move(stops);
      }
    };
    try_sides(false);
    if (best.levels.size() < 2 && shaft.is_car()) {
      try_sides(true);
      if (best.levels.size() > 1) {
        notes.warn("Took the lift {} to serve every floor, as it has no shaft or doors.",
                   shaft.element->title());
      }
    }
    const Area cut = offset(shaft.outline.area(), 0.01);
    for (std::size_t number = 0; number < building.levels.size(); ++number) {
      Level& level = building.levels[number];
      if (std::ranges::count(best.levels, number) > 0 ||
          (level.z > shaft.bottom - kHighestStep && level.z < shaft.top - kHighestStep)) {
        level.ground = subtract(level.ground, cut);
      }
    }
    if (best.levels.size() < 2) {
      notes.warn("Left out the lift {}, which opens onto fewer than two floors on any one side.",
                 shaft.element->title());
      continue;
    }
    for (const Segment& side : sides_of(shaft)) {
      std::erase_if(doorways, [&](const Doorway& doorway) {
        if (!is_in_front(doorway, side)) return false;
        if (std::ranges::count(best.levels, doorway.level) == 0) {
          notes.warn("The lift does not stop at its door {}, as a scene's lift has one side.",
                     doorway.element->title());
        }
        return true;
      });
    }
    const std::string& name = shaft.element->name;
    building.plan.lifts.push_back({building.plan.new_name(name.empty() ? "lift" : name),
                                   best.levels, rounded(best.landing, 1000), shaft.capacity});
  }
  if (!building.plan.lifts.empty()) {
    notes.note("Lifts have the default speed, and only crowds with \"lifts = true\" take them.");
  }
}

}  // namespace footfall::importer::ifc
