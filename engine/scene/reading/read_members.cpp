// Reads the keys that crowds and sources share: who the people are and where they go.
#include <map>
#include <numeric>

#include "engine/base/words.hpp"
#include "engine/scene/planner_names.hpp"
#include "engine/scene/reading/read_entries.hpp"

namespace footfall::engine {
namespace {

// For a crowd whose bodies have been read.
void read_goals(const Field& entry, const Field& goals, Crowd& crowd, SceneDraft& draft) {
  entry.forbid("exits", "cannot be given with \"goals\"; remove one of the two");
  if (crowd.laps == kEndlessLaps) {
    entry.find("laps")->fail("people on endless laps never get to their \"goals\"; give a number");
  }

  int floor = crowd.floor;
  std::optional<Field> file;
  std::optional<Field> area;
  if (goals.is_table()) {
    goals.allow_only({"area", "file", "floor"});
    if (const auto name = goals.find("floor")) floor = draft.level_floor(*name);
    file = goals.find("file");
    area = goals.find("area");
    if (file && area) area->fail("cannot be given with \"file\"; remove one of the two");
  } else if (goals.value().type != Value::Type::kText) {
    goals.fail("give a CSV file of x and y, a WKT polygon, or \"anywhere\"");
  } else if (lower_case(trim(goals.text())) != "anywhere") {
    (is_goals_file(goals.text()) ? file : area) = goals;
  }

  if (!file) {
    crowd.goals = {floor, area ? draft.area_on_floor(*area, floor, "area", "move it")
                               : draft.floor(floor).walkable};
    return;
  }
  if (lower_case(file->text()).ends_with(".wkt")) {
    file->fail("a file of goals lists points as CSV; write an area's WKT in the scene itself");
  }
  crowd.goals = {floor, read_positions_file(*file, floor, draft, false)};
}

constexpr LegalRange kGroupSize{1, 1000, "people"};
constexpr double kMostLaps = 1e9;

constexpr Distribution kDefaultSpeed{
    .kind = Distribution::Kind::kNormal, .first = 1.34, .second = 0.26, .min = 0.5, .max = 2.2};

std::uint64_t read_forbidden_terrains(const Field& entry, const Scene& scene) {
  const auto allowed = entry.find("terrains");
  if (!allowed) return 0;
  const Words kinds(scene.terrain_kinds.begin(), scene.terrain_kinds.end());
  std::uint64_t forbidden = 0;
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) forbidden |= std::uint64_t{1} << kind;
  for (const Field& name : allowed->items()) {
    const auto kind = static_cast<unsigned>(resolve_name(name, kinds, "kind of terrain"));
    forbidden &= ~(std::uint64_t{1} << kind);
  }
  return forbidden;
}

template <typename Preset>
const Preset& read_preset(const Field& name, std::span<const Preset> presets) {
  return presets[name.choice(names_of(presets))];
}

Distribution read_person_key(const Field& field, const PersonKey& key,
                             std::vector<std::string>& warnings) {
  const bool names_preset = key.value == &Person::premovement &&
                            field.value().type == Value::Type::kText &&
                            field.text().find_first_of("0123456789") == std::string::npos;
  return names_preset ? read_preset(field, response_presets()).time
                      : read_distribution(field, key.legal, warnings);
}

void read_bodies(const Field& entry, Crowd& crowd, std::vector<std::string>& warnings) {
  const auto population = entry.find("population");
  const PopulationPreset preset =
      population ? read_preset(*population, population_presets()) : PopulationPreset();
  crowd.gaits = preset.gaits;
  crowd.has_level_stair_speeds = preset.has_level_stair_speeds;
  crowd.has_own_speed = !population || entry.find("speed");
  crowd.radius = constant_distribution(preset.radius);
  crowd.speed = kDefaultSpeed;
  crowd.premovement = constant_distribution(0);
  for (const PersonKey& key : kPersonKeys) {
    const auto field = entry.find(key.name);
    if (!field) continue;
    const Distribution given = read_person_key(*field, key, warnings);
    std::visit([&](auto member) { crowd.*member = given; }, key.distribution);
  }

  crowd.access.stairs = entry.flag_or("stairs", preset.takes_stairs);
  crowd.access.escalators = entry.flag_or("escalators", crowd.access.stairs);
  crowd.access.lifts = entry.flag_or("lifts", !crowd.access.stairs);

  if (const auto size = entry.find("group_size"))
    crowd.group_size = read_distribution(*size, kGroupSize, warnings);
  if (const auto group = entry.find("group")) {
    if (crowd.group_size) group->fail("cannot be given with \"group_size\"; remove one of the two");
    crowd.group = valid_name(*group);
  }
}

void read_journey(const Field& entry, Crowd& crowd, const Scene& scene) {
  if (const auto via = entry.find("via")) {
    const Words names = names_of(std::span(scene.waypoints).first(first_refuge(scene)));
    for (const Field& name : via->items())
      crowd.via.push_back(resolve_name(name, names, "waypoint"));
  }
  const auto laps = entry.find("laps");
  if (!laps) return;
  if (crowd.via.size() < 2) laps->fail("a lap needs two waypoints or more; list them in \"via\"");
  if (laps->value().type == Value::Type::kText) {
    static_cast<void>(laps->choice({"endless"}));
    crowd.laps = kEndlessLaps;
  } else {
    static_cast<void>(laps->number(1, kMostLaps, ""));
    crowd.laps = static_cast<int>(laps->whole_number());
  }
}

// A list gives the exits that people choose among, and a table the shares that are sent to each.
void read_allowed_exits(const Field& entry, Crowd& crowd, const Scene& scene) {
  const auto listed = entry.find("exits");
  if (crowd.laps == kEndlessLaps) {
    if (listed) listed->fail("nobody leaves on endless laps; remove it, or give a number of laps");
    return;
  }
  if (scene.exits.empty()) {
    entry.fail("the scene has no exit to go to; add an [[exit]] with a \"name\" and an \"area\"");
  }
  crowd.takes_any_exit = !listed;
  if (!listed) {
    crowd.exits.resize(scene.exits.size());
    std::iota(crowd.exits.begin(), crowd.exits.end(), 0);
    return;
  }
  const Words names = names_of(scene.exits);
  std::map<int, double> shares;
  if (listed->is_table()) {
    for (const Field& share : listed->members()) {
      const auto exit = find_name(share.value().key, names);
      if (!exit) share.fail("unknown exit; " + suggest(share.value().key, names));
      if (share.number(0, 1e12, "") > 0) shares[static_cast<int>(*exit)] = share.number();
    }
  } else {
    for (const Field& name : listed->items()) shares[resolve_name(name, names, "exit")] = 1;
  }
  if (shares.empty()) listed->fail("names no exit; list one, or remove the key to allow them all");
  for (const auto& [exit, share] : shares) {
    crowd.exits.push_back(exit);
    if (listed->is_table()) crowd.exit_shares.push_back(share);
  }
}

// A crowd's own table takes the place of the exits' values.
void read_familiarity(const Field& entry, Crowd& crowd, const Scene& scene) {
  std::vector<double> shares(scene.exits.size());
  std::ranges::transform(scene.exits, shares.begin(), &Exit::familiarity);
  const bool chooses = crowd.exit_shares.empty() && !crowd.exits.empty();
  if (const auto table = entry.find("familiarity")) {
    if (!chooses) table->fail("is for people who choose among exits; remove it");
    if (!table->is_table()) table->fail("give the share who know each exit, as in { side = 0.3 }");
    const Words names = names_of(scene.exits);
    for (const Field& share : table->members()) {
      const auto exit = find_name(share.value().key, names);
      if (!exit) share.fail("unknown exit; " + suggest(share.value().key, names));
      shares[*exit] = share.number(0, 1, "");
    }
  }
  if (chooses && std::ranges::min(shares) < 1) crowd.familiarity = std::move(shares);
}

}  // namespace

