// The words by which layers are known.
#include "importer/layer_names.hpp"

#include <array>

#include "engine/base/words.hpp"

namespace footfall::importer {
namespace {

constexpr std::string_view kDoorWords =
    "door firedoor porta porte puerta swing *deur *deuren *tuer *tuere *tueren *tür *türe *türen";
constexpr std::string_view kRoomWords =
    "area room space raum* *raum *raeume *räume zimmer piece pièce local locale locali locaux "
    "ruimte";
constexpr std::string_view kFloorWords = "flor floor slab decke boden dalle losa solaio vloer";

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

}  // namespace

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

}  // namespace footfall::importer
