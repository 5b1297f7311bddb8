// The role that each of a drawing's layers plays in the scene.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "importer/drawing.hpp"
#include "importer/import.hpp"

namespace footfall::importer {

enum class Role {
  kWalkable,
  kWalls,
  kObstacles,
  kVoids,
  kOutlines,  // of the floor, which count where the walls do not surround it
  kStairs,
  kRooms,
  kExits,
  kCrowds,
  kWaypoints,
  kJourneys,
  kParameters,
  kIgnore,
};

// Whether texts and points on such a layer are no part of it.
inline bool takes_only_lines(Role role) { return role < Role::kExits; }

using Roles = std::map<std::string, Role>;

// What `--layer` says of these layers. A pattern that fits none is rejected.
Roles requested_roles(const std::set<std::string>& layers, const Request& request);

// Whether any --layer names it.
bool is_requested(std::string_view layer, const Request& request);

// The role of every layer that is used; the shapes of the others are removed. `hidden` names, in
// lower case, the layers that are off or frozen. If no layer gives a floor, those with no other
// meaning take the role `otherwise`. `unknown` receives the shapes of visible layers that get none.
Roles choose_layers(Drawing& drawing, const std::set<std::string>& hidden, Role otherwise,
                    const Request& request, Notes& notes, Drawing* unknown = nullptr);

}  // namespace footfall::importer
