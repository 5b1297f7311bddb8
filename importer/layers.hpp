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
  kExits,
  kCrowds,
  kWaypoints,
  kJourneys,
  kParameters,
  kIgnore,
};

using Roles = std::map<std::string, Role>;

// What `--layer` says of these layers. A pattern that fits none is rejected.
Roles requested_roles(const std::set<std::string>& layers, const Request& request);

// Whether any --layer names it.
bool is_requested(std::string_view layer, const Request& request);

// Whether the name alone gives a layer a role.
bool name_gives_role(std::string_view layer);

// The role of every layer that is used; the shapes of the others are removed. `hidden` names, in
// lower case, the layers that are off or frozen. If no layer gives a floor, those with no other
// meaning take the role `otherwise`.
Roles choose_layers(Drawing& drawing, const std::set<std::string>& hidden, Role otherwise,
                    const Request& request, Notes& notes);

}  // namespace footfall::importer
