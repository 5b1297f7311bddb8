#include "render/window/openings.hpp"

#include "engine/geometry/area.hpp"

namespace footfall::render {

std::vector<ShownOpening> openings_on(const engine::Scene& scene, const Storey& storey) {
  using Kind = engine::Switchable::Kind;
  std::vector<ShownOpening> shown;
  for (int i = 0; i < std::ssize(scene.exits); ++i) {
    const engine::Exit& exit = scene.exits[i];
    if (!storey.shows(exit.floor)) continue;
    shown.push_back({{Kind::kExit, i}, exit.name, exit.is_open, &exit.area});
  }
  for (int i = 0; i < std::ssize(scene.doors); ++i) {
    const engine::Door& door = scene.doors[i];
    if (!storey.shows(door.floor)) continue;
    shown.push_back({{Kind::kDoor, i}, door.name, door.is_open, nullptr, &door.line});
  }
  for (int i = 0; i < std::ssize(scene.lifts); ++i) {
    const engine::Lift& lift = scene.lifts[i];
    const auto stop = std::ranges::find_if(
        lift.stops, [&](const engine::LiftStop& it) { return storey.shows(it.floor); });
    if (stop == lift.stops.end()) continue;
    shown.push_back({{Kind::kLift, i}, lift.name, lift.is_open, &stop->area});
  }
  for (const int surface : storey.surfaces) {
    const engine::Floor& floor = scene.floors[surface];
    if (!floor.flight) continue;
    shown.push_back({{Kind::kFlight, surface}, floor.name, floor.flight->is_open, &floor.walkable});
  }
  return shown;
}

std::optional<ShownOpening> opening_near(const engine::Scene& scene, const Storey& storey,
                                         Point place, double reach) {
  std::optional<ShownOpening> found;
  for (const ShownOpening& shown : openings_on(scene, storey)) {
    const auto consider = [&](const engine::Segment& edge) {
      if (distance(edge, place) >= reach) return;
      reach = distance(edge, place);
      found = shown;
    };
    if (shown.line != nullptr) {
      const engine::Polyline& line = *shown.line;
      for (std::size_t i = 1; i < line.size(); ++i) consider({line[i - 1], line[i]});
    } else if (engine::contains(*shown.area, place)) {
      // A door across a flight could not be reached otherwise.
      return found && found->line != nullptr ? found : shown;
    } else {
      engine::for_each_edge(*shown.area, consider);
    }
  }
  return found;
}

}  // namespace footfall::render
