// Gives layers their roles, from --layer, from their names, or for want of another.
#include "importer/layers.hpp"

#include <fnmatch.h>

#include <array>

#include "engine/base/words.hpp"
#include "importer/layer_names.hpp"

namespace footfall::importer {
namespace {

constexpr std::array<std::string_view, 13> kRoleWords{
    "walkable", "walls",  "obstacles", "voids",    "outlines",   "stairs", "rooms",
    "exits",    "crowds", "waypoints", "journeys", "parameters", "ignore"};

std::string_view role_word(Role role) { return kRoleWords[static_cast<std::size_t>(role)]; }

bool fits_pattern(std::string_view layer, std::string_view pattern) {
  const std::string name = fold_case(layer);
  const std::string lower = fold_case(pattern);
  return name == lower || fnmatch(lower.c_str(), name.c_str(), 0) == 0;
}

bool is_building(std::string_view layer) { return has_word_of(layer, "building gebäude gebaeude"); }

// On a site plan people walk round the buildings; on a floor plan, within one.
bool is_site_plan(const Drawing& drawing, const Roles& roles) {
  std::vector<Area> buildings;
  std::vector<Area> others;
  for (const Shape& shape : drawing) {
    const auto role = roles.find(shape.layer);
    if (role != roles.end() && role->second != Role::kWalkable) continue;
    for (const Polygon& polygon : shape.polygons) {
      if (polygon.empty() || polygon.front().size() < 4) continue;
      (is_building(shape.layer) ? buildings : others).push_back(convex_hull({polygon}));
    }
  }
  if (buildings.empty()) return false;
  const Area ground = combine(others);
  return square_metres(subtract(ground, combine(buildings))) > 0.2 * square_metres(ground);
}

bool gives_a_floor(const Roles& roles) {
  return std::ranges::any_of(roles, [](const auto& entry) {
    return entry.second == Role::kWalkable || entry.second == Role::kWalls;
  });
}

std::string list_of_layers(const std::set<std::string>& layers) {
  constexpr std::size_t kMostListed = 40;
  std::vector<std::string> names;
  for (const std::string& layer : layers) {
    if (names.size() < kMostListed) names.push_back(engine::in_quotes(layer));
  }
  return joined(names) + (layers.size() > kMostListed ? " and more" : "");
}

void report_layers(const std::map<std::string, std::size_t>& sizes, const Roles& roles,
                   const std::set<std::string>& hidden, Notes& notes) {
  std::map<Role, std::set<std::string>> by_role;
  for (const auto& [layer, size] : sizes) {
    if (const auto role = roles.find(layer); role != roles.end()) {
      by_role[role->second].insert(layer);
    } else if (size > 0) {
      notes.warn(
          "Skipped {} on the {}layer {}. To use it, add --layer obstacles={}, or another role.",
          counted(size, "shape"), hidden.contains(fold_case(layer)) ? "hidden " : "",
          engine::in_quotes(layer), engine::in_quotes(layer));
    } else {
      by_role[Role::kIgnore].insert(layer);
    }
  }
  std::vector<std::string> uses;
  uses.reserve(by_role.size());
  for (const auto& [role, layers] : by_role)
    uses.push_back(fmt::format("{} = {}", role_word(role), list_of_layers(layers)));
  notes.note("Layers: {}.", joined(uses, "; "));
}

}  // namespace

Roles requested_roles(const std::set<std::string>& layers, const Request& request) {
  Roles roles;
  for (const std::string& choice : request.layers) {
    const std::size_t equals = choice.find('=');
    const std::string word = engine::lower_case(choice.substr(0, equals));
    const auto* const role = std::ranges::find(kRoleWords, word);
    if (equals == std::string::npos || role == kRoleWords.end()) {
      throw InputError(
          fmt::format("--layer is {}. Give ROLE=NAME, where ROLE is walkable, walls, obstacles, "
                      "voids, outlines, "
                      "stairs, rooms, exits, crowds or ignore.",
                      engine::in_quotes(choice)));
    }
    bool fits_any = false;
    for (const std::string& layer : layers) {
      if (!fits_pattern(layer, choice.substr(equals + 1))) continue;
      roles[layer] = static_cast<Role>(role - kRoleWords.begin());
      fits_any = true;
    }
    if (fits_any && request.used_layers != nullptr) request.used_layers->insert(choice);
    if (fits_any || request.used_layers != nullptr) continue;
    if (layers.empty()) reject("this kind of file has no layers. Leave out --layer.");
    reject("nothing is drawn on a layer {}. Choose among {}.",
           engine::in_quotes(choice.substr(equals + 1)), list_of_layers(layers));
  }
  return roles;
}

bool is_requested(std::string_view layer, const Request& request) {
  return std::ranges::any_of(request.layers, [layer](const std::string& choice) {
    return fits_pattern(layer, choice.substr(choice.find('=') + 1));
  });
}

Roles choose_layers(Drawing& drawing, const std::set<std::string>& hidden, Role otherwise,
                    const Request& request, Notes& notes, Drawing* unknown) {
  std::map<std::string, std::size_t> sizes;  // not counting points and text
  std::set<std::string> layers;
  for (const Shape& shape : drawing) {
    sizes[shape.layer] += shape.polygons.empty() && shape.lines.empty() ? 0 : 1;
    layers.insert(shape.layer);
  }
  if (layers.empty()) reject("nothing is drawn in it. Export the plan again, with its contents.");
  Roles roles = requested_roles(layers, request);
  const auto offer = [&](const auto& role_of) {
    for (const std::string& layer : layers) {
      if (roles.contains(layer) || hidden.contains(fold_case(layer))) continue;
      const std::optional<Role> role = role_of(layer);
      if (role && (sizes[layer] > 0 || !takes_only_lines(*role))) roles[layer] = *role;
    }
  };
  offer(conventional_role);
  // Where the walkable area has been traced, the architect's layers are only its background.
  const bool is_traced = std::ranges::any_of(roles, [](const auto& entry) {
    return entry.second == Role::kWalkable && conventional_role(entry.first) == Role::kWalkable;
  });
  offer([is_traced](const std::string& layer) {
    const std::optional<Role> role = likely_role(layer);
    return is_traced && role != Role::kIgnore && role != Role::kVoids ? std::nullopt : role;
  });
  if (otherwise == Role::kWalkable && !is_traced && is_site_plan(drawing, roles)) {
    offer([](const std::string& layer) {
      return is_building(layer) ? std::optional(Role::kObstacles) : std::nullopt;
    });
  }
  if (otherwise == Role::kWalls) {
    const bool has_walls = gives_a_floor(roles);
    offer([&](const std::string& layer) {
      std::optional<Role> role = role_in_floor_plan(layer);
      // A whole plan may be drawn on a layer named "floor".
      const bool is_floor =
          fold_case(layer).ends_with("floor") || fold_case(layer).ends_with("flor");
      if (!role && is_floor && (has_walls || (sizes[layer] == 1 && layers.size() > 1)))
        role = Role::kOutlines;
      return is_traced && role == Role::kOutlines ? std::nullopt : role;
    });
  }
  if (!gives_a_floor(roles)) {
    offer([otherwise](const std::string&) { return otherwise; });
    for (const auto& [from, to] :
         {std::pair(Role::kOutlines, Role::kWalkable), {Role::kRooms, otherwise}}) {
      if (gives_a_floor(roles)) break;
      for (auto& entry : roles) entry.second = entry.second == from ? to : entry.second;
    }
  } else if (otherwise == Role::kWalkable && !is_traced) {
    offer([](const std::string& layer) {
      const bool is_floor =
          has_word_of(layer, "area corridor floor ground hall lobby room site space");
      return is_floor ? std::optional(Role::kWalkable) : std::nullopt;
    });
  }
  if (!gives_a_floor(roles)) {
    reject(
        "no visible layer holds a floor or walls. Name one with --layer walkable=NAME or --layer "
        "walls=NAME; there are {}.",
        list_of_layers(layers));
  }
  report_layers(sizes, roles, hidden, notes);
  if (unknown != nullptr) {
    std::ranges::copy_if(drawing, std::back_inserter(*unknown), [&](const Shape& shape) {
      return !roles.contains(shape.layer) && !hidden.contains(fold_case(shape.layer));
    });
  }
  std::erase_if(roles, [](const auto& entry) { return entry.second == Role::kIgnore; });
  std::erase_if(drawing, [&](const Shape& shape) { return !roles.contains(shape.layer); });
  return roles;
}

}  // namespace footfall::importer
