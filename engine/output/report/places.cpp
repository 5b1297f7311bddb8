// Lists a scene's places, and names them.

#include "engine/output/report/places.hpp"

#include <fmt/core.h>

#include <array>

#include "engine/geometry/area.hpp"
#include "engine/output/report/page.hpp"
#include "engine/output/report/storeys.hpp"
#include "engine/scene/changes.hpp"

namespace footfall::report {
namespace {

// A box is much quicker to look into than a plan.
engine::Zone box_on(int surface, const engine::Box& box) { return {{}, surface, rectangle(box)}; }

engine::Zone whole_surface(const engine::Scene& scene, int surface) {
  return box_on(surface, extent_of(scene.floors[surface]).grown(1));
}

}  // namespace

std::string_view kind_word(const PlaceName& place) {
  constexpr std::array<std::string_view, 3> kWords{"room", "floor", "stair"};
  return kWords.at(static_cast<std::size_t>(place.kind));
}

std::string place_label(const PlaceName& place) {
  if (place.kind == PlaceName::Kind::kFloor) return shortened(place.name) + ", whole floor";
  if (place.kind == PlaceName::Kind::kStair) return shortened(place.name) + ", whole height";
  return fmt::format("{}, on {}", shortened(place.name), shortened(place.floor));
}

std::vector<Place> places_of(const engine::Scene& scene) {
  using enum PlaceName::Kind;
  std::vector<Place> places;
  places.reserve(scene.rooms.size());
  for (const engine::Room& room : scene.rooms) {
    places.push_back({{kRoom, room.zone.name, scene.floors[room.zone.floor].name}, {room.zone}});
  }
  const Storeys storeys(scene);
  for (const int floor : storeys.floors()) {
    places.push_back({{kFloor, scene.floors[floor].name, {}}, {whole_surface(scene, floor)}});
  }
  for (const Stairway& stair : storeys.stairs()) {
    Place& place = places.emplace_back(Place{{kStair, stair.name, {}}, {}});
    for (const int flight : stair.flights) place.parts.push_back(whole_surface(scene, flight));
    for (const engine::Zone& landing : stair.landings) {
      place.parts.push_back(box_on(landing.floor, bounds(landing.area).grown(0.05)));
    }
  }
  return places;
}

}  // namespace footfall::report