Words with_member_keys(Words own) {
  // In the order in which messages list them. A person key that is not here goes last.
  own.insert(own.end(),
             {"name",       "floor",       "area",       "exits",      "exit_choice", "via",
              "laps",       "terrains",    "population", "radius",     "speed",       "speed_up",
              "speed_down", "stairs",      "escalators", "lifts",      "premovement", "group",
              "group_size", "behaviours",  "goals",      "planner",    "alarm",       "familiarity",
              "refuges",    "assisted_by", "helpers",    "preparation"});
  for (const PersonKey& key : kPersonKeys) {
    if (std::ranges::count(own, key.name) == 0) own.push_back(key.name);
  }
  return own;
}

Crowd read_members(const Field& entry, SceneDraft& draft) {
  Crowd crowd;
  crowd.name = entry.name();
  crowd.place = entry.place();
  crowd.floor = draft.floor_of(entry);
  crowd.forbidden_terrains = read_forbidden_terrains(entry, draft.scene());
  read_bodies(entry, crowd, draft.scene().warnings);
  read_journey(entry, crowd, draft.scene());
  if (const auto goals = entry.find("goals")) {
    entry.forbid("refuges", "cannot be given with \"goals\"; remove one of the two");
    read_goals(entry, *goals, crowd, draft);
  } else if (const auto refuges = entry.find("refuges")) {
    read_own_refuges(entry, *refuges, crowd, draft.scene());
  } else {
    read_allowed_exits(entry, crowd, draft.scene());
  }
  read_familiarity(entry, crowd, draft.scene());
  read_assistance(entry, crowd, draft.scene().warnings);
  crowd.alarm = entry.number_or("alarm", draft.scene().settings.alarm, 0, kLongestTime, "s");
  if (const auto choice = entry.find("exit_choice")) {
    crowd.exit_choice =
        choice->choice({"quickest", "nearest"}) == 0 ? Routing::kQuickest : Routing::kShortest;
  }
  if (const auto planner = entry.find("planner")) {
    const Words names = paths::planner_names();
    crowd.planner = names[planner->choice(names)];
  }
  crowd.behaviours = read_behaviours(entry, crowd.floor, draft);
  return crowd;
}

}  // namespace footfall::engine
