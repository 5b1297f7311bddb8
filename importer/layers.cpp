// Gives layers their roles, from --layer or from the words in their names.
#include "importer/layers.hpp"

#include <fnmatch.h>

#include <array>

#include "engine/base/words.hpp"

namespace footfall::importer {
namespace {

constexpr std::array<std::string_view, 13> kRoleWords{
    "walkable", "walls",  "obstacles", "voids",    "outlines",   "stairs", "rooms",
    "exits",    "crowds", "waypoints", "journeys", "parameters", "ignore"};

constexpr std::string_view kDoorWords =
    "door firedoor porta porte puerta swing *deur *deuren *tuer *tuere *tueren *tür *türe *türen";
constexpr std::string_view kRoomWords =
    "area room space raum* *raum *raeume *räume zimmer piece pièce local locale locali locaux "
    "ruimte";
constexpr std::string_view kFloorWords = "flor floor slab decke boden dalle losa solaio vloer";

std::string_view role_word(Role role) { return kRoleWords[static_cast<std::size_t>(role)]; }

// JuPedSim's names, with or without their prefix and a suffix of the user's, and our own.
std::optional<Role> conventional_role(std::string_view layer) {
  constexpr std::array<std::pair<std::string_view, Role>, 8> kStems{
      {{"walkable", Role::kWalkable},
       {"obstacle", Role::kObstacles},
       {"exit", Role::kExits},
       {"distribution", Role::kCrowds},
       {"crowd", Role::kCrowds},
       {"waypoint", Role::kWaypoints},
       {"journey", Role::kJourneys},
       {"parameter", Role::kParameters}}};
  const std::string lower = engine::lower_case(engine::trim(layer));
  const bool has_prefix = lower.starts_with("jps-") || lower.starts_with("jps_");
  std::string_view name = std::string_view(lower).substr(has_prefix ? 4 : 0);
  for (const std::string_view kind : {"emergency", "fire"}) {
    const std::size_t exit = name.find("exit");
    if (name.starts_with(kind) && exit <= kind.size() + 1) name.remove_prefix(exit);
  }
  for (const auto& [stem, role] : kStems) {
    if (!name.starts_with(stem)) continue;
    // "Exit signs" and "distribution boards" are something else, but "exit 2" is not.
    const std::string_view rest = name.substr(stem.size());
    const bool is_plural = rest.starts_with('s') && (rest.size() == 1 || rest[1] < 'a');
    if (has_prefix || role <= Role::kObstacles || is_plural || rest.size() <= 3) return role;
  }
  return std::nullopt;
}

// In lower case, accents too, and with "OuterWall" as two words.
std::string split_camel_case(std::string_view layer) {
  std::string text;
  char before = 0;
  for (const char letter : layer) {
    if (letter >= 'A' && letter <= 'Z' && before >= 'a' && before <= 'z') text += ' ';
    text += letter;
    before = letter;
  }
  return fold_case(text);
}

// A known word that begins with a star may end a compound, as in "Trennwand", and one that
// ends in a star may begin one.
bool has_word_of(std::string_view layer, std::string_view vocabulary) {
  // A layer of an external reference has that file's name in front, as in "Walls-East$0$A-DOOR".
  const std::string lower = split_camel_case(layer.substr(layer.find_last_of("$|") + 1));
  for (const std::string_view known : split(vocabulary, " ")) {
    const auto fits = [known](std::string_view word) {
      if (known.ends_with('*')) return word.starts_with(known.substr(0, known.size() - 1));
      return known.starts_with('*') ? word.ends_with(known.substr(1)) : word == known;
    };
    for (const std::string_view word : split(lower, " -_.,:/()$|0123456789")) {
      if (fits(word) || (word.ends_with('s') && fits(word.substr(0, word.size() - 1)))) return true;
    }
  }
  return false;
}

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

// From the words that architects use in English, German, French, Spanish, Italian and Dutch.
std::optional<Role> likely_role(std::string_view layer) {
  constexpr std::array<std::pair<std::string_view, Role>, 6> kVocabulary{
      {{"anno annotation axis axes achse achsen *bemassung *bemaßung *beschriftung ceiling clng "
        "cote defpoints dim dimension grid iden label legend note roof sign text title",
        Role::kIgnore},
       {kDoorWords, Role::kIgnore},
       // What lies under the floor or overhead is in nobody's way, though it be called a wall.
       {"foundation fndn fnd footer footing ftng stem pile *fundament *fundamente fondation "
        "fondazione fondazioni cimentacion cimentación fundering beam header joist lintel unterzug",
        Role::kIgnore},
       {"*wall *wand *wanden *waende *wände mauer mauerwerk mur muri muro *muur *muren cloison "
        "pared paredes parete pareti tabique partition prtn window glaz glazing *fenster fenetre "
        "fenêtre ventana",
        Role::kWalls},
       {"void hole luftraum *durchbruch deckenöffnung deckenoeffnung vide tremie trémie hueco "
        "vuoto",
        Role::kVoids},
       {"col column pillar *stuetze *stuetzen *stütze *stützen poteau poteaux pilar pilares kolom "
        "furn furniture *moebel *möbel mobilier mobiliario",
        Role::kObstacles}}};
  for (const auto& [vocabulary, role] : kVocabulary) {
    if (has_word_of(layer, vocabulary)) return role;
  }
  const bool is_floor_opening =
      has_word_of(layer, "opening opng") && has_word_of(layer, kFloorWords);
  const bool is_open_below = has_word_of(layer, "open") && has_word_of(layer, "below");
  return is_floor_opening || is_open_below ? std::optional(Role::kVoids) : std::nullopt;
}

// In a map these words name the ground itself.
std::optional<Role> role_in_floor_plan(std::string_view layer) {
  if (has_word_of(
          layer,
          "stair staircase stairway strs step tread riser treppe* *treppe *treppen escalier "
          "escalera scala trap trappen")) {
    return Role::kStairs;
  }
  const bool is_outline =
      has_word_of(layer, "otln outline boundary edge perimeter contour *umriss");
  if (has_word_of(layer, "footprint slab bodenplatte gross gros") ||
      (is_outline && has_word_of(layer, kFloorWords))) {
    return Role::kOutlines;
  }
  if (is_room_layer(layer)) return Role::kRooms;
  return is_outline ? std::optional(Role::kOutlines) : std::nullopt;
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

bool name_gives_role(std::string_view layer) {
  return conventional_role(layer) || likely_role(layer);
}

std::optional<Role> role_by_name(std::string_view layer) {
  for (const auto role_of : {conventional_role, likely_role, role_in_floor_plan}) {
    if (const std::optional<Role> role = role_of(layer)) return role;
  }
  return std::nullopt;
}

bool is_door_layer(std::string_view layer) { return has_word_of(layer, kDoorWords); }

bool is_room_layer(std::string_view layer) { return has_word_of(layer, kRoomWords); }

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
    offer([is_traced](const std::string& layer) {
      const std::optional<Role> role = role_in_floor_plan(layer);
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
  } else if (otherwise == Role::kWalls && !is_traced) {
    // Only beside a layer of walls, as a whole plan may be drawn on one named "floor".
    offer([](const std::string& layer) {
      const std::string lower = fold_case(layer);
      const bool is_floor = lower.ends_with("floor") || lower.ends_with("flor");
      return is_floor ? std::optional(Role::kOutlines) : std::nullopt;
    });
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
