// The rooms, floors and stairs that each get a clearance time.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/scene.hpp"

namespace footfall::report {

struct PlaceName {
  enum class Kind : std::uint8_t { kRoom, kFloor, kStair };

  Kind kind = Kind::kRoom;
  std::string name;
  std::string floor;  // of a room

  friend bool operator==(const PlaceName&, const PlaceName&) = default;
  friend bool operator<(const PlaceName& a, const PlaceName& b) {
    return a.kind != b.kind ? a.kind < b.kind : a.name < b.name;
  }
};

// "room", "floor" or "stair".
std::string_view kind_word(const PlaceName& place);
// For a table, as in "Room 1.02, Level 1".
std::string place_label(const PlaceName& place);

struct Place {
  PlaceName name;
  // Whoever is in one of these is in the place. But for a room's, they reach beyond the ground.
  std::vector<engine::Zone> parts;
};

// The scene's rooms in their order, then its storeys, then its stairs with their landings.
std::vector<Place> places_of(const engine::Scene& scene);

// When the last person had left a place (s): zero if nobody was seen in it, and none while anyone
// still is.
using Clearance = std::optional<double>;

}  // namespace footfall::report
